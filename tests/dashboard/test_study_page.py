"""What is added to the study opens again as it was."""

import html
import re

import pytest

from dw2v_core.encoders.names import ENGLISH
from dw2v_core.study import entries, file, lists
from dw2v_core.study.records import Entry

OPEN = "Open in its own page"


@pytest.fixture(autouse=True)
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "default_path", lambda: tmp_path / "study.json")
    return tmp_path / "study.json"


def figures(tab):
    return [each.proto.spec for each in tab.app.main.get("plotly_chart") if "unseen" not in each.proto.id]


@pytest.mark.parametrize(
    ("address", "figure"),
    [
        ("compare?view=axis&word=apple&first_pole=pear,plum&second_pole=chip,disk", "axis"),
        ("keywords?of=period&period=2003", "keywords"),
        ("keywords?of=document&period=2003&document=2", "keywords"),
        ("keywords?start=2003", "keyword-timeline"),
        ("changes?tab=Against+frequency", "changes"),
        ("changes?word=apple&at=2003", "changes"),
        ("passages?word=apple&tab=Collocates", "collocates"),
    ],
)
def test_a_figure_opens_again_in_its_own_page(visit, address, figure):
    tab = visit(address)
    before = figures(tab)
    tab.press(f"study-figure-{figure}").go("study?word=violin&end=2001").follow(OPEN)
    assert before and figures(tab) == before


def test_passages_from_a_later_page_open_again_there(visit):
    tab = visit("passages?word=violin&page=2")
    before = tab.quoted()
    assert tab.press("Add all 50").go("study").follow(OPEN).quoted() == before


@pytest.mark.parametrize(
    ("parameters", "opens"),
    [
        ({"word": [f"apple#1{{{ENGLISH}}}"], "encoder": [ENGLISH]}, True),
        ({"word": ["apple"], "key": ["1"], "label": ["2"]}, True),
        ({"word": ["apple#1{/a/folder}"]}, False),
        ({"word": ["apple"], "encoder": ["/a/folder"]}, False),
    ],
)
def test_a_table_links_to_its_own_word_and_never_to_a_path(visit, study, parameters, opens):
    visit("popularity?word=apple").press("study-table-popularity")
    key = entries.read(study)[0].model_key
    study.unlink()
    entries.add(study, Entry(analysis="passages", model_key=key, parameters=parameters, rows=[{"a": "b"}]))
    tab = visit("study")
    assert (OPEN in tab.links()) == opens
    assert not opens or tab.follow(OPEN).address["word"] == parameters["word"][0]


def test_a_view_of_another_model_leaves_the_readers_model_alone(visit):
    tab = visit("popularity?model=sotu&word=tax").press("study-figure-popularity").go("study?model=planted")
    assert tab.links()["The paper"] == "paper?model=planted"


def test_a_named_list_is_used_on_changes(visit, study):
    lists.keep(study, "mine", ["violin", "apple"], None)
    table = visit("changes").press("words-use-mine").table("table-changes")
    assert table[["word", "verdict"]].to_numpy().tolist() == [["violin", "ordinary"], ["apple", "changed"]]


def test_a_table_is_named_after_the_word_only_if_it_is_about_it(visit, study):
    tab = visit("popularity?word=apple").press("study-table-popularity")
    tab.go("keywords?word=apple&of=period").press("study-table-keywords")
    assert [each.title for each in entries.read(study)] == ["Popularity: apple", "Keywords"]


@pytest.mark.parametrize("show", ["distance", "map"])
def test_a_figure_of_groups_keeps_its_verdict(visit, study, show):
    tab = visit(f"groups?model=sotu&word=tax&by=party&show={show}")
    (verdict,) = tab.table("table-pairs")["verdict"]
    assert verdict in tab.press("study-figure-groups").go("study").text
    assert f'<p class="finding" dir="auto">{html.escape(verdict)}' in tab.save("report-html").decode()


def test_a_report_says_which_documents_a_table_is_about(visit):
    scope = "word=apple&start=2001&where=section%3Dfruit"
    tab = visit(f"popularity?{scope}").press("study-table-popularity")
    tab.go(f"keywords?{scope}&of=period").press("study-table-keywords")
    page = tab.go("study").save("report-html").decode()
    assert re.findall("Settings: ([^<]*)", page) == ["From 2001; Only in section=fruit.", "From 2001."]


def outline(tab):
    """The ids of the entries that are listed besides the open one."""
    return [each.key.removeprefix("open-") for each in tab.app.button if (each.key or "").startswith("open-")]


@pytest.fixture
def ids(study):
    entries.add(study, *(Entry(title=f"Title {number}", note=f"Note {number}.") for number in range(1, 31)))
    return [each.id for each in entries.read(study)]


def test_only_the_open_entry_is_drawn(visit, study):
    tab, drawn = visit("study"), []
    for word in ("apple", "violin"):
        drawn.append(figures(tab.go(f"popularity?word={word}").press("study-figure-popularity")))
    assert figures(tab.go("study")) == drawn[0]
    assert figures(tab.press(f"open-{entries.read(study)[1].id}")) == drawn[1]


def test_the_address_holds_the_open_entry_and_the_page_of_the_outline(visit, ids):
    tab = visit("study?page=2")
    assert (tab.app.text_area[0].value, outline(tab)) == ("Note 1.", ids[12:24])
    assert tab.press(f"open-{ids[13]}").address == {"entry": ids[13]}
    tab = visit(f"study?entry={ids[13]}")
    assert (tab.app.text_area[0].value, outline(tab)) == ("Note 14.", [ids[12], *ids[14:24]])
    assert visit("study?entry=deleted&page=99").app.text_area[0].value == "Note 1."


def test_a_moved_entry_stays_open_and_the_outline_follows_it(visit, study, ids):
    tab = visit("study?page=2").enter("number_input", f"position-{ids[0]}-1", 24).press(f"down-{ids[0]}")
    assert [each.id for each in entries.read(study)] == [*ids[1:25], ids[0], *ids[25:]]
    assert (tab.app.text_area[0].value, outline(tab)) == ("Note 1.", ids[25:])


def test_the_outline_is_searched_and_a_new_note_is_opened(visit, study, ids):
    tab = visit("study").enter("text_input", "find", "NOTE 3")
    assert outline(tab) == [ids[2], ids[29]]
    assert tab.press("Add a note").address == {"entry": entries.read(study)[30].id}
    assert (tab.app.text_area[0].value, outline(tab)) == ("", ids[24:])
