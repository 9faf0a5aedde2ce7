"""Build the Chinese site from the notebooks that the English build has run, and put it in zh/."""

import shutil
from pathlib import Path

from tools.copies.build import build_without_running
from tools.translation.words import CHINESE, FOLDERS

ROOT = Path(__file__).parents[2]
# The site shares the English edition's MathJax, and offers the readers' copies as its sources.
LEFT_OUT = shutil.ignore_patterns("mathjax", "_sources", ".doctrees", "binder")


def main() -> None:
    # Built apart, because a build leaves its working files beside its output.
    work = ROOT / "_build/zh"
    shutil.rmtree(work, ignore_errors=True)
    build_without_running(ROOT, work / "html", "html", CHINESE)
    for name in ["html", "branch"]:
        published = ROOT / "_build" / name / FOLDERS[CHINESE]
        shutil.rmtree(published, ignore_errors=True)
        shutil.copytree(work / name, published, ignore=LEFT_OUT)
    shutil.rmtree(work)


if __name__ == "__main__":
    main()
