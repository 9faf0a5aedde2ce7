"""The Chinese edition against the English as it stands."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from tools.translation.page import pages
from tools.translation.words import CHINESE, phrases

ROOT = Path(__file__).parents[2]
PAGES = {page.source.stem: page for page in pages(ROOT)}
CHINESE_TEXT = {name: "\n".join(page.chinese.values()) for name, page in PAGES.items()}
# These belong to Sphinx and its theme.
BORROWED = r"Link to .*|Toggle .*|Color mode|System Settings|Search this book\.\.\.|Page|Main"


def rows(section):
    return [line.strip("| ").split(" | ") for line in section.splitlines() if "#term-" in line]


GLOSSARY = rows(PAGES["notation"].english["glossary"])


@pytest.mark.parametrize("name", PAGES)
def test_every_passage_is_translated_up_to_date_and_says_the_same(name):
    problems = [f"{passage}: {problem}" for passage, problem in PAGES[name].problems()]
    if problems:
        advice = f"Run python -m tools.translation {name}, and see docs/translating.md."
        pytest.fail("\n".join([*problems, advice]), pytrace=False)


def test_no_translation_has_lost_its_page():
    assert {path.stem for path in ROOT.glob("translations/zh/*.md")} == set(PAGES)


def test_both_glossaries_give_the_same_terms():
    chinese = rows(PAGES["notation"].chinese["glossary"])
    assert [row[1] for row in chinese] == [row[2].replace(", ", "、") for row in GLOSSARY]


@pytest.mark.parametrize("row", GLOSSARY, ids=lambda row: row[0])
def test_a_chapter_uses_the_glossarys_word_for_a_term_that_it_defines(row):
    for label in re.findall(r"#(term-[\w-]+)", row[1]):
        (text,) = (text for text in CHINESE_TEXT.values() if f"({label})=" in text)
        assert [term for term in row[2].split(", ") if term not in text] == []


@pytest.mark.parametrize(
    "rival", ["模糊 C 均值", "K 均值", "成员度", "隶属度函数", "质心", "加权均值", "点击"]
)
def test_no_page_uses_a_rival_term(rival):
    assert [name for name, text in CHINESE_TEXT.items() if rival in text] == []


def test_the_welcome_page_says_who_translated_it():
    assert re.search("模型.*翻译.*未经.*母语", PAGES["index"].note)


def test_the_sites_phrases_are_still_its_english_ones():
    texts = []
    for pattern in ["_*.yml", "book/_static/*.js", "tools/lite/**/*.js"]:
        texts += [path.read_text("utf-8") for path in ROOT.glob(pattern)]
    strings = {
        node.value
        for path in ROOT.glob("tools/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant)
    }
    lost = [
        english
        for english in phrases(CHINESE)
        if english not in strings
        and not re.search(rf'(?m)(: |"){re.escape(english)}("|$)', "\n".join(texts))
        and not re.fullmatch(BORROWED, english)
    ]
    assert lost == [], "Their English has changed. Mend translations/zh/words.yml."


def test_a_phrase_keeps_its_holes():
    def holes(text):
        return sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)

    for english, chinese in phrases(CHINESE).items():
        assert holes(english) == holes(chinese), english
