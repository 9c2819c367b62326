# Ou and Li's Table 1: trained on OLID, and validated on the same posts of SOLID as the other rows.
# `toxic-zoo paper capsules` draws those first.
paper_row: onlstm-attention-olid
seed_everything: 0
model:
  class_path: zoo.RecurrentClassifier
  init_args:
    cell: onlstm
    pooling: attention
    vectors: fasttext/crawl-300d-2M.vec
    vector_dropout: 0
    hidden_size: 32
    dense_size: 16
    dropout: 0.5
data:
  dataset: olid
  val: runs/paper/solid-validation.jsonl
  global_batch_size: 64
trainer:
  min_epochs: 20  # the paper does not stop early
  max_epochs: 20
