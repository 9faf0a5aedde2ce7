"""Give each cell its column's name, so that a phone can set a table of prose as a list."""

from unicodedata import east_asian_width

from bs4 import BeautifulSoup

# A table whose longest rows are wider than this many letters is too cramped on a phone.
MOST_LETTERS = 70


def name_cells(body: BeautifulSoup) -> None:
    for table in body.select("table.table"):
        names = [cell.get_text().strip() for cell in table.select("thead th")]
        rows = table.select("tbody tr")
        longest = max((_width(row.get_text()) for row in rows), default=0)
        if len(names) < 3 or longest <= MOST_LETTERS or table.select("thead .math"):
            continue
        table["class"] = " ".join([*table["class"], "stacks"])
        for row in rows:
            for name, cell in zip(names, row.select("td"), strict=True):
                cell["data-name"] = name


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(each) in "WF" for each in text)
