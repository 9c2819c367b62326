# TPOSD for two cores. Stand-ins: BERT's embedding table for GloVe, TweetEval for Amazon-2.
seed_everything: 0
model:
  class_path: zoo.TPOSD
  init_args:
    backbone: google-bert/bert-base-uncased
    vectors: google-bert/bert-base-uncased
    sentiment_corpus: tweeteval_sentiment
    learning_rate: 2.0e-3
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 4}
trainer:
  max_epochs: 4
