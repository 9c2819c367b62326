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
    adapter_rank: 24
    hidden_size: 256
    label_weight: 4.0
    learning_rate: 1.5e-3
    warmup: 0.04
    near_best: 0.7
data:
  global_batch_size: 160
  mixture:
    - toxic_spans_raters:9000
    - civil_comments_scored
    - civil_comments_verdicts:8000
    - jigsaw_wikipedia:9000
    - jigsaw_wikipedia_balanced:7000
    - wikipedia_context:5000
    - dynahate:38000
    - measuring_hate_speech:8000
    - edos:4000
    - hatexplain:4000
    - sbic:5000
    - convabuse
    - paradetox:5000
    - dynasent:4000
    - templates:7000
    - written:5000
    - jigsaw_es:4000
    - jigsaw_it:4000
    - jigsaw_tr
    - mlma_ar:5000
    - mlma_fr:5000
    - told_br:14000
    - gahd:11000
    - germeval2018:7000
    - cold:12000
    - turkish_offensive:9000
    - korean_hate
    - korean_curse
    - japanese_toxic:1000
    - xed:9000
    - written_multilingual:17000
trainer:
  max_epochs: 3
  check_val_every_n_epoch: 3  # SemEval's native F1 says little about attributes, so keep the last epoch
  gradient_clip_val: 10.0
