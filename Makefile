PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
DEV := .venv/.dev-ready
NODE := node_modules/.package-lock.json
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

# Containers often set this, and then each process that a test starts compiles the source afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all test-postgresql lint lint-web wheels freeze bench soak

# For phones on your network: make run HOST=0.0.0.0
run: $(READY)
	@$(BIN)/bulkhead $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT)) $(ARGS)

test: $(DEV)
	$(PYTEST) --quick $(ARGS)

test-all: $(DEV)
	$(PYTEST) $(ARGS)

# The tests that touch the database, once more on a throwaway PostgreSQL. The two that are left
# out spend their minutes on rendering, which no database changes.
test-postgresql: $(DEV)
	$(BIN)/python -m tests.services $(PYTEST) -m stored -k 'not live_equals_reload and not secrets_hold' $(ARGS)

lint: $(DEV) lint-web
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(NODE)
	node_modules/.bin/eslint
	node tests/baseline/check.js static templates

wheels: $(DEV)
	$(BIN)/python -m tests.wheels

freeze: $(DEV)
	$(BIN)/pytest -q tests/promises
	BULKHEAD_DATA=$$(mktemp -d) DJANGO_SETTINGS_MODULE=tabletop.settings $(BIN)/python -m tests.promises.freeze

bench: $(DEV)
	$(BIN)/python -m tests.bench $(ARGS)

soak: $(DEV)
	$(PYTEST) --soak $(ARGS)

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) install.py

$(DEV): pyproject.toml constraints.txt
	@$(PYTHON) install.py --dev
	@touch $@

$(NODE): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
