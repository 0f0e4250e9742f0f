"""Groups, on a corpus in which it is known who means what."""

import io

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests

import dw2v_core as dw2v
from dw2v_core.analyses.groups.members import read, written
from dw2v_core.analyses.groups.pairs import GroupDifference, holm
from dw2v_core.model.model import opened
from dw2v_core.model.summary import notes_of
from planted import TOPICS, TURN, YEARS

NORTH, SOUTH = ([f"{side}{number}" for number in range(6)] for side in "ns")
SETS = {"North": NORTH, "South": SOUTH}
FILLERS = [f"filler{letter}" for letter in "abcdefghijkl"]
NUMBERS = ["distance", "p", "lower", "upper", "usual", "share_less"]


def spoken_corpus():
    """In the north "apple" is a fruit, and in the south a computer. For everyone "mouse" moves from the farm to
    computers, while the "new" wing grows from a fifth of the documents to four fifths."""
    random, rows = np.random.default_rng(0), []
    for year in YEARS:
        late = year >= TURN
        for number in range(360):
            topic, speaker = list(TOPICS)[number % len(TOPICS)], random.choice(NORTH + SOUTH)
            extra = ["apple"] * (topic == ("fruit" if speaker in NORTH else "computer"))
            extra += ["mouse"] * (topic == ("computer" if late else "farm"))
            rows.append(
                {
                    "date": f"{year}-06-15",
                    "text": " ".join(random.choice(TOPICS[topic] + extra, 8)),
                    "speaker": speaker,
                    "side": "north" if speaker in NORTH else "south",
                    "wing": "new" if random.random() < (0.8 if late else 0.2) else "old",
                    "era": "late" if late else "early",
                }
            )
    return pd.DataFrame(rows)


@pytest.fixture
def one_peer(monkeypatch):
    """The frequency-matched words take most of the time, and p does not depend on them."""
    monkeypatch.setattr("dw2v_core.analyses.groups.pairs.PEERS", 1)


@pytest.fixture(scope="module")
def spoken(home):
    return dw2v.train(spoken_corpus(), period="1y", dimensions=16)


@pytest.mark.parametrize(
    ("asked", "unit"),
    [
        ({"by": "side"}, "speaker"),
        ({"by": "side", "unit": "document"}, "document"),
        ({"by": "speaker", "groups": SETS}, "speaker"),
    ],
)
def test_a_planted_meaning_is_found(spoken, asked, unit):
    tables = dw2v.plot.groups(spoken, "apple", **asked).tables
    pair = tables["pairs"].iloc[0]
    assert pair["p"] < 0.01
    assert pair["lower"] > pair["usual"]
    assert pair["unit"] == unit
    assert "differently (p" in pair["verdict"]
    assert (tables["through-time"]["distance"] > pair["usual"]).all()
    for group, words in tables["words"].groupby("group"):
        assert set(words["word"]) <= set(TOPICS["fruit" if group.lower() == "north" else "computer"])


def test_words_that_everyone_uses_alike_raise_few_alarms(spoken, one_peer):
    found = pd.concat([dw2v.groups(spoken, word, by="side") for word in TOPICS["sea"]])
    assert found["p"].notna().all()
    assert (found["p"] <= 0.05).sum() <= 2
    assert abs(found["distance"].mean()) < 0.005
    assert found["verdict"][found["p"] > 0.05].str.contains("no more differently than expected by chance").all()


def test_a_change_through_time_is_no_difference_between_groups(spoken):
    pair = dw2v.groups(spoken, "mouse", by="wing").iloc[0]
    assert pair["p"] > 0.05
    assert pair["lower"] < 0 < pair["upper"]


@pytest.mark.parametrize("word", ["apple", "ship"])
def test_the_order_and_names_of_groups_change_no_number(spoken, word):
    one = dw2v.groups(spoken, word, by="speaker", groups=SETS)
    other = dw2v.groups(spoken, word, by="speaker", groups={"A": SOUTH[::-1], "Z": NORTH})
    pd.testing.assert_frame_equal(one[NUMBERS], other[NUMBERS], check_exact=True)
    assert one["documents_a"][0] == other["documents_b"][0]


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"by": "era"}, "hardly overlap in time"),
        ({"by": "speaker", "groups": {"North": NORTH[:2], "South": SOUTH[:2]}}, "too few units (each speaker is one)"),
        ({"by": "speaker", "groups": {"One": NORTH[:1], "South": SOUTH}}, "too few units (each speaker is one)"),
        ({"by": "side", "unit": "side"}, "too few units (each side is one)"),
    ],
)
def test_some_questions_cannot_be_answered(spoken, one_peer, asked, reason):
    pair = dw2v.groups(spoken, "apple", **asked).iloc[0]
    assert np.isnan(pair["p"])
    assert "cannot be answered" in pair["verdict"]
    assert reason in pair["verdict"]


def test_one_party_against_several_is_tested_by_their_speakers(sotu, one_peer):
    pair = dw2v.groups(sotu, "tax", by="party", groups=["Democratic", "Opponents=Whig|Republican"]).iloc[0]
    assert pair["unit"] == "president" and 0 < pair["p"] <= 1


def test_a_refusal_does_not_advise_the_unit_that_it_has():
    found = {"a": "North", "b": "South", "unit": "document", "obstacle": "", "tests": 1}
    finding = GroupDifference(subject="apple", word="apple", distance=None, p_adjusted=None, share_less=None, **found)
    assert finding.sentence.endswith("too few documents of the same periods. Widen the groups or the span.")


@pytest.fixture(scope="module")
def monthly(home):
    """So many periods that strata hold several, and a column that only tells the month."""
    corpus = spoken_corpus()[["text", "speaker"]]
    months = np.arange(len(corpus)) // 90
    dates = [f"{2000 + month // 12}-{month % 12 + 1:02}-15" for month in months]
    corpus = corpus.assign(date=dates, sitting=months, speaker=np.arange(len(corpus)) % 41)
    return dw2v.train(corpus, period="1m", dimensions=16)


def test_a_group_that_only_follows_another_gets_no_verdict(monthly):
    pair = dw2v.groups(monthly, "pear|plum|cherry", by="sitting", groups=["0", "1"]).iloc[0]
    assert np.isnan(pair["p"]) and "hardly overlap in time" in pair["verdict"]


def test_a_stretch_with_one_shared_document_is_a_gap_and_not_a_sure_zero(monthly):
    few, many = (
        dw2v.plot.groups(monthly, query, by="speaker").tables["through-time"]
        for query in ("pear|plum|ship", "pear|plum|ship|barn|piano|veto|chip")
    )
    assert few["documents"].max() == 4 and few["distance"].isna().all()
    assert (many["upper"] - many["lower"] > 0.1).all()


def test_a_column_that_only_tells_the_date_is_offered_last(monthly):
    from widgets import groups

    assert groups.columns(opened(monthly)) == ["speaker", "sitting"]


def habits_corpus():
    """Each of 24 speakers has a favourite topic, and the parties are drawn by lot. A few speakers change party."""
    random, rows = np.random.default_rng(0), []
    favourites = random.choice(list(TOPICS), 24)
    for number in range(1440):
        speaker, year = number % 24, 2000 + number // 240
        party = (speaker + (speaker < 4 and year > 2002)) % 2
        words = random.choice(TOPICS[favourites[speaker]], 6).tolist() + random.choice(FILLERS, 4).tolist()
        rows.append(
            {
                "date": f"{year}-06-15",
                "text": " ".join(random.permutation(words)),
                "party": "AB"[party],
                "party_name": ["Ants", "Bees"][party],
                "speaker": f"s{speaker}",
                "series": f"s{speaker}-{year}",
                "title": f"speech {max(number, 2)}",
                "session": f"session {year}",
                "day": f"day {random.integers(700)}",
                "desk": f"desk {random.integers(5)}",
                # Nearly all old before 2003 and new after, whoever speaks.
                "wing": ["old", "new"][int(random.random() < (0.9 if year > 2002 else 0.1))],
            }
        )
    return pd.DataFrame(rows)


@pytest.fixture(scope="module")
def habits(home):
    return dw2v.train(habits_corpus(), period="1y", dimensions=16, text="text", date="date")


@pytest.mark.parametrize(
    ("asked", "unit"),
    [
        ({"by": "party"}, "speaker"),  # not the finer series, nor the party's other name
        ({"by": "party", "start": 2005}, "speaker"),
        ({"by": "party", "unit": "SERIES"}, "series"),
        ({"by": "wing"}, "document"),  # not the session, which goes with the wing only through time
        ({"by": "desk"}, "document"),
    ],
)
def test_the_unit_is_found_from_the_metadata_and_named(habits, one_peer, asked, unit):
    picture = dw2v.plot.groups(habits, FILLERS[0], **asked)
    pair = picture.tables["pairs"].iloc[0]
    assert pair["unit"] == unit
    assert f"with the {unit} as the unit" in pair["verdict"]
    assert f"The unit of the test is the {unit}" in picture.methods


def test_speakers_who_never_share_a_period_are_still_the_unit(home):
    months = np.arange(1440) // 24
    dates = [f"{2000 + month // 12}-{month % 12 + 1:02}-15" for month in months]
    terms = habits_corpus()[["text", "desk"]].assign(date=dates, speaker=months // 2, party=months // 2 % 2)
    model = dw2v.train(terms, period="1m", dimensions=16)
    assert dw2v.groups(model, FILLERS[0], by="party")["unit"][0] == "speaker"


def test_speakers_habits_do_not_pass_for_their_partys(habits, one_peer):
    default, by_document = (
        pd.concat([dw2v.groups(habits, word, by="party", unit=unit) for word in FILLERS])["p"]
        for unit in (None, "document")
    )
    assert default.notna().all() and (default <= 0.05).sum() <= 1
    assert (by_document <= 0.05).mean() > 0.5


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_repeated_documents_are_no_further_evidence(home, one_peer):
    once = habits_corpus()[["date", "text", "desk"]]
    model = dw2v.train(pd.concat([once] + [once[::4]] * 3), period="1y", dimensions=16)
    found = pd.concat([dw2v.groups(model, word, by="desk", groups=["desk 0", "desk 1"]) for word in FILLERS])
    assert found["p"].notna().all() and (found["p"] <= 0.05).sum() <= 2
    using = once["desk"][once["text"].str.contains(FILLERS[0])].value_counts()
    assert found.iloc[0][["documents_a", "documents_b"]].tolist() == [using["desk 0"], using["desk 1"]]
    methods = dw2v.plot.groups(model, FILLERS[0], by="desk", groups=["desk 0", "desk 1"]).methods
    assert f"Documents that repeat another: {3 * len(once[::4]):,}." in methods


def test_verdicts_allow_for_the_number_of_pairs(habits, one_peer):
    desks = [f"desk {number}" for number in range(5)]
    found = dw2v.groups(habits, FILLERS[0], by="desk", groups=desks)
    assert found["p_adjusted"].tolist() == pytest.approx(multipletests(found["p"], method="holm")[1])
    assert found["verdict"].str.contains("allowing for 10 pairs").all()
    assert holm(pd.Series([0.04, np.nan, 0.01, 0.03])).tolist() == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )


def test_the_planted_word_leads_the_list(spoken):
    assert dw2v.groups(spoken, by="side")["word"][0] == "apple"


def test_the_list_is_kept_for_its_own_groups_span_and_unit(spoken):
    def ask(**options):
        steps = []
        table = dw2v.groups(spoken, **options, progress=lambda step, done, total: steps.append(step))
        return table, "Comparing words" in steps

    asked = {"by": "speaker", "groups": SETS, "start": 2001}
    (first, was_made), (second, was_made_again) = ask(**asked), ask(**asked)
    assert was_made and not was_made_again and first.equals(second)
    fewer, renamed = SETS | {"South": SOUTH[:4]}, {"Up": NORTH, "Down": SOUTH}
    for other in ({"start": 2002}, {"unit": "document"}, {"where": "wing=new"}, {"groups": fewer}, {"groups": renamed}):
        assert not ask(**asked | other)[0].equals(first)


def test_the_map_keeps_the_groups_apart_and_its_marks_are_queries(spoken):
    picture = dw2v.plot.groups(spoken, "apple", by="speaker", groups=SETS, show="map")
    points = picture.tables["map"]
    north, south = (points["x"][points["group"] == name] for name in SETS)
    assert north.max() < south.min() or south.max() < north.min()
    picks = {tuple(pick) for trace in picture.figure.data for pick in trace.customdata or ()}
    for row in points.iloc[[0, -1]].to_dict("records"):
        assert (row["query"], row["period"]) in picks
        found = dw2v.passages(spoken, row["query"], period=row["period"])
        assert len(found) == row["count"]
        assert set(found["speaker"]) <= set(SETS[row["group"]])


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({}, "Name the column"),
        ({"by": "side", "groups": ["north"]}, "from 2 to 6"),
        ({"by": "side", "groups": ["north", "east"]}, "No document has “east”"),
        ({"by": "speaker", "groups": {"A": NORTH, "B": NORTH[:1]}}, "n0 is in both A and B"),
    ],
)
def test_bad_groups_are_explained(spoken, asked, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        dw2v.groups(spoken, "apple", **asked)


def test_a_model_without_metadata_says_so():
    bare = dw2v.train(spoken_corpus()[["date", "text"]], period="1y", dimensions=16)
    with pytest.raises(dw2v.Dw2vError, match="no metadata"):
        dw2v.groups(bare, "apple", by="side")


def test_a_set_survives_being_written():
    assert read(written("a=b|c", ["x|y", "z]\\"]), []) == ("a=b|c", ("x|y", "z]\\"))


def test_the_command_gives_the_same_numbers(spoken, run):
    flags = [f"--groups={name}={'|'.join(values)}" for name, values in SETS.items()]
    printed = pd.read_csv(io.StringIO(run("groups", spoken.folder, "apple", "--by=speaker", *flags, "--format=csv")))
    expected = dw2v.groups(spoken, "apple", by="speaker", groups=SETS)
    assert printed["verdict"][0] == expected["verdict"][0]
    assert printed["distance"][0] == pytest.approx(expected["distance"][0], abs=1e-3)


def test_a_period_column_of_groups_points_here():
    faked = dw2v.train(spoken_corpus(), period_column="side", dimensions=16)
    assert "Groups page" in " ".join(notes_of(opened(faked)))


def test_the_verdict_is_once_on_the_page_and_in_the_export(visit, sotu):
    picture = dw2v.plot.groups(sotu, "tax", by="party")
    start = " ".join(picture.tables["pairs"]["verdict"][0].split()[:6])
    assert visit("groups?model=sotu&word=tax&by=party").text.count(start) == 1
    assert any(start in note.text for note in picture.figure.layout.annotations)
