# The moderation model: MiniLM learns seven attributes and the words at fault from open corpora.
seed_everything: 0
model:
  class_path: zoo.Moderator
  init_args:
    kinds: true
    adapter_rank: 32
    hidden_size: 256
    label_weight: 4.0
    learning_rate: 1.2e-3
    warmup: 0.04
data:
  batch_size: 48
  mixture:
    - toxic_spans_raters
    - civil_comments_scored
    - civil_comments_verdicts:9000
    - jigsaw_wikipedia:8000
    - dynahate
    - hatemoji:3000
    - measuring_hate_speech:10000
    - edos:5000
    - hatexplain:7000
    - sbic:7000
    - convabuse
    - paradetox:7000
    - dynasent:4000
    - templates:22000
trainer:
  max_epochs: 1
  gradient_clip_val: 10.0
