"""The one verdict on change: its rule, for any word or query, span and filter."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from dw2v_core.analyses.verdict.finding import (
    ARRIVED,
    CHANGED,
    LEAST_EFFECT,
    MOST_P,
    ORDINARY,
    TOO_FEW,
    UNTESTED,
    findings,
    with_sentences,
)
from dw2v_core.analyses.verdict.significance import Contexts, Sample
from dw2v_core.analyses.verdict.turns import (
    EXPLOSION,
    FEWEST_DOCUMENTS,
    Paths,
    Yardstick,
    at,
    commonness,
    growth,
    has_sides,
    main_turns,
    onsets,
    possible_cuts,
    sides,
    usual_moves,
)
from dw2v_core.corpus.diagnostics import foreign_text
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track

SHOWN = ["word", "verdict", "period", "effect", "p", "earliest", "latest", "second_period"]
METHOD = (
    "Change was tested by permuting the dates of whole documents, with exact repeats counted once: the maximum mean "
    "discrepancy of the word's contexts before and after each period was referred to a three-moment approximation of "
    "its permutation distribution, and the periods were joined by the Cauchy combination test. A word is said to have "
    f"changed if p ≤ {MOST_P} and the cosine distance of its vectors across its change point is more than "
    f"{LEAST_EFFECT} robust standard deviations above that of frequency-matched words in the same documents."
)

NAMED_METHOD = (
    "The date, {at}, was named and not searched for, so only that period was tested. The periods before it were "
    "compared with those from it on, at most {window} on each side, and the frequency-matched words were measured in "
    "the same periods."
)

_SUGGESTIVE_P = 0.05
_TO_SEE = 30  # documents on each side of some cut; with so many, a new meaning is found nine times in ten
_SURGE = 5  # times as common
_FEWEST_IN_CORPUS = 4 * FEWEST_DOCUMENTS


def find_obstacle(model: OpenModel) -> str:
    """Why nothing can be tested, or ""."""
    if model.corpus is None or model.pooled is None:
        return "this model has no text"
    if not model.can(Capability.MOVES):
        return f"the {model.settings.method} method's vectors cannot show how far a word moved"
    if np.diff(model.corpus.bounds).sum() < _FEWEST_IN_CORPUS:
        return f"this corpus has too few documents; the test needs {_FEWEST_IN_CORPUS}"
    return ""


def stored_verdicts(scope: Scope, named: int, adjust: str = "") -> pd.DataFrame | None:
    """Every word's verdict, if the model stores them and they answer this question."""
    is_whole = len(scope.periods) == len(scope.model.periods) and not scope.filters
    return scope.model.stored_verdicts if is_whole and not named and not adjust else None


def judge(
    scope: Scope, paths: Paths, sample: Sample | None, ids: np.ndarray | None = None, named: int = 0, adjust: str = ""
) -> pd.DataFrame:
    """A row for each path. Without a sample of their uses, they are described and not tested.

    `named` is the place in the scope's periods at which the user says that "after" begins, or 0 to search for it.
    The columns turn and second are such places too, or 0 for none. rise is the log of how much commoner the word
    became at its turn. `adjust` is a metadata column, within whose values the test then looks for change.
    """
    model, counts, sizes = scope.model, paths.counts, scope.period_tokens[scope.periods]
    peers, distances = usual_moves(scope, named), paths.distances()
    documents = counts if sample is None else sample.documents

    def effect_at(turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        yardstick = Yardstick.of(scope, peers, counts, turns, ids)
        return yardstick.effects(np.where(turns > 0, at(distances, turns), np.nan)), yardstick.usual

    # A word that surges is dated by its start, if it changed there.
    onset, surge = onsets(counts if sample is None else sample.counts, sizes)
    possible = possible_cuts(documents)
    start = np.full_like(onset, named) if named else onset
    earlier, later = (at(side, start) for side in sides(documents))
    arrived = (surge >= EXPLOSION) & (earlier < FEWEST_DOCUMENTS) & (later >= FEWEST_DOCUMENTS) & (sample is not None)
    if named:
        arrived &= onset == start
        turns, measured = start, at(has_sides(documents), start)
    else:
        at_onset = effect_at(onset * ((surge >= _SURGE) & at(possible, onset)))[0] > LEAST_EFFECT
        turns, measured = np.where(arrived | at_onset, onset, main_turns(paths.counts, distances, possible)), ~arrived
    effect, usual = effect_at(turns * measured)
    before, after = (at(side, turns) if model.counts is not None else np.nan for side in sides(counts))
    table = pd.DataFrame({"verdict": UNTESTED, "turn": turns, "effect": effect, "p": np.nan, "usual": usual}).assign(
        distance=np.where(np.isnan(effect), np.nan, at(distances, turns)),
        commonness=commonness(model, counts, turns, ids),
        count_before=before * (turns > 0),
        count_after=after + before * (turns == 0),
        rise=np.log(at(growth(counts, sizes), turns).clip(1)),
        second=0,
        earliest=turns,
        latest=turns,
        named=bool(named),
    )
    if named:
        table["span_before"], table["span_after"] = (
            scope.with_periods(each).span for each in np.split(scope.periods, [named])
        )
    if sample is None:
        return _label_periods(table, scope)

    contexts = Contexts.of(model, sample, surge >= _SURGE, adjust)
    fewest = np.minimum(*sides(contexts.sizes()))
    if named:
        fewest = at(fewest, turns)
        p = np.where(fewest >= FEWEST_DOCUMENTS, at(contexts.p_by_cut(), turns), np.nan)
    else:
        fewest, p = fewest.max(axis=0), np.where(arrived, np.nan, contexts.p_values(onset * (surge >= _SURGE)))
    large = effect > LEAST_EFFECT
    changed = large & (p <= MOST_P)
    # “Ordinary” needs the power to have seen a change, and no large effect that is nearly significant.
    could_see = (fewest >= _TO_SEE) & ~(large & (p <= _SUGGESTIVE_P))
    table["p"], table["adjusted"] = p, np.where(arrived, "", adjust)
    table["verdict"] = np.select([arrived, changed, could_see & (turns > 0)], [ARRIVED, CHANGED, ORDINARY], TOO_FEW)
    if not named and len(words := np.flatnonzero(changed)):
        early, contexts = np.arange(len(counts))[:, None] < turns[words], contexts.of_words(words)
        seconds, strengths = zip(
            *(_turns_within(scope, paths.within(words, side), contexts.within(side)) for side in (early, ~early)),
            strict=True,
        )
        second = np.where(strengths[0] > strengths[1], *seconds)
        earliest, latest = contexts.transitions(turns[words])
        # Within a slow transition, a second turn is only more of the first.
        second *= (second < earliest) | (second > latest)
        table.loc[words, ["second", "earliest", "latest"]] = np.column_stack([second, earliest, latest])
    return _label_periods(table, scope)


def _turns_within(scope: Scope, paths: Paths, contexts: Contexts) -> tuple[np.ndarray, np.ndarray]:
    """Binary segmentation: a further turn must pass the same test on one side of the first. Also its effect."""
    distances = paths.distances()
    turns = main_turns(paths.counts, distances, possible_cuts(contexts.sizes()))
    effect = Yardstick.of(scope, usual_moves(scope), paths.counts, turns).effects(at(distances, turns))
    passes = (turns > 0) & (effect > LEAST_EFFECT)
    if len(words := np.flatnonzero(passes)):
        passes[words] = contexts.of_words(words).p_values() <= MOST_P
    return turns * passes, effect * passes


def _label_periods(table: pd.DataFrame, scope: Scope) -> pd.DataFrame:
    labels = np.array([None, *(scope.model.periods[each] for each in scope.periods[1:])], object)
    places = {"period": "turn", "second_period": "second", "earliest": "earliest", "latest": "latest"}
    return table.assign(**{name: pd.Series(labels[table[place]], table.index, "str") for name, place in places.items()})


class Judgement(NamedTuple):
    table: pd.DataFrame
    sample: Sample | None  # the uses that were tested, if any


def judge_words(scope: Scope, ids: np.ndarray, named: int = 0, adjust: str = "") -> Judgement:
    """A word's row does not depend on which others are judged with it."""
    model, sample = scope.model, None
    if not (obstacle := find_obstacle(model)):
        uses = scope.occurrences(ids.tolist()).distinct()
        uses = uses[np.argsort(uses.forms.astype(np.min_scalar_type(len(ids))), kind="stable")]
        sample = Sample.of(uses, uses.forms, len(ids), scope.periods)
    elif model.stored_verdicts is not None:
        obstacle += ", and holds verdicts only for its whole span"
    table = judge(scope, Paths.of_words(scope, ids), sample, ids, named, adjust)
    return Judgement(table.assign(word=model.names(ids), id=ids, obstacle=obstacle), sample)


def _whole_span(model: OpenModel, word: int) -> dict[str, str]:
    """The stored verdict, for a question that it does not answer."""
    if (stored := model.stored_verdicts) is None:
        return {}
    sentence = findings(stored[stored["id"] == word])[0].sentence
    return {"whole_span": f"Over the whole span, {Scope(model).span}: {sentence}"}


def judge_track(track: Track, periods: np.ndarray, named: int, adjust: str = "") -> Judgement:
    """One row. The track is compared with words that are filtered as it is."""
    model, scope, sample = track.model, track.scope.with_periods(periods), None
    if track.id is not None:
        if (stored := stored_verdicts(scope, named, adjust)) is not None:
            return Judgement(stored[stored["id"] == track.id].assign(obstacle=""), None)
        table, sample = judge_words(scope, np.array([track.id]), named, adjust)
        return Judgement(table.assign(**_whole_span(model, track.id)), sample)
    if model.can(Capability.QUERY_VECTORS):
        if not (obstacle := find_obstacle(model)):
            uses = scope.restrict(track.uses).distinct()
            sample = Sample.of(uses, np.zeros(len(uses), int), 1, periods)
        table = judge(scope, Paths.of_track(track, periods), sample, named=named, adjust=adjust)
    else:
        obstacle = f"only single words have vectors under the {model.settings.method} method"
        blank = Paths(np.zeros((len(periods), 1, 1)), np.zeros((len(periods), 1), int))
        table = judge(Scope(model, periods), blank, None, named=named)
    return Judgement(table.assign(word=track.name, id=-1, obstacle=obstacle), sample)


def verdicts(tracks: list[Track], periods: np.ndarray, named: int = 0, adjust: str = "") -> pd.DataFrame:
    """A row for each, as in any table of changes, with its `sentence` and `evidence`. One period gives no rows."""

    def row(track: Track) -> pd.Series:
        span = track.scope.with_periods(periods).span
        return with_sentences(judge_track(track, periods, named, adjust).table.assign(span=span)).iloc[0]

    rows = [
        track.model.recent((verdicts, track.key, named, adjust, *periods), partial(row, track))
        for track in tracks
        if len(periods) > 1
    ]
    columns = None if rows else [*SHOWN, "obstacle", "sentence", "evidence"]
    return pd.DataFrame(rows, columns=columns).reset_index(drop=True)


def notes(model: OpenModel) -> list[str]:
    if (corpus := model.corpus) is None:
        return []
    repeats = f"Documents that repeat another: {corpus.repeats:,}. The test counts each text once."
    return [*([repeats] if corpus.repeats else []), *foreign_text(corpus)]
