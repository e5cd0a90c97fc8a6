# Every target sets up .venv first if it needs to. Choose its Python with, say, `make lab PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin
VERSIONS ?= pip-freeze.txt
TORCH ?= torch==2.11.0
READY := .venv/.ready
LESSONS := $(sort $(wildcard notebooks/*.ipynb))
# Two lessons at a time on one thread each, which is quicker than one on two threads.
RUN_LESSONS = PATH="$(CURDIR)/$(BIN):$$PATH" OMP_NUM_THREADS=1 $(BIN)/pytest $(LESSONS) --nbval-current-env --twice -n 2 --dist loadfile

.PHONY: lab test vary colab quick lint notebooks wheel

lab: $(READY)  ## open the course
	$(BIN)/t2s-lab start .

test: $(READY)  ## everything: training, the browser, and the lessons with each cell run twice
	$(BIN)/pytest tests
	$(RUN_LESSONS) --nbval --nbval-sanitize-with notebooks/sanitize.cfg

vary: $(READY)  ## the lessons as students change them: other seeds and captions, and SCALE = 3
	for seed in 1 2 3 4; do $(RUN_LESSONS) --nbval-lax --lesson-seed $$seed || exit; done
	$(RUN_LESSONS) --nbval-lax --scale 3
	$(RUN_LESSONS) --nbval-lax --other-captions --sweep

colab: BIN := .venv-colab/bin
colab:  ## the lessons, with the package versions that Colab has: see docs/install.md
	$(PYTHON) -m venv .venv-colab
	grep -E '^[^ ]+==' $(VERSIONS) | grep -v '^torch==' > .venv-colab/versions.txt
	$(BIN)/python -m pip install -c .venv-colab/versions.txt $(TORCH) -e . nbval pytest-xdist
	$(BIN)/pytest tests/widgets
	$(RUN_LESSONS) --nbval-lax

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
