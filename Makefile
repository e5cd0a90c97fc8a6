# `make TASK` is short for `python3 tasks.py TASK`. Choose the Python with, say, `make lab PYTHON=python3.12`.
PYTHON ?= python3
TASKS := lab test quick lint vary pretend colab notebooks wheel

.PHONY: $(TASKS)
$(TASKS):
	$(PYTHON) tasks.py $@
