"""Each analysis as a picture, under the name of the function that gives its table: `plot.trajectory(model, "war")`."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal

import pandas as pd

from dw2v_core.analyses.calls import Period, checked_call, run_picture
from dw2v_core.analyses.picture import Picture
from dw2v_core.compute.work import Progress
from dw2v_core.model.model import Model
from dw2v_core.word_senses.labels import Labels

__all__ = [
    "Picture",
    "adopters",
    "atlas",
    "axis",
    "changes",
    "collocates",
    "compare",
    "drivers",
    "equivalents",
    "evaluate",
    "extract_keywords",
    "groups",
    "keyword_timeline",
    "laws",
    "passages",
    "popularity",
    "senses",
    "sizes",
    "trajectory",
]


@checked_call
def trajectory(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    neighbors: int = 5,
    projection: Literal["tsne", "pca"] = "tsne",
    play: bool = False,
    hide: Iterable[str] = (),
    label: Iterable[str] = (),
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw a word's path through time on a map of its nearest neighbours.

    Parameters
    ----------
    model, word, *also, start, end, where, without, min_count, neighbors, projection, play, hide, label, progress
        These are described under `dw2v.trajectory`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `points` (the coordinates of everything on the map), `neighbors` (the table of
        `dw2v.trajectory`), `by-period` (the neighbours, with one row for each period) and `verdicts`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.trajectory(model, "energy", neighbors=3)
    """
    return run_picture("trajectory", locals())


@checked_call
def popularity(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    scaled: bool = False,
    panels: str | Iterable[Literal["norm", "frequency", "size"]] = ("norm", "frequency", "size"),
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw a word's vector norm and its frequency as curves through time.

    Parameters
    ----------
    model, word, *also, start, end, where, without, min_count, scaled, panels, progress
        These are described under `dw2v.popularity`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its table `popularity` is that of `dw2v.popularity`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.popularity(model, "energy", "oil")
    """
    return run_picture("popularity", locals())


@checked_call
def equivalents(
    model: Model,
    word: str | Iterable[str],
    *also: Period,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    period: Period | None = None,
    targets: Period | Iterable[Period] = (),
    top: int = 3,
    exclude: Iterable[Any] = (),
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw a timeline of the words that played a word's role in each period.

    Parameters
    ----------
    model, word, *also, start, end, where, without, min_count, period, targets, top, exclude, progress
        These are described under `dw2v.equivalents`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `runs` (successive periods with the same answer), `answers` (the table of
        `dw2v.equivalents`), `by-period` (the answers side by side) and `by-query` (periods down and queries
        across, as in Yao et al.). A LaTeX file holds `by-query` unless you name another table.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.equivalents(model, "energy", 2005)
    """
    return run_picture("equivalence", locals())


@checked_call
def senses(
    model: Model,
    word: str,
    *,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    k: int | None = None,
    merge: Iterable[Any] = (),
    names: Iterable[Any] = (),
    show: Literal["auto", "shares", "frequency", "intervals"] = "auto",
    encoder: str | Callable[..., Any] = "auto",
    examples: str | PathLike[str] | pd.DataFrame | Labels | None = None,
    stamp: str | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw how the shares of a word's senses rose and fell.

    Parameters
    ----------
    model, word, start, end, where, without, k, merge, names, show, encoder, examples, stamp, progress
        These are described under `dw2v.senses`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        It has these tables:

        - `shares`: the table of `dw2v.senses`.
        - `senses`: one row for each sense, with its context words and its query.
        - `shifts`, `test`: the rises and falls in each sense's share with their p-values, and a sentence that sums them
          up.
        - `typical`: typical passages of each sense.
        - `verdicts`: whether the word changed.

        With `examples`, it also has these:

        - `examples`, `next`: the lines that you labelled, and more lines to label.
        - `unmatched`: any labelled lines that match no occurrence.
        - `check`: a random sample of lines, without the classifier's answers, for you to label as a check.
        - `accuracy`, `confusions`: after a check, how often the classifier agreed with you, and which senses it
          confused.
        - `agreement`, `disagreements`: with several coders, Krippendorff's alpha and the lines on which they differ.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.senses(model, "energy", k=2, encoder="corpus")
    """
    return run_picture("senses", locals())


@checked_call
def passages(
    model: Model,
    word: str,
    period: Period | None = None,
    *,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    document: int | None = None,
    near: str | None = None,
    window: int = 5,
    top: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    sort: Literal["date", "left", "right"] = "date",
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the number of occurrences of a word or query in each period.

    Parameters
    ----------
    model, word, period, start, end, where, without, document, near, window, top, sample, seed, sort, progress
        These are described under `dw2v.passages`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `passages` (the table of `dw2v.passages`), `counts` (the occurrences in each period) and
        `quotations` (passages with their dates and sources, ready to quote).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.passages(model, "energy")
    """
    return run_picture("passages", locals())


@checked_call
def collocates(
    model: Model,
    word: str,
    *,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    window: int = 5,
    top: int = 10,
    min_count: int = 3,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw how strongly a word was associated with its main collocates in each period.

    Parameters
    ----------
    model, word, start, end, where, without, window, top, min_count, progress
        These are described under `dw2v.collocates`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `collocates` (the table of `dw2v.collocates`) and `curves` (the scores that the figure
        draws).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.collocates(model, "energy", top=5)
    """
    return run_picture("collocates", locals())


@checked_call
def changes(
    model: Model,
    word: str | Iterable[str] | None = None,
    *also: str,
    start: Period | None = None,
    end: Period | None = None,
    at: Period | None = None,
    window: int = 3,
    where: Iterable[Any] = (),
    ends_only: bool = False,
    top: int | None = None,
    kind: Iterable[Any] = (),
    without: Iterable[Any] = (),
    encoder: str | Callable[..., Any] | None = None,
    adjust: str | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw how far each word moved against its frequency, and mark the words that changed.

    If you name words and give `at`, the figure shows their effect at each date instead.

    Parameters
    ----------
    model, word, *also, start, end, at, window, where, ends_only, top, kind, without, encoder, adjust, progress
        These are described under `dw2v.changes`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `points` (what the figure draws), `top` (the named or most changed words, each described in a
        sentence), `all` (the whole ranking), `turnover` (words that emerge or vanish) and `changes` (the table of
        `dw2v.changes`). If you name words and give `at`, the tables are `dates`, `top` and `changes`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.changes(model, "energy", "oil")
    """
    return run_picture("changes", locals())


@checked_call
def atlas(
    model: Model,
    word: str | Iterable[str] | None = None,
    *also: str,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    top: int = 8,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the map of the vocabulary, with arrows for the words that you name or for the most changed words.

    Parameters
    ----------
    model, word, *also, start, end, where, without, top, progress
        These are described under `dw2v.atlas`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `moves` (the arrows) and `words` (the table of `dw2v.atlas`).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.atlas(model, "energy", "oil")
    """
    return run_picture("atlas", locals())


@checked_call
def drivers(
    model: Model,
    word: str,
    *,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    at: Period | None = None,
    window: int = 3,
    ends_only: bool = False,
    reach: int = 5,
    top: int = 12,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the context words that a word gained and lost, with the weight of each.

    Parameters
    ----------
    model, word, start, end, where, without, at, window, ends_only, reach, top, progress
        These are described under `dw2v.drivers`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its table `drivers` is that of `dw2v.drivers`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.drivers(model, "energy", top=5)
    """
    return run_picture("drivers", locals())


@checked_call
def adopters(
    model: Model,
    word: str,
    *,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    at: Period | None = None,
    window: int = 3,
    ends_only: bool = False,
    by: str = "",
    groups: Iterable[Any] = (),
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw which speakers adopted a word's new usage early, and which adopted it late.

    Parameters
    ----------
    model, word, start, end, where, without, at, window, ends_only, by, groups, progress
        These are described under `dw2v.adopters`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its table `adopters` is that of `dw2v.adopters`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.adopters(model, "energy", by="party")
    """
    return run_picture("adopters", locals())


@checked_call
def laws(
    model: Model,
    *,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the rate of semantic change against frequency and polysemy, for real and for shuffled dates.

    Parameters
    ----------
    model, progress
        These are described under `dw2v.laws`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `points` (what the figure draws), `exponents` (the table of `dw2v.laws`) and `polysemy` (the
        most and the least polysemous words).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.laws(model)
    """
    return run_picture("laws", locals())


@checked_call
def compare(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    period: Period | None = None,
    intervals: bool = False,
    panel: Literal["all", "similarity", "displacement", "steps"] = "all",
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the similarity of words through time, and the distance of each from its earlier self.

    Parameters
    ----------
    model, word, *also, start, end, where, without, min_count, period, intervals, panel, progress
        These are described under `dw2v.compare`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `curves` (the table of `dw2v.compare`), `neighbors` (the first word's ten nearest neighbours
        in the reference period) and `verdicts`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.compare(model, "energy", "oil")
    """
    return run_picture("compare", locals())


@checked_call
def axis(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    poles: Iterable[Any] = (),
    known: Iterable[Any] = (),
    period: Period | None = None,
    mean: bool = False,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the positions of words on a semantic axis through time.

    Parameters
    ----------
    model, word, *also, start, end, where, without, min_count, poles, known, period, mean, progress
        These are described under `dw2v.axis`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `positions` (each word in each period), `ordinary` (the range of ordinary words on the axis),
        `ends` (the words at each end), `poles` and `known` (the checks of your words) and `verdict` (the result of the
        checks, with reasons). With `mean`, the first table is `mean`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.axis(model, "energy", poles=(["war", "army"], ["peace", "trade"]))
    """
    return run_picture("axis", locals())


@checked_call
def groups(
    model: Model,
    word: str | None = None,
    *,
    start: Period | None = None,
    end: Period | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    by: str = "",
    groups: Iterable[Any] = (),
    unit: str | None = None,
    show: Literal["distance", "map"] = "distance",
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw how differently groups of speakers use a word, or the words that they use most differently.

    Parameters
    ----------
    model, word, start, end, where, without, by, groups, unit, show, progress
        These are described under `dw2v.groups`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        For a word, its tables are `pairs` (the table of `dw2v.groups`), `groups` (a summary of each group),
        `words` (each group's nearest neighbours and context words) and `through-time` (the distance in each period).
        With `show="map"` it also has `map`. Without a word, its only table is `words`, the ranking.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.groups(model, "energy", by="party")
    """
    return run_picture("groups", locals())


@checked_call
def extract_keywords(
    model: Model,
    period: Period | None = None,
    *,
    method: Literal["corerank", "textrank", "attraction", "main", "dens", "inf"] = "corerank",
    cut: Literal["number", "percent", "elbow"] = "number",
    top: int = 20,
    percent: int = 33,
    levels: Literal["truss", "core"] = "truss",
    window: int = 11,
    document: int | None = None,
    text: str | PathLike[str] | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the graph of words of a period, a document or a text, with its keywords marked.

    Parameters
    ----------
    model, period, method, cut, top, percent, levels, window, document, text, progress
        These are described under `dw2v.extract_keywords`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `words` (the words in the figure) and `keywords` (the table of `dw2v.extract_keywords`). For
        a document or a text, the table `text` holds the text in pieces, with the keywords marked.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.extract_keywords(model, 2005, top=10)
    """
    return run_picture("keywords", locals())


@checked_call
def keyword_timeline(
    model: Model,
    *,
    start: Period | None = None,
    end: Period | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the distinctive keywords of every period as a timeline.

    Parameters
    ----------
    model, start, end, progress
        These are described under `dw2v.keyword_timeline`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its tables are `keywords` (the table of `dw2v.keyword_timeline`) and `turnover` (the keywords that enter
        and leave in each period).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.keyword_timeline(model, start=2000)
    """
    return run_picture("keyword-timeline", locals())


@checked_call
def sizes(
    model: Model,
    *,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the amount of text in each period.

    Parameters
    ----------
    model, progress
        These are described under `dw2v.sizes`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its table `sizes` is that of `dw2v.sizes`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.sizes(model)
    """
    return run_picture("sizes", locals())


@checked_call
def evaluate(
    model: Model,
    gold: str | PathLike[str] | pd.DataFrame | None = None,
    *,
    test: Literal["alignment", "gap", "clustering", "robustness"] | None = None,
    column: str | None = None,
    compare: Iterable[Any] = (),
    min_count: int = 3,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    caption: bool = True,
    progress: Progress | None = None,
) -> Picture:
    """Draw the scores of one or more models on a test set.

    Parameters
    ----------
    model, gold, test, column, compare, min_count, progress
        These are described under `dw2v.evaluate`.
    title, size, font_size, dpi, greyscale, caption
        These set the style of the figure, and are described under `Picture`.

    Returns
    -------
    Picture
        Its table `scores` holds the scores. For the alignment test, the table `gaps` also splits them by the years
        between the two words of a pair.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.evaluate(model)
    """
    return run_picture("evaluation", locals())
