# Rebuilds the published results: `make result-NAME` for one, `make results` for all.
# A finished step is skipped, and a stopped training run resumes. To redo one, delete runs/cpu/NAME.

RUNS := runs/cpu
PUBLISHED ?= results
OUT := $(PUBLISHED)/semeval2021
ZOO := $(BIN)/toxic-zoo
STACKS := flair-crf $(addprefix flair-crf-,roberta static lm roberta-lm roberta-static)
TRAINED := tposd roberta student $(STACKS)
ENSEMBLES := intersection union
RESULTS := $(addprefix result-,$(TRAINED) roberta-post $(ENSEMBLES))
# bfloat16 trains quicker on a CPU that has it, and far slower on others. Scoring is always fp32.
PRECISION ?= $(shell grep -qsE 'avx512_bf16|amx_bf16' /proc/cpuinfo && echo bf16-mixed || echo 32-true)
LOCAL_TEXT := toxic_spans_raters jigsaw_sentences

.PHONY: results $(RESULTS)
.NOTPARALLEL:
.PRECIOUS: $(RUNS)/%/origin.json

results: $(RESULTS)
$(RESULTS): result-%: $(RUNS)/%.published

$(TRAINED:%=$(RUNS)/%/run.json): $(RUNS)/%/run.json: | $(INSTALLED)
	$(ZOO) fit --config configs/cpu/$*.yaml --run_dir $(@D) --trainer.precision $(PRECISION) \
		$(if $(wildcard $(@D)/last.ckpt),--ckpt_path $(@D)/last.ckpt)

# $(1) names the checkpoint. Validation comes first, because ensembles calibrate on it.
define publish
	$(ZOO) validate $(1) --run_dir $(OUT)/$*
	$(ZOO) test $(1) --run_dir $(OUT)/$*
	touch $@
endef

$(TRAINED:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/%/run.json
	$(call publish,--ckpt_path $(RUNS)/$*/best.ckpt)

$(RUNS)/roberta-post.published: $(RUNS)/%.published: $(RUNS)/roberta/run.json
	$(call publish,--config configs/cpu/$*.yaml)

$(ENSEMBLES:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/student.published $(RUNS)/flair-crf.published
	$(ZOO) ensemble $(OUT)/student $(OUT)/flair-crf --method $* --run_dir $(OUT)/$*
	touch $@

$(RUNS)/lm-%/origin.json: | $(INSTALLED)
	$(ZOO) train-lm $(LOCAL_TEXT) --direction $* --output $(@D) \
		--hidden_size 128 --epochs 1 --batch_size 32 --sequence_length 64 --learning_rate 10

$(RUNS)/byte-pairs/origin.json: | $(INSTALLED)
	$(ZOO) train-bpe $(LOCAL_TEXT) --output $(@D)

$(RUNS)/student/run.json: $(RUNS)/roberta/run.json
$(patsubst %,$(RUNS)/%/run.json,flair-crf $(filter %-lm,$(STACKS))): \
	$(RUNS)/lm-forward/origin.json $(RUNS)/lm-backward/origin.json
$(patsubst %,$(RUNS)/%/run.json,flair-crf $(filter %-static,$(STACKS))): \
	$(RUNS)/byte-pairs/origin.json
