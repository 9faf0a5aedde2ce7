"""Everything that a copy says and its source does not."""

REFERENCES = "References"
SOLUTION = "Show the solution"
HOW_TO_RUN = (
    "*Run the cells from the top with Shift+Enter. Sliders and playgrounds are still pictures "
    "until their cells have run. Some code is folded: click it to read it.*"
)
INSTALL = """\
# Installs the book's library where it is missing, as on Colab. In JupyterLab,
# reload the page after the installation, so that it can show sliders.
from importlib.util import find_spec

if not find_spec("fcmlib"):
    %pip install --quiet "fcmlib[book] @ {wheel}\""""
