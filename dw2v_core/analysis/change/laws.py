"""Rate of change ∝ frequency^α × polysemy^β (Hamilton et al., 2016), beside the same fit on shuffled dates."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core import cache, work
from dw2v_core.arrays import cosine, top
from dw2v_core.corpus.rewriting import shuffled
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError
from dw2v_core.model.model import Model
from dw2v_core.training.cooccurrence import count_pairs
from dw2v_core.training.fitting import fit
from dw2v_core.training.ppmi import marginals, ppmi
from dw2v_core.work import Progress

_NETWORK_WORDS = 2000
_FEWEST_USES = 10
_FEWEST_ROWS = 50


def has_observations(model: Model) -> bool:
    return model.has_kept("laws")


def observations(model: Model, progress: Progress | None) -> pd.DataFrame:
    """method, dates (real or shuffled), word, period, rate, per_million, polysemy."""
    corpus = model.text("Fitting the laws of change")
    methods = dict.fromkeys(method for method in (model.settings.method, "aligned") if method != "static")

    def observed(dates: str, text: Corpus, root: Path, workers: work.Workers) -> Iterator[pd.DataFrame]:
        networks = workers.run(
            "Measuring polysemy", _polysemy, range(len(text.periods) - 1), text, model.settings.window
        )
        for method in methods:
            settings = dataclasses.replace(model.settings, method=method)
            is_loaded = text is corpus and settings == model.settings
            fitted = model if is_loaded else fit(text, settings, workers, workers, root=root)
            yield from (_rates(fitted, *each).assign(method=method, dates=dates) for each in enumerate(networks))

    def build(folder: Path) -> None:
        with cache.scratch_space() as root, work.threads(progress) as workers:
            tables = [*observed("real", corpus, root, workers)]
            tables += observed("shuffled", shuffled(corpus, root / "shuffled", 0), root, workers)
        pd.concat(tables, ignore_index=True).to_parquet(folder / "laws.parquet")

    return pd.read_parquet(model.kept("laws", build) / "laws.parquet")


def clustering_coefficients(linked: np.ndarray) -> np.ndarray:
    """For each node of an adjacency matrix, the share of its neighbours' pairs that are linked; NaN under two."""
    degrees = linked.sum(axis=1)
    return np.vecdot(linked @ linked, linked) / np.where(degrees > 1, degrees * (degrees - 1), np.nan)


def _polysemy(period: int, corpus: Corpus, window: int) -> pd.Series:
    """1 ÷ the clustering coefficient, in the PPMI network of the period's commonest words."""
    counts = corpus.counts[period]
    ids = top(np.where(counts >= _FEWEST_USES, counts, -np.inf), _NETWORK_WORDS)
    pairs = count_pairs(corpus.tokens, corpus.period_offsets(period), len(counts), window)
    network = ppmi(pairs, marginals(pairs, counts, "weighted"), "weighted")[ids][:, ids]
    linked = (network.toarray() > 0).astype(np.float32)
    np.fill_diagonal(linked, 0)
    coefficients = pd.Series(clustering_coefficients(linked), ids)
    return 1 / coefficients[coefficients > 0]


def _rates(model: Model, period: int, polysemy: pd.Series) -> pd.DataFrame:
    polysemy = polysemy[model.present(period + 1, polysemy.index.to_numpy(int))]
    ids = polysemy.index.to_numpy(int)
    table = {
        "word": model.names(ids),
        "period": model.periods[period],
        "rate": 1 - cosine(model.vectors[period, ids], model.vectors[period + 1, ids]),
        "per_million": model.uses(period, ids) / model.text("").info["words"][period] * 1e6,
        "polysemy": polysemy.to_numpy(),
    }
    return pd.DataFrame(table).query("rate > 1e-6")


def exponents(observed: pd.DataFrame) -> pd.DataFrame:
    """Least squares on logarithms, with an effect for each period and errors clustered by word; 95% intervals."""
    from statsmodels.regression.linear_model import OLS  # slow to import

    rows = []
    for (method, dates), group in observed.groupby(["method", "dates"], sort=False):
        if len(group) >= _FEWEST_ROWS and group["polysemy"].nunique() > 1:
            design = np.log(group[["per_million", "polysemy"]].astype(float)).join(
                pd.get_dummies(group["period"], dtype=float)
            )
            fitted = OLS(np.log(group["rate"].astype(float)), design).fit(
                cov_type="cluster", cov_kwds={"groups": group["word"].factorize()[0]}
            )
            row = {"method": method, "dates": dates}
            for name, column in (("alpha", "per_million"), ("beta", "polysemy")):
                low, high = fitted.conf_int().loc[column]
                row |= {name: fitted.params[column], f"{name}_low": low, f"{name}_high": high}
            rows.append(row | {"words": group["word"].nunique(), "rows": len(group)})
    if not rows:
        raise Dw2vError(
            f"Too few varied words have {_FEWEST_USES} uses in a period to fit a law. Use longer periods, or more text."
        )
    return pd.DataFrame(rows)


def by_word(observed: pd.DataFrame) -> pd.DataFrame:
    """Geometric means over the periods."""
    keys, values = ["method", "dates", "word"], ["rate", "per_million", "polysemy"]
    return np.exp(np.log(observed.set_index(keys)[values]).groupby(keys, sort=False).mean()).reset_index()


def extremes(words: pd.DataFrame, count: int = 15) -> pd.DataFrame:
    """The most and least polysemous words for their frequency, since polysemy by this measure follows frequency."""
    real = words[words["dates"] == "real"].drop_duplicates("word")
    x, y = np.log(real["per_million"]), np.log(real["polysemy"])
    trend = np.polynomial.Polynomial.fit(x, y, 2)
    ordered = real["word"].to_numpy()[np.argsort((y - trend(x)).to_numpy())]
    return pd.DataFrame({"most polysemous": ordered[::-1][:count], "least polysemous": ordered[:count]})
