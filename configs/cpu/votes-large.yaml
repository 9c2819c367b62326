# A member of the best system: votes-roberta.yaml on roberta-large.
seed_everything: 0
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    backbone: FacebookAI/roberta-large
    adapter_rank: 8
    learning_rate: 4.0e-4
    dropout: 0.1
    label_smoothing: 0.0
    warmup: 0.06
    vote_target: per_rater
data:
  dataset: semeval2021-votes
  global_batch_size: 32
trainer:
  max_epochs: 3
  check_val_every_n_epoch: 3  # trial cannot rank the epochs, so keep the last
