# TPOSD's Table 2: AuxReg-, without the gates' regulariser.
paper_row: tposd-no-auxreg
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
    beta: 0
    gamma: 0.05
    consistency: full
    neighbour_candidates: null
    vectors: glove
    sentiment_corpus: tweeteval_sentiment
    sentiment_hidden_size: 250
data:
  global_batch_size: 64
