"""Addresses that name an upload or pasted text which the app no longer has."""

from urllib.parse import urlencode

import pytest
import streamlit as st

from dw2v_core.config.installation import READ_ONLY_VARIABLE

PAIRS = ("pairs.csv", b"bruno-2006,alden-2001\nviolin-2000,violin-2007\n", "text/csv")
SECTIONS = ("sections.csv", b"word,label,year\nviolin,music,2000\nbarn,farm,2000\nanchor,sea,2000\n", "text/csv")
GONE = "which the app no longer has"


def restarted(visit, page, tab):
    st.cache_resource.clear()
    return visit(f"{page}?{urlencode(tab.address, doseq=True)}")


def uploading(tab, file):
    tab.app.file_uploader[0].set_value(file)
    return tab.run()


def shows_a_result(tab):
    return bool(tab.app.dataframe) or any("unseen" not in each.proto.id for each in tab.app.get("plotly_chart"))


@pytest.mark.parametrize("test, file", [("alignment", PAIRS), ("robustness", PAIRS), ("clustering", SECTIONS)])
def test_no_other_test_set_is_scored_in_place_of_a_lost_one(visit, test, file):
    tab = uploading(visit(f"evaluation?test={test}"), file)
    assert GONE not in tab.text
    tab = restarted(visit, "evaluation", tab)
    assert GONE in tab.text and not shows_a_result(tab) and "model-labelled" not in tab.text
    assert [each.label for each in tab.app.main.button] == ["Go on without it"]
    assert GONE not in uploading(tab, file).text


def test_the_loss_is_told_after_another_page_and_to_a_visitor_until_it_is_accepted(visit, monkeypatch):
    tab = uploading(visit("evaluation"), PAIRS)
    assert shows_a_result(tab)
    tab = restarted(visit, "keywords", tab.follow("Keywords"))
    assert GONE not in tab.text
    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    assert GONE in tab.follow("Evaluation").text
    assert "model-labelled" in tab.press("Go on without it").text and GONE not in tab.text


def test_an_upload_that_was_removed_is_not_missed(visit):
    tab = uploading(visit("evaluation"), PAIRS)
    tab = visit(f"evaluation?{urlencode(tab.address)}").press("Remove")
    assert "model-labelled" in restarted(visit, "evaluation", tab).text


def test_lost_pasted_text_is_told_and_an_emptied_box_is_not(visit):
    tab = visit("keywords?of=text").enter("text_area", "text", "The violin and the anchor lay in the barn. " * 5)
    assert shows_a_result(tab)
    later = restarted(visit, "keywords", tab)
    assert GONE in later.text and not shows_a_result(later)
    assert GONE not in tab.enter("text_area", "text", "").text


def test_lost_files_for_training_are_told(visit):
    tab = uploading(visit("corpus"), [("mine.csv", b"date,text\n2000,a violin\n2001,a barn\n", "text/csv")])
    assert GONE not in tab.text and GONE in restarted(visit, "corpus", tab).text
