# S-NLP's teacher for two cores. Stand-in: the encoder of toxic-backbone.yaml for Toxic RoBERTa.
seed_everything: 0
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    backbone: runs/cpu/toxic-backbone
    adapter_rank: 12  # with the backbone's adapters, it ships in under 10 MB
    balanced_loss: false
    learning_rate: 5.0e-4
    encoder_dropout: false
    warmup: 0.06
data:
  batch_size: 16
trainer:
  max_epochs: 2
