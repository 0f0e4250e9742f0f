"""Label sheets, and the agreement of their coders."""

import hashlib
import json

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.word_senses.agreement import nominal_alpha
from dw2v_core.word_senses.labels import Labels, read_labels

WORD = "violin|anchor|barn"
SHEET = pd.DataFrame({"line": "the café’s", "use_id": ["u1", "u2", "u3"], "sense": ["money", "shore", None]})
READ = Labels.of([("u1", "money"), ("u2", "shore")])


def test_alpha_is_that_of_the_published_example():
    """Krippendorff (2011), Computing Krippendorff's Alpha-Reliability: four observers, with missing values."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[value for value in unit if value != "."] for unit in zip(*observers, strict=True)]
    assert nominal_alpha(units) == pytest.approx(0.743, abs=5e-4)
    assert nominal_alpha(zip("0100000010", "1110010000", strict=True)) == pytest.approx(0.095, abs=5e-4)
    assert np.isnan(nominal_alpha(["aa", "aa", "b"]))


def test_disagreements_neither_teach_nor_check_until_they_are_settled(model):
    lines = dw2v.passages(model, WORD).assign(sense=lambda table: table["match"].str.lower())
    ann = lines.groupby("sense").head(4).sort_values("sense")[["use_id", "sense"]].reset_index(drop=True)
    ann = ann.assign(coder="Ann", check=["yes"] + [""] * 11)
    bob = ann.assign(coder="Bob", sense=["barn", "barn", *ann["sense"][2:]])
    sheet, disputed = pd.concat([ann, bob]), ann["use_id"][:2].tolist()
    labels = read_labels(sheet)
    assert (len(labels.examples), labels.checks, labels.unsettled) == (10, (), sorted(disputed))
    assert read_labels(labels.table()).codings == labels.codings
    assert Labels.of(**json.loads(labels.as_json())) == labels
    with pytest.warns(UserWarning, match="until they are settled: 2"):
        picture = dw2v.plot.senses(model, WORD, examples=sheet, encoder="corpus")
    alpha = 1 - 23 * 4 / (24**2 - 6**2 - 10**2 - 8**2)
    assert picture.tables["agreement"].iloc[0].tolist() == pytest.approx([alpha, 2, 12, 10, 2, 2])
    assert f"was {alpha:.2f}" in picture.methods and "0 of 2" in picture.methods
    assert "Krippendorff, K." in picture.methods
    assert not {*picture.tables["check"]["use_id"], *picture.tables["next"]["use_id"]} & {*disputed}
    sheet = pd.concat([sheet, picture.tables["disagreements"].assign(sense="anchor")])
    labels = read_labels(sheet)
    assert (len(labels.examples), labels.checks) == (11, ((disputed[0], "anchor"),))
    with pytest.warns(UserWarning, match="do not count yet"):
        settled = dw2v.plot.senses(model, WORD, examples=sheet, encoder="corpus").tables["agreement"]
    assert settled.iloc[0].tolist() == pytest.approx([alpha, 2, 12, 10, 2, 0])


def test_labels_without_a_coder_keep_their_stamp():
    stored = b'{"names": ["money", "shore", "other"], "examples": [["u1", "money"], ["u2", "shore"]], "checks": []}'
    assert read_labels(SHEET.assign(coder="")).stamp == hashlib.sha256(stored).hexdigest()[:8]


@pytest.mark.parametrize("missing, encoding", [("NA", "utf-8"), ("#N/A", "utf-8-sig"), ("", "cp1252")])
def test_sheets_from_r_and_excel_are_read(tmp_path, missing, encoding):
    SHEET.assign(check=None, coder=None).to_csv(tmp_path / "a.csv", na_rep=missing, encoding=encoding)
    assert read_labels(tmp_path / "a.csv") == READ


@pytest.mark.parametrize("column", ["sense", "coder"])
def test_a_name_is_never_garbled(tmp_path, column):
    SHEET.assign(**{column: "Zoë"}).to_csv(tmp_path / "a.csv", encoding="cp1252")
    with pytest.raises(dw2v.Dw2vError, match=r"row 1 .* not UTF-8"):
        read_labels(tmp_path / "a.csv")


def test_the_tabs_with_labels_are_read(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.concat([SHEET] * 3).drop(columns="sense").to_excel(book, sheet_name="all", index=False)
        SHEET[:1].to_excel(book, sheet_name="first", index=False)
        SHEET[1:].drop(columns="line").rename(columns=str.title).to_excel(book, sheet_name="second", index=False)
    with pytest.warns(UserWarning, match="Left out the sheet 'all'"):
        assert read_labels(tmp_path / "a.xlsx") == READ
