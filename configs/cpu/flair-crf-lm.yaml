# S-NLP's Table 2 for two cores: the language models alone. Stand-in: small local language models
# for Flair's.
seed_everything: 0
model:
  class_path: zoo.FlairCRF
  init_args:
    backbone: null
    language_models: [runs/cpu/lm-forward, runs/cpu/lm-backward]
    vectors: null
    byte_pairs: null
    hidden_size: 64
    learning_rate: 2.0e-3
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 5}
trainer:
  max_epochs: 5
