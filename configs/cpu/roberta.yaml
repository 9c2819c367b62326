# S-NLP's baseline for two cores: the top two layers of roberta-base, the paper's other backbone.
seed_everything: 0
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    backbone: FacebookAI/roberta-base
    frozen_layers: 10
    learning_rate: 1.5e-4
    encoder_dropout: false
    warmup: 0.06
data:
  batch_size: 16
trainer:
  max_epochs: 2
