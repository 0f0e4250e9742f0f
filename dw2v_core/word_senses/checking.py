"""A random sample that the user labelled blind → the classifier's accuracy."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

FEWEST = 20  # lines
ADVISED = 100

_ANSWERED = 0.9  # the share of the lines drawn that must have a label


def check_order(ids: np.ndarray) -> np.ndarray:
    """A random order of uses that is the same in every model that has them."""
    return np.argsort(pd.util.hash_array(ids.astype(object)), kind="stable")


def random_part(labelled: np.ndarray) -> np.ndarray:
    """The places of the labels in the longest start of the order that is nearly all labelled. Others were picked."""
    ends = np.flatnonzero(labelled & (np.cumsum(labelled) >= _ANSWERED * np.arange(1, len(labelled) + 1)))
    return np.flatnonzero(labelled[: ends.max(initial=-1) + 1])


@dataclass(frozen=True)
class Check:
    """For each line: the user's sense, the classifier's, and its row among the uses. Senses are numbered from 1."""

    names: tuple[str, ...]
    true: np.ndarray
    predicted: np.ndarray
    rows: np.ndarray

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
            f"In a blind check of {len(self.true):,} random occurrences, {accuracy:.0%} were classified correctly (95% "
            f"interval {lower:.0%} to {upper:.0%})."
        ) + "".join(f" The commonest error was “{one}” taken for “{other}” ({count})." for one, other, count in worst)
