PYTHON ?= python3
BIN := .venv/bin
INITDB = $(shell command -v initdb) $(wildcard /usr/lib/postgresql/*/bin/initdb)

.PHONY: run test check bench kills languages

run: .venv/run.stamp
	@$(BIN)/jester run --or-demo

test: .venv/dev.stamp
	$(BIN)/pytest -q -n auto --dist worksteal

check: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(if $(strip $(INITDB)),FSYNC=on .ci/postgresql) $(BIN)/python -m tests.load $(ARGS)

kills: .venv/dev.stamp
	$(BIN)/python -m tests.kills $(ARGS)

languages: .venv/dev.stamp
	$(BIN)/python -m bot.cli.languages $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[demo]"
	@touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@
