# TPOSD at the paper's learning rate. Stand-ins: MiniLM for BERT, its embedding table for GloVe,
# TweetEval for Amazon-2.
seed_everything: 0
model:
  class_path: zoo.TPOSD
  init_args:
    backbone: sentence-transformers/all-MiniLM-L6-v2
    learning_rate: 0.3
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 5}
trainer:
  max_epochs: 5
