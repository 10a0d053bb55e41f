PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-windows lint benchmark

run: .venv/.app
	$(BIN)/boruta-lab

# A browser test keeps two cores busy by itself.
test: .venv/.dev
	$(BIN)/pytest -q -n 2 --dist worksteal --ignore tests/browser
	$(BIN)/pytest -q tests/browser

test-windows: .venv/.dev
	tests/windows/run.sh

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

benchmark: .venv/.dev .peers/.ready .release/.ready
	$(BIN)/python -m benchmarks.speed --peers .peers/bin/python --release .release/bin/python
	$(BIN)/python -m benchmarks.long_tables --release .release/bin/python
	$(BIN)/python benchmarks/shap_speed.py small mid --limit 80
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python -m benchmarks.structure_cost
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.browser large
	$(BIN)/python -m benchmarks.features
	$(BIN)/python -m benchmarks.classroom

# bankai-boruta is GPL, so it is timed in an environment of its own and never imported here.
.peers/.ready:
	$(PYTHON) -m venv .peers
	.peers/bin/pip install -q bankai-boruta==0.1.0a12 boruta==0.4.3
	touch $@

# Release 0.1.0, to be timed beside today's code.
.release/.ready:
	$(PYTHON) -m venv .release
	.release/bin/pip install -q 'git+file://$(CURDIR)@b47ea17'
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -r requirements.txt
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev]'
	touch $@ .venv/.app
