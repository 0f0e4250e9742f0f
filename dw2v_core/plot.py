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
    """Draw a word's path through time, among the words used most like it.

    It takes the parameters of `dw2v_core.trajectory`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw a word's vector norm and its frequency through time.

    It takes the parameters of `dw2v_core.popularity`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw a word's equivalents in each period.

    It takes the parameters of `dw2v_core.equivalents`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw how a word's senses rose and fell.

    It takes the parameters of `dw2v_core.senses`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw the result of a search for a word's uses.

    It takes the parameters of `dw2v_core.passages`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.passages(model, "energy", 2005, top=5)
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
    """Draw the words that stand near a word, period by period.

    It takes the parameters of `dw2v_core.collocates`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw which words changed, and when.

    It takes the parameters of `dw2v_core.changes`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw the map of the vocabulary, with the moves of these words or of the most changed.

    It takes the parameters of `dw2v_core.atlas`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw the context words that a word gained and lost.

    It takes the parameters of `dw2v_core.drivers`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw who took up a new usage early, and who late.

    It takes the parameters of `dw2v_core.adopters`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw the rate of change against frequency and polysemy.

    It takes the parameters of `dw2v_core.laws`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw how close words were, and how far each moved.

    It takes the parameters of `dw2v_core.compare`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw where words stand between two poles.

    It takes the parameters of `dw2v_core.axis`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw how differently groups of speakers use a word.

    It takes the parameters of `dw2v_core.groups`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw the keywords of a period, a document or a text.

    It takes the parameters of `dw2v_core.extract_keywords`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw each period's distinctive keywords.

    It takes the parameters of `dw2v_core.keyword_timeline`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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

    It takes the parameters of `dw2v_core.sizes`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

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
    """Draw a model's scores on a test set.

    It takes the parameters of `dw2v_core.evaluate`, and the style keywords that `Picture` describes.

    Returns
    -------
    Picture
        The picture holds the figure and its tables.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.evaluate(model)
    """
    return run_picture("evaluation", locals())
