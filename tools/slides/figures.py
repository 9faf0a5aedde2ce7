"""The book's figures, found by their labels, as the website shows them."""

import json
import os
from base64 import b64decode, b64encode
from functools import cache
from html import escape
from io import BytesIO
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image, ImageOps

ROOT = Path(__file__).parents[2]
# Where `make book` leaves the chapters that it has run, so that they need not run twice.
EXECUTED = ROOT / "_build/jupyter_execute/book"


def figure_cells(notebook: Path) -> dict[str, NotebookNode]:
    cells = nbformat.read(notebook, as_version=4).cells
    labels = [cell.metadata.get("mystnb", {}).get("figure", {}).get("name") for cell in cells]
    return {label: cell for label, cell in zip(labels, cells, strict=True) if label}


@cache
def chapters_by_label() -> dict[str, Path]:
    return {label: path for path in ROOT.glob("book/*.ipynb") for label in figure_cells(path)}


def is_fresh(executed: Path, chapter: Path) -> bool:
    library = (path for path in ROOT.glob("fcmlib/**/*.*") if "__pycache__" not in path.parts)
    edited = max(path.stat().st_mtime for path in [chapter, *library])
    return executed.exists() and executed.stat().st_mtime >= edited


@cache
def drawn(chapter: Path) -> dict[str, NotebookNode]:
    """Return a chapter's figure cells, freshly run: its stored pictures are coarse and still."""
    executed = EXECUTED / chapter.name
    if not is_fresh(executed, chapter):
        notebook = nbformat.read(chapter, as_version=4)
        NotebookClient(notebook, kernel_name="python3", timeout=120, coalesce_streams=True).execute(
            cwd=chapter.parent, env=os.environ | {"FCMLIB_FIGURES": "site", "FCMLIB_PROGRESS": "0"}
        )
        EXECUTED.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, executed)
    return figure_cells(executed)


def without_margins(picture: bytes) -> bytes:
    """Every figure spans the book's column, but a narrow one can share a slide with text."""
    image, buffer = Image.open(BytesIO(picture)).convert("RGB"), BytesIO()
    ink = image.convert("L").point(lambda grey: grey < 245)
    ImageOps.expand(image.crop(ink.getbbox()), 4, "white").save(buffer, "webp", quality=92)
    return buffer.getvalue()


def figure_html(label: str) -> str:
    """Return a picture, a live figure or a playground, with nothing left to fetch."""
    cell = drawn(chapters_by_label()[label])[label]
    for data in (output.get("data", {}) for output in cell.outputs):
        if picture := data.get("image/png") or data.get("image/jpeg"):
            if "text/html" in data:
                return data["text/html"]
            webp = b64encode(without_margins(b64decode(picture))).decode()
            alt = escape(cell.metadata.mystnb.image.alt)
            return f'<img src="data:image/webp;base64,{webp}" alt="{alt}">'
    raise ValueError(f"The cell labelled {label} draws no picture.")


def slider_values(figure: str) -> list[str]:
    """Return the values of a live figure's first control. Any other figure has none."""
    frames = BeautifulSoup(figure, "html.parser").select_one(".fcm-live script")
    return json.loads(str(frames.string))["controls"][0]["labels"] if frames else []
