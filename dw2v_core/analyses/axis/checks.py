"""Whether an axis can be trusted: pole words left out in turn, and words whose side is known."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.axis.positions import Sides, axis_of
from dw2v_core.compute.arrays import unit
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track

_ORDINARY = 2000  # words a period, spread evenly over the vocabulary
_RIGHT = 0.75  # the share of words that must fall on their own side
_AGREEMENT = 0.8  # the least correlation with the axis that lacks one pole word


def measure(scope: Scope, poles: Sides, known: Sides, least: int) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The spread of ordinary words; each pole word on the axis made without it; and the known words."""
    model, periods = scope.model, scope.periods
    spared = [track for track, side in poles.items() if list(poles.values()).count(side) > 1]
    first, second = ([track for track in poles if poles[track] == side] for side in (-1, 1))
    # Opposites share their contexts, so "man" left in its pole would pull "woman" across. Pairs go out together.
    opposite = dict(zip(first + second, second + first, strict=True)) if len(first) == len(second) else {}
    absent = [{track} for track in spared] + [{track, opposite.get(track, track)} for track in spared]
    without = [axis_of({track: side for track, side in poles.items() if track not in out}) for out in absent]
    lines = np.stack([axis_of(poles), *without], axis=1)
    quantiles, agreements = [], []
    for period in periods:
        ids = np.flatnonzero(scope.present(period, min_count=least))
        if len(ids) < 3:
            raise Dw2vError(
                f"Too few words have {least} occurrences in {model.periods[period]}. Lower {named('min_count')}."
            )
        places = lines[period] @ unit(model.vectors[period, ids[:: len(ids) // _ORDINARY + 1]]).T
        quantiles.append(np.quantile(places, [0.05, 0.5, 0.95], axis=1))
        centred = unit(places - places.mean(axis=1, keepdims=True))
        agreements.append(centred @ centred[0])
    low, middle, high = np.stack(quantiles, axis=1)
    agreement = np.mean(agreements, axis=0)

    def judged(track: Track, side: int, line: int) -> tuple[str, str, float, bool]:
        offsets = np.vecdot(unit(track.vectors[periods]), lines[periods, line]) - middle[:, line]
        offset = float(offsets[track.used()[periods]].mean())
        return track.name, "first" if side < 0 else "second", offset, offset * side > 0

    columns = ["word", "pole", "from_median", "on_its_side"]
    rows = [(*judged(track, poles[track], line + len(spared)), agreement[line]) for line, track in enumerate(spared, 1)]
    spread = {
        "period": np.array(model.periods)[periods],
        "lower": low[:, 0],
        "median": middle[:, 0],
        "upper": high[:, 0],
    }
    return (
        pd.DataFrame(spread),
        pd.DataFrame(rows, columns=[*columns, "agreement_without"]),
        pd.DataFrame([judged(track, side, 0) for track, side in known.items()], columns=columns),
    )


def judge(left_out: pd.DataFrame, known: pd.DataFrame, ordinary: pd.DataFrame) -> tuple[str, str]:
    """Each side is judged alone, or a long list would hide a short one that is all wrong."""
    passed, faults = [], []
    for table, noun in ((left_out, "pole words, each left out,"), (known, "known words")):
        if len(table):
            right = table["on_its_side"]
            wrong = f" (not {listed(table['word'][~right].tolist(), 4)})" if not right.all() else ""
            passed.append(f"{right.sum()} of {len(table)} {noun} fall on their own side{wrong}")
            for pole, own in table.groupby("pole"):
                if own["on_its_side"].mean() < _RIGHT:
                    strays = own["word"][~own["on_its_side"]].tolist()
                    faults.append(
                        f"the {pole} pole has {len(strays)} of its {len(own)} {noun.split(',')[0]} on the wrong side "
                        f"({listed(strays, 4)})"
                    )
    if len(left_out):
        word, agreement = left_out.sort_values("agreement_without").iloc[0][["word", "agreement_without"]]
        passed.append(f"it depends most on “{word}” (r = {agreement:.2f} without it)")
        if not agreement >= _AGREEMENT:
            faults.append(f"it rests too much on “{word}” (r = {agreement:.2f} without it, and {_AGREEMENT} is needed)")
    if faults:
        return "fails", f"{'; '.join(faults)}. Do not rely on it; try other pole words."
    if left_out["pole"].nunique() < 2 and known.empty:
        return "unchecked", "a pole of one word cannot be tested. Add words to it, or words whose side is known."
    # A few words fall on their own side by luck. Their offsets must add up to more than ordinary words' would, at the
    # one-sided 5% level, where each pair of words counts once and not twice.
    offset = (left_out["from_median"] * np.where(left_out["pole"] == "first", -1, 1)).mean()
    reach = (ordinary["upper"] - ordinary["lower"]).mean() / 2
    if known.empty and offset * np.sqrt(len(left_out) / 2) < reach:
        return (
            "unchecked",
            "random words could make poles as distinct. Add words to them, or words whose side is known.",
        )
    reasons = f"{'; '.join(passed)}."
    if known.empty:
        reasons += " No words of known side were given, so it may still not measure what you mean."
    return "passes", reasons
