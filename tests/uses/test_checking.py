import numpy as np
import pytest

from dw2v_core.word_senses.curve import fit_curve

TRUTHS = {
    "step": lambda time: 0.6 * (time >= 0.5),
    "ramp": lambda time: (time - 0.3).clip(0),
    "burst": lambda time: 0.03 + 0.6 * (time == 0.5),
}


def fitted(random, truth, periods=20, signal=1.8, senses=2, labelled=()):
    """(share, lower, upper) × periods × senses, and the true shares. A signal of 1.8 is right nine times in ten."""
    when = np.arange(2000) % periods
    true = np.where(random.random(2000) < TRUTHS[truth](when / periods), 1, random.integers(2, senses + 1, 2000))
    scores = random.normal(size=(2000, senses)) + signal * np.eye(senses)[true - 1]
    given, checked = true * np.isin(when, labelled), random.choice(2000, 100, replace=False)
    given[checked] = true[checked]
    curve = fit_curve(when, given, checked, scores - scores.mean(axis=1, keepdims=True), periods)
    actual = np.array([np.bincount(when, true == sense + 1) / np.bincount(when) for sense in range(senses)]).T
    return curve.shares(list(np.arange(periods)[:, None])), actual


def trials(count, *arguments, **options):
    random = np.random.default_rng(0)
    bounds, actual = map(np.array, zip(*(fitted(random, *arguments, **options) for _ in range(count)), strict=True))
    share, lower, upper = bounds.swapaxes(0, 1)
    return share, np.abs(share - actual), upper - lower, (lower - 1e-8 <= actual) & (actual <= upper + 1e-8)


@pytest.mark.parametrize("truth", ["ramp", "step"])
def test_the_curve_is_near_narrow_and_at_zero_before_the_sense_exists(truth):
    share, error, width, covered = trials(10, truth)
    assert error.mean() <= 0.045 and width.mean() <= 0.22 and covered.mean() >= 0.93
    assert share[:, :6, 0].mean() <= 0.01


@pytest.mark.parametrize(("periods", "signal"), [(4, 0), (20, 0), (20, 0.74), (100, 0.74)])
def test_intervals_cover_a_step_however_poor_the_classifier(periods, signal):
    assert trials(8, "step", periods, signal)[3].mean() >= 0.93


def test_a_burst_of_one_period_is_covered():
    assert trials(20, "burst")[3][:, 10].mean() >= 0.85


def test_eight_senses_sum_to_one_and_a_period_that_is_all_labelled_is_exact():
    share, error, width, covered = trials(2, "ramp", senses=8, labelled=[12])
    np.testing.assert_allclose(share.sum(axis=2), 1)
    assert error[:, 12].max() < 1e-8 and width[:, 12].max() == 0
    assert error.mean() <= 0.045 and covered.mean() >= 0.93
