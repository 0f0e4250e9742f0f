"""The Export menu of a figure."""

import re

from dw2v_core.analyses.picture import Picture


def test_nothing_is_drawn_for_a_closed_menu(visit, monkeypatch):
    made, make = [], Picture.file
    monkeypatch.setattr(Picture, "file", lambda picture, kind: made.append(kind) or make(picture, kind))
    tab = visit("popularity?word=apple")
    assert made == []
    tab.open_export("popularity")
    assert made == ["png"]


def test_a_file_has_the_chosen_panels_and_is_named_by_its_size(visit):
    tab = visit("popularity?word=apple&panels=frequency")
    for size in ("one-column", "slide"):
        svg = tab.enter("selectbox", "size-popularity", size).save("popularity-svg")
        assert re.findall(r'download: "([^"]+)', tab.text) == [f"popularity-apple-{size}.svg"]
        assert b"per million" in svg and b"Vector norm" not in svg


def test_a_label_that_is_removed_leaves_the_page_and_the_file(visit):
    tab = visit("trajectory?word=apple")
    before = tab.save("trajectory-svg").decode()
    options = tab.open_export("trajectory").app.multiselect(key="labels-hide").options
    assert {"violin", "anchor", "barn"} <= set(tab.app.multiselect(key="labels-label").options)
    word = next(each for each in options if f">{each}<" in before)
    tab.app.multiselect(key="labels-hide").set_value([word])
    assert tab.open_export("trajectory").address["hide"] == word
    assert f">{word}<" not in tab.save("trajectory-svg").decode()
