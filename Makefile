VENV := .venv
BIN := $(VENV)/bin
UV := .tools/bin/uv
INSTALLED := $(VENV)/.installed

export RASA_TELEMETRY_ENABLED := false

.PHONY: chat serve install tagger browser services test test-full lint bench constraints

chat: $(INSTALLED)
	@$(BIN)/rasa-cqg chat

serve: $(INSTALLED)
	@$(BIN)/rasa-cqg serve

install: $(INSTALLED)

test: lint tagger browser
	$(BIN)/pytest -m "not slow"

test-full: lint tagger browser services
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks

# spaCy's English model, for CCNet and the pattern network.
tagger: $(INSTALLED)
	bash scripts/install_spacy_model.sh $(BIN)/python

# Chromium, for the tests of the web page.
browser:
	bash scripts/install_chromium.sh

# PostgreSQL, Redis and nginx, for the slow tests of several servers.
services:
	bash scripts/install_services.sh

# Keeps the pins that still fit pyproject.toml, and adds what is new.
constraints: $(UV)
	$(UV) pip compile pyproject.toml --all-extras --universal --python-version 3.10 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(INSTALLED): pyproject.toml constraints.txt | $(UV)
	test -x $(BIN)/python || $(UV) venv $(VENV)
	$(UV) pip install --python $(BIN)/python --constraints constraints.txt --editable ".[training,dev]"
	bash scripts/install_spacy_model.sh $(BIN)/python \
		|| echo "The default engine works without spaCy's model. To try again: make tagger"
	touch $@

# uv finds or fetches the Python of .python-version.
$(UV):
	python3 -m venv .tools
	.tools/bin/python -m pip install --quiet uv==0.14.1
