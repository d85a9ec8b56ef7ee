# Each target installs what it needs into .venv and node_modules. Python 3.11 or later is all that must be there.
PYTHON ?= python3
ARGS ?= --simulate
BIN := .venv/bin
PYTEST := $(BIN)/pytest --quiet --numprocesses=auto
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: run test test-quick test-extra test-pi test-arm test-windows lint format docs drawings pictures flash bench lock node

run: .venv/run-ready
	$(BIN)/buzzboard serve $(ARGS)

# Only the football rules' own tests are traced for coverage, since tracing slows pure code 2.5 times.
test: .venv/dev-ready node
	$(PYTEST) tests/sports/football --cov=buzzboard.sports.football --cov-fail-under=100
	$(PYTEST) --ignore=tests/sports/football -m "not extra"

# The rules, the routes and the pages' logic: no browser, and no table in a process of its own.
test-quick: .venv/dev-ready node
	$(PYTEST) -m "not slow"

# The installer, the double-click files, the printed parts and WebKit.
test-extra: .venv/dev-ready
	$(PYTEST) -m extra

# ONLY names the boots to run, and then pytest's arguments, as in: make test-pi ONLY="install service -k kickoff"
test-pi: .venv/dev-ready
	$(BIN)/python -m tests.pi $(ONLY)

# ONLY is for pytest, as in: make test-arm ONLY="-k kickoff"
test-arm: .venv/dev-ready
	$(BIN)/python -m tests.arm $(ONLY)

# ONLY is for pytest, as in: make test-windows ONLY="-k kickoff"
test-windows: .venv/dev-ready
	$(BIN)/python -m tests.windows $(ONLY)

lint: .venv/dev-ready node_modules/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --platform linux
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy firmware
	$(BIN)/mypy --explicit-package-bases hardware/*.py
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	$(BIN)/python -m docs.source.page_types --check
	npx tsc
	node tests/compatibility/check.js
	shellcheck .ci/run start-linux.sh start-mac.command launch/start.sh hardware/install.sh hardware/pi/buzzboard tests/pi/system/build.sh tests/pi/system/root/usr/local/sbin/*

format: .venv/dev-ready node_modules/.ready
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npx biome check --write

docs: .venv/dev-ready node_modules/.ready
	$(BIN)/python -m docs.source.generate
	$(BIN)/python -m docs.source.page_types

drawings: .venv/dev-ready
	$(BIN)/python -m hardware.drawings

pictures: .venv/dev-ready
	$(BIN)/python -m docs.source.pictures

# PORT chooses among several boards, as in: make flash PORT=/dev/ttyACM1
flash: .venv/run-ready
	$(BIN)/buzzboard flash $(if $(PORT),--port $(PORT))

# ONLY names the benchmarks to run, as in: make bench ONLY="replay journal"
bench: .venv/dev-ready
	$(BIN)/python -m tests.bench $(ONLY)

lock: .venv/run-ready
	$(INSTALL) uv
	$(BIN)/uv pip compile --quiet pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock

# Without npm the tests still run; those that need it are skipped.
node:
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory --silent node_modules/.ready; fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Buzzboard needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/dev-ready: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/run-ready

node_modules/.ready: package.json package-lock.json
	npm ci --no-audit --no-fund --silent
	@touch $@
