"""The playgrounds' dictionary holds the Chinese of every phrase that they say, and no more."""

import ast
import re
from collections import Counter
from importlib.resources import files

from fcmlib.teaching.image_playground import CREDITS
from fcmlib.teaching.presets import PRESETS

WEB = files("fcmlib.teaching") / "web"
SCRIPTS = "\n".join(file.read_text("utf-8") for file in WEB.iterdir() if file.name.endswith(".js"))
FROM_PYTHON = {*PRESETS, *(each.story for each in PRESETS.values()), *CREDITS, *CREDITS.values()}
WRITTEN_OUT = r'\s*("(?:[^"\\]|\\.)*")\s*[,)]'
PHRASES = FROM_PYTHON | set(map(ast.literal_eval, re.findall(rf"\bsay\({WRITTEN_OUT}", SCRIPTS)))


def entries():
    """Read the dictionary as Python, and as pairs, so that a repeated phrase is seen."""
    source = re.sub(r"(?m)^ *//.*", "", (WEB / "chinese.js").read_text("utf-8"))
    table = ast.parse(source[source.index("{") :]).body[0].value
    return [(key.value, text.value) for key, text in zip(table.keys, table.values, strict=True)]


def holes_and_tags(phrase):
    return sorted(re.findall(r"\{\w*\}|<.*?>", phrase))


def test_every_phrase_has_its_chinese():
    missing = PHRASES - {english for english, chinese in entries() if chinese not in ("", english)}
    assert not missing, f"Translate in chinese.js: {sorted(missing)}"


def test_every_entry_is_used_and_is_there_once():
    spare = Counter(english for english, _ in entries()) - Counter(PHRASES)
    assert not spare, f"Delete from chinese.js: {sorted(spare)}"


def test_a_translation_keeps_the_holes_and_tags():
    for english, chinese in entries():
        assert holes_and_tags(chinese) == holes_and_tags(english), english


def test_a_translation_has_no_quotation_mark_that_would_end_an_attribute():
    for english, chinese in entries():
        assert '"' not in chinese, english


def test_only_pythons_phrases_are_not_written_out():
    """Any other would escape the tests above."""
    computed = set(re.findall(rf"(?<!function )\bsay\((?!{WRITTEN_OUT})([^)]*)", SCRIPTS))
    assert {argument for _, argument in computed} == {
        "name",
        "credit",
        "presets[example.preset].story",
    }
