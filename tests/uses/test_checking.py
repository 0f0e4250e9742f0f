import numpy as np
import pytest

from dw2v_core.word_senses.checking import Check, corrected

TRUTHS = {"step": lambda time: 0.05 + 0.9 * (time > 0.5), "burst": lambda time: 0.02 + 0.8 * (abs(time - 0.5) < 0.13)}


@pytest.mark.parametrize("periods", [4, 40, 200])
@pytest.mark.parametrize("truth", TRUTHS)
@pytest.mark.parametrize("wrong", [0.03, 0.25, 0.5])
def test_intervals_cover_a_sudden_change_however_poor_the_classifier(periods, truth, wrong):
    random, when, covered, widths = np.random.default_rng(0), np.arange(4000) % periods, [], []
    counts = np.bincount(when)
    for _ in range(100):
        true = random.random(len(when)) < TRUTHS[truth](when / periods)
        guessed, rows = true ^ (random.random(len(when)) < wrong), random.choice(len(when), 100, replace=False)
        check = Check(("a", "b"), true[rows] + 1, guessed[rows] + 1, when[rows])
        guessed[rows] = true[rows]
        share, actual = (np.bincount(when, each) / counts for each in (guessed, true))
        unlabelled = counts - np.bincount(when[rows], minlength=periods)
        _, lower, upper = corrected(np.array([np.column_stack([1 - share, share])] * 3), check, unlabelled, counts)
        covered.append((lower[:, 1] <= actual) & (actual <= upper[:, 1]))
        widths.append(upper - lower)
    assert np.mean(covered) >= 0.9
    assert wrong > 0.1 or np.mean(widths) < 0.35
