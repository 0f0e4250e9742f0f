"""What each address shows, and what each control writes."""

import io
import re
import time
import zipfile
from urllib.parse import parse_qs, quote

import pytest
from PIL import Image

import dw2v_core as dw2v
from dw2v_core.analyses.changes import kinds
from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.groups.analysis import Groups
from dw2v_core.analyses.keywords.analysis import Keywords
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.disk import cache
from dw2v_core.model.opened import open_model
from dw2v_core.uses import concordance
from state import models
from widgets import ahead

SCOPE = "model=planted&word=apple&start=2001&end=2006&where=section=fruit&where=section=computer&without=section=sea"


@pytest.mark.parametrize(
    "asked",
    [
        Trajectory(word="a, b", also=("c", "d[e=f,g]"), play=True, min_count=0, projection="pca"),
        Equivalence(word="true", targets=("2001", "2003"), where=("a=b", "a=c"), top=7),
        Groups(by="party", groups=("Whig", "Left=A|B")),
        Keywords(period="2001", document=3),
    ],
)
def test_a_request_comes_back_from_its_parameters(asked):
    assert type(asked).from_parameters(asked.parameters() | {"tab": ["other"]}) == asked


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("neighbors=many", "“Neighbours” must be a whole number from 1 to 30"),
        ("play=perhaps", "“Slider in saved HTML” must be True or False"),
        ("projection=globe", "“Map” must be one of tsne, pca"),
        ("start=1066", "1066"),
    ],
)
def test_a_wrong_parameter_is_explained_and_draws_nothing(visit, wrong, message):
    tab = visit(f"trajectory?word=apple&{wrong}")
    assert (message in tab.text, len(tab.app.get("plotly_chart"))) == (True, 0)


@pytest.mark.parametrize("choice", ["of=A+period&method=TextRank", "of=period&method=textrank"])
def test_a_choice_is_given_by_its_label_or_its_name(visit, model, choice):
    wanted = dw2v.extract_keywords(model, "2003", method="textrank")
    tab = visit(f"keywords?{choice}&period=2003")
    assert tab.table("table-keywords")["keyword"].tolist() == wanted["keyword"].tolist()
    assert "Set: Method" in tab.text


def test_controls_write_the_address_and_the_address_sets_them(visit):
    tab = visit("equivalence?word=bruno").enter("selectbox", "year-0", "2007").enter("selectbox", "end", "2005")
    tab.enter("text_input", "exclude", "president, veto")
    assert tab.address == {"word": "bruno", "year": "bruno@2007", "end": "2005", "exclude": "president, veto"}
    runs = tab.table("equivalence")[["periods", "word"]]
    assert runs.to_numpy().tolist() == [["2000–2003", "alden"], ["2004–2005", "bruno"]]
    tab.go("equivalence?word=alden&period=2001-06-01")
    shown = [tab.app.session_state[key] for key in ("word", "year-0", "end", "exclude")]
    assert shown == ["alden", "2001", None, ""]


def test_a_second_action_that_overtakes_the_address_keeps_the_first(visit):
    tab = visit("popularity?word=apple").enter("text_input", "word", "violin")
    tab.app.query_params = {"word": "apple"}
    assert tab.enter("toggle", "scaled", True).address == {"word": "violin", "scaled": "true"}


def test_a_new_word_clears_the_number_of_senses_until_it_is_set_again(visit):
    tab = visit("senses?word=apple&k=3").enter("text_input", "word", "violin")
    assert tab.enter("selectbox", "start", "2001").address == {"word": "violin", "start": "2001"}
    assert tab.enter("number_input", "k", 3).address["k"] == "3"


@pytest.mark.parametrize("page", ["", "popularity", "senses", "passages", "changes", "keywords"])
def test_every_link_carries_the_scope_and_no_other_control(visit, page):
    used = {"encoder": ["corpus"]}  # which Senses adds
    tab = visit(f"{page}?{SCOPE}&min_count=2")
    assert len(tab.links()) >= 13
    for link in tab.links().values():
        link = link.removesuffix("&tab=What+drove+it").removesuffix("&tab=Who+led")  # these lead to a tab of Changes
        assert parse_qs(link.partition("?")[2]) | {"word": ["apple"]} | used == parse_qs(SCOPE) | used, link
    assert [tab.app.selectbox(key=key).value for key in ("start", "end")] == ["2001", "2006"]
    assert ("not applied here: Only in section=fruit" in tab.text) == (page == "keywords")


def test_another_model_keeps_what_it_has_of_the_scope(visit):
    tab = visit(f"popularity?{SCOPE}").enter("selectbox", "model", "sotu")
    assert tab.address == {"model": "sotu", "word": "apple", "start": "2000s", "end": "2000s"}


@pytest.mark.parametrize("page", ["trajectory", "changes", "passages"])
def test_passages_that_are_left_out_are_not_quoted(visit, page):
    quoted = visit(f"{page}?word=violin|anchor&without=section=sea&start=2002").quoted()
    assert {match for match, _ in quoted} == {"violin"}
    assert min(source[:4] for _, source in quoted) >= "2002"


def test_the_passages_beside_a_figure_follow_their_list(visit):
    tab = visit("popularity?word=apple&also=violin&quote=violin&quote_in=2001")
    tab.enter("selectbox", next(each.key for each in tab.app.selectbox if each.key.startswith("quote_in")), "2003")
    assert {(match, source[:4]) for match, source in tab.quoted()} == {("violin", "2003")}
    assert "quote" not in tab.enter("text_input", "word", "barn").address


def test_only_in_and_leave_out_are_chosen_by_column(visit):
    tab = visit("passages?word=apple").enter("multiselect", "only-in-values", ["fruit"])
    assert tab.address == {"word": "apple", "where": "section=fruit"}
    assert set(tab.table("table-concordance")["section"]) == {"fruit"}
    tab.press("only-in-clear").enter("multiselect", "without-filter-values", ["fruit"])
    assert set(tab.table("table-concordance")["section"]) == {"computer"}


def test_passages_are_paged_and_have_one_csv(visit, model):
    wanted = dw2v.passages(model, "violin", sample=70, seed=3, sort="right")
    tab = visit("passages?word=violin&sample=70&seed=3&sort=Right&page=2")
    assert [source[:10] for _, source in tab.quoted()] == wanted["date"][50:].tolist()
    assert [each.key for each in tab.app.button if each.label == "CSV"] == ["save-table-concordance-csv"]
    assert tab.table("table-concordance")["right"].tolist() == wanted["right"].tolist()
    assert "page" not in tab.enter("selectbox", "period", "2003").address


def test_only_a_phrase_of_the_text_keeps_its_year(visit):
    assert "Occurrences of war of 1812" in visit("passages?model=sotu&word=war+of+1812").text
    assert {match for match, _ in visit("passages?word=violin-2003").quoted()} == {"violin"}


def test_did_you_mean_mends_the_whole_entry_in_its_own_box(visit):
    tab = visit("equivalence?word=violin&also=violin,+2001,+violn-2000").press("violin")
    assert tab.address == {"word": "violin, violin, 2001, violin-2000"}


def test_a_missing_word_leads_to_a_model_that_has_it(visit):
    tab = visit("popularity?word=obama").press("switch-headlines")
    assert (tab.address["model"], tab.table("table-popularity")["period"].min()) == ("headlines", 1997)


def test_a_change_has_passages_on_both_sides_and_outlasts_a_typo(visit):
    tab = visit("changes")
    assert "The use of “apple” changed from 2004 on" in tab.text
    assert [source.split()[-1] for _, source in tab.quoted()] == ["fruit"] * 5 + ["computer"] * 5
    tab.enter("text_input", "word", "violn")
    assert tab.table("table-changes")["word"][0] == "apple"
    assert "“violin” shows no unusual change" in tab.press("violin").text


def test_the_cards_of_senses_keep_to_the_span(visit, model):
    uses = dw2v.passages(model, "apple", start="2003", end="2004")["section"].value_counts()
    text = visit("senses?word=apple&start=2003&end=2004").text
    for count in uses:
        assert f"{count} occurrences as classified" in text and f"%, {count} occurrences" not in text
    assert set(re.findall(r"<small>(\d{4})", text)) == {"2003", "2004"}
    assert visit("senses?word=apple&end=2002").text.count("No occurrences in this span") == 1


def test_a_senses_passages_keep_to_the_filter_that_its_query_holds(visit):
    page = "senses?word=apple|violin&without=section=fruit"
    sense = visit(page).table("table-shares").query("period == 2005").iloc[0]
    tab = visit(f"{page}&quote={quote(sense['query'])}&quote_in=2005")
    panel = [source for _, source in tab.quoted()]
    assert [source[:4] for source in panel] == ["2005"] * 5 and "fruit" not in " ".join(panel)
    assert len({match.lower() for match, _ in tab.quoted()}) == 1


def test_a_named_set_is_made_and_edited_and_its_evidence_keeps_the_groups(visit):
    tab = visit("groups?model=sotu&word=tax&by=party&groups=Democratic")
    tab.app.text_input(key="set-name").set_value("Right")
    tab.app.multiselect(key="set-values").set_value(["Republican"])
    assert tab.press("set-keep").address["groups"] == ["Democratic", "Right=Republican"]
    next(each for each in tab.app.multiselect if each.value == ["Republican"]).select("Whig")
    assert tab.press("Change the set").address["groups"] == ["Democratic", "Right=Republican|Whig"]
    assert set(tab.follow("On what evidence?").table("table-concordance")["party"]) == {
        "Democratic",
        "Republican",
        "Whig",
    }
    assert tab.follow("Groups").address["groups"] == ["Democratic", "Right=Republican|Whig"]
    assert "groups" not in tab.enter("selectbox", "by", "president").address


def test_keywords_are_of_the_document_that_is_named(visit, model):
    tab = visit("keywords?of=A+document&period=2001&first=360")
    assert tab.app.selectbox(key="document-1").options[0].startswith("360. 2001-")
    tab.enter("selectbox", "period", "2005")
    assert tab.app.selectbox(key="document-5").value == 1
    wanted = dw2v.extract_keywords(model, "2005", document=1)
    assert tab.table("table-keywords")["keyword"].tolist() == wanted["keyword"].tolist()


def test_a_print_format_reaches_the_zip_and_its_title_stays_with_its_word(visit):
    tab = visit("popularity?word=apple")
    next(each for each in tab.app.text_input if each.label == "Title").set_value("My own")
    archive = zipfile.ZipFile(
        io.BytesIO(tab.enter("selectbox", "size-popularity", "one-column").save("popularity-zip"))
    )
    assert Image.open(archive.open("figure.png")).width == 1050
    assert b"My own" in archive.read("figure.svg")
    tab.go("popularity?word=violin").open_export("popularity")
    assert tab.app.code[0].value == "dw2v figure planted popularity --size=one-column -o figure.svg -- violin"


@pytest.mark.parametrize(
    ("address", "text"),
    [
        ("trajectory?model=headlines", "apple, 1997–2021"),
        ("keywords?model=headlines", "dw2v download nyt"),
        ("?model=imported", "need the original text"),
        ("popularity?model=imported", "no counts"),
        ("equivalence?model=imported", "Equivalents through time"),
        ("changes?model=imported", "Untested"),
        ("compare?model=imported", "Distance from itself"),
        ("senses?model=imported", "Telling senses apart"),
        ("passages?model=imported", "Showing passages"),
        ("groups?model=imported", "Comparing groups"),
        ("changes?tab=Against+frequency", "far above the band"),
        ("changes?tab=Emerging+and+vanishing&quote=bruno&quote_in=2004", "<mark>Bruno"),
        ("passages?tab=Collocates", "Collocates of apple"),
    ],
)
def test_a_page_works_or_says_what_the_model_lacks(visit, address, text):
    assert text in visit(f"{address}&word=apple").text


def test_an_address_cannot_open_a_folder(visit, awkward_model):
    tab = visit(f"passages?model={awkward_model.folder}&word=pear")  # the awkward model has no pear
    assert ("There is no model called" in tab.text, tab.quoted()[0][0]) == (True, "pear")


def test_the_index_and_the_list_of_changes_are_prepared_unasked(visit, monkeypatch, tmp_path):
    monkeypatch.setenv("DW2V_HOME", str(tmp_path))
    monkeypatch.setattr(ahead, "TOKENS", range(10**9))
    monkeypatch.setattr(ahead, "QUIET", 0)
    models.close_all()
    visit("popularity?word=apple")
    ahead._preparation.join()
    assert {"wording", "ranking"} <= cache.usage().keys()


def test_preparation_pauses_for_a_page_unless_the_page_waits_for_it(model, monkeypatch, tmp_path):
    monkeypatch.setenv("DW2V_HOME", str(tmp_path))
    monkeypatch.setattr(ahead, "TOKENS", range(10**9))
    monkeypatch.setattr(ahead, "QUIET", 0)
    page, read_cases = ahead.postponed(), kinds._cases

    def begin_a_page_and_read(*arguments):  # the preparation now holds a cache entry's lock
        page.__enter__()
        return read_cases(*arguments)

    monkeypatch.setattr(kinds, "_cases", begin_a_page_and_read)
    ahead.stop()
    ahead.start(open_model(model.folder))
    try:
        while not ahead._runs:
            time.sleep(0.01)
        ahead._preparation.join(1)
        assert ahead._preparation.is_alive() and "ranking" not in cache.usage()
        assert dw2v.changes(dw2v.load(model.folder), "apple")["verdict"].item() == "changed"
    finally:
        ahead.stop()
        ahead._runs.clear()


def test_the_passages_page_reads_only_the_lines_that_it_shows(visit, model, monkeypatch):
    count = len(dw2v.passages(model, "orchard"))
    monkeypatch.setattr(concordance, "MOST_LINES", count - 1)
    tab = visit("passages?word=orchard")
    assert f"{count:,} occurrences" in tab.text and "the limit is" not in tab.text and tab.quoted()[0][0] == "orchard"
