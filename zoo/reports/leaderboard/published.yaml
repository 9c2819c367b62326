# What the leaderboard knows about the zoo's own runs, beyond their records, and the scores that
# others have published. A run goes by the name of its folder, less any -seed1 or -seed2.
# In a name, * matches any text.

# The papers' main systems. Every model that ships with weights is marked too.
main: [tposd, roberta, toxic-roberta, student, flair-crf, bigru-capsule, bigru-capsule-5fold]

# Variants of another run. Only --all shows them.
ablations:
- flair-crf-*
- tposd-minilm-no-*
- toxic-roberta-post
- "*-attention"
- bigru-conv
- bilstm-capsule

# What a run uses in place of a part of its paper.
stand_ins:
  MiniLM for BERT: [bert-crf, dual-mrc, iitk, saner, pretrain-owe, tposd-minilm*]
  MiniLM for a base-size encoder: [transformer, transformer-b, transformer-c]
  an encoder's embedding table for GloVe or fastText: [
    tposd, tposd-votes, tposd-minilm, "*-no-auxreg", "*-no-cons", "*-no-sem", "*-no-pred", saner,
    pretrain-owe, bilstm-*, bigru-*, onlstm-*, flair-crf, flair-crf-*static, union, intersection,
    best]
  TweetEval for Amazon-2: [
    tposd, tposd-votes, tposd-minilm, "*-no-auxreg", "*-no-cons", "*-no-sem", "*-no-pred"]
  roberta-base that we tuned on 138,000 posts for Toxic RoBERTa: [
    toxic-roberta*, student, flair-crf, flair-crf-roberta*, union, intersection,
    transformer-toxic*, transformer-mean, votes-roberta, best, moderator]
  SemEval's unused rated posts for Civil Comments: [iitk]
  small language models for Flair's: [flair-crf, flair-crf-*lm, union, intersection, best]
  small byte-pair vectors for BPEmb: [flair-crf, flair-crf-*static, union, intersection, best]

# For each set of posts, the published systems by their source, with scores in percent.
#   run       our run of that system, beside which the score stands
#   row       the paper_row of a user's run that it stands beside too; by default as run
#   not_run   why we have none
#   note      what sets our run apart
#   harmonic  the F1 is the harmonic mean of precision and recall, and not the mean of posts' F1s
boards:
- dataset: semeval2021
  split: test
  posts_sha256: 448ec50cafd1d5d6695a9b5173ed36162b3cae50d962d36336940790b4b72b82
  sources:
    its abstract:
    - {name: "HITSZ-HLT, the winner", f1: 70.83}
    - {name: "HITMI&T, third", f1: 69.85}
    Pouran Ben Veyseh et al. 2022:  # Tables 1 and 3
    - {name: TPOSD, precision: 67.78, recall: 71.92, f1: 69.79, run: tposd, harmonic: true}
    - {name: BiLSTM-CRF, precision: 55.31, recall: 62.57, f1: 58.72, run: bilstm-crf}
    - {name: BERT-CRF, precision: 61.45, recall: 65.03, f1: 63.19, run: bert-crf}
    - {name: DUAL-MRC, precision: 60.13, recall: 69.02, f1: 64.27, run: dual-mrc}
    - {name: SANER, precision: 62.96, recall: 71.07, f1: 66.77, run: saner}
    - {name: IITK, f1: 68.20, run: iitk}
    - {name: Pre-Train OWE, precision: 64.11, recall: 68.83, f1: 66.39, run: pretrain-owe}
    Nguyen et al. 2021:  # Tables 1 to 4
    - {name: S-NLP RoBERTa, f1: 68.62, run: roberta}
    - {name: S-NLP Toxic RoBERTa, f1: 69.30, run: toxic-roberta}
    - {name: S-NLP Toxic RoBERTa with post-processing, f1: 69.44, run: toxic-roberta-post}
    - {name: S-NLP student, f1: 69.54, run: student}
    - {name: S-NLP whole stack, f1: 70.26, run: flair-crf}
    - {name: S-NLP stack of RoBERTa, f1: 69.89, run: flair-crf-roberta}
    - {name: S-NLP stack of static vectors, f1: 67.89, run: flair-crf-static}
    - {name: S-NLP stack of language models, f1: 67.92, run: flair-crf-lm}
    - {name: S-NLP stack of RoBERTa and language models, f1: 69.99, run: flair-crf-roberta-lm}
    - {name: S-NLP stack of RoBERTa and static vectors, f1: 69.95, run: flair-crf-roberta-static}
    - name: S-NLP whole stack, RoBERTa tuned
      f1: 67.37
      row: flair-crf-tuned
      not_run: too slow for two cores; see configs/paper/flair-crf-tuned.yaml
    - {name: S-NLP union, f1: 69.12, run: union, row: union of flair-crf and student}
    - name: S-NLP intersection
      f1: 70.77
      run: intersection
      row: intersection of flair-crf and student

- dataset: semeval2021
  split: val
  posts_sha256: 9c18fd316f0c0c4da0a78b6c9959cf69a96c926130a9ff7c160279717a6e146d
  sources:
    Pouran Ben Veyseh et al. 2022:  # Table 2
    - {name: TPOSD, precision: 66.88, recall: 70.85, f1: 68.81, run: tposd, harmonic: true}
    - {name: TPOSD OWE-, precision: 65.60, recall: 62.72, f1: 64.13,
       run: tposd-minilm-no-owe, row: tposd-no-owe}
    - {name: TPOSD AuxReg-, precision: 65.11, recall: 66.99, f1: 66.04,
       run: tposd-minilm-no-auxreg, row: tposd-no-auxreg}
    - {name: TPOSD Cons-, precision: 67.19, recall: 65.47, f1: 66.32,
       run: tposd-minilm-no-cons, row: tposd-no-cons}
    - {name: TPOSD Cons-sem, precision: 65.44, recall: 66.83, f1: 66.13,
       run: tposd-minilm-no-sem, row: tposd-no-sem}
    - {name: TPOSD Cons-pred, precision: 65.24, recall: 70.59, f1: 67.81,
       run: tposd-minilm-no-pred, row: tposd-no-pred}

- dataset: olid
  split: test
  posts_sha256: 470c5bf7f5bd4e6e3fd562a5a60dcc046358af5452b8bad51dfc155025df3e2a
  sources:
    TweetEval's README:
    - {name: "TimeLMs, TweetEval's best", f1: 82.2}
    - {name: RoBERTa-base, f1: 79.5}

- dataset: olid
  split: val
  posts_sha256: dd076d2fbee53568e918379caf55d71bd8344df64f381381964dfd711cc10e78
  sampled: true  # a user's run of a row has its own sample of SOLID, so its posts may be any
  sources:
    # Table 1 is measured on other posts, so its figures stand beside none of our runs.
    Ou and Li 2020, on SOLID's machine-made labels and not on these posts:
    - {name: "ON-LSTM with attention, trained on OLID", accuracy: 76.93, row: onlstm-attention-olid}
    - {name: "Bi-GRU with convolution, trained on OLID", accuracy: 79.71, row: bigru-conv-olid}
    - {name: "ON-LSTM with attention, trained on SOLID", accuracy: 94.28, row: onlstm-attention}
    - {name: "Bi-GRU with convolution, trained on SOLID", accuracy: 96.53, row: bigru-conv}
    - {name: "Bi-LSTM with attention, trained on SOLID", accuracy: 96.02, row: bilstm-attention}
    - {name: "Bi-LSTM with capsules, trained on SOLID", accuracy: 96.77, row: bilstm-capsule}
    - {name: "Bi-GRU with attention, trained on SOLID", accuracy: 97.10, row: bigru-attention}
    - {name: "Bi-GRU with capsules, trained on SOLID", accuracy: 98.86, row: bigru-capsule}

- dataset: offenseval2020-en
  split: test
  posts_sha256: 1e6ab13d3fd715f89e7990f73e936d9ea20b8a3043c3d0f50633977a572e9807
  sources:
    Ou and Li 2020:  # Table 2
    - {name: The task's best, f1: 92.23}
    - name: Bi-GRU with capsules
      f1: 90.97
      run: bigru-capsule-5fold
      note: the paper trains on SOLID
    - {name: All NOT, f1: 41.93, run: always NOT}
