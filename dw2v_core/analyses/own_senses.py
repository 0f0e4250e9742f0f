"""What Senses adds when the senses are the user's own: corrected shares, the lines to label, and what to say."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.result import Tables
from dw2v_core.uses.concordance import lines
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.checking import ADVISED, Check, corrected
from dw2v_core.word_senses.shares import LARGE, LEVEL, PERMUTATIONS
from dw2v_core.word_senses.teaching import Taught

METHOD = (
    "Uses were classified by logistic regression on their vectors, without regard to their dates. Intervals start from "
    "Wilson's, and allow for exact repeats and for the likeness of a document's uses. A rise or fall between fifths of "
    f"the periods, in the uses as classified, is reported if it is {100 * LARGE:.0f} points or more, with p ≤ {LEVEL} "
    f"in a max-T test on {PERMUTATIONS} permutations of the distinct documents' dates."
)
ANGELOPOULOS = (
    "Angelopoulos, A. N., Bates, S., Fannjiang, C., Jordan, M. I. and Zrnic, T. (2023). Prediction-powered inference. "
    "Science 382."
)
_OFFERED = 20


def estimated(
    track: Track, taught: Taught, shares: pd.DataFrame, about: pd.DataFrame, periods: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both tables with the best estimate as `share`, and the share as classified beside it."""
    division, labels, counts = taught.division, track.model.periods, track.counts
    place = pd.Index(labels).get_indexer(shares["period"]), shares["sense"].to_numpy() - 1
    # Labelled uses were chosen, so in a sample they weigh less than the others.
    classified = np.zeros((len(labels), division.count))
    np.add.at(classified, (track.uses.periods, division.labels.clip(1) - 1), division.weights)
    classified /= counts[:, None].clip(1)
    bounds = np.array([classified] * 3)
    for side, name in ((1, "lower"), (2, "upper")):
        bounds[side][place] = (classified[place] + shares[name] - shares["share"]).clip(0, 1)
    about = about.assign(classified=about["share"], lower=np.nan, upper=np.nan)
    if check := taught.check:
        unlabelled = np.bincount(track.uses.periods, taught.given == 0, len(labels))
        bounds = corrected(bounds, check, unlabelled, counts)
        # The span's interval is for these very uses, so only the classifier and the encoder's sample blur it.
        total, free = counts[periods].sum(keepdims=True), unlabelled[periods].sum(keepdims=True)
        whole = counts[periods] @ classified[periods] / total
        weights = division.weights[np.isin(track.uses.periods, periods)]
        reach = 1.96 * np.sqrt(whole * (1 - whole) * (weights * (weights - 1)).sum()) / total
        span = corrected(np.array([[whole], [whole - reach], [whole + reach]]), check.within(periods), free, total)
        about[["share", "lower", "upper"]] = span[:, 0, about["sense"] - 1].T
    share, lower, upper = (each[place] for each in bounds)
    per_million = share * track.per_million()[place[0]]
    shares = shares.assign(share=share, lower=lower, upper=upper, per_million=per_million, classified=classified[place])
    return shares.assign(checked=bool(check)), about


def corrected_shifts(shifts: pd.DataFrame, taught: Taught, check: Check) -> pd.DataFrame:
    """A rise or fall must outlast the correction, and be more than the classifier's errors could give."""
    shifts, periods, noise = shifts.copy(), taught.uses.periods, np.zeros(len(shifts))
    for side in ("before", "after"):
        for (first, last), own in shifts.groupby([f"first_{side}", f"last_{side}"]):
            free = taught.given[(periods >= first) & (periods <= last)] == 0
            found = check.within(np.arange(first, last + 1)).corrections(free.sum(keepdims=True))
            shift, reach = (each[0, own["label"] - 1] * free.mean() for each in found)
            shifts.loc[own.index, f"share_{side}"] = (own[f"share_{side}"] + shift).clip(0, 1)
            noise[own.index] += reach**2
    difference = shifts["share_after"] - shifts["share_before"]
    clear = difference * np.sign(shifts["difference"]) >= np.sqrt(noise).clip(LARGE)
    return shifts.assign(difference=difference, stands=shifts["stands"] & clear)


def caption(taught: Taught) -> str:
    read = taught.division.read
    return (
        f"The senses were taught with {len(taught.labels.examples):,} examples. Shares "
        + ("are corrected for the errors that the check found." if taught.check else "take each use's sense as given.")
        + f" They are from a sample of {read.sum():,} uses." * (not read.all())
    )


def notes(taught: Taught) -> list[str]:
    """For the methods paragraph, among other places."""
    counts = pd.Series([name for use, name in taught.labels.examples if use not in taught.unmatched]).value_counts()
    examples = ", ".join(f"“{name}” ({counts.get(name, 0)})" for name in taught.labels.names)
    correction = (
        "The checked uses did not train the classifier. Shares and their intervals allow for its errors by "
        "prediction-powered inference (Angelopoulos et al., 2023), with a random effect for each period. "
        "A rise or fall must also hold after correction, and exceed its 95% margin of error."
    )
    return [
        f"The senses were defined by labelled examples: {examples}.",
        taught.status(),
        *[correction] * bool(taught.check),
    ]


def add_tables(tables: Tables, taught: Taught) -> None:
    def to_label(rows: np.ndarray, check: str) -> pd.DataFrame:
        found = lines(taught.uses[rows]).rename(columns={name: f"{name} (metadata)" for name in ("sense", "check")})
        return found.assign(use_id=taught.ids[rows], sense="", check=check)

    # A line in both tables would be taught and checked at once.
    drawn = taught.to_check(ADVISED)
    offered = taught.offered(_OFFERED + ADVISED)
    tables["next"] = lambda: to_label(offered[~np.isin(offered, drawn)][:_OFFERED], "")
    tables["check"] = lambda: to_label(drawn, "yes")
    tables["examples"] = examples = taught.labels.table()
    if taught.unmatched:
        tables["unmatched"] = examples[examples["use_id"].isin(taught.unmatched)]
    if check := taught.check:
        tables["accuracy"] = pd.DataFrame(
            [(len(check.true), *check.accuracy())], columns=["lines", "accuracy", "lower", "upper"]
        )
        tables["confusions"] = check.confusions()
