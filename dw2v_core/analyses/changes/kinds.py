"""The kind of a change: whether the word is a name, and whether a formula accounts for it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.analyses.changes.boilerplate import boilerplate_of, is_boilerplate
from dw2v_core.analyses.verdict import ARRIVED, LEAST_EFFECT
from dw2v_core.analyses.verdict.significance import Sample
from dw2v_core.analyses.verdict.turns import FEWEST_DOCUMENTS, at, sides
from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Workers
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.model.opened import OpenModel
from dw2v_core.reading import shards
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses
from dw2v_core.uses.text_index import index_of

KINDS = {
    "use": "a change of usage",
    "name": "a name with a new bearer",
    "arrival": "a new word, with too few earlier occurrences to test",
    "formula": "a column title, template or repeated wording",
}

_MOST_TOKENS = 5_000_000
_MOSTLY, _ONE_PHRASE, _OFTEN = 0.5, 0.35, 0.08  # shares of the uses on one side of a turn
_MOST_SOURCES = 2000  # a column with more values is no list of sources
_NEARLY_ALL = 0.8  # a full name is a fixed wording too
_FEWEST_SEEN = 8  # uses on one side of a turn
_NAME = 0.4
_MOST_CAPITALS = 0.72  # of the vocabulary; past it, capitals mark more than names

Sources = dict[str, tuple[np.ndarray, list[str]]]  # `Corpus.metadata` of the columns that have few values


@dataclass(frozen=True)
class Writing:
    names: np.ndarray  # whether each word is one
    boilerplate: np.ndarray  # see `boilerplate_of`
    sources: Sources


def writing_of(scope: Scope, workers: Workers) -> Writing:
    """How words are written, in an even sample of the scope's documents in all periods. It is cached."""
    model, corpus = scope.model, scope.model.text("")

    def build(folder: Path) -> None:
        write_array(folder / "names.npy", _names(model, _cases(scope, corpus, workers)))

    folder = model.kept("writing", build, sorted(map(str, scope.filters)))
    columns = {name: corpus.metadata(name, most=_MOST_SOURCES) for name in corpus.columns}
    sources = {name: column for name, column in columns.items() if len(column[1]) > 1}
    return Writing(read_array(folder / "names.npy"), boilerplate_of(model, workers.progress), sources)


def _cases(scope: Scope, corpus: Corpus, workers: Workers) -> np.ndarray:
    """Each word's uses within a sentence with a capital, and without."""
    included = np.ones(len(corpus.rows), bool) if scope.documents is None else scope.documents
    cases, sampled = np.zeros((2, len(scope.model))), np.zeros(sum(corpus.facts.shard_rows), bool)
    sampled[corpus.rows[included][:: int(scope.period_tokens.sum()) // _MOST_TOKENS + 1]] = True

    def read(shard: tuple[Path, np.ndarray]) -> list[np.ndarray]:
        file, chosen = shard
        return _by_case(corpus, shards.read_texts(file).filter(chosen))

    with corpus.files.reading() as folder:
        files = shards.shard_files(folder / "documents") if corpus.is_searchable else []
        parts = zip(files, np.split(sampled, np.cumsum(corpus.facts.shard_rows)), strict=False)
        for cased in workers.each("Reading how words are written", read, parts):
            cases += [np.bincount(ids, minlength=len(scope.model)) for ids in cased]
    return cases


def _by_case(corpus: Corpus, texts: pa.Array) -> list[np.ndarray]:
    """The ids of the words within sentences that have a capital, and of those that have none."""
    split = pc.ascii_split_whitespace(texts)
    distinct = split.flatten().dictionary_encode()
    spelled, numbers = distinct.dictionary, distinct.indices.to_numpy().astype(np.intp)
    edges = split.offsets.to_numpy()
    documents = np.repeat(np.arange(len(texts)), np.diff(edges))
    place = np.arange(len(numbers)) - edges[documents]
    encoded = corpus.tokenizer.encode(spelled)
    known = pc.index_in(encoded.types, corpus.spellings[: len(corpus.words)]).fill_null(-1).to_numpy()
    ids = np.where(np.diff(encoded.offsets) > 0, np.append(known[encoded.ids], -1)[encoded.offsets[:-1]], -1)[numbers]

    def has(pattern: str) -> np.ndarray:
        return pc.match_substring_regex(spelled, pattern).to_numpy(zero_copy_only=False)[numbers]

    def per_text(flags: np.ndarray) -> np.ndarray:
        return np.bincount(documents[flags], minlength=len(texts))

    lower, within = has(r"^\p{Ll}"), (ids >= 0) & (place > 0) & ~np.roll(has(r"[.:;!?|]\PL*$"), 1)
    within &= (per_text(within & lower) >= np.maximum(2, 0.4 * per_text(within)))[documents]  # not In Title Case
    return [ids[within & has(r"^\p{Lu}")], ids[within & lower]]


def _names(model: OpenModel, cases: np.ndarray) -> np.ndarray:
    """Words written with a capital. Where titles hide that, a word is judged by the words that it resembles."""
    capitals, seen = cases[0], cases.sum(axis=0)
    if not capitals.any() or np.average(capitals / seen.clip(1), weights=seen > 0) > _MOST_CAPITALS:
        return np.zeros(len(model), bool)
    vectors, weights = np.c_[unit(np.asarray(model.pooled)), np.ones(len(model))], seen / (seen + 2)
    weighted = vectors.T * weights
    fit = np.linalg.solve(weighted @ vectors + np.eye(len(weighted)), weighted @ (capitals / seen.clip(1)))
    return (capitals + 2 * (vectors @ fit).clip(0, 1)) / (seen + 2) > _NAME


def classify(scope: Scope, writing: Writing, table: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """Adds `kind`, `warning` and `boilerplate` to a sample's verdicts. Only a large move is searched for its cause."""
    ids, turns = table["id"].to_numpy(), table["turn"].to_numpy()
    is_name = writing.names[ids] & (ids >= 0)
    weights = sample.weights
    shares = _boilerplate_shares(writing, sample, weights, turns)
    boilerplate, warnings = shares.max(axis=0), np.full(len(table), "", object)
    formula = boilerplate >= _MOSTLY
    warnings[formula] = [
        f"{share:.0%} of uses {side} are in or near an opening or ending that many documents share"
        for share, side in zip(
            boilerplate[formula], np.where(np.less(*shares), "after", "before")[formula], strict=True
        )
    ]
    edges = np.searchsorted(sample.words, np.arange(len(table) + 1))
    counts = table[["count_before", "count_after"]].to_numpy().T
    distinct = np.array([at(side, turns) for side in sides(sample.counts)]) / counts.clip(1)
    for row in np.flatnonzero((table["effect"] > LEAST_EFFECT) & ~formula):
        own = slice(*edges[row : row + 2])
        late = sample.slots[own] >= turns[row]
        # A use weighs 0 if its wording is a copy, and otherwise the share of its side that is in distinct documents.
        new = ~sample.copies[own] * np.where(late, *distinct[::-1, row])
        causes = _causes(scope, sample.uses[own], weights[own], late, new, is_name[row], writing.sources)
        formula[row], warnings[row] = max(causes, key=lambda cause: cause[0], default=(False, ""))
    kinds = np.select([formula, table["verdict"] == ARRIVED, is_name], ["formula", "arrival", "name"], "use")
    return table.assign(kind=kinds, warning=pd.Series(warnings, table.index, "str"), boilerplate=boilerplate)


def _boilerplate_shares(writing: Writing, sample: Sample, weights: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """(2, words): the share of the uses before each word's turn, and after it."""
    cells = (sample.slots >= turns[sample.words]) * len(turns) + sample.words
    marked = np.bincount(cells, weights * is_boilerplate(sample.uses, writing.boilerplate), 2 * len(turns))
    return (marked / np.bincount(cells, weights, len(marked)).clip(_FEWEST_SEEN)).reshape(2, -1)


def _causes(
    scope: Scope, uses: Uses, weights: np.ndarray, late: np.ndarray, new: np.ndarray, is_name: bool, sources: Sources
) -> Iterator[tuple[bool, str]]:
    """What supplies most uses on one side of a turn and few on the other, and whether that makes it a formula."""
    corpus, (ids, inside) = uses.corpus, uses.windows(2)
    near = np.where(inside, ids.astype(np.int64), -1)
    triples = np.where(inside[:, 1:] & inside[:, :-1], near[:, 1:] * len(corpus.words) + near[:, :-1], -1)
    recurring = np.any([_recurs(each, uses.periods) for each in triples.T], axis=0)
    for side, here in (("after", late), ("before", ~late)):
        if min(here.sum(), (~here).sum()) < FEWEST_DOCUMENTS:
            return
        fixed = 1 - np.average(new[here] * ~recurring[here], weights=weights[here])
        if fixed >= (_NEARLY_ALL if is_name else _MOSTLY):
            yield True, f"{fixed:.0%} of uses {side} repeat the same wording"
        # A new compound, such as "gig economy", is a change of use.
        for place in (1, 2):
            if found := _dominant(near[:, place], weights, here, _ONE_PHRASE):
                phrase = _wording(uses[here & (near[:, place] == found[0])], found[0], follows=place == 2)
                yield False, f"{found[1]:.0%} of uses {side} are one phrase, “{phrase}”"
        for name, (codes, values) in sources.items():
            if found := _dominant(codes[uses.documents], weights, here):
                first, last = uses.periods[here][[0, -1]]
                documents = slice(corpus.bounds[first], corpus.bounds[last + 1])
                size = np.mean(codes[documents] == found[0], where=scope.chosen_documents[documents])
                if size < found[1] / 4:
                    yield False, f"{found[1]:.0%} of uses {side} are from one source, {name}: {values[found[0]]}"


def _wording(uses: Uses, neighbor: int, *, follows: bool) -> str:
    """The commonest wording of the uses and the word next to them, with the stop words that stand between."""
    corpus, word = uses.corpus, uses.corpus.words[neighbor]
    if not corpus.is_searchable:  # which is not kept, so only its tokens are known
        return " ".join([uses.spellings[uses.forms[0]], word][:: 1 if follows else -1])
    index, places = index_of(corpus), uses.stops if follows else uses.starts - 1
    others = Uses.of_tokens(corpus, places, np.zeros(len(uses), int), [word])
    first, last = (uses, others) if follows else (others, uses)
    spans = zip(first.places_in(index), last.places_in(index) + last.lengths, strict=True)
    commonest = Counter(tuple(index.ids[start:stop].tolist()) for start, stop in spans).most_common(1)[0][0]
    return " ".join(index.types.take(list(commonest)).to_pylist())


def _recurs(wordings: np.ndarray, periods: np.ndarray) -> np.ndarray:
    """Whether each use's wording is frequent in its own period. That of “the fifty-ninth session” is new each year."""
    _, places, counts = np.unique(wordings * (periods.max() + 1) + periods, return_inverse=True, return_counts=True)
    return (counts[places] >= np.maximum(4, _OFTEN * np.bincount(periods)[periods])) & (wordings >= 0)


def _dominant(
    values: np.ndarray, weights: np.ndarray, here: np.ndarray, least: float = _MOSTLY
) -> tuple[int, float] | None:
    """The value that has this share of the uses here, and under half as much of the others. −1 is no value."""
    distinct, places = np.unique(values[here], return_inverse=True)
    shares = np.bincount(places, weights[here]) / weights[here].sum()
    best = (shares * (distinct >= 0)).argmax()
    value, share = int(distinct[best]), float(shares[best])
    if value < 0 or share < least or np.average(values[~here] == value, weights=weights[~here]) >= share / 2:
        return None
    return value, share
