"""Similarity of word pairs through time, and a word's displacement (Hamilton et al., equations 1 and 2)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.analysis import bootstrap
from dw2v_core.analysis.neighbors import is_used, measurable_from, periods_of_use
from dw2v_core.arrays import cosine, unit
from dw2v_core.corpus.periods import positions
from dw2v_core.errors import warn
from dw2v_core.model.model import Model
from dw2v_core.work import Progress

_TOP = 10
_RIVALS = 25


@dataclass(frozen=True)
class Comparison:
    curves: pd.DataFrame  # value, low and high are NaN wherever either vector comes from a period without uses
    nearest: pd.DataFrame  # the first word's top ten in its reference period
    references: dict[str, str]  # the period from which each word is measured, if it can be


def comparison(
    model: Model,
    words: list[int],
    periods: np.ndarray,
    reference: int | None,
    min_count: int,
    resample: bool,
    progress: Progress | None,
) -> Comparison:
    """With no `reference`, each word is measured from its own first use. `resample` adds intervals and stability."""
    first_used = int(periods_of_use(model, words[0], periods, min_count)[0])
    frame = first_used if reference is None else reference
    starts = _references(model, words, periods, reference, min_count)
    query = model.vectors[frame, words[0]] * (words[0] in starts)  # a zero vector has no neighbours
    rivals, cosines = model.nearest(query, frame, _RIVALS, max(min_count, 1), words[:1])
    nearest = pd.DataFrame({"neighbor": model.names(rivals), "similarity": cosines, "count": model.uses(frame, rivals)})
    every = np.arange(len(model.periods))
    vectors = np.array([[model.carry(word, int(period), frame) for word in words] for period in every])[None]
    if resample:
        vectors, others = np.split(bootstrap.resampled(model, [*words, *rivals], progress), [len(words)], axis=2)
        closeness = np.vecdot(unit(others[1:, frame]), vectors[1:, frame, :1])
        nearest["stays_in_top_ten"] = ((-closeness).argsort(axis=1).argsort(axis=1) < _TOP).mean(axis=0)

    used, present = (is_used(model, slice(None), np.array(words), least) for least in (1, min_count))
    timeline = pd.DataFrame({"period": model.periods, "time": positions(model.spans)})

    def curve(measure: str, column: int, other: int, then: np.ndarray) -> pd.DataFrame:
        """One word in every period against the `other`, or itself, in the periods `then`."""
        cosines = cosine(vectors[:, :, column], vectors[:, then, other])
        values = np.where(used[:, column] & used[then, other], 1 - cosines if other == column else cosines, np.nan)
        table = pd.DataFrame({"measure": measure, "word": model.words[words[column]], **timeline}).assign(
            value=values[0], present=present[:, column] & present[:, other], count=model.uses(every, words[column])
        )
        if not resample:
            return table
        # Resampling adds noise, which biases every cosine down, so only the replicates' spread is used.
        reach = 1.96 * values[1:].std(axis=0, ddof=1)
        bounds = (0, 2) if other == column else (-1, 1)
        return table.assign(low=np.clip(values[0] - reach, *bounds), high=np.clip(values[0] + reach, *bounds))

    likeness = f"Cosine with “{model.words[words[0]]}”"
    tables = [curve(likeness, column, 0, every).iloc[periods] for column in range(1, len(words))]
    since = model.periods[frame] if set(starts.values()) <= {frame} else "its first period of use"
    for column, word in enumerate(words):
        if word in starts:
            start = np.full_like(every, starts[word])
            tables.append(curve(f"Distance from itself in {since}", column, column, start).iloc[periods])
        steps = curve("Distance from itself in the period before", column, column, np.maximum(every - 1, 0))
        tables.append(steps.iloc[periods[periods > 0]])
    return Comparison(
        pd.concat(tables, ignore_index=True),
        nearest.head(_TOP).assign(period=model.periods[frame]),
        {model.words[word]: model.periods[start] for word, start in starts.items()},
    )


def _references(
    model: Model, words: list[int], periods: np.ndarray, given: int | None, min_count: int
) -> dict[int, int]:
    """The period from which each word is measured. One that cannot be is left out, with a warning."""
    starts = {}
    for word in words:
        # The first period with enough uses; failing that, the first with any.
        standing = is_used(model, periods, word).astype(int) + is_used(model, periods, word, min_count)
        start = int(periods[standing.argmax()]) if given is None else given
        if given is None and not standing.any():
            warn(f"“{model.words[word]}” has no uses in these periods, so it cannot be measured.")
        elif measurable_from(model, word, start):
            starts[word] = start
    return starts
