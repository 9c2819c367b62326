# S-NLP's Table 3: the teacher with post-processing. Nothing is trained: pass this to test.
paper_row: toxic-roberta-post
ckpt_path: runs/paper/toxic-roberta
model:
  class_path: zoo.ToxicRoBERTa
  init_args:
    post_process: true
