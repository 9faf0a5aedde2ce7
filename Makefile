PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/.installed
NOTEBOOKS := $(wildcard book/*.ipynb)
export PATH := $(BIN):$(PATH)

.PHONY: book slides serve test test-slow lab edit notebooks assignments grade quiz pdf

# A line of progress on a slow machine must not end up in a stored or published output.
book test notebooks pdf: export FCMLIB_PROGRESS = 0

book: $(READY)
	FCMLIB_FIGURES=site "$(BIN)/jupyter-book" build . --all -W -n --keep-going
	"$(BIN)/python" -m tools.translation.build
	"$(BIN)/python" -m tools.slides
	@echo "Open $(CURDIR)/_build/html/index.html"
	@echo "To run its notebooks in the browser: make serve"

slides: $(READY)
	"$(BIN)/python" -m tools.slides
	@echo "Open $(CURDIR)/_build/html/slides/index.html"

serve: $(READY)
	test -e _build/html/index.html || $(MAKE) book
	"$(BIN)/python" -m tools.serve

test: $(READY)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	FCMLIB_FIGURES=check OMP_NUM_THREADS=1 "$(BIN)/pytest" -n 2 --dist loadfile -m "not slow" \
		--doctest-modules --nbval --nbval-current-env $(NOTEBOOKS) tests fcmlib

test-slow: book
	OMP_NUM_THREADS=1 "$(BIN)/pytest" -n 2 --dist loadfile -m slow

lab: $(READY)
	"$(BIN)/python" -m tools.lab $(if $(EDITION),--edition "$(EDITION)")

edit: $(READY)
	"$(BIN)/jupyter" lab book

notebooks: $(READY)
	"$(BIN)/python" -m tools.refresh_notebooks $(NOTEBOOKS)

assignments: $(READY)
	"$(BIN)/python" -m classroom release

# Exported unexpanded, so that a folder's name reaches Python as text.
override ASSIGNMENT := $(value ASSIGNMENT)
override SUBMISSIONS := $(value SUBMISSIONS)
override GRADEBOOK := $(value GRADEBOOK)
override COLUMN := $(value COLUMN)
export ASSIGNMENT SUBMISSIONS GRADEBOOK COLUMN

grade: $(READY)
	"$(BIN)/python" -m classroom grade

QUIZ_SETTINGS := SEED STUDENTS KINDS CHAPTERS TITLE MINUTES
$(foreach name,$(QUIZ_SETTINGS),$(eval override $(name) := $$(value $(name))))
export $(QUIZ_SETTINGS)

quiz: $(READY)
	"$(BIN)/python" -m classroom.quiz

pdf: $(READY)
	FCMLIB_FIGURES=site "$(BIN)/jupyter-book" build . --builder pdflatex --all -W -n --keep-going
	@echo "Open $(CURDIR)/_build/latex/fuzzy-c-means.pdf"

NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

# An unusable .venv goes first, or $(PYTHON) would be found in it, at the front of PATH.
$(READY): requirements.txt pyproject.toml
	@"$(BIN)/python" -c "import pip.__main__; $(NEW_ENOUGH)" 2>/dev/null || rm -rf .venv
	@test -d .venv || $(PYTHON) -c "$(NEW_ENOUGH)" || { \
		echo "This needs Python 3.11 or later, but found: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one and name it, as in: make $(or $(MAKECMDGOALS),book) PYTHON=python3.13"; \
		exit 1; } >&2
	test -d .venv || $(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet -r requirements.txt -e .
	touch $@
