PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

PAPERS := paper-tposd paper-snlp paper-capsules
SEEDS ?= 0

.PHONY: install quickstart $(PAPERS) test test-slow lint

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[flair,serve,spark,tensorboard,dev]'
	touch $@

quickstart: install
	$(BIN)/toxic-zoo quickstart

# FLAGS go to every fit and test, as in FLAGS='--trainer.devices 4'.
$(PAPERS): paper-%: install
	$(BIN)/toxic-zoo paper $* --seeds $(SEEDS) $(FLAGS)

test: install
	$(PYTEST) -m 'not slow'

test-slow: install
	$(PYTEST) -m slow -rs

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

include results/rules.mk
