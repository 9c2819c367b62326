# S-NLP's Table 2 for two cores: RoBERTa alone. Stand-in: roberta-base for Toxic RoBERTa.
seed_everything: 0
model:
  class_path: zoo.FlairCRF
  init_args:
    backbone: FacebookAI/roberta-base
    language_models: []
    vectors: null
    byte_pairs: null
    hidden_size: 64
    learning_rate: 5.0e-4
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 3}
data:
  batch_size: 64
trainer:
  max_epochs: 3
