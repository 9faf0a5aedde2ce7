"""What must hold on every page, opened from a folder as it would be from a USB stick."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

MAX_PAGE_BYTES = 3_000_000
MAX_NOTEBOOK_BYTES = 1_000_000
OPEN_EVERYTHING = """() => {
  document.querySelectorAll("article details").forEach((each) => (each.open = true));
}"""
# Elements that pass the screen's edge with no box around them to scroll in.
STICKING_OUT = """() => {
  const beyond = (each) => each.getBoundingClientRect().right > 390.5;
  const boxed = (each) => each.tagName !== "ARTICLE"
    && (getComputedStyle(each).overflowX !== "visible" || boxed(each.parentElement));
  return [...document.querySelectorAll("article.bd-article *")]
    .filter((each) => beyond(each) && !boxed(each.parentElement))
    .map((each) => each.outerHTML.slice(0, 120));
}"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@pytest.fixture
def path(site, page_path):
    return site / page_path


def typeset(page):
    page.locator("main").wait_for()  # the top page redirects
    page.wait_for_load_state()
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate(OPEN_EVERYTHING)
    return page


@pytest.mark.both_editions
def test_links_lead_somewhere(path):
    broken = [each.text for each in parsed(path).select(".xref.myst")]
    for element in parsed(path).select("a[href], link[href], [src]"):
        address = element.get("href", element.get("src"))
        link = urlsplit(address)
        if link.scheme or link.netloc:
            continue
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        if not target.is_file() or (
            link.fragment and not parsed(target).find(id=unquote(link.fragment))
        ):
            broken.append(address)
    assert not broken


@pytest.mark.both_editions
def test_figures_are_described_and_no_cell_failed(path):
    for image in parsed(path).select(".cell_output img"):
        words = re.findall(r"[\u4e00-\u9fff]{2}|[!-~]+", image.get("alt", ""))
        assert len(words) > 3, image["src"][:60]
    assert not parsed(path).select(".output.traceback, .output.stderr")


@pytest.mark.both_editions
def test_the_download_has_every_picture_of_the_page(path):
    link = parsed(path).select_one("a.btn-download-source-button[href$='.ipynb']")
    assert link or not parsed(path).select(".cell_output")
    if link:
        text = (path.parent / link["href"]).read_text("utf-8")
        outputs = [out for cell in json.loads(text)["cells"] for out in cell.get("outputs", [])]
        pictures = [out for out in outputs if {"image/png", "image/jpeg"} & {*out.get("data", ())}]
        in_solutions = text.count("](data:image/")
        assert len(pictures) + in_solutions == len(parsed(path).select(".cell_output img"))
        assert "data:image/webp" not in text
        assert len(text) < MAX_NOTEBOOK_BYTES


@pytest.mark.both_editions
def test_on_a_phone_it_is_light_narrow_and_typeset(visit, path):
    page = typeset(visit(path, width=390, height=800, has_touch=True))
    files = {
        Path(url2pathname(urlsplit(address).path))
        for address in page.requested
        if address.startswith("file:") and "/mathjax/" not in address
    }
    assert sum(file.stat().st_size for file in files) < MAX_PAGE_BYTES

    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(STICKING_OUT) == []

    unset = ".math:not(:has(mjx-container)), mjx-merror, mjx-mtext[style*='red']"
    assert page.locator(unset).all_text_contents() == []
    prose = page.evaluate("""() => {
      const article = document.querySelector("main").cloneNode(true);
      article.querySelectorAll("pre, code, script, style, .math").forEach((each) => each.remove());
      return article.textContent;
    }""")
    assert re.findall(r"\$[^$\n]+\$|\$\$|\\[a-z]{3,}|\{(?:eq|cite:p)\}", prose) == []


@pytest.mark.firefox_too
def test_every_control_changes_its_picture(visit, path):
    page = typeset(visit(path))
    figures = page.locator(".fcm-live").all()
    for figure in figures:
        picture, controls = figure.locator("img"), figure.locator("label > :is(input, select)")
        assert controls.count() > 0
        for control in controls.all():
            expect(control).to_have_accessible_name(re.compile(r"\w"))
            start, ends = control.input_value(), []
            for key in ["Home", "End"]:
                control.press(key)
                picture.evaluate("image => image.decode()")
                ends.append(picture.get_attribute("src"))
            assert ends[0] != ends[1], picture.get_attribute("alt")
            control.press("Home")
            for _ in range(int(start)):
                control.press("ArrowDown" if control.locator("option").count() else "ArrowRight")

    for board in page.locator(".fcm-playground").all():
        canvas = board.locator("canvas").first
        before = canvas.evaluate("canvas => canvas.toDataURL()")
        board.get_by_role("button", name=re.compile("Step|单步")).click()
        page.wait_for_function(
            "([canvas, before]) => canvas.toDataURL() !== before",
            arg=[canvas.element_handle(), before],
        )


def test_still_pictures_stand_in_without_scripts_and_in_print(visit, path):
    stills = ".fcm-live img, .fcm-playground img"
    if not parsed(path).select(stills):
        assert not parsed(path).select(".fcm-live, .fcm-playground")
        return
    printed = visit(path)
    printed.emulate_media(media="print")
    for page in [visit(path, java_script_enabled=False), printed]:
        for still in page.locator(stills).all():
            if not still.locator("xpath=ancestor::details").count():
                expect(still).to_be_visible()
        expect(page.locator(".fcm-app:visible, .fcm-controls:visible")).to_have_count(0)
