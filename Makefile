PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest $(PYTEST_ARGS)
IN_PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: build test test-dbt test-postgres test-spark test-install test-upgrade test-pretrained lint
.PHONY: test-opensearch bench bench-postgres bench-spark bench-accuracy

build: .venv/.core
	$(BIN)/dbt build

# Each worker has a core, so NumPy's own threads would only spin.
test test-dbt: export OPENBLAS_NUM_THREADS = 1
test: .venv/.dev
	$(PYTEST) $(IN_PARALLEL) -m 'not dbt and not slow'

# What only dbt itself can show: each input, the guards, hosts, kills and full disks.
# The test of sixty nights runs here too.
test-dbt: .venv/.dev
	$(PYTEST) $(IN_PARALLEL) -m 'dbt or slow'

test-postgres test-spark: test-%: .venv/.dev .venv/.%
	$(PYTEST) tests/warehouses -k $*

test-install: .venv/.dev
	$(PYTEST) tests/install

test-upgrade: .venv/.dev .venv/.postgres
	$(PYTEST) tests/upgrade

# OPENSEARCH_PREFIX may name a conda environment that already has it.
test-opensearch: .venv/.dev
	$(PYTEST) tests/opensearch

# Downloads a small cross-encoder, scores with it and fine-tunes it.
test-pretrained: .venv/.dev .venv/.train
	$(PYTEST) tests/pretrained

# sqlfluff compiles the models, and some of them look at built tables.
lint: export JUDGMENTS_DB = target/lint.duckdb
lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy scripts benchmarks models
	mkdir -p target && rm -f $(JUDGMENTS_DB)
	$(BIN)/dbt build --quiet --exclude-resource-type unit_test --warn-error-options '{error: [Deprecations]}'
	$(BIN)/sqlfluff lint models analyses tests/data --processes 0

bench: .venv/.core
	$(BIN)/python -m benchmarks.speed $(BENCH_ARGS)

bench-postgres bench-spark: bench-%: .venv/.dev .venv/.%
	PYTHONPATH=tests:tests/warehouses $(BIN)/python -m benchmarks.warehouses $* $(BENCH_ARGS)

bench-accuracy: .venv/.dev
	$(BIN)/python -m benchmarks.accuracy $(BENCH_ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@

.PRECIOUS: .venv/.%
