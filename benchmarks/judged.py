"""Senses and change against people's judgements, through the public calls."""

from pathlib import Path

import pandas as pd
from common import data_parser, judged_model, show
from sklearn.metrics import adjusted_rand_score

import dw2v_core as dw2v
from dw2v_core.encoders.names import CORPUS, ENGLISH, MULTILINGUAL

SETS = {"dwug_en": ENGLISH, "coarse_a": ENGLISH, "nordiachange_1": MULTILINGUAL}


def senses(model: dw2v.Model, uses: pd.DataFrame, word: str, encoder: str) -> dict[str, object]:
    """A word has several senses if two hold a tenth of its uses each. Unclear uses count as a cluster."""
    true = uses.loc[uses["word"] == word, "sense"].dropna()
    queries, found = dw2v.senses(model, word, encoder=encoder).drop_duplicates("sense"), pd.Series(0, true.index)
    for sense, query in queries[["sense", "query"]].to_numpy():
        found[found.index.isin(dw2v.passages(model, query)["row"].astype(int))] = sense
    return {
        "word": word,
        "several": (true.value_counts(normalize=True) >= 0.1).sum() > 1,
        "split": queries["sense"].max() > 1,
        "ari": adjusted_rand_score(true, found),
    }


def scores(words: pd.DataFrame) -> dict[str, object]:
    several, one = words[words["several"]], words[~words["several"]]
    row = {
        "ARI": several["ari"].mean(),
        "several senses, given one": f"{(~several['split']).sum()} of {len(several)}",
        "one sense, split": f"{one['split'].sum()} of {len(one)}",
    }
    measures = words.columns.intersection(["meaning", "effect"])
    return row | {name: words[name].corr(words["graded"], method="spearman") for name in measures}


def judged(data: Path, name: str, encoder: str) -> pd.DataFrame:
    model, uses = judged_model(data, name)
    words = pd.DataFrame([senses(model, uses, word, encoder) for word in sorted(set(uses["word"]))])
    if (gold := data / "judged" / f"{name}_change.csv").exists():
        words = words.merge(pd.read_csv(gold)).merge(dw2v.changes(model, *words["word"], encoder=encoder))
    return words


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--encoders", nargs="+", help="default: the corpus, and the one recommended for the language")
    options, rows = parser.parse_args(), []
    for name in options.sets:
        for encoder in options.encoders or (CORPUS, SETS[name]):
            words = judged(options.data, name, encoder)
            halves = {"all": words, "first half": words[::2], "second half": words[1::2]}
            rows += [{"set": name, "encoder": encoder, "words": half, **scores(own)} for half, own in halves.items()]
    show("Against people", rows, 2)


if __name__ == "__main__":
    main()
