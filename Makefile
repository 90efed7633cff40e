# Needs only Python 3.11+ and make. Where uv is missing, it is installed into .tools/.
# `lint`, `bundles` and the scripts' tests also need Node.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen
CATALOGS := scorekeeper/translations

.PHONY: run test test-all test-release lint bench pictures bundles translations bytecode

run: $(UV)
	$(RUN) --no-dev scorekeeper serve $(ARGS)

test: bytecode
	$(RUN) pytest -m "not slow and not release" $(ARGS)

# A browser's test often waits for a poll, so one more worker keeps the cores busy.
test-all: bytecode
	$(RUN) pytest -m "not release" -n $$(($$(getconf _NPROCESSORS_ONLN) + 1)) $(ARGS)

test-release: bytecode
	$(RUN) pytest -m release $(ARGS)
	.ci/versions

# The tests start many servers, and where Python may not write bytecode, each would compile the app again.
bytecode: $(UV)
	$(RUN) python -m compileall -q scorekeeper

lint: $(UV) node_modules
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc
	npx --no-install tsc -p tsconfig.worker.json

bench: bytecode
	$(RUN) python -m tests.bench $(ARGS)

pictures: bytecode
	$(RUN) python -m tests.pictures

bundles: node_modules
	node tools/bundle.js

translations: $(UV)
	$(RUN) pybabel -q extract -F $(CATALOGS)/extract.cfg -k _l -k Text -k Refusal -k say -k sayCounted:1,2 \
		--no-location --omit-header --sort-output -o $(CATALOGS)/new.pot .
	$(RUN) pybabel -q update -i $(CATALOGS)/new.pot -d $(CATALOGS) \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --width 120
	rm $(CATALOGS)/new.pot
	$(RUN) pybabel -q compile -d $(CATALOGS)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
