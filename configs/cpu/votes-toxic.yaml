# The shipped toxic-roberta's encoder goes on to learn the raters' votes, through new adapters.
seed_everything: 0
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    backbone: toxic-roberta
    adapter_rank: 12
    dropout: 0.1
    label_smoothing: 0.0
    learning_rate: 5.0e-4
    encoder_dropout: false
    warmup: 0.06
data:
  dataset: semeval2021-votes
  batch_size: 16
trainer:
  max_epochs: 1
