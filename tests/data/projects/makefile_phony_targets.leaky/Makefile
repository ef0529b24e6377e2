PYTHON ?= $(shell which python3)
DATA := data
FILLED = $(DATA)/filled.csv

.PHONY: train data lint

train:
	@$(PYTHON) fit.py \
		$(FILLED)

data:
	mkdir -p $(DATA)
	$(PYTHON) fill.py $(DATA)/raw.csv $(FILLED)

lint:
	ruff check .
