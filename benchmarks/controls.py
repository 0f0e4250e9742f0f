"""False alarms of Compare, Senses, axes, and emerging and vanishing words, on models of shuffled dates."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from common import BANDS

from dw2v_core.analyses.axis.analysis import Axis
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.compare import Compare
from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.encoders.names import CORPUS, ENGLISH
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.word_senses.shares import LEVEL

WORDS = 12  # of each band

Trials = Iterator[tuple[str, np.ndarray]]  # a claim, and for each trial whether it was made falsely


def _misses(true: pd.Series, low: pd.Series, high: pd.Series) -> np.ndarray:
    return ~true.between(low, high).to_numpy()


def distances(model: OpenModel, word: str) -> Trials:
    curves = Compare(word=word).run(model).data.query("value > 1e-5")  # the reference period is no trial
    yield "Compare: a distance is above chance", (curves["value"] > curves["chance"]).to_numpy()


def similarities(model: OpenModel, words: list[str]) -> Trials:
    """With dates shuffled, a pair has one true similarity, which is taken to be its mean over the periods."""
    request = Compare(word=words[0], also=tuple(words[1:8]), intervals=True, panel="similarity")
    rows = request.run(model).data.dropna(subset="value")
    true = rows.groupby("word")["value"].transform("mean")
    yield "Compare: a 95% band misses the similarity", _misses(true, rows["lower"], rows["upper"])


def senses(model: OpenModel, word: str) -> Trials:
    """With dates shuffled, a sense's true share in any period is its share of all the uses. Three are asked for."""
    tables = Senses(word=word, k=3, encoder=CORPUS).run(model).tables
    if len(tables["senses"]) > 1:
        yield "Senses: a cluster rose or fell", tables["test"]["moved"].to_numpy()
        yield "Senses: shares differ by more than chance", np.array([(tables["shifts"]["p"] <= LEVEL).any()])
        rows = tables["shares"].merge(tables["senses"][["sense", "share"]], on="sense", suffixes=("", "_true"))
        yield (
            "Senses: a 95% band misses the share",
            _misses(rows["share_true"], rows["lower"], rows["upper"]),
        )


def encoded_senses(model: OpenModel, word: str) -> Trials:
    """It needs the English encoder: dw2v download encoder."""
    moved = Senses(word=word, k=3, encoder=ENGLISH).run(model).tables["test"]["moved"]
    yield "Senses, with the encoder: a sense rose or fell", moved.to_numpy()


def axes(model: OpenModel, words: list[str], random: np.random.Generator) -> Trials:
    """Poles of words drawn at random mean nothing, and with dates shuffled a word has one true position."""
    for size in (2, 3, 4):
        drawn = random.choice(words, min(2 * size + 3, len(words)), replace=False).tolist()
        poles = (", ".join(drawn[:size]), ", ".join(drawn[size : 2 * size]))
        tables = Axis(word=drawn[-1], also=tuple(drawn[2 * size : -1]), poles=poles).run(model).tables
        yield "Axis: random poles pass", (tables["verdict"]["verdict"] == "passes").to_numpy()
        rows = tables["positions"].dropna(subset="lower")
        true = rows.groupby("word")["position"].transform("mean")
        yield "Axis: a 95% band misses the position", _misses(true, rows["lower"], rows["upper"])


def false_alarms(name: str, shuffled_model: OpenModel) -> list[dict[str, object]]:
    model, random, rows = shuffled_model, np.random.default_rng(1), []
    totals = np.asarray(model.counts).sum(axis=0)
    listed = turnover(Scope(model), len(model))["word"]
    for band, (least, most) in BANDS.items():
        ids = np.flatnonzero((totals >= least) & (totals < most) & model.present(slice(None), min_count=3).any(axis=0))
        words = model.names(random.permutation(ids)[:WORDS])
        trials = [
            each for word in words for claims in (distances, senses, encoded_senses) for each in claims(model, word)
        ]
        trials += [
            *similarities(model, words),
            *axes(model, words, random),
            ("A word emerges or vanishes", np.isin(model.names(ids), listed)),
        ]
        rows += [(f"{claim}, {band}", len(alarms), int(alarms.sum())) for claim, alarms in trials]
    table = pd.DataFrame(rows, columns=["claim", "trials", "false_alarms"]).groupby("claim", as_index=False).sum()
    return table.assign(corpus=name)[["claim", "corpus", "trials", "false_alarms"]].to_dict("records")
