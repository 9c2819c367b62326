# The first of the two stages of the built-in model: a student of moderator's second stage.
seed_everything: 0
model:
  class_path: zoo.ModeratorStudent
  init_args:
    kinds: true
    teacher: runs/cpu/moderator-second-int8
    teacher_weight: 0.75
    near_best: 0.7
    sentences: 100000
    swaps: 150000
    rare_words: 40000
    generated: 300000
    joins: 120000
    rated_repeats: 4
data:
  dataset: moderation
trainer:
  max_epochs: 4
  check_val_every_n_epoch: 4  # SemEval's native F1 says little about attributes, so keep the last epoch
