# A member of the best system: span boundaries on e5-small, from the raters' votes.
seed_everything: 0
model:
  class_path: zoo.DualMRC
  init_args:
    backbone: intfloat/e5-small-v2
    question: ""
    learning_rate: 1.0e-4
    encoder_dropout: false
data:
  dataset: semeval2021-votes
  batch_size: 32
trainer:
  max_epochs: 2
