PYTHON ?= python3
UV ?= uv
# The browser for the tests: the windowless build is faster. With none, Playwright installs its own.
CHROMIUM ?= $(shell command -v chromium-headless-shell || command -v chromium)
export CHROMIUM
# The tests start dozens of servers, which must not each compile their imports.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
NODE_MODULES := frontend/node_modules/.package-lock.json
PAGE := backend/valuescope/static/index.html
# Folders count, so that deleting a file rebuilds the page. The types that lint generates do not.
PAGE_SOURCES := $(shell find frontend/src frontend/public ! -name schema.d.ts ! -name client) \
	$(wildcard frontend/*.html) frontend/vite.config.ts frontend/tsconfig.json
# The page has its own rule below, so the build hook is left out.
INSTALL := HATCH_BUILD_NO_HOOKS=true $(BIN)/python -m pip install --constraint constraints.txt

.PHONY: run test install kernels lint lock
.DELETE_ON_ERROR:

run: .venv/installed $(PAGE)
	$(BIN)/valuescope serve $(ARGS)

test: lint kernels $(PAGE)
	$(if $(CHROMIUM),,$(BIN)/playwright install chromium)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

install: .venv/installed-dev $(PAGE)

# Compiled first, as the tests use them, so that the workers do not each compile them.
kernels: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 $(BIN)/valuescope compile

lint: .venv/installed-dev $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/valuescope openapi > frontend/openapi.json
	cd frontend && npm run lint && npm run typecheck

lock:
	$(UV) pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --quiet --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11+ is needed: make PYTHON=...')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --no-compile --editable ".[dev]"
	touch .venv/installed $@

$(NODE_MODULES): frontend/package.json frontend/package-lock.json
	cd frontend && npm ci --include=dev --no-audit --no-fund

$(PAGE): $(NODE_MODULES) $(PAGE_SOURCES)
	cd frontend && npm run build
