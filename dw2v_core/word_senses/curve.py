"""A random check and a classifier's scores → each sense's share through time, with its uncertainty.

Each sense is set against the rest, and its share walks over a grid from period to period (a hidden Markov model).
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

MOST_EVIDENCE = 20  # what a period's unlabelled uses weigh together, since the classifier's errors may drift

_ANGLES = np.linspace(0, np.pi / 2, 61)
_SHARES = np.sin(_ANGLES) ** 2
_STEP = 0.05  # the scale of the walk's Cauchy steps, in radians
_OUTLIER = 0.02  # the chance that a period leaves the walk, as in a burst
_CALIBRATIONS, _PATHS = 50, 20  # draws of the calibration, and of the walk under each
_BINS = 40
_C = 4  # the inverse of the calibration's penalty


@dataclass(frozen=True)
class Curve:
    """How many uses each sense has in each period. The labelled ones are known, and the others are drawn."""

    known: np.ndarray  # (periods, senses)
    unlabelled: np.ndarray  # (periods,)
    best: np.ndarray  # (periods, senses), of the unlabelled
    draws: np.ndarray  # (draws, periods, senses)

    def drawn_shares(self, periods: np.ndarray) -> np.ndarray:
        """In these periods together: (draws, senses)."""
        return (self.known[periods] + self.draws[:, periods]).sum(axis=1) / self._total(periods)

    def shares(self, stretches: list[np.ndarray]) -> np.ndarray:
        """(share, lower, upper) × stretches of periods × senses, with 95% intervals."""
        counts = self.known + self.best
        share = np.array([counts[each].sum(axis=0) / self._total(each) for each in stretches]).round(9)
        lower, upper = np.quantile([self.drawn_shares(each) for each in stretches], [0.025, 0.975], axis=1).round(9)
        return np.array([share, np.minimum(lower, share), np.maximum(upper, share)])

    def _total(self, periods: np.ndarray) -> float:
        return max(self.known[periods].sum() + self.unlabelled[periods].sum(), 1)


def fit_curve(periods: np.ndarray, given: np.ndarray, checked: np.ndarray, scores: np.ndarray, length: int) -> Curve:
    """For each use: its period, the user's sense or 0, and each sense's log odds, which are NaN if it was not read.

    `checked` are the rows of the random check, whose scores must come from a classifier that did not see them.
    Other labelled uses may have been picked, so they say nothing about the rest. A sense with no score has no share.
    """
    random, free = np.random.default_rng(0), given == 0
    read = free & ~np.isnan(scores).all(axis=1)
    known = np.zeros((length, scores.shape[1]))
    np.add.at(known, (periods[~free], given[~free] - 1), 1)
    unlabelled, draws = np.bincount(periods[free], minlength=length), []
    for sense, own in enumerate(scores.T, 1):
        if np.isnan(own).all():
            draws.append(np.zeros((_CALIBRATIONS * _PATHS, length)))
            continue
        hits, spread = given[checked] == sense, own[np.union1d(np.flatnonzero(read), checked)]
        own = (own - spread.mean()) / max(spread.std(), 1e-6)
        edges = np.histogram_bin_edges(np.append(own[read], own[checked]), _BINS)
        binned = np.histogram2d(periods[read], own[read], [np.arange(length + 1), edges])[0]
        ratios = _likelihood_ratios(own[checked], hits, edges, unlabelled / binned.sum(axis=1).clip(1) @ binned, random)
        lines = [np.bincount(periods[checked], each, length) for each in (hits, ~hits)]
        draws.append(_draw_counts(binned, ratios, np.column_stack(lines), unlabelled, random))
    return Curve(known, unlabelled, *_summing_to(unlabelled[:, None], np.stack(draws, axis=2)))


def _summing_to(totals: np.ndarray, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The medians scaled to each period's total, and the draws moved with them: two like senses claim the same uses."""
    medians = np.median(draws, axis=0)
    weights = medians + 1e-9 * (draws.mean(axis=0) + 1e-9)  # where all medians are zero, the means decide
    best = totals * weights / weights.sum(axis=1, keepdims=True)
    return best, (draws + (best - medians).round()).clip(0, totals)


def _likelihood_ratios(
    scores: np.ndarray, hits: np.ndarray, edges: np.ndarray, sizes: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """Platt's calibration with the prevalence divided out: (calibrations, bins of scores).

    A short check tells the calibration only roughly, so several are drawn by Laplace's approximation.
    """
    from sklearn.linear_model import LogisticRegression  # slow to import

    # Half a made-up line at each end, so that a sense which the check never met is not ruled out.
    scores, weights = np.append(scores, edges[[0, -1]]), np.append(np.ones(len(hits)), [0.5, 0.5])
    fitted = LogisticRegression(C=_C).fit(scores[:, None], np.append(hits, [False, True]), weights)
    design = np.column_stack([np.ones(len(scores)), scores])
    variances = weights * fitted.predict_proba(scores[:, None]).prod(axis=1)
    covariance = np.linalg.inv(design.T * variances @ design + np.diag([0, 1 / _C]))
    best = [fitted.intercept_[0], fitted.coef_[0, 0]]
    drawn = random.multivariate_normal(best, covariance, _CALIBRATIONS, method="cholesky")
    odds = (drawn[:, :1] + drawn[:, 1:] * (edges[1:] + edges[:-1]) / 2).clip(-12, 12)
    prevalence = np.average(expit(odds), axis=1, weights=sizes + 1e-9)[:, None]
    return np.exp(odds) * (1 - prevalence) / prevalence


def _draw_counts(
    binned: np.ndarray, ratios: np.ndarray, lines: np.ndarray, unlabelled: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """How many unlabelled uses are in the sense: (draws, periods). `lines` counts the check's hits and misses."""
    heard = binned * (MOST_EVIDENCE / binned.sum(axis=1, keepdims=True).clip(MOST_EVIDENCE))
    inside = ratios[:, :, None] * _SHARES
    either = inside + 1 - _SHARES
    evidence = heard @ np.log(either) + lines @ np.log(np.array([_SHARES, 1 - _SHARES]).clip(1e-12))
    states = _draw_states(np.exp(evidence - evidence.max(axis=2, keepdims=True)), random)
    # The uses that were heard follow their own scores, and the others follow the period's share.
    chances, rest = inside / either, (unlabelled - heard.sum(axis=1))[:, None]
    mean, variance = (
        np.take_along_axis(each, states, axis=2)
        for each in (
            heard @ chances + rest * _SHARES,
            heard @ (chances * (1 - chances)) + rest * _SHARES * (1 - _SHARES),
        )
    )
    counts = random.normal(mean, np.sqrt(variance.clip(0))).round()
    return counts.transpose(0, 2, 1).reshape(-1, len(unlabelled)).clip(0, unlabelled)


def _draw_states(likelihoods: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Forward filtering and backward sampling: (calibrations, periods, shares) → (calibrations, periods, paths)."""

    def draw(weights: np.ndarray) -> np.ndarray:
        sums = np.broadcast_to(weights.cumsum(axis=2), (_CALIBRATIONS, _PATHS, len(_SHARES)))
        return (sums < random.random((_CALIBRATIONS, _PATHS, 1)) * sums[:, :, -1:]).sum(axis=2)

    steps = 1 / (1 + ((_ANGLES[:, None] - _ANGLES) / _STEP) ** 2)
    steps /= steps.sum(axis=1, keepdims=True)
    stray = _OUTLIER * likelihoods.mean(axis=2, keepdims=True)
    emitted = (1 - _OUTLIER) * likelihoods + stray
    filtered, ahead = np.empty_like(emitted), np.ones(len(_SHARES))
    for period in range(emitted.shape[1]):
        joint = ahead * emitted[:, period]
        filtered[:, period] = joint / joint.sum(axis=1, keepdims=True)
        ahead = filtered[:, period] @ steps
    states, behind = np.empty((*emitted.shape[:2], _PATHS), int), np.ones(len(_SHARES))
    for period in reversed(range(emitted.shape[1])):
        walk = draw(filtered[:, period, None] * behind)
        strays = random.random(walk.shape) * np.take_along_axis(emitted[:, period], walk, axis=1) < stray[:, period]
        states[:, period], behind = np.where(strays, draw(likelihoods[:, period, None]), walk), steps.T[walk]
    return states
