"""The table recipe of the appendix "Your own data", on files as spreadsheets save them."""

import warnings
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

APPENDIX = nbformat.read(Path(__file__).parents[2] / "book/own-data.ipynb", as_version=4)
RECIPE = {"np": np, "pd": pd, "warnings": warnings}
exec(next(cell.source for cell in APPENDIX.cells if "def read_table" in cell.source), RECIPE)

CLEAN = "id,ash,heat\n007,1.5,1200\nNA,2.25,900\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED = [
    (CLEAN, {}, None),
    ("\ufeff" + CLEAN.replace("\n", "\r\n"), {}, None),
    (CLEAN.replace("\n", "\n,,\n\n"), {}, None),
    (CLEAN.replace("00\n", "00,\n"), {}, None),
    (CLEAN.replace("\n", ",,\n"), {}, None),
    (EUROPEAN, {"sep": ";", "decimal": ","}, "sep="),
    ("Survey,,\n" + CLEAN, {"skiprows": 1}, "skiprows="),
    (CLEAN + "Total,3.75,2100\n", {"skipfooter": 1, "engine": "python"}, "'Total'.*skipfooter"),
    (CLEAN.replace("1200", '"1,200"'), {"thousands": ","}, "'007': '1,200'.*thousands="),
]


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, id_column="id", **layout):
        (tmp_path / "table.csv").write_bytes(text.encode())
        return RECIPE["read_table"](tmp_path / "table.csv", id_column, ["ash", "heat"], **layout)

    return write_and_read


@pytest.mark.parametrize("text, layout, cause", SAVED)
def test_the_right_layout_gives_the_clean_table_and_a_wrong_one_its_cause(
    read, text, layout, cause
):
    expected = {"007": {"ash": 1.5, "heat": 1200}, "NA": {"ash": 2.25, "heat": 900}}
    assert read(text, **layout).to_dict("index") == expected
    if cause:
        with pytest.raises(ValueError, match=cause):
            read(text)


def test_a_forgotten_decimal_comma_is_named(read):
    with pytest.raises(ValueError, match=r"'ash'.*'1,5'.*decimal="):
        read(EUROPEAN, sep=";")


def test_a_code_for_missing_values_is_named_until_it_is_declared(read):
    text = CLEAN.replace("2.25", "n.d.")
    with pytest.raises(ValueError, match=r"\{'NA': 'n.d.'\}.*missing="):
        read(text)
    assert read(text, missing=["n.d."])["ash"].isna().to_list() == [False, True]


def test_decimal_commas_between_comma_separators_do_not_shift_the_columns(read):
    with pytest.raises(pd.errors.ParserWarning, match="Length of header"):
        read(CLEAN.replace(".", ","))


def test_rows_without_ids_are_numbered(read):
    assert read("ash,heat\n1,2\n3,4\n", None)["heat"].to_dict() == {"1": 2, "2": 4}


def test_an_empty_column_is_named(read):
    with pytest.raises(ValueError, match="'ash': 0"):
        read("id,ash,heat\na,,2\nb,,4\n")
