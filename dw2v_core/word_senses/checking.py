"""A random sample that the user labelled blind → the classifier's accuracy, and shares corrected for its errors."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

FEWEST = 20  # lines
ADVISED = 100

_ANSWERED = 0.9  # the share of the lines drawn that must have a label
_LEAST_CORRELATION = 0.1
_Z = 1.96


def check_order(ids: np.ndarray) -> np.ndarray:
    """A random order of uses that is the same in every model that has them."""
    return np.argsort(pd.util.hash_array(ids.astype(object)), kind="stable")


def random_part(labelled: np.ndarray) -> np.ndarray:
    """The places of the labels in the longest start of the order that is nearly all labelled. Others were picked."""
    ends = np.flatnonzero(labelled & (np.cumsum(labelled) >= _ANSWERED * np.arange(1, len(labelled) + 1)))
    return np.flatnonzero(labelled[: ends.max(initial=-1) + 1])


@dataclass(frozen=True)
class Check:
    """For each line: the user's sense, the classifier's, and the period. Senses are numbered from 1."""

    names: tuple[str, ...]
    true: np.ndarray
    predicted: np.ndarray
    periods: np.ndarray

    def accuracy(self) -> tuple[float, float, float]:
        """With the ends of Wilson's 95% interval."""
        from scipy.stats import binomtest  # slow to import

        test = binomtest(int((self.true == self.predicted).sum()), len(self.true))
        lower, upper = test.proportion_ci(method="wilson")
        return test.statistic, lower, upper

    def confusions(self) -> pd.DataFrame:
        """Columns: sense (the user's), classified_as, count. The commonest pair comes first."""
        names = np.array(["", *self.names])
        pairs = pd.DataFrame({"sense": names[self.true], "classified_as": names[self.predicted]})
        return pairs.value_counts().reset_index()

    def sentence(self) -> str:
        accuracy, lower, upper = self.accuracy()
        worst = self.confusions().query("sense != classified_as").head(1).to_numpy()
        return (
            f"In a blind check of {len(self.true):,} random uses, {accuracy:.0%} were classified rightly "
            f"(95% interval {lower:.0%} to {upper:.0%})."
        ) + "".join(f" The commonest error was “{one}” taken for “{other}” ({count})." for one, other, count in worst)

    def within(self, periods: np.ndarray) -> "Check":
        """With these periods as period 0, and all others as period 1."""
        return Check(self.names, self.true, self.predicted, 1 - np.isin(self.periods, periods))

    def corrections(self, unlabelled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What to add to each sense's share of the unlabelled uses, and half its 95% interval: (periods, senses).

        This is the rectifier of prediction-powered inference. `unlabelled` counts those uses in each period.
        Errors may gather in some periods, so a period's own lines count for more (a random-effects model).
        """
        senses, size = np.eye(len(self.names)), len(self.true)
        errors = senses[self.true - 1] - senses[self.predicted - 1]
        mean = errors.mean(axis=0)
        # One made-up error each way, since a check that found none does not show that there are none.
        variance = (((errors - mean) ** 2).sum(axis=0) + 2) / (size + 2)
        lines = np.bincount(self.periods, minlength=len(unlabelled))[:, None]
        sums = np.eye(len(lines))[self.periods].T @ (errors - mean)
        # The intraclass correlation of errors within a period, with a prior of one pair that agrees.
        products = ((sums**2).sum() - ((errors - mean) ** 2).sum()) / variance.sum()
        pairs = (lines * (lines - 1)).sum() / 2 + 1
        # Few pairs tell it badly, so it is raised by its standard error.
        alike = np.clip((products / 2 + 1) / pairs + pairs**-0.5, _LEAST_CORRELATION, 1)
        own = lines * alike / (lines * alike + 1)
        of_mean = alike * (lines**2).sum() / size**2 + 1 / size
        lines, sums, own = (each[: len(unlabelled)] for each in (lines, sums, own))
        spread = alike * (1 - own) + (1 - own) ** 2 * of_mean + 1 / unlabelled[:, None].clip(1)
        return mean + own * sums / lines.clip(1), _Z * np.sqrt(variance * spread)


def corrected(bounds: np.ndarray, check: Check, unlabelled: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`bounds` is (share, lower, upper) × periods × senses. The two kinds of uncertainty add in squares."""
    share, lower, upper = bounds
    shift, reach = (each * (unlabelled / counts.clip(1))[:, None] for each in check.corrections(unlabelled))
    middle = share + shift
    best = middle.clip(0) / middle.clip(0).sum(axis=1, keepdims=True).clip(1e-9)
    middle = middle.clip(0, 1)
    lower, upper = middle - np.hypot(share - lower, reach), middle + np.hypot(upper - share, reach)
    return np.array([best, lower.clip(0, best), upper.clip(best, 1)])
