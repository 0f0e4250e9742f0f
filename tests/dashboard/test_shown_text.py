import json
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.backends.backend_pdf import RendererPdf

import dw2v_core as dw2v
from dw2v_core.drawing.tables import to_csv
from dw2v_core.drawing.text import inert, left_to_right
from planted import TOPICS, planted_corpus

SCHOOL, PEACE, MARK = "مدرسة", "שלום", "\u200e"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture(scope="module")
def odd(home):
    """Right-to-left words, and control characters in words, periods and metadata."""
    corpus = planted_corpus()
    for fruit, word in zip(TOPICS["fruit"], [SCHOOL, PEACE, "\x1b[31mred", "bell\x07", "\x9b2J"], strict=False):
        corpus["text"] = corpus["text"].str.rstrip(".").str.replace(fruit, word)
    corpus["era"] = corpus["date"].astype(str).str[:4] + "\x1b]0;title\x07"
    corpus["who\x1b[2J"] = "\u202eme\x08"
    return dw2v.train(corpus, period_column="era", dimensions=16, pretokenized=True)


def test_right_to_left_words_are_fenced_and_phrases_stay_whole():
    assert left_to_right(f"{SCHOOL}, 2001–2003") == f"{MARK}{SCHOOL}{MARK}, 2001–2003"
    assert left_to_right(f"{SCHOOL}, {PEACE}") == f"{MARK}{SCHOOL}{MARK}, {MARK}{PEACE}{MARK}"
    assert left_to_right(f"near {SCHOOL} {SCHOOL}") == f"near {MARK}{SCHOOL} {SCHOOL}{MARK}"
    for whole in (SCHOOL, f"{SCHOOL}، {SCHOOL}", "café, 2001"):
        assert left_to_right(whole) == whole


def test_inert_text():
    assert inert("a\x1b[0m\r\nb\x0cc\t\u202bd\u202c") == "a\ufffd[0m\nb c\td"
    assert to_csv(pd.DataFrame({"word": ["\u202a=1+1", "\r=2"]})) == "word\n'=1+1\n' =2\n"


@pytest.mark.parametrize("figure", ["trajectory", "popularity", "equivalence", "senses", "compare"])
def test_an_svg_is_valid_and_keeps_its_lines_left_to_right(odd, run, tmp_path, figure):
    run("figure", odd.folder, figure, SCHOOL, *[PEACE] * (figure == "compare"), "--out", tmp_path / "figure.svg")
    texts = list(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())
    assert not CONTROL.search("".join(texts))
    lines = [text for text in texts if SCHOOL in text and text != SCHOOL]
    assert lines
    assert all(f"{MARK}{SCHOOL}{MARK}" in line for line in lines)


def test_a_pdf_draws_mixed_lines_as_outlines_and_others_as_text(odd, run, tmp_path, monkeypatch):
    written = []
    monkeypatch.setattr(RendererPdf, "draw_text", lambda self, gc, x, y, text, *_, **__: written.append(text))
    run("figure", odd.folder, "trajectory", SCHOOL, "--out", tmp_path / "figure.pdf")
    assert PEACE in written
    assert MARK not in "".join(written)


@pytest.mark.parametrize("format", ["table", "csv", "json"])
@pytest.mark.parametrize("command", [["info"], ["neighbors", SCHOOL, "2003"], ["passages", SCHOOL]])
def test_no_control_character_reaches_the_terminal(odd, run, command, format):
    printed = run(command[0], odd.folder, *command[1:], "--format", format)
    assert not CONTROL.search(printed)
    if format == "json":
        assert "\\u001b" in json.dumps(json.loads(printed))
    else:
        assert "\ufffd" in printed


def test_nor_in_a_message(odd, run):
    assert "from 2000\ufffd]0;title\ufffd to" in run("neighbors", odd.folder, SCHOOL, "never", fails=True)
