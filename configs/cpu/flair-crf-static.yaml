# S-NLP's Table 2 for two cores: word and byte-pair vectors alone. Stand-ins: MiniLM's embedding
# table for fastText; local byte pairs for BPEmb.
seed_everything: 0
model:
  class_path: zoo.FlairCRF
  init_args:
    backbone: null
    language_models: []
    vectors: sentence-transformers/all-MiniLM-L6-v2
    byte_pairs: runs/cpu/byte-pairs
    hidden_size: 64
    learning_rate: 2.0e-3
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 5}
trainer:
  max_epochs: 5
