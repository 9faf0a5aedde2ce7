"""A reader installs the package in a new environment and runs what the site offers to download."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build/html"
# A blank assignment's unanswered questions fail, as they should. Nothing may be missing, though.
RUN_NOTEBOOK = """
import sys, nbclient, nbformat
blank = sys.argv[2] == "blank"
notebook = nbformat.read(sys.argv[1], as_version=4)
nbclient.NotebookClient(notebook, timeout=300, allow_errors=blank).execute()
answering = False
for cell in notebook.cells:
    answering |= cell.metadata.get("nbgrader", {}).get("solution", False)
    for error in (output for output in cell.get("outputs", []) if "ename" in output):
        assert answering and error.ename != "ImportError" and "NotFound" not in error.ename, error
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command[-2:]}\n{done.stdout[-2000:]}\n{done.stderr[-4000:]}"
    return done.stdout


def requirement_from_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("fcmlib-*.whl")
    return f"fcmlib[book] @ {wheel.as_uri()}"


def requirement_from_git(_):
    # The pip that comes with Python 3.11 takes this form of URL only with a host in it.
    return f"fcmlib[book] @ git+{ROOT.as_uri().replace('//', '//localhost', 1)}"


@pytest.mark.parametrize("requirement", [requirement_from_wheel, requirement_from_git])
def test_every_download_runs_in_an_empty_folder(tmp_path, requirement):
    chapters = sorted(SITE.glob("_sources/book/*.ipynb"))
    names = [folder.name for folder in (ROOT / "assignments/source").iterdir()]
    blanks = [next(SITE.glob(f"**/{name}.ipynb")) for name in names]
    assert len(chapters) == len(list(ROOT.glob("book/*.ipynb"))), "Build the site with `make book`."

    scripts = tmp_path / "env/bin"
    run(sys.executable, "-m", "venv", scripts.parent)
    # nbclient stands in for the reader's Jupyter. The pins only constrain; they add no package.
    pins = ["--constraint", ROOT / "requirements.txt"]
    run(scripts / "pip", "install", *pins, requirement(tmp_path), "nbclient")
    environment = os.environ | {"PATH": f"{scripts}:{os.defpath}", "OMP_NUM_THREADS": "1"}
    environment.pop("FCMLIB_FIGURES", None)

    def open_and_run(notebook):
        folder = tmp_path / "downloads" / notebook.stem
        folder.mkdir(parents=True)
        shutil.copy(notebook, folder)
        kind = "blank" if notebook in blanks else "chapter"
        run(
            scripts / "python", "-c", RUN_NOTEBOOK, notebook.name, kind, cwd=folder, env=environment
        )

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(open_and_run, chapters + blanks))
    shutil.rmtree(scripts.parent)
