"""The findings that an entry saved, against those of the same request today. Only values are compared."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
import pandas as pd

from dw2v_core.analyses.result import Finding
from dw2v_core.study.records import SavedFinding

# Measures that are this close count as equal. Whole numbers, such as counts, ranks and years, must be the same.
RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 0.05, 0.005


class Difference(NamedTuple):
    subject: str
    value: str  # its name
    before: str
    now: str


@dataclass(frozen=True)
class Comparison:
    summary: str = ""  # empty if there is nothing to tell
    differences: list[Difference] = field(default_factory=list)  # changed answers come first

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.differences, columns=list(Difference._fields))


def to_saved(findings: Iterable[Finding]) -> list[SavedFinding]:
    """With values as the study's file gives them back: NumPy's numbers are plain, and what is missing is None."""
    encoder = msgspec.json.Encoder(enc_hook=lambda value: None if value is pd.NA else value.tolist())
    return [
        SavedFinding(each.kind, str(each.subject), msgspec.json.decode(encoder.encode(each.values)), each.sentence)
        for each in findings
    ]


def compare(before: list[SavedFinding], now: list[SavedFinding]) -> Comparison:
    """A finding has another answer if a word or verdict in it differs. Otherwise at most its numbers differ."""
    old, new = ({(each.kind, each.subject): each for each in side} for side in (before, now))
    answers: list[list[Difference]] = []
    numbers: list[list[Difference]] = []
    for key, finding in old.items():
        if key not in new:
            continue
        earlier, later = finding.values, new[key].values
        # A value that only one release states cannot be compared.
        names = [name for name in earlier if name in later and not _agree(earlier[name], later[name])]
        rows = {
            name: Difference(finding.subject, name.replace("_", " "), _text(earlier[name]), _text(later[name]))
            for name in names
        }
        worded = [name for name in names if not (_is_number(earlier[name]) and _is_number(later[name]))]
        if worded:
            answers.append([rows[name] for name in worded])
        elif names:
            numbers.append(list(rows.values()))
    gone = [
        Difference(each.subject, each.kind, each.sentence, "not found") for key, each in old.items() if key not in new
    ]
    added = [
        Difference(each.subject, each.kind, "not found", each.sentence) for key, each in new.items() if key not in old
    ]

    counts = {
        "Another answer": len(answers),
        "The same answer with other numbers": len(numbers),
        "No longer found": len(gone),
    }
    sentences = [f"{outcome}: {count} of {len(old)} findings." for outcome, count in counts.items() if count]
    if added:
        sentences.append(f"New findings: {len(added)}.")
    if not sentences:
        sentences.append(f"No finding changed, of {len(old)} compared.")
    sentences.append(f"Measures within {RELATIVE_TOLERANCE:.0%} or {ABSOLUTE_TOLERANCE} count as equal.")
    differences = [row for rows in (*answers, gone, added, *numbers) for row in rows]
    return Comparison(" ".join(sentences), differences)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _agree(one: Any, other: Any) -> bool:
    if _is_number(one) and _is_number(other) and float in (type(one), type(other)):
        return math.isclose(one, other, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
    return one == other


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return "none" if value is None else str(value)
