# Each target sets up what it needs, inside $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt

.PHONY: docs serve kit publish test lint bench constraints

docs: $(VENV)/.docs
	@$(BIN)/leafsum build

serve: $(VENV)/.docs
	@$(BIN)/leafsum serve

kit: $(VENV)/.kit $(VENV)/.browser
	@$(BIN)/leafsum build --kit

publish: $(VENV)/.kit $(VENV)/.browser
	@$(BIN)/leafsum publish $(ARGS)

test: $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest $(ARGS)

# Needs Node 26, for the JavaScript.
lint: $(VENV)/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes oxlint@1.100.0 --deny-warnings templates

bench: $(VENV)/.test $(VENV)/.browser .venv-bench/.ready
	$(BIN)/python tests/benchmarks/run.py $(ARGS)

# Pins the newest version of each dependency.
constraints: $(VENV)/.test
	$(BIN)/uv pip compile pyproject.toml --extra test --universal --python-version 3.15 \
		--upgrade --no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
		{ echo "leafsum needs Python 3.15 or newer. Name one: make PYTHON=python3.15"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.docs: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing leafsum and what it needs into $(VENV). The first time takes a few minutes."
	$(INSTALL) --quiet -e .
	@touch $@

$(VENV)/.kit: $(VENV)/.docs
	$(INSTALL) --quiet -e '.[kit]'
	@touch $@

$(VENV)/.test: $(VENV)/.kit
	$(INSTALL) --quiet -e '.[test]'
	@touch $@

# If no browser can be had, what needs one says so.
$(VENV)/.browser: | $(VENV)/.kit
	-{ command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || \
		$(BIN)/playwright install chromium; } && touch $@

# The alternatives pin other versions, so they get an environment of their own.
.venv-bench/.ready: tests/benchmarks/requirements.txt | $(VENV)/.test
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-bench
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv-bench --requirement $<
	@touch $@
