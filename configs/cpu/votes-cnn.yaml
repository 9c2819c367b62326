# A member of the best system: character n-grams from scratch, from the raters' votes.
seed_everything: 0
model:
  class_path: zoo.CharCNN
  init_args:
    copies: 0
data:
  dataset: semeval2021-votes
trainer:
  max_epochs: 3
