# S-NLP's Table 2 for two cores: the whole stack. Stand-ins: roberta-base for Toxic RoBERTa; small
# local language models for Flair's; MiniLM's embedding table for fastText; local byte pairs for
# BPEmb.
seed_everything: 0
model:
  class_path: zoo.FlairCRF
  init_args:
    backbone: FacebookAI/roberta-base
    language_models: [runs/cpu/lm-forward, runs/cpu/lm-backward]
    vectors: sentence-transformers/all-MiniLM-L6-v2
    byte_pairs: runs/cpu/byte-pairs
    hidden_size: 64
    learning_rate: 1.0e-3
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 4}
data:
  batch_size: 64
trainer:
  max_epochs: 4
