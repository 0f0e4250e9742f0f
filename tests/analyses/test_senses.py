import io
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import dw2v_core as dw2v
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.model.spelling import split_query
from dw2v_core.uses.scope import Scope
from dw2v_core.word_senses.clustering import _merged
from dw2v_core.word_senses.sense_set import find_senses
from dw2v_core.word_senses.shares import intervals, shifts
from planted import TOPICS, planted_corpus

COMPUTER = {*TOPICS["computer"], "internet"}


def shares(table):
    return table.pivot(index="period", columns="sense", values="share")


def test_a_replaced_meaning_is_two_senses_each_named_and_in_its_own_time(model):
    tables = dw2v.plot.senses(model, "apple").tables
    about = tables["senses"].sort_values("appears")
    assert about[["appears", "fades"]].to_numpy().tolist() == [["2000", "2003"], ["2004", "2007"]]
    fruit, computer = (set(label.split(", ")) for label in about["label"])
    assert fruit <= set(TOPICS["fruit"]) and computer <= COMPUTER
    assert shares(tables["shares"])[about["sense"].iloc[0]].tolist() == [1] * 4 + [0] * 4
    largest = tables["shifts"].query("stands").drop_duplicates("sense")
    assert largest[["before", "after"]].to_numpy().tolist() == [["2000–2001", "2004"]] * 2
    assert sorted(largest["difference"]) == [-1, 1]
    assert not dw2v.plot.senses(model, "apple", start=2004).tables["test"]["moved"][0]
    assert set(tables["typical"].merge(about)["source"].str.split(": ").str[-1]) == {"fruit", "computer"}


def test_a_word_of_one_meaning_has_one_sense(model):
    assert [dw2v.senses(model, word)["sense"].max() for word in TOPICS["music"][:4]] == [1] * 4


@pytest.mark.parametrize(("alike", "expected"), [(0.999, [0, 1, 2, 3]), (0.9, [0, 1, 0, 2]), (0.5, [0, 1, 0, 1])])
def test_the_nearest_clusters_are_joined_first(alike, expected):
    angles = np.radians([0, 90, 10, 130])
    assert _merged(np.arange(4), np.column_stack([np.cos(angles), np.sin(angles)]), alike).tolist() == expected


def test_small_clusters_of_one_meaning_are_joined_despite_their_noise():
    vectors = np.random.default_rng(0).normal(size=(60, 400)) + 4 * np.eye(400)[np.arange(60) // 40]
    clusters = np.arange(60) // 10
    assert _merged(clusters, vectors, 0.5).max() == 5
    assert _merged(clusters, vectors, 0.5, unbiased=True).tolist() == [0] * 40 + [1] * 20


def test_a_stamp_of_the_released_version_keeps_its_uses(tmp_path):
    model = dw2v.load(shutil.copytree(Path(__file__).parents[1] / "data" / "model-with-origin", tmp_path / "model"))
    assert dw2v.senses(model, "apple|pear", encoder="corpus")["sense"].max() == 3
    assert [len(dw2v.passages(model, f"apple|pear#{number}@2d0b27")) for number in (1, 2)] == [25, 18]
    named = dw2v.senses(model, "apple|pear", encoder="corpus", names=["2=mine"], stamp="2d0b27")
    assert named.query("label == 'mine'")["count"].sum() == 18
    with pytest.raises(dw2v.Dw2vError, match="not those that were numbered"):
        dw2v.passages(model, "apple|pear#1@000000")


def test_senses_that_live_side_by_side_have_their_true_shares_and_did_not_move(model):
    picture = dw2v.plot.senses(model, "violin|anchor|barn")
    true = model.counts[:, [model.words.index(word) for word in ("violin", "anchor", "barn")]]
    true = (true / true.sum(axis=1, keepdims=True))[:, np.argsort(-true.sum(axis=0))]
    np.testing.assert_allclose(shares(picture.tables["shares"]), true)
    assert not picture.tables["test"]["moved"][0]
    assert picture.tables["shares"].eval("0 < lower < share < upper < lower + 0.3").all()


def test_a_sense_is_a_query(model):
    for query, label in dw2v.plot.senses(model, "apple").tables["senses"][["query", "label"]].to_numpy():
        section = "fruit" if label.split(",")[0] in TOPICS["fruit"] else "computer"
        assert (
            dw2v.passages(model, query).drop(columns="sense").equals(dw2v.passages(model, f"apple[section={section}]"))
        )
        assert set(dw2v.trajectory(model, query)["neighbor"]) <= {*TOPICS[section], "internet"}
    with pytest.raises(dw2v.Dw2vError, match="has 2 senses, so there is no #3"):
        dw2v.passages(model, "apple#3")


@pytest.mark.parametrize(
    "query", ["apple#1", "apple#1@236ae3", "apple#1/2@123456{some/bert-1900}", "a[b=c 1900]#1@236ae3"]
)
@pytest.mark.parametrize(("suffix", "period"), [("", None), ("-2003", "2003"), (", 2003", "2003"), ("@2003", "2003")])
def test_a_senses_stamp_and_encoder_are_no_period(query, suffix, period):
    assert split_query(query + suffix, (), ["2003"]) == (query, period)


def test_a_senses_query_has_equivalents(model):
    stamped = dw2v.senses(model, "apple", encoder="corpus")["query"][0]
    with_stamp, without = (dw2v.equivalents(model, query)["word"] for query in (stamped, stamped.partition("@")[0]))
    assert "@" in stamped and with_stamp.tolist() == without.tolist()


def test_the_number_merges_and_names_are_the_users_and_travel_in_the_zip(model):
    picture = dw2v.plot.senses(model, "violin|anchor|barn", k=3, merge=["2+3"], names=["2=the rest"])
    about = picture.tables["senses"]
    assert about["sense"][1] == 2 and about["query"][1].startswith("violin|anchor|barn#2+3/3@")
    assert about["label"][1] == "the rest" and len(dw2v.passages(model, about["query"][1])) == about["count"][1]
    command = zipfile.ZipFile(io.BytesIO(picture.file("zip"))).read("command.sh").decode()
    assert "--k=3 --merge=2+3 '--names=2=the rest'" in command
    assert dw2v.senses(model, "violin|anchor|barn", k=2)["sense"].max() == 2
    for wrong in ({"merge": ["1+4"]}, {"names": ["fruit"]}):
        with pytest.raises(dw2v.Dw2vError, match="as in 1"):
            dw2v.senses(model, "apple", **wrong)


def test_uses_with_no_context_are_unclear_and_a_period_with_none_has_no_share():
    corpus = planted_corpus(documents_a_year=120)
    corpus.loc[corpus.index[:6], "text"] = "The lighthouse."
    model = dw2v.train(corpus, "1y", dimensions=16)
    table = dw2v.senses(model, "lighthouse")
    assert table.query("label == 'unclear'")["count"].tolist() == [6, 0, 0, 0, 0, 0, 0]
    assert "2003" not in set(table["period"]) and shares(table).sum(axis=1).tolist() == pytest.approx([1] * 7)


def test_the_same_input_gives_the_same_senses(model):
    first, second = (
        find_senses(follow(Scope(opened(dw2v.load(model.folder))), "pea*|ship"), 4).division for _ in range(2)
    )
    assert first.labels.tolist() == second.labels.tolist()


def test_the_same_sentence_has_the_same_sense_in_any_year():
    torn = pd.DataFrame(
        {"date": ["2000-06-01", "2007-06-01"], "text": "pear laptop apple chip plum", "section": "torn"}
    )
    track = follow(Scope(opened(dw2v.train(pd.concat([planted_corpus(), torn]), "1y", dimensions=16))), "apple")
    own = np.isin(track.uses.documents, follow(Scope(track.model), "apple[section=torn]").uses.documents)
    early, late = find_senses(track, 2).division.labels[own]
    assert early == late


def test_a_recurring_title_is_no_sense_but_a_set_phrase_of_another_meaning_is():
    random, corpus = np.random.default_rng(0), planted_corpus(documents_a_year=60)
    phrases = ["{} crane {}", "{} crane {}", "{} Your crane briefing {}"] * 60
    texts = [each.format(*(" ".join(random.choice(TOPICS["sea"], 3)) for _ in range(2))) for each in phrases]
    model = dw2v.train(pd.concat([corpus, corpus[:: len(corpus) // 180][:180].assign(text=texts)]), "1y", dimensions=16)

    def encoder(weight):
        noise = np.random.default_rng(0)
        return lambda texts, spans: [[weight * ("briefing" in text), 30, *noise.normal(size=64)] for text in texts]

    assert dw2v.senses(model, "crane", encoder=encoder(7))["sense"].max() == 1
    assert dw2v.senses(model, "crane", encoder=encoder(40)).groupby("sense")["count"].sum().tolist() == [120, 60]


def uses_in(documents, length, copies=1):
    """So many distinct documents a year, each with `length` uses of "crane"."""
    random, words = np.random.default_rng(0), TOPICS["sea"] + TOPICS["farm"]
    rows = [
        {"date": f"{year}-06-01", "text": " ".join([*random.choice(words, 8), *["crane"] * length])}
        for year in range(2000, 2008)
        for _ in range(documents)
    ]
    return follow(Scope(opened(dw2v.train(pd.DataFrame(rows * copies), "1y", dimensions=6))), "crane").uses


@pytest.mark.filterwarnings("ignore:About .* repeats")
@pytest.mark.parametrize("copies", [1, 3])
def test_the_interval_is_wilsons_on_the_distinct_documents(copies):
    uses = uses_in(20, 1, copies)
    found = intervals(uses, uses.corpus.fingerprints[uses.documents] % 3 == 0).iloc[0]
    wilson = binomtest(int(found["count"]) // copies, 20).proportion_ci(method="wilson")
    assert [found["lower"], found["upper"]] == pytest.approx(list(wilson), abs=1e-4)


@pytest.mark.filterwarnings("ignore:About .* repeats")
@pytest.mark.parametrize("spread", [0.3, 3, 300])
def test_bands_cover_and_few_shifts_stand_however_alike_a_documents_uses_are(spread):
    uses, random = uses_in(15, 8, copies=2), np.random.default_rng(0)
    texts = np.unique(uses.corpus.fingerprints[uses.documents], return_inverse=True)[1]
    covered, stood = [], []
    for _ in range(100):
        drawn = random.random((120, 8)) < random.beta(spread, spread, (120, 1))
        chosen = drawn[texts, np.arange(len(uses)) % 8]
        covered += intervals(uses, chosen).eval("lower <= 0.5 <= upper").tolist()
        stood.append(shifts(uses, chosen.astype(int))["stands"].any())
    assert 0.92 <= np.mean(covered) <= 0.985 and np.mean(stood) <= 0.05
