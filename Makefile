# Each target sets up what it needs, inside $(VENV).
PYTHON ?= $(shell python3.15 -c '' 2>/dev/null && echo python3.15 || echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null

.PHONY: docs serve kit publish addresses manual test lint bench constraints usable-venv node

docs: $(VENV)/.docs
	@$(BIN)/leafsum build $(ARGS)

# With exec, no shell stands between make and the server to swallow a signal.
serve: $(VENV)/.docs
	@exec $(BIN)/leafsum serve $(ARGS)

kit: $(VENV)/.kit $(VENV)/.browser
	@$(BIN)/leafsum build --kit $(ARGS)

publish: $(VENV)/.kit $(VENV)/.browser
	@$(BIN)/leafsum publish $(ARGS)

# Records the site's pages and anchors. From then on, a test fails if one disappears.
addresses: $(VENV)/.test
	@$(BIN)/leafsum build
	@$(BIN)/python tests/course/test_published.py site

# Refreshes manual/, the plain copies that the READMEs link to.
manual: $(VENV)/.docs
	@$(BIN)/python -m leafsum.course.manual

test: node $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist loadgroup $(ARGS)

lint: node $(VENV)/.test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx --yes oxlint@1.101.0 --deny-warnings templates

bench: $(VENV)/.test $(VENV)/.browser .venv-bench/.ready
	$(BIN)/python tests/benchmarks/run.py $(ARGS)
	@$(BIN)/python -m leafsum.course.manual

# Pins the newest version of each dependency.
constraints: $(VENV)/.test
	$(BIN)/uv pip compile pyproject.toml --extra test --universal --python-version 3.15 \
		--upgrade --no-header --no-annotate --quiet --output-file constraints.txt

node:
	@node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)' 2>/dev/null || \
		{ echo "make test and make lint need Node 26 or newer, and found $$(node --version 2>/dev/null || echo none)."; exit 1; }

usable-venv:
	@test ! -e $(VENV)/pyvenv.cfg || $(BIN)/python $(IS_NEW_ENOUGH) || \
		{ echo "leafsum needs Python 3.15 or newer, but $(VENV) has $$($(BIN)/python --version 2>/dev/null || echo 'no working Python')."; \
		  echo "Delete it with 'rm -r $(VENV)', and run make again."; exit 1; }

$(BIN)/pip: | usable-venv
	@$(PYTHON) $(IS_NEW_ENOUGH) || \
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
