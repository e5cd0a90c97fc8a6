# Every target sets up .venv first if it needs to. Choose its Python with, say, `make lab PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
LESSONS := $(sort $(wildcard notebooks/*.ipynb))
RUN_LESSONS = PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest $(LESSONS) --nbval-current-env

.PHONY: lab test twice quick lint notebooks wheel

lab: $(READY)  ## open the course
	$(BIN)/t2s-lab start .

test: $(READY)  ## everything: training, the browser and the notebooks too
	$(BIN)/pytest tests
	$(RUN_LESSONS) --nbval --nbval-sanitize-with notebooks/sanitize.cfg

twice: $(READY)  ## the lessons with each cell run twice; try OPTIONS="--scale 3 --lesson-seed 1" too
	$(RUN_LESSONS) --nbval-lax --twice $(OPTIONS)

quick: $(READY)  ## the tests that neither train nor start a browser
	$(BIN)/pytest tests -q -m "not slow"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

notebooks: $(READY)  ## run the notebooks and save their outputs
	$(BIN)/python scripts/refresh_notebooks.py $(LESSONS)

wheel: $(READY)  ## build the one file that a student needs, in dist/
	$(BIN)/python -m pip wheel --no-deps -w dist .

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -c constraints.txt -e ".[dev]"
	touch $@
