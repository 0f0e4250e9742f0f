"""The one verdict on change: its rule and its wording, for any word or query, span and filter."""

from dataclasses import dataclass
from functools import cached_property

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
    with_sentences,
)
from dw2v_core.analyses.verdict.significance import Contexts, Sample
from dw2v_core.analyses.verdict.turns import (
    FEWEST_DOCUMENTS,
    Paths,
    at,
    commonness,
    effects,
    growth,
    has_sides,
    onsets,
    possible_cuts,
    sides,
    usual_moves,
)
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.search import Uses
from dw2v_core.uses.track import Track
from dw2v_core.uses.vectors import can_solve, solved_by_form

SHOWN = ["word", "verdict", "period", "effect", "p", "earliest", "latest", "second_period"]
METHOD = (
    "Change was tested by permuting the dates of whole documents, with exact repeats counted once: the maximum mean "
    "discrepancy of the word's contexts before and after each period was referred to a three-moment approximation of "
    "its permutation distribution, and the periods were joined by the Cauchy combination test. A word is said to have "
    f"changed if p ≤ {MOST_P} and the cosine distance of its vectors across its change point is more than "
    f"{LEAST_EFFECT} robust standard deviations above that of words of like frequency."
)

NAMED_METHOD = (
    "The date was named and not searched for, so only that period was tested, and the words of like frequency were "
    "measured across the same period."
)

_SUGGESTIVE_P = 0.05
_TO_SEE = 30  # documents on each side of some cut; with so many, a new meaning is found nine times in ten
_SURGE, _EXPLOSION = 5, 20  # times as common
_FEWEST_IN_SCOPE = 4 * FEWEST_DOCUMENTS


@dataclass(frozen=True)
class Trial:
    """The text that is judged."""

    model: OpenModel
    periods: np.ndarray
    among: np.ndarray | None = None  # which documents, if not all
    named: int = 0  # the place in `periods` at which the user says that "after" begins; 0 to search for it

    @cached_property
    def sizes(self) -> np.ndarray:
        """The tokens in each period."""
        model = self.model
        if self.among is None:
            return model.period_tokens[self.periods]
        corpus = model.text("Filtering")
        return np.add.reduceat(np.diff(corpus.offsets) * self.among, corpus.bounds[:-1])[self.periods]

    @property
    def obstacle(self) -> str:
        """Why nothing can be tested, or ""."""
        model = self.model
        if model.corpus is None or model.pooled is None:
            return "this model has no text"
        if not model.settings.traits.moves or model.settings.traits.local_maps:
            return f"the {model.settings.method} method's vectors cannot show how far a word moved"
        if np.diff(model.corpus.bounds).sum() < _FEWEST_IN_SCOPE:
            return f"this corpus has too few documents; the test needs {_FEWEST_IN_SCOPE}"
        return ""

    def narrowed(self, uses: Uses) -> Uses:
        corpus = uses.corpus
        inside = np.repeat(np.isin(np.arange(len(corpus.periods)), self.periods), np.diff(corpus.bounds))
        return uses[(inside if self.among is None else inside & self.among)[uses.documents]].distinct()


def judge(scope: Trial, paths: Paths, sample: Sample | None, ids: np.ndarray | None = None) -> pd.DataFrame:
    """A row for each path. Without a sample of their uses, they are described and not tested.

    turn and second are places in the scope's periods, or 0 for none. rise is the log of how much
    commoner the word became at its turn.
    """
    model, counts = scope.model, paths.counts
    peers, distances = usual_moves(model, scope.periods, scope.named), paths.distances()
    documents = counts if sample is None else sample.documents

    def effect_at(turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return effects(np.where(turns > 0, at(distances, turns), np.nan), commonness(model, counts, turns, ids), peers)

    # A word that surges is dated by its start, if it changed there.
    onset, surge = onsets(counts if sample is None else sample.counts, scope.sizes)
    possible = possible_cuts(documents)
    start = np.full_like(onset, scope.named) if scope.named else onset
    earlier, later = (at(side, start) for side in sides(documents))
    arrived = (surge >= _EXPLOSION) & (earlier < FEWEST_DOCUMENTS) & (later >= FEWEST_DOCUMENTS) & (sample is not None)
    if scope.named:
        arrived &= onset == start
        turns, measured = start, at(has_sides(documents), start)
    else:
        at_onset = (surge >= _SURGE) & at(possible, onset) & (effect_at(onset)[0] > LEAST_EFFECT)
        turns, measured = np.where(arrived | at_onset, onset, paths.main_turns(distances, possible)), ~arrived
    effect, usual = effect_at(turns * measured)
    before, after = (at(side, turns) if model.counts is not None else np.nan for side in sides(counts))
    table = pd.DataFrame({"verdict": UNTESTED, "turn": turns, "effect": effect, "p": np.nan, "usual": usual}).assign(
        distance=np.where(np.isnan(effect), np.nan, at(distances, turns)),
        commonness=commonness(model, counts, turns, ids),
        count_before=before * (turns > 0),
        count_after=after + before * (turns == 0),
        rise=np.log(at(growth(counts, scope.sizes), turns).clip(1)),
        second=0,
        earliest=turns,
        latest=turns,
    )
    if sample is None:
        return _labelled(table, scope)

    contexts = Contexts.of(model, sample, surge >= _SURGE)
    fewest = np.minimum(*sides(contexts.sizes()))
    if scope.named:
        fewest = at(fewest, turns)
        p = np.where(fewest >= FEWEST_DOCUMENTS, at(contexts.p_by_cut(), turns), np.nan)
    else:
        fewest, p = fewest.max(axis=0), np.where(arrived, np.nan, contexts.p_values(onset * (surge >= _SURGE)))
    large = effect > LEAST_EFFECT
    changed = large & (p <= MOST_P)
    # “Ordinary” needs the power to have seen a change, and no large effect that is nearly significant.
    could_see = (fewest >= _TO_SEE) & ~(large & (p <= _SUGGESTIVE_P))
    table["p"] = p
    table["verdict"] = np.select([arrived, changed, could_see & (turns > 0)], [ARRIVED, CHANGED, ORDINARY], TOO_FEW)
    if not scope.named and len(words := np.flatnonzero(changed)):
        early = np.arange(len(counts))[:, None] < turns[words]
        seconds, strengths = zip(
            *(
                _turns_within(scope, paths.within(words, side), contexts.within(words, side))
                for side in (early, ~early)
            ),
            strict=True,
        )
        second = np.where(strengths[0] > strengths[1], *seconds)
        earliest, latest = contexts.within(words, np.ones_like(early)).transitions(turns[words])
        # Within a slow transition, a second turn is only more of the first.
        second *= (second < earliest) | (second > latest)
        table.loc[words, ["second", "earliest", "latest"]] = np.column_stack([second, earliest, latest])
    return _labelled(table, scope)


def _turns_within(scope: Trial, paths: Paths, contexts: Contexts) -> tuple[np.ndarray, np.ndarray]:
    """Binary segmentation: a further turn must pass the same test on one side of the first. Also its effect."""
    distances = paths.distances()
    turns = paths.main_turns(distances, possible_cuts(contexts.sizes()))
    peers = usual_moves(scope.model, scope.periods)
    effect = effects(at(distances, turns), commonness(scope.model, paths.counts, turns), peers)[0]
    passes = (turns > 0) & (effect > LEAST_EFFECT) & (contexts.p_values() <= MOST_P)
    return turns * passes, effect * passes


def _labelled(table: pd.DataFrame, scope: Trial) -> pd.DataFrame:
    labels = np.array([None, *(scope.model.periods[each] for each in scope.periods[1:])], object)
    named = {"period": "turn", "second_period": "second", "earliest": "earliest", "latest": "latest"}
    columns = {name: pd.Series(labels[table[place]], table.index, "str") for name, place in named.items()}
    return table.assign(**columns, flagged=table["verdict"] == CHANGED, named=bool(scope.named))


def judge_words(scope: Trial, ids: np.ndarray) -> tuple[pd.DataFrame, Sample | None]:
    """A word's row does not depend on which others are judged with it."""
    model, periods = scope.model, scope.periods
    paths, sample = Paths.of_words(model, periods, ids), None
    if not scope.obstacle:
        uses = Uses.of_words(model.text(""), ids.tolist(), scope.among)
        if scope.among is not None and can_solve(model):
            paths = Paths(*(each[periods] for each in solved_by_form(model, uses)))
        uses = scope.narrowed(uses)
        uses = uses[np.argsort(uses.forms.astype(np.min_scalar_type(len(ids))), kind="stable")]
        sample = Sample.of(uses, uses.forms, len(ids), periods)
    return judge(scope, paths, sample, ids).assign(word=model.names(ids), id=ids), sample


def judge_track(track: Track, periods: np.ndarray, named: int) -> tuple[pd.DataFrame, Sample | None]:
    """One row, which has `obstacle` too."""
    model = track.model
    scope = Trial(model, periods, track.scope.documents, named)
    obstacle, sample, shipped = scope.obstacle, None, model.stored_verdicts
    if shipped is not None and not named and len(periods) == len(model.periods):
        return shipped[shipped["id"] == track.id].assign(obstacle=""), None
    if track.id is not None:
        table, sample = judge_words(scope, np.array([track.id]))
    else:
        if not can_solve(model):
            obstacle = f"only single words have vectors under the {model.settings.method} method"
        if not obstacle:
            uses = scope.narrowed(track.uses)
            sample = Sample.of(uses, np.zeros(len(uses), int), 1, periods)
        blank = Paths(np.zeros((len(periods), 1, 1)), np.zeros((len(periods), 1), int))
        table = judge(scope, Paths.of_track(track, periods) if can_solve(model) else blank, sample)
    obstacle += ", and holds verdicts only for its whole span" * (shipped is not None)
    return table.assign(word=track.name, id=-1 if track.id is None else track.id, obstacle=obstacle), sample


def verdicts(tracks: list[Track], periods: np.ndarray, named: int = 0) -> pd.DataFrame:
    """A row for each, as in any table of changes, with its `sentence` and `evidence`. One period gives no rows."""

    def row(track: Track) -> pd.Series:
        key = (verdicts, track.name, named, *periods)
        return track.model.recent(key, lambda: judge_track(track, periods, named)[0].iloc[0])

    rows = [row(track) for track in tracks if len(periods) > 1]
    table = pd.DataFrame(rows, columns=None if rows else [*SHOWN, "obstacle"]).reset_index(drop=True)
    return with_sentences(table)


def notes(model: OpenModel) -> list[str]:
    if not (repeats := model.corpus.repeats if model.corpus else 0):
        return []
    return [f"Documents that repeat another: {repeats:,}. The test counts each text once."]
