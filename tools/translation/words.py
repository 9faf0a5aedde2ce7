"""The words that the build adds to the pages: buttons, captions of the contents, and the like."""

from functools import cache
from pathlib import Path

import yaml

# Each edition's language, as Sphinx and JupyterLab name it, and its folder on the site.
ENGLISH, CHINESE = "en", "zh_CN"
FOLDERS = {ENGLISH: "", CHINESE: "zh/"}
FILE = Path(__file__).parents[2] / "translations/zh/words.yml"


@cache
def phrases(language: str) -> dict[str, str]:
    return yaml.safe_load(FILE.read_text("utf-8")) if language == CHINESE else {}


def say(language: str, english: str) -> str:
    return phrases(language).get(english, english)
