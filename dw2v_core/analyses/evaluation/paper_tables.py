"""Our scores in the layout of the paper's Tables 4 to 8: recorded on the headlines, or made from a model's text."""

import json
from dataclasses import dataclass

import pandas as pd

from dw2v_core.analyses.evaluation import alignment, clustering
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.analyses.evaluation.published import RANK_SCORES
from dw2v_core.compute.work import Progress, threads
from dw2v_core.config.installation import ASSETS
from dw2v_core.config.settings import MIN_USES
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.fitting import fit
from dw2v_core.training.retraining import inherited

RECORDED = ASSETS / "headlines_scores.json"  # written by benchmarks/quality.py

_METHODS = {"static": "SW2V", "transformed": "TW2V", "aligned": "AW2V", "dw2v": "DW2V", "adaptive": "Our default"}
_NAMES = _METHODS | {"bundled": "As bundled", "gensim, pooled": "gensim, pooled"}
_THINNED = ("aligned", "dw2v")


@dataclass(frozen=True)
class PaperTables:
    source: str  # what was scored, and when
    tables: dict[int, pd.DataFrame]  # by the paper's number
    remarks: dict[int, str]  # what a table's test set is, or why there is no table


def recorded() -> PaperTables:
    stored = json.loads(RECORDED.read_text(encoding="utf-8"))
    scores = {test: pd.DataFrame(rows) for test, rows in stored["scores"].items()}
    roles, own = scores["alignment"].query("pairs == 'all'"), scores["other roles"]
    tables = _clustering_tables(scores["clustering"]) | {6: _ranks_table(roles), 7: _ranks_table(own)}
    sections = f"The {scores['clustering']['scored'][0]:,} of the paper's labelled words that the headlines have."
    remarks = {
        4: sections,
        5: sections,
        6: f"The {roles['scored'].iloc[0]:,} pairs in the headlines' years, from the part of Testset 1 that we have. "
        "Our default was tuned on them.",
        7: f"Testset 2 cannot be scored: the {scores['concepts']['out_of_range'][0]} pairs that we have lie "
        f"outside the headlines' years. In its place are our own {own['scored'][0]} model-labelled pairs of office "
        "holders, in which the answer is never the query. Evaluation scores the bundled model on the same pairs.",
        8: "The recorded run did not reach this test.",
    }
    if "robustness" in scores:
        tables[8] = _ranks_table(scores["robustness"])
        remarks[8] = f"The pairs of Table 6. {alignment.UNLIKE_ALIGNMENT}"
    source = (
        "These scores are recorded, not computed now, because the headlines' text cannot be shipped. The script "
        "benchmarks/quality.py wrote them from New York Times headlines of {first}–{last}: {tokens:,} tokens of "
        "{words:,} words. The bundled model is our default with its vectors rounded, so it scores a little differently."
    )
    return PaperTables(source.format(**stored["corpus"]), tables, remarks)


def train_and_score(model: OpenModel, gold: str | None, column: str | None, progress: Progress) -> PaperTables:
    """Every method on the model's text. `gold` is a file of pairs, and `column` holds the sections."""
    triplets, about_triplets = _triplets(model, column)
    pairs, about_pairs = _pairs(model, gold)
    remarks = dict.fromkeys((4, 5), about_triplets) | dict.fromkeys((6, 7, 8), about_pairs)
    if triplets is None and pairs is None:
        return PaperTables("No test suits this corpus, so nothing was trained.", {}, remarks)

    clusters, ranks, thinned = {}, {}, {}
    for place, (method, name) in enumerate(_METHODS.items()):
        report = _within(progress, name, place)
        trained = _with_method(model, method, report)
        report("Scoring", 0, 1)
        if triplets is not None:
            clusters[method] = clustering.scores(trained, triplets)
        if pairs is not None:
            ranks[method] = alignment.scores(alignment.ranked_pairs(trained, pairs, MIN_USES))
            if method in _THINNED:
                thinned[method] = alignment.robustness(trained, pairs, report)

    tables = _clustering_tables(_joined(clusters)) if clusters else {}
    if ranks:
        everything, changed = (_joined(ranks).query(f"pairs == '{kind}'") for kind in ("all", "changed"))
        tables |= {6: _ranks_table(everything), 8: _ranks_table(_joined(thinned))}
        if count := changed["scored"].iloc[0]:
            tables[7] = _ranks_table(changed)
        remarks[7] = f"In place of Testset 2: the {count:,} pairs of Table 6 in which the answer is not the query."
        remarks[8] = f"The pairs of Table 6. {alignment.UNLIKE_ALIGNMENT}"
    return PaperTables("Each method was trained on this model's text, with its words and periods.", tables, remarks)


def _triplets(model: OpenModel, column: str | None) -> tuple[pd.DataFrame | None, str]:
    """The test set and what it is, or None and the reason."""
    if not column:
        return None, "This corpus has no metadata to take sections from."
    try:
        built = clustering.triplets(model, column)
    except Dw2vError as error:
        return None, str(error)
    if reason := clustering.why_meaningless(built, column):
        return None, reason
    return built, f"{len(built):,} words, each labelled with the {column} in which it was mostly used."


def _pairs(model: OpenModel, gold: str | None) -> tuple[pd.DataFrame | None, str]:
    """The test set and what it is, or None and the reason."""
    request = Evaluation(gold=gold)
    pairs, _ = request.test_set(model, "alignment")
    try:
        request.check(model)
    except Dw2vError as error:
        return None, str(error)
    return pairs, " ".join(request.notes(request.scope(model))) or "Your own pairs."


def _with_method(model: OpenModel, method: str, progress: Progress) -> OpenModel:
    """The model stands for its own method, so that it scores the same here as on Evaluation."""
    if method == model.settings.method:
        return model
    with threads(progress) as workers:
        settings = inherited(model.settings, {"method": method})
        return fit(model.text("Training the baselines"), settings, workers, workers)


def _within(progress: Progress, name: str, place: int) -> Progress:
    """One bar for all the methods."""
    return lambda step, done, total: progress(f"{name}, {step.lower()}", place, len(_METHODS))


def _joined(scores: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table.assign(model=method) for method, table in scores.items()])


def _in_order(scores: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([scores[scores["model"] == model].assign(Method=name) for model, name in _NAMES.items()])


def _clustering_tables(scores: pd.DataFrame) -> dict[int, pd.DataFrame]:
    rows = _in_order(scores).assign(clusters=lambda table: table["clusters"].map("{} clusters".format))
    wide = rows.pivot(index="Method", columns="clusters", values=["NMI", "F"]).loc[rows["Method"].unique()]
    return {number: wide[score].rename_axis(columns=None).reset_index() for number, score in {4: "NMI", 5: "F"}.items()}


def _ranks_table(scores: pd.DataFrame) -> pd.DataFrame:
    rows = _in_order(scores).reset_index(drop=True)
    table = rows[["Method", *RANK_SCORES]]
    if "rate" in rows:
        table.insert(1, "r", [f"{100 * rate:g}%" for rate in rows["rate"]])
    return table
