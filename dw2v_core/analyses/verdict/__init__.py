"""The one verdict on change: its rule and its wording, for any word or query, span and filter."""

from dw2v_core.analyses.verdict.finding import (
    ARRIVED,
    CHANGED,
    DATED,
    LEAST_EFFECT,
    MOST_P,
    ORDINARY,
    TOO_FEW,
    UNTESTED,
    Verdict,
    findings,
    with_sentences,
)
from dw2v_core.analyses.verdict.rule import (
    METHOD,
    NAMED_METHOD,
    SHOWN,
    find_obstacle,
    judge,
    judge_track,
    judge_words,
    notes,
    verdicts,
)

__all__ = [
    "ARRIVED",
    "CHANGED",
    "DATED",
    "LEAST_EFFECT",
    "METHOD",
    "MOST_P",
    "NAMED_METHOD",
    "ORDINARY",
    "SHOWN",
    "TOO_FEW",
    "UNTESTED",
    "Verdict",
    "find_obstacle",
    "findings",
    "judge",
    "judge_track",
    "judge_words",
    "notes",
    "verdicts",
    "with_sentences",
]
