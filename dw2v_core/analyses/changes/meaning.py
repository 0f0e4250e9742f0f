"""Meaning or topic: how far apart an encoder finds the uses around a turning point, and what became of the senses."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.senses.analysis import moves_of
from dw2v_core.analyses.verdict import CHANGED, ORDINARY, Trial
from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.contexts import encode
from dw2v_core.encoders.language_models import CONTEXT_WORDS
from dw2v_core.encoders.names import CORPUS, ENGLISH
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.shares import LARGE, LEVEL

GAINED, LOST, REPLACED, SHIFTED = "gained", "lost", "gained and lost", "shifted"
SURROUNDINGS, STEADY, UNKNOWN = "surroundings", "none found", "cannot tell"

_A_SIDE = 150  # uses
_ABSENT = 0.1  # misfiled uses give a sense up to this share where it does not exist
_TO_SEE = 50  # uses on each side
_ALIKE = 0.2  # under the English encoder; above it, people found a sense gained or lost in most words
METHOD = (
    f"Meaning is the distance between the mean directions of up to {_A_SIDE} encoded uses on each side of the change "
    f"point. A sense is said to be gained or lost if its share moved by {100 * LARGE:.0f} points, beyond chance, from "
    f"or to at most {_ABSENT:.0%}."
)
PROJECTED = "For that distance, the uses' vectors passed through dw2v's projection, trained on SemCor and WordNet."


def distance(before: np.ndarray, after: np.ndarray) -> float:
    """Between the mean directions. It ranks as their cosine does, whose values some encoders crowd near 1."""
    return float(np.linalg.norm(unit(before.sum(axis=0)) - unit(after.sum(axis=0))))


def measured(track: Track, periods: np.ndarray, turn: int, encoder: str, progress: Progress | None) -> float:
    """Without a turning point (0), the uses are halved. NaN if they all lie in one period."""
    uses = Trial(track.model, periods).narrowed(track.uses)
    # Uses that share their context count once.
    uses = uses[(np.diff(uses.documents, prepend=-1) > 0) | (np.diff(uses.starts, prepend=0) > CONTEXT_WORDS)]
    if len(np.unique(uses.periods)) < 2:
        return np.nan
    turn = turn or int(np.abs(np.cumsum(uses.counts()[periods]) - len(uses) / 2).argmin()) + 1
    later = uses.periods >= periods[turn]
    rows = even_sample(later.astype(int), 2 * _A_SIDE)
    vectors = encode(track.model, uses[rows], encoder=encoder, projected=True, progress=progress)
    before, after = (vectors[(later[rows] == side) & vectors.any(axis=1)] for side in (False, True))
    return distance(before, after) if len(before) and len(after) else np.nan


def told(
    track: Track, periods: np.ndarray, row: pd.Series, apart: float, encoder: str, progress: Progress | None
) -> tuple[str, str]:
    """The finding and its sentence. They rest on the verdict in `row` and on the very test that Senses shows.

    `apart` is the `measured` distance, which only keeps the sentence from ruling out a sense that was missed.
    """
    name = f"“{track.name}”"
    unknown = f"Whether {name} gained or lost a sense cannot be told"
    if encoder == CORPUS:
        return UNKNOWN, f"{unknown} without a language model as encoder."
    if row["verdict"] not in (CHANGED, ORDINARY):
        return UNKNOWN, f"{unknown}, since there is no verdict on its change."
    moves = moves_of(track, periods, encoder, progress)
    standing = moves[moves["stands"]]
    if standing.empty and encoder == ENGLISH and apart > _ALIKE:
        return UNKNOWN, f"{unknown}: none stands out, but the uses before and after are too unlike to rule one out."
    if row["verdict"] == ORDINARY:
        if len(standing):
            return UNKNOWN, f"{unknown}: the shares of its senses moved, but its use shows no unusual change."
        return STEADY, f"The encoder finds no sense of {name} that was gained or lost, though it can miss a rare one."
    # The earliest stretch that shows it dates a gain or a loss.
    dated = standing.assign(size=-standing["difference"].abs()).sort_values(["until", "size"])
    gains, losses = dated[dated["share_before"] <= _ABSENT], dated[dated["share_after"] <= _ABSENT]
    events = [f"{verb} a sense {_move(own)}" for verb, own in ((GAINED, gains), (LOST, losses)) if len(own)]
    if events:
        finding = REPLACED if len(events) > 1 else GAINED if len(gains) else LOST
        return finding, f"In this corpus, {name} {', and '.join(events)}."
    if len(standing):
        return SHIFTED, f"The balance of the senses of {name} shifted, most of all for one {_move(standing)}."
    in_sight = (moves["p"] <= LEVEL) & (moves["difference"].abs() >= LARGE / 2)
    if min(row["count_before"], row["count_after"]) < _TO_SEE:
        return UNKNOWN, f"{unknown} from so few uses."
    if in_sight.any():
        return UNKNOWN, f"{unknown}: the shares of its senses moved, but by no clear {100 * LARGE:.0f} points."
    return SURROUNDINGS, (
        f"{name} may only be talked about in other surroundings: the encoder finds no sense that was gained or lost, "
        "though it can miss a rare or closely related one."
    )


def _move(moves: pd.DataFrame) -> str:
    row = moves.iloc[0]
    return (
        f"({row['label']}), which went from {row['share_before']:.0%} of its uses in {row['before']} "
        f"to {row['share_after']:.0%} in {row['after']}"
    )
