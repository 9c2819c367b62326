# Our recipe for TPOSD's network, not the paper's: each rater's spans, the balanced loss, and three of
# BERT's layers. Stand-ins: BERT's embedding table for GloVe, TweetEval for Amazon-2.
seed_everything: 0
model:
  class_path: zoo.TPOSD
  init_args:
    backbone: google-bert/bert-base-uncased
    layers: [1, 6, 12]
    vectors: google-bert/bert-base-uncased
    sentiment_corpus: tweeteval_sentiment
    alpha: 0.5
    dropout: 0.3
    vote_target: per_rater
    learning_rate: 1.0e-3
lr_scheduler:
  class_path: torch.optim.lr_scheduler.CosineAnnealingLR
  init_args: {T_max: 6}
data:
  dataset: semeval2021-votes
trainer:
  max_epochs: 6
