# A baseline of TPOSD's. Stand-ins: MiniLM for RoBERTa, and the rated posts that are in no split for
# 40,000 Civil Comments.
seed_everything: 0
model:
  class_path: zoo.IITK
  init_args:
    backbone: sentence-transformers/all-MiniLM-L6-v2
    unlabelled: toxic_spans_raters
    gold_epochs: 1
    rounds: 2
    learning_rate: 5.0e-5
trainer:
  max_epochs: 3
