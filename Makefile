# Every target sets up .venv first if it needs to. Choose its Python with, say, `make lab PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: lab test quick lint notebooks

lab: $(READY)  ## open the course
	$(BIN)/jupyter lab notebooks/00_quickstart.ipynb --ServerApp.root_dir=. --allow-root

test: $(READY)  ## everything: training, the browser and the notebooks too
	$(BIN)/pytest tests
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest notebooks --nbval --nbval-current-env --nbval-sanitize-with notebooks/sanitize.cfg

quick: $(READY)  ## the tests that neither train nor start a browser
	$(BIN)/pytest tests -q -m "not slow"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: $(READY)  ## run the notebooks and save their outputs
	$(BIN)/python scripts/refresh_notebooks.py notebooks/*.ipynb

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -c constraints.txt -e ".[dev]"
	touch $@
