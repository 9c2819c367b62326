# TPOSD's Table 2: Cons-pred, whose transport ignores the predictions.
paper_row: tposd-no-pred
seed_everything: 0
model:
  class_path: zoo.TPOSD
  init_args:
    backbone: google-bert/bert-base-uncased
    layers: [-1]
    hidden_size: 250
    dropout: 0
    balanced_loss: false
    alpha: 0.1
    beta: 0.1
    gamma: 0.05
    consistency: no_predictions
    neighbour_candidates: null
    vectors: glove
    sentiment_corpus: tweeteval_sentiment
    sentiment_hidden_size: 250
data:
  global_batch_size: 64
