"""The paper's Tables 4 to 8 on the headlines, for every method and for gensim, with the guards on the default."""

from pathlib import Path

import numpy as np
import pandas as pd
from common import cold_cache, data_parser, show
from peer import skip_gram
from scipy.stats import spearmanr

import dw2v_core as dw2v
from dw2v_core.analyses.evaluation.gold import PAIR_COLUMNS
from dw2v_core.compute.arrays import unit
from dw2v_core.config.settings import METHODS
from dw2v_core.model.model import opened

NORM_WORDS = ["clinton", "bush", "obama", "trump", "pippen", "enron", "qaeda", "isis"]
# The paper's two queries, and who held each office in every year of the headlines.
FIRST_YEAR = 1997
OFFICE_HOLDERS = {
    ("obama", 2016): ["clinton"] * 4 + ["bush"] * 8 + ["obama"] * 8 + ["trump"] * 4 + ["biden"],
    ("blasio", 2015): ["giuliani"] * 5 + ["bloomberg"] * 12 + ["blasio"] * 8,
}


def other_roles() -> pd.DataFrame:
    terms = pd.read_csv(Path(__file__).with_name("other_roles.csv"), comment="#")
    terms["year"] = [range(first, last + 1) for first, last in zip(terms["first"], terms["last"], strict=True)]
    holders = terms.explode("year")
    both = holders.merge(holders, on="role").query("year_x != year_y")
    return both[["word_x", "year_x", "word_y", "year_y"]].astype(str).set_axis(PAIR_COLUMNS, axis=1)


def leaders(model: dw2v.Model) -> list[bool]:
    """Whether the office's holder comes first, in every year but the query's own."""
    return [
        model.most_similar(word, asked, in_period=year, topn=1)["word"][0] == holder
        for (word, asked), holders in OFFICE_HOLDERS.items()
        for year, holder in enumerate(holders, FIRST_YEAR)
        if year != asked
    ]


def alignment(model: dw2v.Model, gold: Path) -> dict[str, object]:
    roles, others = (dw2v.evaluate(model, pairs).set_index("pairs") for pairs in (gold / "roles.csv", other_roles()))
    right = leaders(model)
    return {
        "MRR": roles["MRR"]["all"],
        "MRR, changed": roles["MRR"]["changed"],
        **roles.filter(like="MP@").loc["all"],
        "other roles, changed": others["MRR"]["changed"],
        f"president and mayor, of {len(right)}": sum(right),
    }


def clustering(model: dw2v.Model, gold: Path) -> dict[str, object]:
    rows = dw2v.evaluate(model, gold / "sections.csv").to_dict("records")
    return {
        f"{score}, {row['clusters']}": f"{row[score]:.2f} ± {row[score + '_sd']:.2f}"
        for score in ("NMI", "F")
        for row in rows
    }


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
    with cold_cache() as home:
        models = {method: dw2v.train(headlines, period="1y", method=method) for method in METHODS}
        models["paper preset"] = dw2v.train(headlines, period="1y", preset="paper")
        peers = {} if options.no_gensim else {"gensim, pooled": True, "gensim + Procrustes": False}
        for name, pooled in peers.items():
            models[name], _ = skip_gram(models["adaptive"], home / name, pooled=pooled)
        show("Alignment", [{"model": name} | alignment(model, gold) for name, model in models.items()])
        show("Clustering", [{"model": name} | clustering(model, gold) for name, model in models.items()])
        show("Path width", [{"model": name} | path_widths(models[name]) for name in ("adaptive", "anchored")], 2)
        show("Coverage of concepts.csv", dw2v.evaluate(models["adaptive"], gold / "concepts.csv").head(1))
        show("Norms of the default", norm_guards(headlines), 2)
        thinned = {
            name: dw2v.evaluate(models[name], gold / "roles.csv", test="robustness")
            for name in ("adaptive", "dw2v", "aligned")
        }
        show(
            "Robustness: MRR by rate",
            [
                {"model": name, **{f"r = {row.rate:g}": row.MRR for row in table.itertuples()}}
                for name, table in thinned.items()
            ],
        )


if __name__ == "__main__":
    main()
