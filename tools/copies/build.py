"""Build the readers' copies alone. No notebook is run, so it takes seconds."""

from pathlib import Path

from jupyter_book.sphinx import build_sphinx

from tools.translation.words import ENGLISH


def build_copies(root: Path, out: Path, language: str = ENGLISH) -> Path:
    """Return the folder of copies. `out` keeps Sphinx's cache, apart from that of the site."""
    build_without_running(root, out, "copies", language)
    return out / "notebooks"


def build_without_running(root: Path, out: Path, builder: str, language: str) -> None:
    failed = build_sphinx(
        root,
        out,
        doctreedir=out / ".doctrees",
        noconfig=True,
        path_config=root / "_config.yml",
        confoverrides={
            "external_toc_path": (root / "_toc.yml").as_posix(),
            "language": language,
            "latex_individualpages": False,
            "nb_execution_mode": "off",
        },
        builder=builder,
        quiet=True,
        warningiserror=True,
        keep_going=True,
    )
    if failed:
        raise SystemExit(f"{out} could not be built, for the reason above.")
