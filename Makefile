BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup run test test-fast lint bench soak screenshots

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	@sh scripts/setup.sh
	@touch $@

run: $(READY)
	$(BIN)/ttr-companion serve --sim $(ARGS)

# Tests spend much of their time waiting, so four workers suit two cores too. They take whole files
# in order, which starts the browser's long ones early. Compiling first spares every server from
# doing it where PYTHONDONTWRITEBYTECODE is set.
test: $(READY)
	@$(BIN)/python -m compileall -q companion
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder $(ARGS)

FAST := computers config devices editions geometry golden lights rules scenarios store table \
	workshop test_docs.py test_files.py

test-fast: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(addprefix tests/,$(FAST)) $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(ARGS)

soak: $(READY)
	$(BIN)/python -m tests.soak $(ARGS)

screenshots: $(READY)
	$(BIN)/python -m scripts.screenshots
