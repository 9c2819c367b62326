# Rebuilds the published results: `make result-NAME` for one, `make results` for all.
# A finished step is skipped, and a stopped training run resumes. To redo one, delete runs/cpu/NAME*.

RUNS := runs/cpu
PUBLISHED ?= results
OUT := $(PUBLISHED)/semeval2021
# See "Training on a CPU" in docs/performance.md.
TCMALLOC := $(firstword $(wildcard /usr/lib/*/libtcmalloc_minimal.so.4))
ZOO := LD_PRELOAD=$(TCMALLOC) $(BIN)/toxic-zoo
# bfloat16 trains quicker on a GPU, and on a CPU that has it, and far slower on others. Scoring is
# always fp32.
PRECISION ?= $(shell grep -qsE 'avx512_bf16|amx_bf16' /proc/cpuinfo && echo bf16-mixed || echo 32-true)
LOCAL_TEXT := toxic_spans_raters civil_comments --min_toxicity 0

seeds = $(foreach name,$(1),$(name) $(name)-seed1 $(name)-seed2)
STACKS := flair-crf $(addprefix flair-crf-,roberta static lm roberta-lm roberta-static)
BASELINES := bilstm-crf bert-crf iitk saner dual-mrc pretrain-owe
VOTERS := tposd-votes votes-roberta votes-large
BEST := votes-large flair-crf
TAGGERS := tposd moderator multilingual builtin roberta toxic-roberta student $(STACKS) $(VOTERS) \
	lexicon char-cnn $(BASELINES) $(call seeds,tposd-minilm)
ABLATIONS := $(addprefix tposd-minilm-,$(call seeds,no-owe no-cons) no-auxreg no-sem no-pred)
ENSEMBLES := intersection union
TABLE_1 := bigru-capsule bigru-attention bigru-conv bilstm-capsule bilstm-attention onlstm-attention
AVERAGED := $(call seeds,transformer-toxic)
CLASSIFIERS := $(TABLE_1) transformer $(AVERAGED)
OLID_LEVELS := transformer-b transformer-c
SHIPPED := toxic-backbone tposd toxic-roberta student flair-crf votes-roberta votes-large \
	bigru-capsule moderator multilingual builtin
TRAINED := $(TAGGERS) $(ABLATIONS) $(CLASSIFIERS) $(OLID_LEVELS) bigru-capsule-da
RESULTS := $(addprefix result-,$(TRAINED) toxic-roberta-post $(ENSEMBLES) best \
	bigru-capsule-5fold transformer-mean)

.PHONY: results $(RESULTS)
.NOTPARALLEL:
.PRECIOUS: $(RUNS)/%/origin.json

results: $(RESULTS)
$(RESULTS): result-%: $(RUNS)/%.published

# NAME-seed1 is the recipe NAME with another seed.
recipe = --config configs/cpu/$(word 1,$(subst -seed, ,$*)).yaml --trainer.precision $(PRECISION) \
	$(addprefix --seed_everything ,$(word 2,$(subst -seed, ,$*))) $(MINILM_FLAG)

$(patsubst %,$(RUNS)/%/run.json,$(TRAINED) toxic-backbone): $(RUNS)/%/run.json: | $(INSTALLED)
	$(ZOO) fit $(recipe) --run_dir $(@D) $(if $(wildcard $(@D)/last.ckpt),--ckpt_path $(@D)/last.ckpt)

# A shipped model's row is scored from the very weights that ship, so making it replaces those.
$(SHIPPED:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/%.shipped
$(SHIPPED:%=$(RUNS)/%.shipped): $(RUNS)/%.shipped: $(RUNS)/%/run.json
	$(BIN)/python -m results.ship $(RUNS)/$* zoo/pretrained/$*/best.ckpt $(SHIPPING)
	touch $@

# The moderation models' scales and thresholds: see "The scale" in docs/moderator.md.
CALIBRATED_ON := civil_comments_scored jigsaw_wikipedia wikipedia_context:1000 convabuse
$(RUNS)/multilingual/scale.json: CALIBRATED_ON += \
	$(addsuffix :200,jigsaw_es jigsaw_it told_br germeval2018 cold turkish_offensive korean_curse)
$(RUNS)/%/scale.json: $(RUNS)/%/run.json
	$(BIN)/python -m results.scale $(@D) $@ $(CALIBRATED_ON)

scaled = --scale $(RUNS)/$(1)/scale.json --threshold 0.75 --languages en
$(RUNS)/builtin.shipped: private SHIPPING := $(call scaled,builtin)
$(RUNS)/moderator.shipped: private SHIPPING := $(call scaled,moderator)
$(RUNS)/multilingual.shipped: private SHIPPING := $(call scaled,multilingual) \
	ar de es fr hi it ja ko nl pl pt ru tr zh
$(patsubst %,$(RUNS)/%.shipped,builtin moderator multilingual): $(RUNS)/%.shipped: $(RUNS)/%/scale.json

# $(1) names the checkpoint and $(2) the dataset. Ensembles calibrate on validation.
best = --ckpt_path $(or $(filter $*,$(SHIPPED)),$(RUNS)/$*/best.ckpt)
define publish
	$(ZOO) validate $(1) --data.dataset $(2) --run_dir $(PUBLISHED)/$(2)/$*
	$(ZOO) test $(1) --data.dataset $(2) --run_dir $(PUBLISHED)/$(2)/$*
endef

$(TAGGERS:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/%/run.json
	$(call publish,$(best),semeval2021)
	touch $@

$(ABLATIONS:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/%/run.json
	$(ZOO) validate $(best) --run_dir $(OUT)/$*
	touch $@

$(RUNS)/toxic-roberta-post.published: $(RUNS)/%.published: $(RUNS)/toxic-roberta.shipped
	$(call publish,--config configs/cpu/$*.yaml,semeval2021)
	touch $@

$(ENSEMBLES:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/student.published $(RUNS)/flair-crf.published
	$(ZOO) ensemble $(OUT)/student $(OUT)/flair-crf --method $* --run_dir $(OUT)/$*
	touch $@

$(RUNS)/best.published: $(BEST:%=$(RUNS)/%.published)
	$(ZOO) ensemble $(BEST) --method mean --run_dir $(OUT)/best
	touch $@

$(RUNS)/best/run.json: $(BEST:%=$(RUNS)/%.published)
	$(ZOO) ensemble $(BEST) --method mean --split val --run_dir $(@D)

$(RUNS)/char-cnn/run.json: $(RUNS)/best/run.json
$(RUNS)/builtin/run.json: $(RUNS)/moderator/run.json
IN_FP32 := char-cnn builtin tposd tposd-votes $(STACKS)
$(IN_FP32:%=$(RUNS)/%/run.json): private PRECISION := 32-true

# The built-in model ships as a bundle, with its checkpoint beside it for --init_from.
.PHONY: builtin
builtin: result-builtin
$(RUNS)/builtin.published: $(RUNS)/builtin.exported
$(RUNS)/builtin.exported: $(RUNS)/builtin.shipped
	rm -rf $(RUNS)/builtin-bundle
	$(ZOO) export zoo/pretrained/builtin/best.ckpt $(RUNS)/builtin-bundle
	cp -r $(RUNS)/builtin-bundle/manifest.json $(RUNS)/builtin-bundle/network-1 zoo/pretrained/builtin
	touch $@
$(RUNS)/builtin.published: private best = --ckpt_path zoo/pretrained/builtin/best.ckpt

$(CLASSIFIERS:%=$(RUNS)/%.published): $(RUNS)/%.published: $(RUNS)/%/run.json
	$(call publish,$(best),olid)
	$(call publish,$(best),offenseval2020-en)
	touch $@

mean = $(ZOO) ensemble $(AVERAGED:%=$(PUBLISHED)/$(1)/%) --method mean --run_dir $(PUBLISHED)/$(1)/$*
$(RUNS)/transformer-mean.published: $(RUNS)/%.published: $(AVERAGED:%=$(RUNS)/%.published)
	$(call mean,olid)
	$(call mean,offenseval2020-en)
	touch $@

$(RUNS)/bigru-capsule-da.published: $(RUNS)/%.published: $(RUNS)/%/run.json
	$(call publish,$(best),offenseval2020-da)
	touch $@

$(OLID_LEVELS:%=$(RUNS)/%.published): $(RUNS)/transformer-%.published: $(RUNS)/transformer-%/run.json
	$(ZOO) validate --ckpt_path $(<D) --run_dir $(PUBLISHED)/olid-$*/transformer-$*
	$(ZOO) test --ckpt_path $(<D) --run_dir $(PUBLISHED)/olid-$*/transformer-$*
	touch $@

kfold = $(ZOO) kfold $(recipe) --run_dir $(RUNS)/$* --test_on $(1) --results_dir $(PUBLISHED)/$(1)/$*
$(RUNS)/bigru-capsule-5fold.published: $(RUNS)/%.published: | $(INSTALLED)
	$(call kfold,olid)
	$(call kfold,offenseval2020-en)
	touch $@

$(RUNS)/lm-%/origin.json: | $(INSTALLED)
	$(ZOO) train-lm $(LOCAL_TEXT) --direction $* --output $(@D) \
		--hidden_size 256 --epochs 8 --batch_size 256 --sequence_length 64 --learning_rate 10

$(RUNS)/byte-pairs/origin.json: | $(INSTALLED)
	$(ZOO) train-bpe $(LOCAL_TEXT) --output $(@D)

$(RUNS)/student/run.json: $(RUNS)/toxic-roberta.shipped
ON_TOXIC := toxic-roberta flair-crf $(filter flair-crf-roberta%,$(STACKS)) $(AVERAGED) \
	votes-roberta moderator
$(ON_TOXIC:%=$(RUNS)/%/run.json): $(RUNS)/toxic-backbone.shipped
$(patsubst %,$(RUNS)/%/run.json,flair-crf $(filter %-lm,$(STACKS))): \
	$(RUNS)/lm-forward/origin.json $(RUNS)/lm-backward/origin.json
$(patsubst %,$(RUNS)/%/run.json,flair-crf $(filter %-static,$(STACKS))): \
	$(RUNS)/byte-pairs/origin.json

# HALF=1 rounds MiniLM's weights to half precision first, as in the runs published from a GPU.
ifdef HALF
MINILM := runs/all-MiniLM-L6-v2-half
ON_VECTORS := $(patsubst %,$(RUNS)/%/run.json,$(filter-out $(SHIPPED),$(TABLE_1))) \
	$(RUNS)/bigru-capsule-5fold.published
$(ON_VECTORS): MINILM_FLAG := --model.vectors $(MINILM)
$(ON_VECTORS): | $(MINILM)

$(MINILM): | $(INSTALLED)
	$(BIN)/python -c "import transformers as t; name = 'sentence-transformers/all-MiniLM-L6-v2'; \
		t.AutoModel.from_pretrained(name).half().save_pretrained('$@'); \
		t.AutoTokenizer.from_pretrained(name).save_pretrained('$@')"
endif

# After a change to the rule that chooses decoders. It trains nothing. The moderation models have
# thresholds of their own.
.PHONY: decoders
DECODED := $(filter-out $(OUT)/builtin/ $(OUT)/moderator/ $(OUT)/multilingual/,$(dir $(wildcard $(OUT)/*/scores-val.npz)))
decoders: | $(INSTALLED)
	$(BIN)/python -m results.redecode $(DECODED)
	$(foreach method,$(ENSEMBLES),$(ZOO) ensemble $(OUT)/student $(OUT)/flair-crf \
		--method $(method) --run_dir $(OUT)/$(method) &&) true
	$(ZOO) ensemble $(BEST) --method mean --run_dir $(OUT)/best

.PHONY: leaderboard
leaderboard: | $(INSTALLED)
	$(ZOO) leaderboard results --split test --split val --details --output results/leaderboard.md
