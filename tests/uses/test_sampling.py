import numpy as np

from dw2v_core.uses.sampling import even_sample, words_as_common


def test_strata_share_equally_what_a_small_one_leaves():
    strata = np.repeat([3, 0, 1], [100, 4, 50])
    rows = even_sample(strata, 24)
    assert np.bincount(strata[rows]).tolist() == [4, 10, 0, 10]
    assert rows[:10].tolist() == list(range(0, 100, 10))
    assert even_sample(strata, 154).tolist() == list(range(154))


def test_words_as_common_are_nearest_by_ratio_and_have_uses():
    assert words_as_common(np.array([0, 40, 180, 100, 1000]), 100, 5).tolist() == [3, 2, 1, 4]
