"""What a new user types wrongly, or asks of too little text, gets the next step."""

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.axis.checks import judge
from dw2v_core.model import headlines, library


@pytest.fixture(scope="module")
def textless(home):
    return dw2v.load(headlines.unpacked())


@pytest.mark.parametrize(
    ("further", "reason"), [("internet", "“internet” has .* from 1790s to 1900s"), ("bicycle", "“bicycle” is too rare")]
)
def test_a_further_word_with_too_few_uses_is_left_out(sotu, further, reason):
    with pytest.warns(UserWarning, match=f"Left out: {reason}"):
        table = dw2v.trajectory(sotu, "war", further, end=1900)
    assert table.equals(dw2v.trajectory(sotu, "war", end=1900))
    with pytest.raises(dw2v.Dw2vError, match=reason):
        dw2v.trajectory(sotu, further, "war", end=1900)


@pytest.mark.parametrize("analysis", [dw2v.popularity, dw2v.compare, dw2v.equivalents])
def test_a_further_word_that_the_filter_removes_is_left_out(sotu, analysis):
    with pytest.warns(UserWarning) as caught:
        table = analysis(sotu, "war", "internet", where=["party=Whig"])
    assert any("Left out: “internet” does not occur" in str(each.message) for each in caught)
    assert len(table) and not table.iloc[:, :2].stack().str.contains("internet").any()


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("young blasio-2015", "Did you mean:.* blasio"),
        ("obama-15", "in full, as in obama-2015"),
        ("obama-2015 bush-2005", "commas.*: obama-2015, bush-2005"),
        ("apple amazon", "For separate words"),
    ],
)
def test_an_error_says_what_to_type(textless, typed, advice):
    with pytest.raises(dw2v.Dw2vError, match=advice):
        dw2v.equivalents(textless, typed)


def test_a_phrase_that_is_not_found_may_be_a_list_or_have_a_date(sotu):
    with pytest.raises(dw2v.Dw2vError, match="For separate words, give “tariff” and"):
        dw2v.popularity(sotu, "tariff slavery gold")
    with pytest.raises(dw2v.Dw2vError, match="type “slavery” alone"):
        dw2v.popularity(sotu, "slavery-1955")


def test_a_refusal_names_groups_that_can_be_compared(sotu):
    refusal = dw2v.groups(sotu, "tariff", by="party", groups=["Federalist", "Republican"])["verdict"][0]
    offered = refusal.split(". ")[-1].split(" use it")[0].split(" and ")
    assert set(offered) == {"Democratic", "Republican"}
    assert dw2v.groups(sotu, "tariff", by="party", groups=offered)["distance"].notna().all()


def test_a_failed_axis_says_what_is_wrong():
    words = {"word": list("abcdef"), "pole": ["first"] * 4 + ["second"] * 2, "agreement_without": 0.9}
    left_out = pd.DataFrame(words | {"on_its_side": [True] * 5 + [False]})
    verdict, reasons = judge(left_out, left_out[:0], pd.DataFrame())
    assert verdict == "fails" and reasons.startswith("the second pole has 1 of its 2 pole words on the wrong side (f).")


def test_typical_passages_do_not_repeat_a_sentence(sotu):
    typical = dw2v.plot.senses(sotu, "speaker").tables["typical"]
    assert len(typical) >= 3 and not typical["text"].str.lower().str[:40].duplicated().any()


@pytest.mark.parametrize("name", ["हिंदी भाषण", "தமிழ்", "نامه\u200cها", "cafe\u0301"])
def test_a_name_may_be_in_any_script(name):
    assert library.folder_for(name).name == name
    assert library.free_name(f"{name}.csv") == name.replace(" ", "-")
