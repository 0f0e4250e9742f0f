"""What Senses adds when the senses are the user's own: the checked curve, the lines to label, and what to say."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.result import Tables
from dw2v_core.uses.concordance import lines
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.agreement import describe_agreement, list_disagreements, measure_agreement
from dw2v_core.word_senses.checking import ADVISED
from dw2v_core.word_senses.curve import MOST_EVIDENCE, Curve
from dw2v_core.word_senses.shares import LARGE, LEVEL, PERMUTATIONS
from dw2v_core.word_senses.teaching import Taught

METHOD = "Occurrences were classified by logistic regression on their vectors, without regard to their dates."
PLATT = (
    "Platt, J. C. (1999). Probabilistic outputs for support vector machines and comparisons to regularized likelihood "
    "methods. Advances in Large Margin Classifiers."
)
_UNCHECKED_METHOD = (
    "Intervals are Wilson's, allow for exact repeats and for the similarity of occurrences within a document, and "
    "assume that each occurrence was classified correctly."
)
_CHECKED_METHOD = (
    "That accuracy is of a classifier that saw no checked occurrence. For the shares, it was refitted with the checked "
    "occurrences in five folds and calibrated on them (Platt, 1999). Labelled occurrences count as known, and the "
    f"other occurrences of a period together have the weight of at most {MOST_EVIDENCE}. Each sense's share follows a "
    "random walk with Cauchy steps and outlying periods; its posterior medians, scaled to sum to one, are shown with "
    f"95% credible intervals. A rise or fall between fifths of the periods is reported if it is {100 * LARGE:.0f} "
    "points or more both on this curve and in the occurrences as classified, its interval excludes zero, and p ≤ "
    f"{LEVEL} in a max-T test on {PERMUTATIONS} permutations of the distinct documents' dates."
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
    if curve := taught.curve:
        bounds = curve.shares(list(np.arange(len(labels))[:, None]))
        about[["share", "lower", "upper"]] = curve.shares([periods])[:, 0, about["sense"] - 1].T
    share, lower, upper = (each[place] for each in bounds)
    per_million = share * track.per_million()[place[0]]
    shares = shares.assign(share=share, lower=lower, upper=upper, per_million=per_million, classified=classified[place])
    return shares, about


def shifts_on_curve(shifts: pd.DataFrame, curve: Curve) -> pd.DataFrame:
    """With the curve's shares. A rise or fall must be large there too, and its 95% interval must exclude zero."""
    shifts, draws = shifts.copy(), {}
    for side in ("before", "after"):
        draws[side] = np.zeros((len(curve.draws), len(shifts)))
        for _, own in shifts.groupby(f"first_{side}"):
            stretch = np.arange(own[f"first_{side}"].iloc[0], own[f"last_{side}"].iloc[0] + 1)
            shifts.loc[own.index, f"share_{side}"] = curve.shares([stretch])[0, 0, own["label"] - 1]
            draws[side][:, own.index] = curve.drawn_shares(stretch)[:, own["label"] - 1]
    difference, direction = shifts["share_after"] - shifts["share_before"], np.sign(shifts["difference"].to_numpy())
    least = np.quantile((draws["after"] - draws["before"]) * direction, 0.025, axis=0)
    clear = (difference * direction >= LARGE) & (least > 0)
    return shifts.assign(difference=difference, stands=shifts["stands"] & clear)


def caption(taught: Taught) -> str:
    read = taught.division.read
    return (
        f"The senses were taught with {len(taught.labels.examples):,} examples. Shares "
        + (
            "allow for the errors that the check found, and are smoothed over nearby periods."
            if taught.check
            else "assume that each occurrence was classified correctly."
        )
        + f" They are from a sample of {read.sum():,} occurrences." * (not read.all())
    )


def notes(taught: Taught) -> list[str]:
    """For the methods paragraph, among other places."""
    counts = pd.Series([name for use, name in taught.labels.examples if use not in taught.unmatched]).value_counts()
    examples = ", ".join(f"“{name}” ({counts.get(name, 0)})" for name in taught.labels.names)
    return [
        f"The senses were defined by labelled examples: {examples}.",
        *filter(None, [describe_agreement(taught.votes)]),
        taught.status(),
        _CHECKED_METHOD if taught.check else _UNCHECKED_METHOD,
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
    if len(agreement := measure_agreement(taught.votes)):
        tables["agreement"], tables["disagreements"] = agreement, list_disagreements(taught.votes)
    if taught.unmatched:
        tables["unmatched"] = examples[examples["use_id"].isin(taught.unmatched)]
    if check := taught.check:
        tables["accuracy"] = pd.DataFrame(
            [(len(check.true), *check.accuracy())], columns=["lines", "accuracy", "lower", "upper"]
        )
        tables["confusions"] = check.confusions()
