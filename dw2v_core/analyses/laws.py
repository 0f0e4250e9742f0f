"""Rate of change ∝ frequency^α × polysemy^β (Hamilton et al., 2016), beside the same fit on shuffled dates."""

import dataclasses
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.methods_text import HAMILTON
from dw2v_core.analyses.request import Needs, Request
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine, top
from dw2v_core.compute.work import Progress
from dw2v_core.corpus.permutation import shuffled
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk import cache
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.errors import Dw2vError
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.cooccurrence import count_pairs, marginals, ppmi
from dw2v_core.training.fitting import fit
from dw2v_core.uses.scope import Scope

_DUBOSSARSKY = (
    "Dubossarsky, H., Weinshall, D. and Grossman, E. (2017). Outta control: laws of semantic change and inherent "
    "biases in word representation models. EMNLP 2017."
)
_NETWORK_WORDS = 2000
_FEWEST_USES = 10
_FEWEST_ROWS = 50
_LISTED = 15
_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, kw_only=True)
class Exponent(Finding):
    """One exponent of one fit, with its 95% interval."""

    kind = "exponent"

    method: str
    dates: str  # real or shuffled
    symbol: str
    value: float
    lower: float
    upper: float

    @property
    def estimate(self) -> str:
        return f"{self.symbol} = {self.value:.2f} ({self.lower:.2f} to {self.upper:.2f})".replace("-", "−")

    @property
    def sentence(self) -> str:
        return f"Under the {self.method} method, on {self.dates} dates, {self.estimate}."


@dataclass(frozen=True, kw_only=True)
class Laws(Request):
    """The request behind `dw2v.laws` and `dw2v.plot.laws`."""

    needs = Needs("Fitting the laws of change", Capability.TEXT)

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        observed = observations(scope.model, progress)
        fits, words = exponents(observed), functools.cache(lambda: by_word(observed))
        tables = Tables(
            points=lambda: words()[:: len(words()) // MOST_MARKS + 1],
            exponents=fits,
            polysemy=lambda: extremes(words()),
        )
        found = _findings(fits)
        return Result(tables, lambda style: laws_figure(tables["points"], found, style), lambda: [*found], "exponents")

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Exponents (Hamilton et al., 2016) were fitted by least squares with period effects and errors clustered "
            "by word, and again on shuffled dates (Dubossarsky et al., 2017)."
        ), [HAMILTON, _DUBOSSARSKY]


def has_observations(model: OpenModel) -> bool:
    return model.has_kept("laws")


def observations(model: OpenModel, progress: Progress | None) -> pd.DataFrame:
    """method, dates (real or shuffled), word, period, rate, per_million, polysemy."""
    corpus = model.text("Fitting the laws of change")
    methods = dict.fromkeys([model.settings.method, "aligned"] if model.settings.traits.moves else ["aligned"])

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


def _rates(model: OpenModel, period: int, polysemy: pd.Series) -> pd.DataFrame:
    polysemy = polysemy[model.present(period + 1, polysemy.index.to_numpy(int))]
    ids = polysemy.index.to_numpy(int)
    table = {
        "word": model.names(ids),
        "period": model.periods[period],
        "rate": 1 - cosine(model.vectors[period, ids], model.vectors[period + 1, ids]),
        "per_million": model.uses(period, ids) / model.text("").facts.words[period] * 1e6,
        "polysemy": polysemy.to_numpy(),
    }
    return pd.DataFrame(table).query("rate > 1e-6")


def exponents(observed: pd.DataFrame) -> pd.DataFrame:
    """Least squares on logarithms, with an effect for each period and errors clustered by word; 95% intervals."""
    rows = []
    for (method, dates), group in observed.groupby(["method", "dates"], sort=False):
        if len(group) >= _FEWEST_ROWS and group["polysemy"].nunique() > 1:
            design = np.log(group[["per_million", "polysemy"]].astype(float)).join(
                pd.get_dummies(group["period"], dtype=float)
            )
            values, errors = clustered_fit(
                design.to_numpy(), np.log(group["rate"].to_numpy(float)), group["word"].factorize()[0]
            )
            row = {"method": method, "dates": dates}
            for name, value, half_width in zip(("alpha", "beta"), values, _Z_95 * errors, strict=False):
                row |= {name: value, f"{name}_lower": value - half_width, f"{name}_upper": value + half_width}
            rows.append(row | {"words": group["word"].nunique(), "rows": len(group)})
    if not rows:
        raise Dw2vError(
            f"Too few varied words have {_FEWEST_USES} uses in a period to fit a law. Use longer periods, or more text."
        )
    return pd.DataFrame(rows)


def _findings(fits: pd.DataFrame) -> list[Exponent]:
    return [
        Exponent(
            subject=f"{symbol}, {row['method']}, {row['dates']} dates",
            method=row["method"],
            dates=row["dates"],
            symbol=symbol,
            value=row[name],
            lower=row[f"{name}_lower"],
            upper=row[f"{name}_upper"],
        )
        for row in fits.to_dict("records")
        for name, symbol in (("alpha", "α"), ("beta", "β"))
    ]


def clustered_fit(design: np.ndarray, target: np.ndarray, clusters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Least-squares coefficients, and their sandwich errors with the usual correction for few clusters."""
    (rows, columns), count = design.shape, clusters.max() + 1
    bread = np.linalg.pinv(design.T @ design, hermitian=True)
    values = bread @ (design.T @ target)
    scores = np.zeros((count, columns))
    np.add.at(scores, clusters, design * (target - design @ values)[:, None])
    correction = count / max(count - 1, 1) * (rows - 1) / max(rows - columns, 1)
    return values, np.sqrt(correction * np.square(scores @ bread).sum(axis=0))


def by_word(observed: pd.DataFrame) -> pd.DataFrame:
    """Geometric means over the periods."""
    keys, values = ["method", "dates", "word"], ["rate", "per_million", "polysemy"]
    return np.exp(np.log(observed.set_index(keys)[values]).groupby(keys, sort=False).mean()).reset_index()


def extremes(words: pd.DataFrame) -> pd.DataFrame:
    """The most and least polysemous words for their frequency, since polysemy by this measure follows frequency."""
    real = words[words["dates"] == "real"].drop_duplicates("word")
    x, y = np.log(real["per_million"]), np.log(real["polysemy"])
    trend = np.polynomial.Polynomial.fit(x, y, 2)
    ordered = real["word"].to_numpy()[np.argsort((y - trend(x)).to_numpy())]
    return pd.DataFrame({"most polysemous": ordered[::-1][:_LISTED], "least polysemous": ordered[:_LISTED]})


def laws_figure(words: pd.DataFrame, found: list[Exponent], style: Style) -> go.Figure:
    chart = Chart(style, "Laws of change, on real and on shuffled dates", columns=2)
    measures = (
        ("per_million", "α", "Uses per million words"),
        ("polysemy", "β", "Variety of contexts (polysemy)"),
    )
    for method, own in words.groupby("method", sort=False):
        for column, symbol, x_title in measures:
            fitted = {each.dates: each for each in found if (each.method, each.symbol) == (method, symbol)}
            estimates = [f"{dates}: {each.estimate}" for dates, each in fitted.items()]
            heading = "\n".join([f"Rate of change, {method}", *estimates])
            panel = chart.panel(
                heading, style.ems(0.2, 9, 14), x=number_axis(x_title, log=True), y=number_axis(log=True)
            )
            for index, kind in enumerate(["real", "shuffled"]):
                rows, name = own[own["dates"] == kind], f"{kind} dates"
                color = style.pale(style.series(index), 0.5 * (style.greyscale and index))
                hover = [[word, name] for word in rows["word"]]
                panel.points(name, rows[column], rows["rate"], color=color, size=0.25, opacity=0.45, hover=hover)
    return chart.figure(
        caption="A mark is a word, averaged over periods. Each exponent holds the other measure fixed; 95% intervals."
    )
