"""Lines that several coders labelled: which label stands, and how well the coders agree."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

KRIPPENDORFF = "Krippendorff, K. (2004). Content Analysis: An Introduction to Its Methodology, 2nd edition. Sage."
NO_CODER = ""

Votes = Mapping[str, str]  # of one line: the sense that each coder gave it


def final_sense(votes: Votes) -> str | None:
    """A label without a coder settles a line. Otherwise it has a sense only if its coders agree."""
    if NO_CODER in votes:
        return votes[NO_CODER]
    senses = set(votes.values())
    return senses.pop() if len(senses) == 1 else None


def signed(votes: Votes) -> dict[str, str]:
    """The coders' own labels, which settling leaves as they were."""
    return {coder: sense for coder, sense in votes.items() if coder != NO_CODER}


def nominal_alpha(units: Iterable[Iterable[str]]) -> float:
    """Krippendorff's alpha, from the values given to each unit. NaN if the pairable values do not vary."""

    def unlike_pairs(counts: Counter[str]) -> int:
        return counts.total() ** 2 - sum(count**2 for count in counts.values())

    pairable = [counts for counts in map(Counter, units) if counts.total() > 1]
    overall = sum(pairable, Counter[str]())
    if len(overall) < 2:
        return np.nan
    observed = sum(unlike_pairs(counts) / (counts.total() - 1) for counts in pairable)
    expected = unlike_pairs(overall) / (overall.total() - 1)
    return 1 - observed / expected


def list_disagreements(lines: Mapping[str, Votes]) -> pd.DataFrame:
    """A row for each line on which coders differ. With `sense` filled in, it is a sheet that settles them."""
    rows = [
        (use, "; ".join(f"{coder}: {sense}" for coder, sense in sorted(signed(votes).items())), votes.get(NO_CODER, ""))
        for use, votes in sorted(lines.items())
        if len(set(signed(votes).values())) > 1
    ]
    return pd.DataFrame(rows, columns=["use_id", "labels", "sense"])


def measure_agreement(lines: Mapping[str, Votes]) -> pd.DataFrame:
    """One row, or none if no line has two coders."""
    columns = ["alpha", "coders", "lines", "agreed", "disagreements", "unsettled"]
    shared = [votes for votes in map(signed, lines.values()) if len(votes) > 1]
    if not shared:
        return pd.DataFrame(columns=columns)
    alpha, coders = nominal_alpha(votes.values() for votes in shared), len(set().union(*shared))
    settled = list_disagreements(lines)["sense"] != ""
    row = alpha, coders, len(shared), len(shared) - len(settled), len(settled), (~settled).sum()
    return pd.DataFrame([row], columns=columns)


def describe_agreement(lines: Mapping[str, Votes]) -> str:
    """For the page and the methods text. Empty if no line has two coders."""
    if (table := measure_agreement(lines)).empty:
        return ""
    (found,) = table.to_dict("records")
    alpha = "undefined, since they used one sense only" if np.isnan(found["alpha"]) else f"{found['alpha']:.2f}"
    text = (
        f"Of the occurrences labelled by more than one of {found['coders']} coders, they agreed on {found['agreed']:,} "
        f"of {found['lines']:,}. Krippendorff's alpha (nominal, before settling) was {alpha}."
    )
    if found["disagreements"]:
        settled = found["disagreements"] - found["unsettled"]
        text += f" Disagreements settled: {settled:,} of {found['disagreements']:,}."
    if found["unsettled"]:
        text += " Unsettled occurrences neither trained nor checked the classifier."
    return text
