"""A formula is a box, so a browser would break the line between it and its comma."""

import re

from bs4 import BeautifulSoup, NavigableString

OPENING = re.compile(r"[(（“]+$")
CLOSING = re.compile(r"^[,.;:?)，。、；：？）”]+")


def bind_to_formulas(body: BeautifulSoup) -> None:
    for formula in body.select("span.math"):
        before, after = formula.previous_sibling, formula.next_sibling
        opening, closing = _take(OPENING, before), _take(CLOSING, after)
        if opening or closing:
            formula.wrap(body.new_tag("span", attrs={"class": "fcm-unbroken"}))
            formula.insert_before(opening)
            formula.insert_after(closing)


def _take(marks: re.Pattern[str], text: object) -> str:
    if not isinstance(text, NavigableString) or not (found := marks.search(text)):
        return ""
    text.replace_with(marks.sub("", text))
    return found[0]
