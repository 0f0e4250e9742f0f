"""Rate of change ∝ frequency^α × polysemy^β (Hamilton et al., 2016), beside the same fit on shuffled dates."""

import contextlib
import dataclasses
import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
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
from dw2v_core.compute.arrays import blocks, cosine, top
from dw2v_core.compute.work import Progress
from dw2v_core.config.settings import MIN_USES, Settings
from dw2v_core.corpus.permutation import shuffled
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk import cache
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.errors import Dw2vError
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.fitting import counted, fit, reuse_pooled
from dw2v_core.training.methods import align, embed_period
from dw2v_core.training.pair_counts import Matrices
from dw2v_core.uses.scope import Scope

_DUBOSSARSKY = (
    "Dubossarsky, H., Weinshall, D. and Grossman, E. (2017). Outta control: laws of semantic change and inherent "
    "biases in word representation models. EMNLP 2017."
)
_NETWORK_WORDS = 2000
_LINKS_IN_CACHE = 1024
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
        @functools.cache
        def matrices(pmi: str | None) -> Matrices:
            return counted(text, dataclasses.replace(model.settings, pmi=pmi), workers, root=root)

        def steps(settings: Settings) -> Iterable[Sequence[np.ndarray]]:
            """The vectors before and after each step."""
            if text is corpus and settings == model.settings:
                return itertools.pairwise(model.vectors)
            if settings.method == "aligned":
                return _aligned_steps(matrices(settings.pmi), settings, workers)
            if model.pooled is not None:
                reuse_pooled(model.pooled, text, settings, root)
            return itertools.pairwise(fit(text, settings, workers, workers, root=root).vectors)

        networks = workers.run(
            "Measuring polysemy", _polysemy, range(len(text.periods) - 1), text, matrices("weighted")
        )
        for method in methods:
            for period, vectors in enumerate(steps(dataclasses.replace(model.settings, method=method))):
                yield _rates(text, period, networks[period], *vectors).assign(method=method, dates=dates)

    def build(folder: Path) -> None:
        with cache.scratch_space() as root, work.threads(progress) as workers:
            tables = [*observed("real", corpus, root, workers)]
            tables += observed("shuffled", shuffled(corpus, root / "shuffled", 0), root, workers)
        pd.concat(tables, ignore_index=True).to_parquet(folder / "laws.parquet")

    return pd.read_parquet(model.kept("laws", build) / "laws.parquet")


def _aligned_steps(matrices: Matrices, settings: Settings, workers: work.Workers) -> Iterator[Sequence[np.ndarray]]:
    """The `aligned` method, two periods at a time. A step's distances need no other period, so no model is stored."""
    periods = workers.each("Training each period alone", embed_period, range(matrices.periods), matrices, settings)
    with contextlib.closing(periods):  # its tasks end before their files are removed
        for pair in map(np.stack, itertools.pairwise(periods)):
            align(pair, np.asarray(pair.any(axis=2)))
            yield pair[0], pair[1]


def clustering_coefficients(linked: np.ndarray) -> np.ndarray:
    """For each node of an adjacency matrix, the share of its neighbours' pairs that are linked; NaN under two."""
    size, degrees = len(linked), linked.sum(axis=1)
    # As bits, the common neighbours of a link's two ends are counted 64 at a time.
    bits = np.packbits(np.pad(linked > 0, [(0, 0), (0, -size % 64)]), axis=1).view(np.uint64)
    ends = np.divmod(np.flatnonzero(np.triu(linked)), size)
    common = np.zeros(len(ends[0]))
    for block in blocks(len(common), _LINKS_IN_CACHE):
        one, other = (bits.take(end[block], axis=0) for end in ends)
        common[block] = np.bitwise_count(one & other).sum(axis=1, dtype=np.uint32)
    closed = np.bincount(ends[0], common, size) + np.bincount(ends[1], common, size)
    return closed / np.where(degrees > 1, degrees * (degrees - 1), np.nan)


def _polysemy(period: int, corpus: Corpus, matrices: Matrices) -> pd.Series:
    """1 ÷ the clustering coefficient, in the PPMI network of the period's commonest words."""
    counts = corpus.counts[period]
    ids = top(np.where(counts >= _FEWEST_USES, counts, -np.inf), _NETWORK_WORDS)
    linked = (matrices.ppmi(period)[ids][:, ids]).astype(bool).toarray()
    np.fill_diagonal(linked, False)
    coefficients = pd.Series(clustering_coefficients(linked), ids)
    return 1 / coefficients[coefficients > 0]


def _rates(corpus: Corpus, period: int, polysemy: pd.Series, before: np.ndarray, after: np.ndarray) -> pd.DataFrame:
    ids = polysemy.index.to_numpy(int)
    stays = (corpus.counts[period + 1, ids] >= MIN_USES) & after[ids].any(axis=1)
    ids = ids[stays]
    table = {
        "word": [corpus.words[each] for each in ids],
        "period": corpus.periods[period].label,
        "rate": 1 - cosine(before[ids], after[ids]),
        "per_million": corpus.counts[period, ids] / corpus.facts.words[period] * 1e6,
        "polysemy": polysemy.to_numpy()[stays],
    }
    return pd.DataFrame(table)[table["rate"] > 1e-6]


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
            f"Too few varied words have {_FEWEST_USES} occurrences in a period to fit a law. Use longer periods, or "
            "more text."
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
        ("per_million", "α", "Occurrences per million words"),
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
