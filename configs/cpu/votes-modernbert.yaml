# A head on three layers of frozen ModernBERT, from the raters' votes.
seed_everything: 0
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    backbone: answerdotai/ModernBERT-base
    layers: [1, 11, -1]
    frozen_layers: 22
    dropout: 0.1
    label_smoothing: 0.0
    learning_rate: 3.0e-4
    encoder_dropout: false
    warmup: 0.06
data:
  dataset: semeval2021-votes
  batch_size: 16
trainer:
  max_epochs: 4
  check_val_every_n_epoch: 4  # native F1 says little about a model of votes, so keep the last epoch
