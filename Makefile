PYTHON ?= python3
BIN := .venv/bin
INTEGRATION := model or integration
# Browser tests spend most of their time waiting, so two workers share each core.
WORKERS ?= 4
# Tests and benchmarks start many processes, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run serve lint check test test-integration test-peers test-lowest bench screenshots

run: .venv/run.stamp
	$(BIN)/python -m metrics.cli $(FLAGS)

serve: .venv/run.stamp
	$(BIN)/python -m metrics.cli serve $(FLAGS)

lint: .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check: lint
	$(BIN)/pytest -q -n auto --dist worksteal --ignore tests/browser -m "not ($(INTEGRATION))"

test: lint
	$(BIN)/python -m tests.programs
	$(BIN)/pytest -n $(WORKERS) --dist worksteal -m "not ($(INTEGRATION))"

test-integration: .venv/test.stamp .venv/integration.stamp
	$(BIN)/python -m tests.programs --all
	$(BIN)/pytest -n 2 --dist loadfile -m "$(INTEGRATION)"

test-peers: test-lowest .venv/test.stamp .venv-peers/peers.stamp
	$(BIN)/pytest tests/peers
	.venv-peers/bin/pytest tests/metrics/language_models/test_neural.py tests/metrics/overlap/test_bertscore.py
	$(BIN)/python -m benchmarks bertscore

test-lowest: .venv-lowest/lowest.stamp
	.venv-lowest/bin/python -m tests.programs
	.venv-lowest/bin/pytest -n $(WORKERS) --dist worksteal -m "not integration"

bench: .venv/test.stamp
	$(BIN)/python -m benchmarks $(PARTS)

screenshots: .venv/test.stamp
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test.stamp: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

.venv/integration.stamp: requirements-integration.txt | .venv/test.stamp
	$(BIN)/python -m pip install --quiet -r requirements-integration.txt
	touch $@

.venv-peers/peers.stamp: requirements.txt requirements-dev.txt requirements-peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet -r requirements-peers.txt
	touch $@

# The constraints pin each requirement to its lower bound.
.venv-lowest/lowest.stamp: requirements.txt requirements-dev.txt
	$(PYTHON) -m venv --clear .venv-lowest
	sed 's/>=/==/' requirements.txt > .venv-lowest/constraints.txt
	.venv-lowest/bin/python -m pip install --quiet -r requirements-dev.txt -c .venv-lowest/constraints.txt
	touch $@
