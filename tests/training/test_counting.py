"""Counts and PPMI against loops over the text."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dw2v_core.model.model import opened
from dw2v_core.training import cooccurrence
from dw2v_core.training.cooccurrence import marginals, ppmi
from dw2v_core.training.pair_counts import read_matrix, write_matrix
from planted import planted_corpus

WORDS = 7
DOCUMENTS = st.lists(st.lists(st.integers(0, WORDS - 1), max_size=15), min_size=1, max_size=8)


def naive_pairs(documents, window):
    return Counter(
        (document[i], document[j])
        for document in documents
        for i, j in itertools.permutations(range(len(document)), 2)
        if abs(i - j) <= window
    )


def count(documents, window, words=WORDS):
    """The documents lie between the tokens of other periods, as in a corpus."""
    tokens = np.array([0, 1, 2, *itertools.chain(*documents), 3, 4], np.int32)
    return cooccurrence.count_pairs(tokens, np.cumsum([3, *map(len, documents)]), words, window)


def entries(matrix):
    matrix = matrix.tocoo()
    return {(int(w), int(c)): float(n) for w, c, n in zip(matrix.row, matrix.col, matrix.data, strict=True)}


def test_windows_stop_at_the_end_of_a_document():
    assert entries(count([[0, 1, 0], [], [2], [3, 4]], 2)) == {
        (0, 1): 2,
        (1, 0): 2,
        (0, 0): 2,
        (3, 4): 1,
        (4, 3): 1,
    }


@pytest.mark.parametrize("block", [1, 2, 7, 1000])
@given(DOCUMENTS, st.integers(1, 6))
def test_pairs_equal_a_naive_count_wherever_blocks_end(block, documents, window):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cooccurrence, "_PAIRS_AT_ONCE", 2 * window * block)
        assert entries(count(documents, window)) == naive_pairs(documents, window)


@pytest.mark.parametrize("words", [65_535, 65_536, 65_537, 500_000])
def test_large_vocabularies_do_not_overflow(words):
    documents = [[words - 1, 0, words - 2, words - 1, words - 1], [words // 2, words - 1]]
    assert entries(count(documents, 3, words)) == naive_pairs(documents, 3)


@pytest.mark.parametrize("kind", ["paper", "weighted"])
@given(DOCUMENTS, st.integers(1, 6))
def test_ppmi_equals_its_formula(kind, documents, window):
    seen = naive_pairs(documents, window)
    uses = Counter(itertools.chain(*documents))
    totals = uses if kind == "paper" else Counter(word for word, _ in seen.elements())
    expected = np.zeros((WORDS, WORDS))
    for (w, c), n in seen.items():
        weight = 1 if kind == "paper" else n / (n + 1)
        expected[w, c] = weight * max(0, math.log(n * totals.total() / (totals[w] * totals[c])))

    pairs = count(documents, window)
    sums = marginals(pairs, np.array([uses[word] for word in range(WORDS)]), kind)
    np.testing.assert_allclose(ppmi(pairs, sums, kind).toarray(), expected, atol=1e-5)
    np.testing.assert_allclose(ppmi(pairs[2:5], sums, kind, slice(2, 5)).toarray(), expected[2:5], atol=1e-5)
    assert entries(pairs) == seen


def test_a_matrix_on_disk_is_read_whole_or_by_rows(tmp_path):
    pairs = count([[0, 1, 2, 3, 6, 1, 2]], 2)
    write_matrix(tmp_path, pairs)
    for rows in (slice(None), slice(2, 4), slice(4, 6)):
        np.testing.assert_array_equal(read_matrix(tmp_path, WORDS, rows).toarray(), pairs.toarray()[rows])


def test_a_models_counts_and_windows_are_those_of_the_filtered_text(model):
    table = planted_corpus()
    for period, year in enumerate(model.periods):
        texts = table["text"][table["date"].str.startswith(year)]
        words = [[w for w in text.lower().rstrip(".").split() if w not in ("the", "and")] for text in texts]
        uses = Counter(itertools.chain(*words))
        assert model.counts[period].tolist() == [uses[word] for word in model.words]
        offsets = opened(model).corpus.period_offsets(period)
        pairs = entries(cooccurrence.count_pairs(opened(model).corpus.tokens, offsets, len(model), 5))
        assert {tuple(opened(model).names(pair)): n for pair, n in pairs.items()} == naive_pairs(words, 5)
