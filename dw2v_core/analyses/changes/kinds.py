"""What the way a word is written says of it: whether it is a name, and whether it belongs to a formula."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.arrays import unit
from dw2v_core.corpus import shards
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.model.opened import OpenModel
from dw2v_core.work import Workers

KINDS = {
    "use": "a change of use",
    "name": "a name with a new bearer",
    "arrival": "a new word, with too few earlier uses to test",
    "formula": "a column title, template, number, single source or other language",
}

_MOST_TOKENS = 5_000_000
_LANGUAGES = ("en", "es", "fr", "de", "pt", "it")
_MARKS = ("stand beside a number", "are in or just after a heading with a colon", "are in another language")
MOSTLY = 0.5
_NEARLY_ALL = 0.8  # a full name is a fixed wording too
_UNUSUAL = 2  # times the share among all words
_FEWEST_SEEN = 8
_NAME = 0.4
_MOST_CAPITALS = 0.72  # of the vocabulary; past it, capitals mark more than names


@dataclass(frozen=True)
class Writing:
    cases: np.ndarray  # (2, words): uses within a sentence with a capital, and without
    marks: np.ndarray  # (1 + marks, periods, words): the uses seen, and those with each mark


def writing_of(model: OpenModel, corpus: Corpus, included: np.ndarray, workers: Workers) -> Writing:
    """From an even sample of the included documents."""
    size, periods = len(model), len(corpus.periods)
    cases, marks = np.zeros((2, size)), np.zeros((1 + len(_MARKS), periods * size), np.int32)
    period_of = np.full(sum(corpus.info["shard_rows"]), -1)
    sample = np.flatnonzero(included)[:: len(corpus.tokens) // _MOST_TOKENS + 1]
    period_of[corpus.rows[sample]] = corpus.period_of(sample)
    own = stop_list(model.settings.language)
    other = frozenset().union(*map(stop_list, _LANGUAGES)) - own if own else own

    def read(shard: tuple[Path, np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        file, slots = shard
        ids, documents, cased, marked = _chunks(corpus, shards.read_texts(file).filter(slots >= 0), own, other)
        return slots[slots >= 0][documents] * size + ids, cased, marked

    with corpus.files.reading() as folder:
        files = [] if corpus.info["own_tokenizer"] else shards.shard_files(folder / "documents")
        parts = zip(files, np.split(period_of, np.cumsum(corpus.info["shard_rows"])), strict=False)
        for cells, cased, marked in workers.each("Reading how words are written", read, parts):
            cases += [np.bincount(cells[each] % size, minlength=size) for each in cased]
            for tally, each in zip(marks, [slice(None), *marked], strict=True):
                np.add.at(tally, cells[each], np.int32(1))
    return Writing(cases, marks.reshape(-1, periods, size))


def _chunks(
    corpus: Corpus, texts: pa.Array, own: frozenset[str], other: frozenset[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """For each run of letters that starts with a word of the model: that word, its text, its case and its marks."""
    split = pc.ascii_split_whitespace(texts)
    distinct = split.flatten().dictionary_encode()
    spelled, numbers = distinct.dictionary, distinct.indices.to_numpy()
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

    def among(words: frozenset[str]) -> np.ndarray:
        listed = pc.is_in(pc.utf8_lower(spelled), pa.array(sorted(words), spelled.type))
        return per_text(listed.to_numpy(zero_copy_only=False)[numbers])

    lower, within = has(r"^\p{Ll}"), (ids >= 0) & (place > 0) & ~np.roll(has(r"[.:;!?|]\PL*$"), 1)
    within &= (per_text(within & lower) >= np.maximum(2, 0.4 * per_text(within)))[documents]  # not In Title Case
    digits, colon = has(r"\d"), has(r"[:|]$")
    numbered = digits | np.roll(digits, 1) & (place > 0) | np.roll(digits & (place > 0), -1)
    headed = (per_text(colon & (place < 4)) > 0)[documents] & (place < 16)
    foreign = among(other) >= np.maximum(2, 2 * among(own))
    cased = np.array([within & has(r"^\p{Lu}"), within & lower])
    marked = np.array([numbered, headed, foreign[documents]])
    return ids[ids >= 0], documents[ids >= 0], cased[:, ids >= 0], marked[:, ids >= 0]


def names(model: OpenModel, writing: Writing) -> np.ndarray:
    """Words written with a capital. Where titles hide that, a word is judged by the words that it resembles."""
    capitals, seen = writing.cases[0], writing.cases.sum(axis=0)
    if not capitals.any() or np.average(capitals / seen.clip(1), weights=seen > 0) > _MOST_CAPITALS:
        return np.zeros(len(model), bool)
    vectors, weights = np.c_[unit(np.asarray(model.pooled)), np.ones(len(model))], seen / (seen + 2)
    weighted = vectors.T * weights
    fit = np.linalg.solve(weighted @ vectors + np.eye(len(weighted)), weighted @ (capitals / seen.clip(1)))
    return (capitals + 2 * (vectors @ fit).clip(0, 1)) / (seen + 2) > _NAME


def formulas(writing: Writing, periods: np.ndarray, table: pd.DataFrame, is_name: np.ndarray) -> pd.Series:
    """For each row of a test, what makes most uses on one side of its change a formula, or ""."""
    early = np.arange(len(periods))[:, None] < table["split"].to_numpy()
    marks = writing.marks[:, periods][:, :, table["id"].to_numpy()]
    found = pd.Series("", table.index)
    repeated = table["repeated"].to_numpy()
    causes = [("on one side repeat the same wording", repeated * (~is_name | (repeated >= _NEARLY_ALL)))]
    for side, inside in (("before", early), ("after", ~early)):
        seen, *marked = (marks * inside).sum(axis=1)
        everything, *usual = writing.marks[:, periods].sum(axis=2) @ inside
        for mark, own, common in zip(_MARKS, marked, usual, strict=True):
            shares = own / seen.clip(_FEWEST_SEEN)
            causes.append((f"{side} {mark}", shares * (shares * everything > _UNUSUAL * common)))
    for cause, shares in causes:
        found[shares >= MOSTLY] = [f"{share:.0%} of uses {cause}" for share in shares[shares >= MOSTLY]]
    return found
