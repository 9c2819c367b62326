# A member of the best system: the top two layers of roberta-base, from the raters' votes.
seed_everything: 0
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    backbone: FacebookAI/roberta-base
    layers: [1, 6, -1]
    frozen_layers: 10
    dropout: 0.1
    label_smoothing: 0.0
    learning_rate: 2.0e-4
    encoder_dropout: false
    warmup: 0.06
data:
  dataset: semeval2021-votes
  batch_size: 32
trainer:
  max_epochs: 2
