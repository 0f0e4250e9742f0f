"""A date that the user names, what drove a change, and who led it."""

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.adopters import Adopters, leads
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from planted import TOPICS, YEARS, planted_corpus

pytestmark = pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")


def test_a_named_date_is_tested_without_a_search(model):
    apple, pear, internet = dw2v.changes(model, "apple", "pear", "internet", at=2004).to_dict("records")
    assert [each["verdict"] for each in (apple, pear, internet)] == ["changed", "ordinary", "arrived"]
    assert 1.5 < apple["lower"] < apple["effect"] < apple["upper"] and pear["lower"] < 1.5
    early = dw2v.changes(model, "apple", "internet", at=2002)
    assert early["period"].tolist() == ["2002"] * 2 and early["effect"][0] < apple["effect"]
    assert early["verdict"][1] == "too few uses" and early.loc[1, ["effect", "lower", "p"]].isna().all()
    assert dw2v.changes(model, at=2002).set_index("word")["effect"]["apple"] == pytest.approx(early["effect"][0], 1e-3)


def test_the_picture_shows_what_each_other_date_would_give(model):
    dates = dw2v.plot.changes(model, "apple", at=2002, window=2).tables["dates"].set_index("period")
    assert dates.index[dates["named"]].tolist() == ["2002"] and dates["effect"].idxmax() == "2004"
    for year in (2001, 2002, 2005, 2007):
        named = dw2v.changes(model, "apple", at=year, window=2).loc[0, ["effect", "count_before", "count_after"]]
        assert dates.loc[str(year), named.index].tolist() == pytest.approx(named.tolist(), abs=0.01)


def test_a_change_outside_the_window_is_not_one_at_the_named_date(model):
    near, whole = (dw2v.changes(model, "apple", at=2002, window=window).iloc[0] for window in (2, 100))
    assert near["verdict"] != "changed" and whole["verdict"] == "changed"
    assert near["count_after"] == len(dw2v.passages(model, "apple", start=2002, end=2003))


def test_every_answer_at_a_date_names_the_word_and_the_same_spans(model):
    picture = dw2v.plot.changes(model, "apple", at=2004)
    sentence = picture.tables["verdicts"]["sentence"][0]
    assert "2004 (2001–2003 against 2004–2006), the use of “apple” differs" in sentence
    assert dw2v.plot.drivers(model, "apple", at=2004).tables["verdicts"]["sentence"][0] == sentence
    assert dw2v.plot.changes(model, at=2004).tables["top"].set_index("word")["sentence"]["apple"] == sentence


def test_a_window_without_a_date_is_not_passed_over_in_silence(model):
    with pytest.warns(dw2v.Dw2vWarning, match="does nothing without"):
        dw2v.drivers(model, "apple", window=10)


def test_too_few_uses_are_offered_a_wider_window(model, visit):
    with pytest.warns(dw2v.Dw2vWarning, match="too few occurrences, try .*window.2"):
        assert dw2v.changes(model, "internet", at=2002, window=1)["count_after"][0] == 0
    tab = visit("changes?word=internet&at=2002&window=1").press("Too few occurrences: compare 2 periods a side")
    assert tab.address["window"] == "2" and "2000–2001 against 2002–2003" in tab.text


@pytest.mark.parametrize(("at", "said"), [(2002, "first period"), (2001, "outside the span"), (1800, "no period")])
def test_a_date_with_nothing_before_it_is_refused(model, at, said):
    with pytest.raises(dw2v.Dw2vError, match=said):
        dw2v.changes(model, "apple", at=at, start=2002)


def test_drivers_are_the_planted_topics_and_count_their_lines(model):
    table = dw2v.drivers(model, "apple", top=5)
    words = table.groupby("change")["word"].agg(set)
    assert words["lost"] <= set(TOPICS["fruit"]) and words["gained"] <= {*TOPICS["computer"], "internet"}
    assert table["count_after"][0] == len(dw2v.passages(model, "apple", near=table["word"][0], start=2004))
    assert dw2v.drivers(model, "apple", top=500)["weight"].sum() == pytest.approx(1, abs=0.02)
    with pytest.raises(dw2v.Dw2vError, match="occurrences both before"):
        dw2v.drivers(model, "internet")


@pytest.fixture(scope="module")
def spreading():
    """Half of most speakers' uses are new in 2003 and 2004. One speaks five times as much, and one comes late."""
    parts = [planted_corpus()]
    usual = {year: 0 if year < 2003 else 5 if year < 2005 else 10 for year in YEARS}
    speakers = {
        "first": {year: 10 * (year >= 2002) for year in YEARS},
        "last": {year: 10 * (year >= 2006) for year in YEARS},
        "newcomer": {year: new for year, new in usual.items() if year >= 2004},
    }
    random = np.random.default_rng(0)
    for who, new in (speakers | {"loud": usual, "plain": usual}).items():
        for year, count in new.items():
            for topic in (["computer"] * count + ["farm"] * (10 - count)) * (5 if who == "loud" else 1):
                text = "{} {} {} mouse {} {} {}".format(*random.choice(TOPICS[topic], 6))
                parts.append(pd.DataFrame([{"date": f"{year}-06-01", "text": text, "who": who}]))
    return dw2v.train(pd.concat(parts), period="1y", dimensions=16)


def test_adopters_allow_for_how_much_and_when_each_speaks(spreading):
    expected = {"first": "early", "last": "late"} | dict.fromkeys(["loud", "plain", "newcomer"], "within chance")
    senses = dw2v.senses(spreading, "mouse", encoder="corpus")["query"].unique()
    falling, rising = sorted(senses, key=lambda query: follow(Scope(opened(spreading)), query).uses.periods.mean())
    for query in ("mouse", rising):
        assert dw2v.adopters(spreading, query, by="who").set_index("group")["timing"].to_dict() == expected
    with pytest.raises(dw2v.Dw2vError, match="did not spread"):
        dw2v.adopters(spreading, falling, by="who")


def spoken(periods, speakers, new):
    columns = {"period": periods, "speaker": speakers, "group": speakers, "count_new": new, "share": new * 1.0}
    return pd.DataFrame(columns).assign(count=1, later=0.8)


def test_a_bloc_is_found_where_its_members_are_too_small_and_one_member_does_not_carry_a_bloc():
    random = np.random.default_rng(0)
    periods, speakers = np.repeat(np.arange(10), 190), np.tile(np.arange(190), 10)
    new = random.random(len(periods)) < 0.2 + periods / 40 + 0.2 * (speakers < 30)
    documents = spoken(periods, speakers, new)
    assert not leads(documents)["powered"].any()
    blocs = documents.assign(group=np.select([speakers < 30, speakers < 60], [0, 1], -1))
    assert leads(blocs)[["timing", "powered"]].to_numpy().tolist() == [["early", True], ["within chance", True]]
    habits = spoken(periods, speakers, speakers % 2 == 0).assign(group=np.where(np.isin(speakers, [0, 2, 4]), 0, -1))
    assert leads(habits)["timing"].tolist() == ["within chance"]


def test_adopters_take_named_sets_and_the_ends_alone(spreading):
    table = dw2v.adopters(spreading, "mouse", by="who", groups={"Odd": ["first", "newcomer"], "Slow": "last"})
    assert table[["group", "query"]].to_numpy().tolist() == [
        ["Odd", "mouse[who=first|newcomer]"],
        ["Slow", "mouse[who=last]"],
    ]
    said = Adopters(word="mouse", by="who", groups=("Odd=first|newcomer",)).run(opened(spreading)).find()[0].sentence
    assert said.startswith("The test cannot tell who led")
    ends = dw2v.adopters(spreading, "mouse", by="who", ends_only=True).set_index("group")
    assert ends["documents"]["plain"] == 20
    assert set(dw2v.drivers(spreading, "mouse", ends_only=True)["period"]) == {"2007"}
    with pytest.raises(dw2v.Dw2vError, match="first is in both"):
        dw2v.adopters(spreading, "mouse", by="who", groups=["first", "Odd=first|last"])


def test_the_tabs_follow_the_list_and_its_row(visit):
    tab = visit("changes?also=pear,apple&tab=What drove it")
    assert "the change of pear" in tab.text
    assert "the change of apple" in tab.enter("selectbox", "subject", "apple").text
    tab.go("changes?also=pear,apple&subject=apple&ends_only=true").follow("What drove it?")
    assert "the change of apple" in tab.text and {source[:4] for _, source in tab.quoted()} <= {"2000", "2007"}


def test_a_documents_keyword_opens_that_document(visit, model):
    word = dw2v.extract_keywords(model, 2003, document=2)["keyword"][0].split()[0]
    own = dw2v.passages(model, word, 2003, document=2)
    assert 0 < len(own) < 5 < len(dw2v.passages(model, word, 2003))
    assert len(visit(f"keywords?of=document&period=2003&document=2&quote={word}&quote_in=2003").quoted()) == len(own)


def test_one_group_is_read_in_full_under_its_name(visit, sotu):
    tab = visit("groups?model=sotu&word=tax&by=party&groups=Democratic&groups=Right=Republican|Whig").press("read-1")
    count = len(dw2v.passages(sotu, "tax[party=Republican|Whig]"))
    assert "Every passage of tax (Right)" in tab.text and f"1–50 of {count:,}" in tab.text


def test_among_190_groups_only_the_planted_leader_is_named():
    random = np.random.default_rng(0)
    periods, groups = np.repeat(np.arange(30), 190), np.tile(np.arange(190), 30)
    new = random.random(len(periods)) < periods / 40 + 0.6 * (groups == 7)
    table = leads(spoken(periods, groups, new))
    assert table["timing"][table["timing"] != "within chance"].to_dict() == {7: "early"}


def test_the_page_takes_a_date_and_shows_drivers_and_adopters(visit):
    tab = visit("changes?word=apple").enter("selectbox", "at", "2003")
    assert "At the date that was named, 2003" in tab.text and "95% interval" in tab.text
    assert tab.follow("What drove it?").address["at"] == "2003"
    assert "with “cider” close by" in tab.go("changes?word=apple&tab=What drove it&row=cider").text
    assert {source[:4] < "2004" for _, source in tab.quoted()} == {True}
    assert "no section has 5 documents" in tab.go("changes?word=apple&at=2002&tab=Who led").text
    assert "first period" in tab.go("changes?word=apple&at=2000").text
