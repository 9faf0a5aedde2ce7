"""Give each cell its column's name, so that a phone can set a table of prose as a list."""

from bs4 import BeautifulSoup

# A table whose longest rows have more characters than this is too cramped on a phone.
MOST_CHARACTERS = 70


def name_cells(body: BeautifulSoup) -> None:
    for table in body.select("table.table"):
        names = [cell.get_text().strip() for cell in table.select("thead th")]
        rows = table.select("tbody tr")
        # Counted in bytes, a Chinese character says about as much as three letters.
        longest = max((len(row.get_text().encode()) for row in rows), default=0)
        if len(names) < 3 or longest <= MOST_CHARACTERS or table.select("thead .math"):
            continue
        table["class"] = " ".join([*table["class"], "stacks"])
        for row in rows:
            for name, cell in zip(names, row.select("td"), strict=True):
                cell["data-name"] = name
