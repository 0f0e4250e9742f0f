"""The three keyword tables of Tixier et al. (2016), with word attraction and two plain baselines; and latencies."""

import gzip
import json
import re
import time
from pathlib import Path

import numpy as np
import pandas as pd
from common import cold_cache, data_parser, show

import dw2v_core as dw2v
from dw2v_core.analyses.keywords import graph, selection
from dw2v_core.analyses.keywords.candidates import candidates, stemmer
from dw2v_core.analyses.keywords.extraction import select, word_vectors
from dw2v_core.analyses.keywords.selection import Choices
from dw2v_core.model.model import opened

# levels, window, tagger, and the published F1 of dens, inf, CRP, CRE, main, TRP and TRE
SETS = {
    "hulth2003": (graph.truss_levels, 11, True, (56.09, 55.98, 45.75, 44.11, 50.49, 48.79, 45.77)),
    "marujo2012": (graph.core_levels, 13, False, (52.94, 49.10, 40.75, 34.41, 36.44, 41.44, 30.68)),
    "semeval2010": (graph.truss_levels, 20, True, (15.06, 26.68, 38.98, 34.86, 32.83, 37.64, 37.55)),
}


def gold_stems(keys: list[str], stemmed: bool) -> set[str]:
    words = [re.sub(r"'s$", "", word) for key in keys for word in re.findall(r"\w+(?:['-]\w+)*", key.lower())]
    return {stem for stem in (words if stemmed else stemmer("en")(words)) if len(stem) > 1}


def score_set(name: str, path: Path, model: dw2v.Model) -> pd.DataFrame:
    levels_of, window, tagged, published = SETS[name]
    share = {"cut": "number", "top": 15} if name == "semeval2010" else {"cut": "percent", "percent": 33}
    methods = {
        "dens": Choices(method="dens"),
        "inf": Choices(method="inf"),
        "CRP": Choices(method="corerank", **share),
        "CRE": Choices(method="corerank", cut="elbow"),
        "main": Choices(method="main"),
        "TRP": Choices(method="textrank", **share),
        "TRE": Choices(method="textrank", cut="elbow"),
        "attraction": Choices(method="attraction", **share),
    }
    rows = []
    for line in gzip.decompress(path.read_bytes()).splitlines():
        document = json.loads(line)
        found, gold = candidates(document["text"], tagged=tagged), gold_stems(document["keys"], name == "semeval2010")
        arcs, counts = graph.arcs_of(found.ids, len(found.stems), window), np.bincount(found.ids)
        levels = levels_of(graph.undirected(arcs))
        vectors = word_vectors(opened(model), len(model.periods) // 2, found.commonest_spellings())
        picks = {method: select(found, arcs, levels, vectors, choices).chosen for method, choices in methods.items()}
        picks |= {"frequency": selection.by_score(counts, **share).chosen, "every candidate": range(len(counts))}
        for method, nodes in picks.items():
            hits = sum(found.stems[node] in gold for node in nodes)
            rows.append((method, hits / len(nodes), hits / max(len(gold), 1), 2 * hits / (len(nodes) + len(gold))))
    table = (
        100 * pd.DataFrame(rows, columns=["method", "precision", "recall", "F1"]).groupby("method", sort=False).mean()
    )
    return table.assign(**{"published F1": pd.Series(published, table.index[:7])}).reset_index()


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    with cold_cache():
        headlines = dw2v.train(data / "nyt_headlines", period="1y")
        for name in SETS:
            show(name, score_set(name, data / "keyphrase" / f"{name}.jsonl.gz", headlines), 1)
        debates = dw2v.train(data / "ungd", period="1y")
        speeches = opened(debates).text("The benchmark").documents(np.arange(2000, 2010))
        subjects = {year: {"period": year} for year in ("1960", "1985", "2001", "2020")}
        subjects["5,000 words"] = {"text": " ".join(" ".join(each["text"] for each in speeches).split()[:5000])}
        rows: list[dict[str, object]] = []
        for subject, arguments in subjects.items():
            started = time.perf_counter()
            found = dw2v.extract_keywords(debates, **arguments)["keyword"]
            rows.append({"of": subject, "seconds": time.perf_counter() - started, "keywords": ", ".join(found)})
        show("UN debates", rows, 2)


if __name__ == "__main__":
    main()
