PYTHON ?= python3
BIN := .venv/bin
NPM := npm --prefix frontend
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder
BUNDLE := platform/motet/static/app/manifest.json
# Commands that only read the code get a throwaway data folder, not the person's own.
SCRATCH := MOTET_DATA_DIR=.venv/scratch

.PHONY: setup run test test-scaled test-wheel browser lint format types lock bench

setup: .venv/installed $(BUNDLE)

run: setup
	$(BIN)/motet serve $(ARGS)

test: setup browser
	$(NPM) test
	$(PYTEST) $(ARGS)

test-scaled: setup browser
	$(PYTEST) --scaled --prepare tests/motet tests/browser --ignore tests/motet/cli $(ARGS)

test-wheel: setup browser
	$(BIN)/pytest tests/install/check_wheel.py

browser: .venv/installed
	-@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| $(BIN)/playwright install chromium

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/python manage.py makemigrations --check --dry-run
	$(MAKE) -s types SCHEMA=.venv/schema.d.ts
	diff .venv/schema.d.ts frontend/src/api/schema.d.ts || (echo 'Run `make types`.'; false)
	$(NPM) run lint
	$(NPM) run check

format: .venv/installed frontend/node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(NPM) run format

# The front end's types, from the API's own description.
SCHEMA := frontend/src/api/schema.d.ts
types: .venv/installed frontend/node_modules/.package-lock.json
	$(SCRATCH) $(BIN)/python manage.py export_openapi_schema --api motet.api.api --output .venv/openapi.json
	frontend/node_modules/.bin/openapi-typescript .venv/openapi.json --output $(SCHEMA)

# Pin what is installed. A build tag such as +cpu is dropped, since it differs between machines.
lock:
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > requirements.lock

bench: setup
	$(BIN)/python -m benchmarks.live_room
	$(BIN)/python -m benchmarks.writing
	$(BIN)/python -m benchmarks.classroom
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.explorer
	$(BIN)/python -m benchmarks.load --seconds 60
	$(BIN)/python -m benchmarks.workers
	$(BIN)/python -m benchmarks.owner
	$(BIN)/python -m benchmarks.backup

.venv/installed: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit("Motet needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable '.[dev]'
	touch $@

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	$(NPM) ci --no-audit --no-fund

$(BUNDLE): frontend/node_modules/.package-lock.json frontend/vite.config.ts $(shell find frontend/src)
	$(NPM) run build
