# The built-in model. It learns from the raters' votes (CC0), DynaSent (CC BY 4.0), the packaged
# templates and the best system's scores.
seed_everything: 0
model:
  class_path: zoo.CharCNN
  init_args:
    teacher: runs/cpu/best
    civil: dynasent
    generated: 8000
    copies: 3
    rare_words: 50000
    min_threshold: 0.35  # flags under 3% of the openings of Amazon reviews with three stars or more
data:
  dataset: semeval2021-votes
trainer:
  max_epochs: 3
  check_val_every_n_epoch: 3
