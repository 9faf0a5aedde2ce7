"""List what needs translating or mending: ``python -m tools.translation [PAGE ...]``."""

import sys
from itertools import groupby
from pathlib import Path

from tools.translation.page import fingerprint, pages

ROOT = Path(__file__).parents[2]


def main(beginnings: list[str]) -> int:
    chosen = [page for page in pages(ROOT) if page.source.name.startswith(tuple(beginnings) or "")]
    if not chosen:
        sys.exit(f"No file in book/ begins with {' or '.join(beginnings)}.")
    count = 0
    for page in chosen:
        for name, problems in groupby(page.problems(), key=lambda pair: pair[0]):
            count += 1
            print(f"\n{page.file.relative_to(ROOT)}, {name}:", "; ".join(p for _, p in problems))
            english = page.english.get(name)
            if english and page.fingerprints.get(name) != fingerprint(english):
                print(f"<!-- {name} @{fingerprint(english)} -->\n{english}")
    print(f"\nPassages to mend: {count}")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
