# A stand-in for Toxic RoBERTa's backbone: roberta-base learns Civil Comments' post-level labels.
seed_everything: 0
model:
  class_path: zoo.TransformerClassifier
  init_args:
    backbone: FacebookAI/roberta-base
    adapter_rank: 8  # small enough to ship inside a tagger that has adapters of its own
    learning_rate: 5.0e-4
    encoder_dropout: false
data:
  dataset: civil-comments
  val_fraction: 0.02
trainer:
  max_epochs: 1
  val_check_interval: 0.25
