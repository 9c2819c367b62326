# The student for two cores. Stand-ins: roberta-base for Toxic RoBERTa, and the rated posts that
# are in no split for 30,000 Civil Comments.
seed_everything: 0
model:
  class_path: zoo.SelfTrainingStudent
  init_args:
    teacher: runs/cpu/roberta/best.ckpt
    unlabelled: toxic_spans_raters
    backbone: FacebookAI/roberta-base
    frozen_layers: 10
    learning_rate: 1.5e-4
    encoder_dropout: false
    warmup: 0.06
data:
  batch_size: 16
trainer:
  max_epochs: 2
