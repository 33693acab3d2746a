PYTHON ?= python3

.PHONY: lab test notebooks bench
lab test notebooks bench:
	$(PYTHON) run.py $@ $(ARGS)
