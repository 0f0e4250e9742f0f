from collections import Counter
from functools import partial
from string import ascii_lowercase

import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st

import dw2v_core as dw2v
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine
from dw2v_core.model.model import opened
from dw2v_core.training import adaptive
from dw2v_core.training.cooccurrence import count_pairs
from dw2v_core.training.solver import Penalties
from dw2v_core.uses.search import Uses
from dw2v_core.uses.vectors import solved, solved_by_form
from planted import TOPICS, planted_corpus


def trained(method, **settings):
    return dw2v.train(planted_corpus(), **{"period": "1y", "dimensions": 16, "method": method} | settings)


@given(
    st.lists(st.lists(st.integers(0, 5), max_size=9), min_size=1, max_size=5),
    st.integers(1, 5),
    st.sampled_from([6, 70_000]),
)
def test_tapered_counts_equal_a_naive_count(documents, window, words):
    expected = Counter()
    for document in documents:
        for i, word in enumerate(document):
            for j, context in enumerate(document):
                expected[word, context] += max(window + 1 - abs(i - j), 0) / window * (i != j)
    tokens = np.array([word for document in documents for word in document], np.int32)
    counted = count_pairs(tokens, np.cumsum([0, *map(len, documents)]), words, window, tapered=True)[:6, :6].toarray()
    np.testing.assert_allclose(counted, [[expected[w, c] for c in range(6)] for w in range(6)], rtol=1e-6)


@pytest.mark.parametrize("scale", [0, 1, 1e9])
def test_adaptive_smoothing_equals_a_dense_solve(scale):
    random = np.random.default_rng(0)
    B, diagonal, tau = random.normal(size=(6, 4, 3)), random.uniform(1, 5, 3), random.uniform(1, 9, (5, 4, 1)) * scale
    U = adaptive.smooth(*(each.astype(np.float32) for each in (B, diagonal, tau)))
    steps = np.diff(np.eye(6), axis=0)
    for word, axis in np.ndindex(4, 3):
        system = diagonal[axis] * np.eye(6) + steps.T @ (tau[:, word] * steps)
        np.testing.assert_allclose(U[:, word, axis], np.linalg.solve(system, B[:, word, axis]), atol=1e-5)


def test_the_tie_weakens_at_a_jump_and_a_gap_and_with_more_uses():
    def weights(counts, sizes=(1, 1, 1, 1), gaps=(1, 1, 1)):
        B = np.ones((4, 1, 2), np.float32)
        return adaptive.step_weights(B, np.array(counts)[:, None], np.array(sizes), np.array(gaps))[:, 0]

    steady = weights([99] * 4)
    assert weights([399] * 4) / steady == pytest.approx([0.5] * 3)
    assert weights([99] * 4, gaps=(1, 1, 2)) / steady == pytest.approx([1, 1, 0.5])
    assert weights([0, 198, 0, 198]) / steady == pytest.approx([(7 / 205) ** 2.5] * 3)
    assert weights([0, 198, 0, 198], sizes=(1e-9, 1, 1e-9, 1)) / steady == pytest.approx([1] * 3)  # thin periods


@pytest.fixture(scope="module")
def rare_words():
    """Over 24 years, two words have four uses a year, among topics that overlap. "turner" changes its topic in 2012."""
    random, rows = np.random.default_rng(0), []
    topics = [[f"{first}{second}x" for second in ascii_lowercase] for first in ascii_lowercase[:20]]
    for year in range(2000, 2024):
        rare = [("keeper", 0), ("turner", 1 if year < 2012 else 2)] * 4
        for word, topic in rare + [("", number % 20) for number in range(600)]:
            words = [
                topics[topic if random.random() < 0.5 else random.integers(20)][random.integers(26)] for _ in "abcdef"
            ]
            rows.append({"date": f"{year}-06-01", "text": " ".join([*words[:3], word, *words[3:]])})
    return partial(dw2v.train, pd.DataFrame(rows), period="1y", dimensions=32, language="none")


def distances_of(model, word):
    path = model.vectors[:, model.words.index(word)]
    return 1 - cosine(path[:, None], path[None])


def test_a_steady_rare_words_path_is_short(rare_words):
    smoothed, raw = (distances_of(model, "keeper").max() for model in (rare_words(), rare_words(smoothing=0)))
    assert smoothed < raw / 10


def test_a_rare_word_that_changes_without_growing_keeps_its_change_and_is_smooth_on_both_sides(rare_words):
    distances = distances_of(rare_words(), "turner")
    assert distances[0, -1] > 0.5
    assert distances.diagonal(1).argmax() == 11 and distances[11, 12] > 0.2
    assert max(distances[:12, :12].max(), distances[12:, 12:].max()) < 0.1


def test_the_greatest_smoothing_holds_even_a_changed_word_still(rare_words):
    assert distances_of(rare_words(smoothing=10**6), "turner").max() < 1e-3


def test_a_query_with_a_change_has_the_trained_vectors(rare_words):
    model = opened(rare_words())
    word = model.word_id("turner")
    uses = Uses.of_words(model.corpus, [word], None)
    for vectors in (solved(model, [uses], 2)[0], solved_by_form(model, uses)[0]):
        np.testing.assert_allclose(vectors[:, 0], model.vectors[:, word], atol=1e-4)


@pytest.mark.parametrize("method", ["adaptive", "aligned", "transformed"])
@pytest.mark.parametrize("dimensions", [16, 128])
def test_the_planted_change_is_found(method, dimensions):
    model = trained(method, dimensions=dimensions)
    assert model.most_similar("apple", 2001)["word"][0] in TOPICS["fruit"]
    assert model.most_similar("apple", 2006, in_period=2001)["word"][0] in TOPICS["computer"]


def test_the_default_switches_a_role_in_the_right_year(model):
    answers = [model.most_similar("bruno", 2006, in_period=year, topn=1)["word"][0] for year in range(2000, 2006)]
    assert answers == ["alden"] * 4 + ["bruno"] * 2


def test_static_vectors_never_move():
    model = trained("static")
    assert (model.vectors == opened(model).pooled).all()


def test_aligned_periods_are_their_own_factorisations_rotated_together():
    model = trained("aligned")
    assert not model.vectors[3, opened(model).word_id("lighthouse")].any()
    steady = opened(model).exact_ids(TOPICS["music"])
    assert cosine(model.vectors[0, steady], model.vectors[7, steady]).mean() > 0.85


def test_the_local_map_is_the_least_squares_one():
    model = trained("transformed", dimensions=4)
    word = opened(model).word_id("violin")
    near = [
        each
        for each in model.most_similar("violin", 2000, topn=60)["word"]
        if opened(model).present(5, opened(model).word_id(each))
    ]
    source, target = (np.asarray(model.vectors[period, opened(model).exact_ids(near[:30])], float) for period in (0, 5))
    np.testing.assert_allclose(
        opened(model).carry(word, 0, 5), model.vectors[0, word] @ np.linalg.pinv(source) @ target, atol=1e-3
    )


def distances_under_a_planted_drift():
    """In the last of four periods every word is turned the same way, and word 0 also takes an unrelated meaning."""
    random = np.random.default_rng(0)
    products = np.tile(random.normal(size=(600, 8)).astype(np.float32), (4, 1, 1))
    products[:, 0], products[3, 0] = np.eye(8)[:2]
    spin = random.normal(size=(8, 8))
    products[3] = products[3] @ scipy.linalg.expm(0.15 * (spin - spin.T))
    vectors, penalties = np.empty_like(products), Penalties(ridge=0, tau=0, gamma=0)
    with work.threads() as workers:
        adaptive.solve(vectors, products, np.ones(8), np.full((4, 600), 100), np.ones(3), penalties, workers)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=2), np.linalg.norm(products, axis=2), rtol=1e-4)
    distances = 1 - cosine(vectors[0], vectors[3])
    return distances[0], distances[1:].mean()


def test_a_planted_drift_is_removed_and_a_words_own_change_stays(monkeypatch):
    own, common = distances_under_a_planted_drift()
    monkeypatch.setattr(adaptive, "remove_drift", lambda *_: None)
    _, unremoved = distances_under_a_planted_drift()
    assert unremoved > 0.1 and common < unremoved / 10 and own > 0.8
