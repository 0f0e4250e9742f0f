import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import dw2v_core as dw2v
from dw2v_core.analyses.keywords import graph, selection
from dw2v_core.analyses.keywords.analysis import Keywords
from dw2v_core.analyses.keywords.candidates import candidates, stemmer
from dw2v_core.analyses.keywords.timeline import KeywordTimeline, marked
from dw2v_core.model.model import opened
from planted import planted_corpus

GRAPHS = st.builds(nx.gnp_random_graph, st.integers(1, 30), st.floats(0.05, 0.9), st.integers(0, 999))
TEXT = (
    "Linear systems of equations. Criteria for linear systems are considered, and a minimal basis of solutions. "
    "The minimal basis solves every linear system. <b>Bold</b> claims need a minimal basis."
)


def weights_of(network):
    return csr_array(nx.to_numpy_array(network, dtype=np.int64))


@given(GRAPHS)
def test_core_levels_equal_networkx(network):
    assert dict(enumerate(graph.core_levels(weights_of(network)))) == nx.core_number(network)


@given(GRAPHS)
def test_weighted_core_levels_meet_their_definition(network):
    upper = np.triu(nx.to_numpy_array(network) * np.random.default_rng(0).integers(1, 5, (len(network),) * 2))
    weights = (upper + upper.T).astype(np.int64)
    levels = graph.core_levels(csr_array(weights))
    for level in range(levels.max() + 2):
        inside = np.ones(len(weights), bool)
        while (weak := inside & (weights @ inside < level)).any():
            inside &= ~weak
        assert (inside == (levels >= level)).all()


@given(GRAPHS)
def test_truss_levels_equal_networkx(network):
    expected = np.zeros(len(network), int)
    for level in range(2, len(network) + 1):
        expected[list(nx.k_truss(network, level))] = level
    assert graph.truss_levels(weights_of(network)).tolist() == expected.tolist()


@given(GRAPHS)
def test_pagerank_equals_networkx(network):
    expected = list(nx.pagerank(network, tol=1e-12, max_iter=1000).values())
    assert graph.pagerank(weights_of(network)) == pytest.approx(expected, abs=1e-7)


def test_arcs_run_forwards_within_the_window_and_the_group():
    ids = np.array([0, 1, 0, 2])
    assert graph.arcs_of(ids, 3, 3).toarray().tolist() == [[0, 1, 1], [1, 0, 1], [0, 0, 0]]
    assert graph.arcs_of(ids, 3, 3, np.array([0, 0, 1, 1])).toarray().tolist() == [[0, 1, 1], [0, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize(("values", "index"), [([9, 8, 2, 1, 0], 2), ([4, 3, 2, 1], 1), ([5, 1], 0)])
def test_elbow(values, index):
    assert selection.elbow(np.array(values, float)) == index


def test_selections_by_level():
    levels = np.array([9, 9, 7, 7, 7, 5, 5, 5, 5, 3, 1, 1])
    arcs = csr_array(np.triu(np.minimum.outer(levels, levels) >= 7, 1).astype(int))
    # Densities by level: 1/2, 1/2, 10/72, 10/90, 10/132. The elbow is the third, at level 5.
    assert [selection.by_level(method, arcs, levels).kept for method in ("main", "inf", "dens")] == [2, 9, 9]


def test_corerank_counts_a_two_way_link_twice():
    arcs = csr_array([[0, 5, 1], [2, 0, 0], [0, 0, 0]])
    assert selection.corerank(arcs, np.array([7, 3, 1])).tolist() == [7, 14, 7]


def test_attraction_is_force_times_dice_with_the_median_for_unknown_words():
    arcs = csr_array([[0, 2, 1, 1], [0] * 4, [0] * 4, [0] * 4])
    vectors = np.array([[1.0, 0], [0, 3], [-1, 0], [0, 0]])
    network = nx.Graph()
    network.add_weighted_edges_from([(0, 1, 8 / 2 * 4 / 6), (0, 2, 4 / 4 * 2 / 5), (0, 3, 4 / 3 * 2 / 5)])
    expected = list(nx.pagerank(network, tol=1e-12, max_iter=1000).values())
    assert selection.attraction(arcs, np.array([4, 2, 1, 1]), vectors) == pytest.approx(expected)


def test_candidates_are_stemmed_nouns_and_adjectives_or_all_content_words():
    assert candidates("The nation's long-term policies quickly failed.").stems == ["nation", "long-term", "polici"]
    assert candidates("Les nations et la nation chantent", "fr").stems == ["nation", "chantent"]


def test_keywords_are_spelled_merged_and_marked(model):
    assert set(dw2v.extract_keywords(model, text=TEXT, top=4, method="textrank")["keyword"]) == {
        "linear systems",
        "minimal basis",
    }
    pieces = Keywords(text=TEXT, top=4, method="textrank").run(opened(model)).tables["text"]
    assert "".join(pieces["text"]) == TEXT
    assert list(pieces["text"][pieces["keyword"]][:2]) == ["Linear", "systems"]


@pytest.mark.parametrize(("text", "message"), [("of the", "no noun"), ("word " * 50_000, "limit is 200,000")])
def test_unusable_text_is_explained(model, text, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        dw2v.extract_keywords(model, text=text)


def test_a_periods_keywords_are_distinctive(run, sotu):
    words = {row["word"] for row in json.loads(run("keywords", sotu.folder, "1865", "--format", "json"))}
    assert words & {"rebellion", "emancipation", "slavery"} and not words & {"government", "congress", "people"}


def test_a_change_of_spelling_is_no_topic():
    corpus = planted_corpus(documents_a_year=120)
    year = corpus["date"].str.startswith("2002")
    corpus.loc[year, "text"] = corpus["text"].str.replace("harbour", "harbor").str.replace("anchor", "kraken")
    model = dw2v.train(corpus, period="1y", dimensions=16)
    words = set(" ".join(dw2v.extract_keywords(model, 2002, cut="percent", percent=100)["keyword"]).split())
    assert "harbor" in model and "kraken" in words and "harbor" not in words


def test_keywords_enter_and_leave(sotu):
    table = KeywordTimeline().run(opened(sotu)).data
    stem = stemmer("en")
    before, after = (
        set(stem(" ".join(table[table["period"] == period][["keyword", "word"]].to_numpy().ravel()).split()))
        for period in ("1930s", "1950s")
    )
    forties = table[table["period"] == "1940s"]
    assert list(forties["enters"]) == [each not in before for each in stem(list(forties["word"]))]
    assert list(forties["leaves"]) == [each not in after for each in stem(list(forties["word"]))]
    assert "war" in forties["word"][forties["enters"]].tolist()


def test_no_keyword_is_new_in_the_first_period_or_twice_running():
    phrase = ("united nations", "nation")
    lists = [[phrase], [phrase, ("war", "war")], [("wars", "wars"), ("cold war", "cold war")]]
    table = marked(lists, ["a", "b", "c"], "en")
    assert list(table["enters"]) == [False, False, True, False, True]
    assert list(table["leaves"]) == [False, True, False, False, False]


def test_a_phrase_has_its_own_count(model):
    text = "Linear systems are old. " * 3 + "It is linear. It is a system. It is linear, systems are. Cats sleep."
    counts = dw2v.extract_keywords(model, text=text).set_index("keyword")["count"]
    assert (counts["linear systems"], counts["old"]) == (3, 3)


def test_a_periods_phrases_are_as_the_text_has_them_and_are_what_a_click_gives():
    texts = planted_corpus(documents_a_year=60)
    late = texts["date"].astype(str).str.startswith("2007")
    texts.loc[late, "text"] += ". Rule of law. Tariff, embargo."
    model = dw2v.train(texts, "1y", dimensions=4)
    assert {"rule of law", "tariff", "embargo"} <= set(dw2v.extract_keywords(model, "2007")["keyword"])
    assert len(dw2v.passages(model, "rule of law", "2007"))
    for picture in (dw2v.plot.extract_keywords(model, "2007"), dw2v.plot.keyword_timeline(model)):
        drawn = picture.figure.to_json()
        assert '["rule of law","2007"' in drawn
        assert '["law","2007"' not in drawn
