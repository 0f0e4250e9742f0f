"""Senses against a known answer: two words merged into one. controls.py has their false alarms."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from common import data_parser, models_of, show

import dw2v_core as dw2v
from dw2v_core.encoders import contexts
from dw2v_core.encoders.names import CORPUS, ENGLISH
from dw2v_core.encoders.samples import UseVectors
from dw2v_core.model.model import opened
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.concordance import lines
from dw2v_core.uses.search import Uses
from dw2v_core.word_senses.clustering import divide

PAIRS = 40
CORPORA = ("papers", "headlines", "UN debates", "sotu")


def papers(data: Path) -> OpenModel:
    """Scientific abstracts, and papers cut to the length of abstracts. They have no dates, so each gets one by lot."""
    files = (data / "keyphrase" / f"{name}.jsonl.gz" for name in ("hulth2003", "semeval2010"))
    texts = [text.split() for file in files for text in pd.read_json(file, lines=True)["text"]]
    parts = [" ".join(words[start : start + 200]) for words in texts for start in range(0, len(words), 200)]
    years = np.random.default_rng(0).integers(2000, 2010, len(parts))
    return opened(dw2v.train(pd.DataFrame({"text": parts, "date": years.astype(str)}), "1y"))


def candidates(model: OpenModel) -> np.ndarray:
    """Words of middling frequency that are used in most periods, commonest first."""
    totals = np.asarray(model.counts).sum(axis=0)
    return np.flatnonzero((totals >= 300) & (totals < 20_000) & (model.present(slice(None)).mean(axis=0) >= 0.8))


def merged_pairs(model: OpenModel, random: np.random.Generator) -> Iterator[Uses]:
    """The second word's share is 0 for a quarter of the periods, and then climbs to 85%."""
    words, shares = candidates(model), 0.85 * np.clip((np.linspace(0, 1, len(model.periods)) - 0.25) / 0.6, 0, 1)
    for place in random.integers(len(words) - 10, size=PAIRS):
        pair = random.permutation(words[[place, place + random.integers(1, 10)]]).tolist()
        uses, kept = Uses.of_words(model.text(""), pair), []
        for period, share in enumerate(shares):
            one, other = (
                random.permutation(np.flatnonzero((uses.periods == period) & (uses.forms == n))) for n in (0, 1)
            )
            size = min(len(one) / (1 - share), len(other) / share if share else np.inf)
            kept += [*one[: round(size * (1 - share))], *other[: round(size * share)]]
        yield uses[np.sort(kept)]


def spelled_alike(uses: Uses) -> AbstractContextManager[object]:
    """A language model reads the word itself, so it is shown the first word wherever the text has either."""
    words = lines(uses[np.unique(uses.forms, return_index=True)[1]])["match"].str.lower().tolist()
    either, window = re.compile(rf"\b(?:{'|'.join(map(re.escape, words))})\b", re.IGNORECASE), contexts.window
    return mock.patch.object(
        contexts,
        "window",
        lambda left, _, right: window(either.sub(words[0], left), words[0], either.sub(words[0], right)),
    )


def scores(model: OpenModel, uses: Uses, encoder: str) -> dict[str, float]:
    """Each sense, and the unclear uses, count as their majority word."""
    with spelled_alike(uses):
        division = divide(UseVectors(model, uses, encoder))
    table = pd.DataFrame({"period": uses.periods, "true": uses.forms, "sense": division.labels})
    table["found"] = table.groupby("sense")["true"].transform("mean") > 0.5
    shares = table.groupby("period")[["true", "found"]].mean()
    return {
        "accuracy": (table["found"] == table["true"]).mean(),
        "share error": (shares["found"] - shares["true"]).abs().mean(),
        "before it exists": table["found"][table["period"] < (shares["true"] > 0).idxmax()].mean(),
        "senses, merged": division.count,
        "majority word": max(uses.forms.mean(), 1 - uses.forms.mean()),
    }


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the settings were chosen with 0")
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=CORPORA)
    parser.add_argument("--encoders", nargs="+", default=[CORPUS, ENGLISH])
    parser.add_argument("--pairs", type=int, default=PAIRS, help="only the first so many")
    options, rows = parser.parse_args(), []
    for name in options.corpora:
        model = papers(options.data) if name == "papers" else dict(models_of(options.data, name))[name]
        random, corpus = np.random.default_rng(options.seed), model.text("")
        pairs = list(islice(merged_pairs(model, random), options.pairs))
        ordinary = [Uses.of_words(corpus, [word]) for word in random.choice(candidates(model), len(pairs)).tolist()]
        for encoder in options.encoders:
            row = pd.DataFrame([scores(model, uses, encoder) for uses in pairs]).mean()
            row["senses, ordinary"] = np.mean([divide(UseVectors(model, uses, encoder)).count for uses in ordinary])
            rows.append({"corpus": name, "encoder": encoder, **row})
    show("Senses", rows)


if __name__ == "__main__":
    main()
