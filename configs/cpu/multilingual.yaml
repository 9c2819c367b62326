# The moderation model for fifteen languages. Only English has real spans and all seven labels, so
# it is half of the mixture, and the encoder carries it over to the others.
seed_everything: 0
model:
  class_path: zoo.Moderator
  init_args:
    backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    any_language: true
    longest_whole: 40
    kinds: true
    frozen_layers: 3
    adapter_rank: 32
    hidden_size: 256
    label_weight: 3.0
    learning_rate: 1.0e-3
    warmup: 0.04
    near_best: 0.7
data:
  global_batch_size: 32
  mixture:
    - toxic_spans_raters:4000
    - civil_comments_scored:3000
    - civil_comments_verdicts:2000
    - jigsaw_wikipedia:3000
    - jigsaw_wikipedia_balanced:1500
    - wikipedia_context:1500
    - dynahate:20000
    - measuring_hate_speech:3000
    - edos:1500
    - hatexplain:2000
    - sbic:1500
    - convabuse:1000
    - paradetox:2000
    - dynasent:1500
    - templates:5000
    - written:2400
    - jigsaw_es:1200
    - jigsaw_it:1200
    - jigsaw_tr:800
    - mlma_ar:2000
    - mlma_fr:1200
    - told_br:3500
    - gahd:5000
    - germeval2018:2000
    - cold:3000
    - turkish_offensive:3000
    - korean_hate:1000
    - korean_curse:2000
    - japanese_toxic
    - xed:5000
    - written_multilingual:19000
trainer:
  max_epochs: 1
  gradient_clip_val: 10.0
