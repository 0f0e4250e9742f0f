"""The paper's Tables 4 to 8 on the headlines, for every method and for gensim, with the guards on the default.

The scores are also written to assets/, after each model, where the page "The paper" reads them.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from common import cold_cache, data_parser, show
from peer import skip_gram
from scipy.stats import spearmanr

import dw2v_core as dw2v
from dw2v_core.analyses.evaluation.gold import BUILT_IN_SETS
from dw2v_core.analyses.evaluation.paper_tables import RECORDED
from dw2v_core.compute.arrays import unit
from dw2v_core.model.model import opened

NORM_WORDS = ["clinton", "bush", "obama", "trump", "pippen", "enron", "qaeda", "isis"]
# The paper's two queries, and who held each office in every year of the headlines.
FIRST_YEAR = 1997
OFFICE_HOLDERS = {
    ("obama", 2016): ["clinton"] * 4 + ["bush"] * 8 + ["obama"] * 8 + ["trump"] * 4 + ["biden"],
    ("blasio", 2015): ["giuliani"] * 5 + ["bloomberg"] * 12 + ["blasio"] * 8,
}


def leaders(model: dw2v.Model) -> list[bool]:
    """Whether the office's holder comes first, in every year but the query's own."""
    return [
        model.most_similar(word, asked, in_period=year, topn=1)["word"][0] == holder
        for (word, asked), holders in OFFICE_HOLDERS.items()
        for year, holder in enumerate(holders, FIRST_YEAR)
        if year != asked
    ]


class Record:
    """The scores so far. It is saved at every step, so that a run which is stopped leaves something usable."""

    def __init__(self, default: dw2v.Model, gold: Path) -> None:
        self.gold = gold
        self.facts = {
            "first": default.periods[0],
            "last": default.periods[-1],
            "words": len(default.words),
            "tokens": int(opened(default).counts.sum()),
        }
        self.rows: dict[str, list[dict[str, object]]] = {}

    def add(self, test: str, name: str, table: pd.DataFrame) -> None:
        self.rows.setdefault(test, []).extend(json.loads(table.assign(model=name).round(4).to_json(orient="records")))
        text = json.dumps({"corpus": self.facts, "scores": self.rows})
        RECORDED.write_text(text.replace("}, ", "},\n") + "\n", encoding="utf-8")
        show(f"{name}: {test}", table)

    def score(self, name: str, model: dw2v.Model) -> None:
        self.add("alignment", name, dw2v.evaluate(model, self.gold / "roles.csv"))
        self.add("other roles", name, dw2v.evaluate(model, BUILT_IN_SETS["the headlines"]).head(1))
        self.add("clustering", name, dw2v.evaluate(model, self.gold / "sections.csv"))
        right = leaders(model)
        self.add("leaders", name, pd.DataFrame([{"right": sum(right), "scored": len(right)}]))

    def thin(self, name: str, model: dw2v.Model) -> None:
        self.add("robustness", name, dw2v.evaluate(model, self.gold / "roles.csv", test="robustness"))


def path_widths(model: dw2v.Model) -> dict[str, object]:
    """The median of the greatest cosine distance between two periods of a word, among those with uses enough."""
    inner, verdicts = opened(model), dw2v.changes(model)
    ids = inner.exact_ids(verdicts["word"].tolist())
    uses = inner.counts.sum(axis=0)[ids]

    def width(word: int) -> float:
        path = unit(model.vectors[inner.present(slice(None), word), word])
        return 1 - (path @ path.T).min(initial=1)

    kinds = {
        "ordinary, 100–499 uses": (verdicts["verdict"] == "ordinary") & (uses >= 100) & (uses < 500),
        "changed, over 2,000 uses": (verdicts["verdict"] == "changed") & (uses > 2000),
    }
    return {kind: float(np.median([width(word) for word in ids[chosen]])) for kind, chosen in kinds.items()}


def norm_guards(headlines: Path) -> list[dict[str, object]]:
    model = dw2v.train(headlines, period="1y", keep_words=NORM_WORDS)
    return [
        {
            "word": word,
            "Spearman with frequency": spearmanr(
                opened(model).norms[:, index], dw2v.popularity(model, model.words[index])["per_million"]
            )[0],
            "peak": model.periods[np.argmax(opened(model).norms[:, index])],
        }
        for word, index in zip(NORM_WORDS, opened(model).exact_ids(NORM_WORDS), strict=True)
    ]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--no-gensim", action="store_true", help="skip the peer, which takes most of the time")
    options = parser.parse_args()
    headlines, gold = options.data / "nyt_headlines", options.data / "gold"
    with cold_cache() as home:  # what the page needs most comes first
        default = dw2v.train(headlines, period="1y")
        record, models = Record(default, gold), {}
        record.score("adaptive", default)
        record.add("concepts", "adaptive", dw2v.evaluate(default, gold / "concepts.csv").head(1))
        for method in ("dw2v", "static", "aligned", "transformed"):
            models[method] = dw2v.train(headlines, period="1y", method=method)
            record.score(method, models[method])
        if not options.no_gensim:
            record.score("gensim, pooled", skip_gram(default, home / "pooled", pooled=True)[0])
        for method in ("dw2v", "aligned"):
            record.thin(method, models[method])
        record.score("bundled", dw2v.load("headlines"))
        anchored = dw2v.train(headlines, period="1y", method="anchored")
        record.score("anchored", anchored)
        record.score("paper preset", dw2v.train(headlines, period="1y", preset="paper"))
        record.thin("adaptive", default)
        show(
            "Path width",
            [{"model": "adaptive"} | path_widths(default), {"model": "anchored"} | path_widths(anchored)],
            2,
        )
        show("Norms of the default", norm_guards(headlines), 2)
        if not options.no_gensim:
            record.score("gensim + Procrustes", skip_gram(default, home / "by year", pooled=False)[0])


if __name__ == "__main__":
    main()
