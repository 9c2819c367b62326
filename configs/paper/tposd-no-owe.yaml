# TPOSD's Table 2: OWE-, without the opinion task.
paper_row: tposd-no-owe
seed_everything: 0
model:
  class_path: zoo.TPOSD
  init_args:
    backbone: google-bert/bert-base-uncased
    layers: [-1]
    hidden_size: 250
    dropout: 0
    balanced_loss: false
    alpha: 0
    beta: 0.1
    gamma: 0.05
    consistency: full
    neighbour_candidates: null
    vectors: glove
    sentiment_corpus: tweeteval_sentiment
    sentiment_hidden_size: 250
data:
  global_batch_size: 64
