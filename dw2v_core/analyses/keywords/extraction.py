"""The keywords of a text, of one document of a corpus, or of a period."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from dw2v_core.analyses.keywords import graph, selection
from dw2v_core.analyses.keywords.candidates import Candidates, candidates
from dw2v_core.analyses.keywords.periods import period_candidates
from dw2v_core.analyses.keywords.selection import Choices, Selection
from dw2v_core.compute.work import Progress
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel

MOST_CHARACTERS = 200_000
_LONGEST_PHRASE = 4


@dataclass(frozen=True)
class Extraction:
    words: pd.DataFrame  # a row a stem, best first: word, score, level, count, chosen, keyword, keyword_count, node
    weights: csr_array
    spans: list[tuple[int, int]]  # where keywords stand in the text

    def keywords(self) -> pd.DataFrame:
        """A row a keyword or phrase, with its own count, and the score and level of its best word."""
        best = self.words[self.words["chosen"]].drop_duplicates("keyword")
        best = best.assign(count=best["keyword_count"])
        return best[["keyword", "score", "level", "count", "word"]].reset_index(drop=True)


def of_text(model: OpenModel, text: str, period: int, choices: Choices) -> Extraction:
    if len(text) > MOST_CHARACTERS:
        raise Dw2vError(
            f"This text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. Give a part of it."
        )
    corpus = model.corpus
    found = candidates(text, corpus.facts.language, segment=corpus.tokenizer.segments) if corpus else candidates(text)
    if not found.stems:
        raise Dw2vError("This text has no noun or adjective that could be a keyword. Give a longer one.")
    return _extract(model, period, found, choices.levels, choices)


def of_period(model: OpenModel, period: int, choices: Choices, progress: Progress | None = None) -> Extraction:
    found = period_candidates(model.text("Finding a period's keywords"), period, progress)
    if not found.stems:
        raise Dw2vError(f"No word is much commoner in {model.periods[period]} than in other periods. Try a document.")
    return _extract(model, period, found, "core", choices)


def word_vectors(model: OpenModel, period: int, spellings: list[str]) -> np.ndarray:
    """Zero for a word that the model lacks, or that is too rare in the period."""
    lemmas = model.corpus.tokenizer.lemmas if model.corpus else {}
    ids = model.exact_ids([lemmas.get(word, word) for word in spellings])
    return model.vectors[period, ids] * ((ids >= 0) & model.present(period, ids))[:, None]


def select(found: Candidates, arcs: csr_array, levels: np.ndarray, vectors: np.ndarray, choices: Choices) -> Selection:
    if choices.method == "corerank":
        scores = selection.corerank(arcs, levels)
    elif choices.method == "textrank":
        scores = graph.pagerank(graph.undirected(arcs))
    elif choices.method == "attraction":
        scores = selection.attraction(arcs, np.bincount(found.ids), vectors)
    else:
        return selection.by_level(choices.method, arcs, levels)
    return selection.by_score(scores * found.emphasis, choices.cut, top=choices.top, percent=choices.percent)


def _extract(model: OpenModel, period: int, found: Candidates, kind: str, choices: Choices) -> Extraction:
    arcs = graph.arcs_of(found.ids, len(found.stems), choices.window, found.documents)
    weights = graph.undirected(arcs)
    levels = graph.truss_levels(weights) if kind == "truss" else graph.core_levels(weights)
    spellings, counts = found.commonest_spellings(), np.bincount(found.ids)
    selected = select(found, arcs, levels, word_vectors(model, period, spellings), choices)
    chosen = np.isin(np.arange(len(spellings)), selected.chosen)
    phrases = _phrases(found, chosen)
    table = pd.DataFrame(
        {"word": spellings, "score": selected.scores, "level": levels, "count": counts, "chosen": chosen}
    )
    keywords = [phrases.get(node, alone) for node, alone in enumerate(zip(spellings, counts, strict=True))]
    table = table.join(pd.DataFrame(keywords, columns=["keyword", "keyword_count"])).assign(node=table.index)
    spans = [span for span, node in zip(found.spans, found.ids, strict=False) if chosen[node]]
    return Extraction(table.iloc[selected.order].reset_index(drop=True), weights, spans)


def _phrases(found: Candidates, chosen: np.ndarray) -> dict[int, tuple[str, int]]:
    """For each keyword that mostly stands in one run of adjacent keywords, that run's commonest spelling and count."""
    places = np.flatnonzero(chosen[found.ids])
    starts = np.flatnonzero(~(found.follows[places] & (np.diff(places, prepend=-2) == 1)))
    ids, spellings = found.ids[places].tolist(), found.spellings[places].tolist()
    joints = [""] * len(places) if found.joints is None else found.joints[places].tolist()
    runs: dict[tuple[int, ...], list[int]] = {}
    for start, stop in zip(starts.tolist(), [*starts[1:].tolist(), len(places)], strict=True):
        if stop - start <= _LONGEST_PHRASE:
            runs.setdefault(tuple(ids[start:stop]), []).append(start)

    def written(start: int, length: int) -> str:
        later = range(start + 1, start + length)
        return " ".join([spellings[start], *(joints[each] + spellings[each] for each in later)])

    phrases: dict[int, tuple[str, int]] = {}
    for run, own in sorted(runs.items(), key=lambda item: (-len(item[1]), len(item[0]))):
        if unplaced := set(run) - phrases.keys():
            commonest = Counter(written(start, len(run)) for start in own).most_common(1)[0][0]
            phrases |= dict.fromkeys(unplaced, (commonest, _occurrences(found, run)))
    return phrases


def _occurrences(found: Candidates, run: tuple[int, ...]) -> int:
    """How often these stems stand side by side, alone or inside a longer run."""
    starts = np.flatnonzero(found.ids[: len(found.ids) - len(run) + 1] == run[0])
    for step, node in enumerate(run[1:], 1):
        starts = starts[(found.ids[starts + step] == node) & found.follows[starts + step]]
    return len(starts)
