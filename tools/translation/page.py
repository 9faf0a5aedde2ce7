"""One page of the book with its translation."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from tools.translation import compare, passages

LANGUAGE = "zh"
# Above each passage: its name, and the fingerprint of the English that it translates.
MARKER = re.compile(r"^<!-- (.+) @([0-9a-f]{8}) -->$", re.MULTILINE)
TITLE = re.compile(r"^# .*", re.MULTILINE)
# The rest of this page is made from docstrings, and stays English.
OPENING_ONLY = "api"


def pages(root: Path) -> list["Page"]:
    return [Page(each) for each in sorted(root.glob("book/*")) if each.suffix in (".ipynb", ".md")]


def fingerprint(english: str) -> str:
    return sha256(english.encode()).hexdigest()[:8]


class Page:
    """Text above the first marker is a note for this edition's readers, shown under the title."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self.file = source.parents[1] / "translations" / LANGUAGE / f"{source.stem}.md"
        self.english = passages.of_page(source.read_text("utf-8"), source.suffix)
        note, *rest = MARKER.split(self.file.read_text("utf-8") if self.file.exists() else "")
        self.note, self.names = note.strip(), rest[0::3]
        self.fingerprints = dict(zip(self.names, rest[1::3], strict=True))
        self.chinese = dict(zip(self.names, map(str.strip, rest[2::3]), strict=True))

    def faults(self, name: str) -> list[str]:
        """Return why a passage's translation cannot be shown."""
        if not self.chinese.get(name):
            return ["it is not translated"]
        if self.fingerprints[name] != fingerprint(self.english[name]):
            return ["the English has changed since it was translated"]
        return list(compare.differences(self.english[name], self.chinese[name]))

    def problems(self) -> Iterator[tuple[str, str]]:
        """Yield everything that a translator has to mend, with the passage's name."""
        for name in list(self.english)[: 1 if self.source.stem == OPENING_ONLY else None]:
            for problem in [*self.faults(name), *compare.slips(self.chinese.get(name, ""))]:
                yield name, problem
        for name in self.chinese:
            if name not in self.english:
                yield name, "the English has no such passage"
            if self.names.count(name) > 1:
                yield name, "it is translated twice"

    def translate(self, text: str) -> str:
        """Return the page's source, stored or executed, in Chinese wherever that is up to date."""
        shown = {
            name: english if self.faults(name) else self.chinese[name]
            for name, english in self.english.items()
        }
        first = next(iter(shown))
        if self.note:
            shown[first] = TITLE.sub(lambda title: f"{title[0]}\n\n{self.note}\n", shown[first], 1)
        return passages.put_back(text, self.source.suffix, shown)
