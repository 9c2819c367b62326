# The second stage of `moderator` gives more weight to generated posts, and leaves out SBIC, whose
# raters pass casual swearing.
seed_everything: 0
init_from: runs/cpu/moderator-first
model:
  class_path: zoo.Moderator
  init_args:
    kinds: true
    adapter_rank: 32
    hidden_size: 256
    label_weight: 4.0
    learning_rate: 7.0e-4
    warmup: 0.04
    near_best: 0.7
data:
  batch_size: 48
  mixture:
    - toxic_spans_raters:9000
    - civil_comments_scored:3500
    - civil_comments_verdicts:4000
    - jigsaw_wikipedia:3000
    - dynahate:9000
    - hatemoji:1000
    - measuring_hate_speech:2500
    - edos:1500
    - hatexplain:3000
    - convabuse:1500
    - paradetox:7000
    - dynasent:3000
    - templates:28000
trainer:
  max_epochs: 1
  gradient_clip_val: 10.0
