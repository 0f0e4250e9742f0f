"""Each analysis as a picture, under the name of the function that gives its table: `plot.trajectory(model, "war")`."""

# Written by `python tests/stubs.py` from the requests' fields. Do not edit it.
# ruff: noqa: E501
from collections.abc import Callable, Iterable
from datetime import date
from os import PathLike
from typing import Any, Literal

from pandas import DataFrame

from dw2v_core.analyses.picture import Picture
from dw2v_core.model.model import Model
from dw2v_core.uses.examples import Labels

def adopters(
    model: Model,
    word: str,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    at: str | int | date | None = None,
    by: str = "",
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.adopters. Who took up a new usage or a sense early, and who late.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    at: the first period of “after” (default: the change point is searched for)
    by: the metadata column that says who speaks
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def axis(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    poles: Iterable[Any] = (),
    known: Iterable[Any] = (),
    period: str | int | date | None = None,
    mean: bool = False,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.axis. Where words stand between two poles, such as bad and good.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    also: further words or queries
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    poles: the two poles, each a list of words or queries, with opposites in the same order
    known: for each pole, words known to be on its side
    period: the period in which to list the words at each end (default: the last)
    mean: give the mean position of the words, each counting once
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def changes(
    model: Model,
    word: str | Iterable[str] | None = None,
    *also: str,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    at: str | int | date | None = None,
    where: Iterable[Any] = (),
    ends_only: bool = False,
    top: int | None = None,
    kind: Iterable[Any] = (),
    without: Iterable[Any] = (),
    encoder: str | Callable | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.changes. Which words changed, when, and whether it is more than noise.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2 (default: every word)
    also: further words or queries
    start: first period
    end: last period
    at: the first period of “after” (default: the change point is searched for)
    where: only in the documents with COLUMN=VALUE; may be repeated
    ends_only: compare the first and last period alone, not the span between
    top: list only this many (default: every word, and 30 in a figure)
    kind: list only this kind of change: use, name, arrival, formula; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    encoder: also measure `meaning`, with this encoder: auto, corpus, a model of the Hugging Face hub (which is then downloaded) or a folder
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def collocates(
    model: Model,
    word: str,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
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
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.collocates. The words that stand near a word, period by period.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    window: how close a collocate is, in words other than stop words
    top: collocates for each period
    min_count: fewest uses that must have a word close by
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def compare(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    period: str | int | date | None = None,
    intervals: bool = False,
    panel: Literal["all", "similarity", "displacement", "steps"] = "all",
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.compare. How close two words were, and how far each moved.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    also: further words or queries
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    period: the period to measure from (default: each word's first period of use)
    intervals: add 95% intervals to the similarities, from resampling documents
    panel: one measure only: between the words, from the reference period, or from the period before (all, similarity, displacement, steps)
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def drivers(
    model: Model,
    word: str,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    at: str | int | date | None = None,
    window: int = 5,
    top: int = 12,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.drivers. The context words that account for a word's change, gained and lost.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    at: the first period of “after” (default: the change point is searched for)
    window: how close a context word is, in words other than stop words
    top: words gained, and words lost
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def equivalents(
    model: Model,
    word: str | Iterable[str],
    *also: str | int | date,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    period: str | int | date | None = None,
    targets: str | int | date | Iterable[str | int | date] = (),
    top: int = 3,
    exclude: Iterable[Any] = (),
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.equivalents. What stood in other periods where a word stands in one.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    also: further words or queries
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    period: the period of each query that names none (default: where it is commonest)
    targets: search only this period; may be repeated
    top: answers for each period
    exclude: a word to leave out of the answers; may be repeated
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def evaluate(
    model: Model,
    gold: str | PathLike[str] | DataFrame | None = None,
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
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.evaluate. How well models do on the paper's tests.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    gold: test set: pairs or triplets (default: the built-in corpus's)
    test: default: to suit the test set (alignment, gap, clustering, robustness)
    column: build the clustering test set from this metadata column
    compare: the name or folder of another model to score; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def extract_keywords(
    model: Model,
    period: str | int | date | None = None,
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
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.extract_keywords. What a period, or one text, was about.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    period: the period (default: the last); with a text, the one whose vectors are used
    method: how words are chosen from the graph (corerank, textrank, attraction, main, dens, inf)
    cut: where a ranked list ends (number, percent, elbow)
    top: words kept by the number cut
    percent: share kept by the percent cut
    levels: decomposition of a document's graph; a period's is core (truss, core)
    window: words this close are linked
    document: a document's number within the period, from 1
    text: a text of your own: a UTF-8 file, or in Python a string or a Path
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def groups(
    model: Model,
    word: str | None = None,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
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
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.groups. Whether groups of speakers mean different things by a word.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    by: the metadata column that says who speaks
    groups: a value of that column, or NAME=VALUE|VALUE; repeat it (default: the two commonest)
    unit: a column, such as the speaker, or document: what is permuted (default: found from the metadata)
    show: the distance through time, or the groups' paths on one map (distance, map)
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def keyword_timeline(
    model: Model,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.keyword_timeline. Each period's distinctive keywords.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    start: first period
    end: last period
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def laws(
    model: Model,
    *,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.laws. Rate of change against frequency and polysemy, on real and on shuffled dates.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def passages(
    model: Model,
    word: str,
    period: str | int | date | None = None,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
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
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.passages. Every use of a word in its sentence, and the words that stand near it.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    period: only this period
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    near: only the uses with this word or query close by
    window: how close that is, in words other than stop words
    top: only this many, as a diverse sample of the kinds of use
    sample: only this many, drawn at random
    seed: seed of the random sample
    sort: order: by date, or by the words beside the match (date, left, right)
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def popularity(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    scaled: bool = False,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.popularity. A word's vector norm, and how often it was used.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    also: further words or queries
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    scaled: divide each norm by its period's typical norm
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def senses(
    model: Model,
    word: str,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    k: int | None = None,
    merge: Iterable[Any] = (),
    names: Iterable[Any] = (),
    show: Literal["shares", "frequency", "intervals"] = "shares",
    encoder: str | Callable = "auto",
    examples: str | PathLike[str] | DataFrame | Labels | None = None,
    stamp: str | None = None,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.senses. Which meanings a word has, and how their shares rose and fell.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    k: how many senses (default: as many as stand apart)
    merge: senses to show as one, such as 1+3; may be repeated
    names: your own label for a sense, such as 2=fruit; may be repeated
    show: stacked shares, uses per million words, or shares with intervals (shares, frequency, intervals)
    encoder: what reads each use: auto, corpus, a model of the Hugging Face hub (which is then downloaded) or a folder
    examples: your own senses: a table with the columns use_id and sense
    stamp: refuse merge and names unless the senses are still those with this stamp
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def sizes(
    model: Model,
    *,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.sizes. The amount of text in each period.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

def trajectory(
    model: Model,
    word: str | Iterable[str],
    *also: str,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    where: Iterable[Any] = (),
    without: Iterable[Any] = (),
    min_count: int = 3,
    neighbors: int = 5,
    projection: Literal["tsne", "pca"] = "tsne",
    play: bool = False,
    title: str | None = None,
    size: Literal["page", "one-column", "two-column", "slide"] = "page",
    font_size: float | None = None,
    dpi: int = 300,
    greyscale: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
) -> Picture:
    """The picture of dw2v_core.trajectory. A word's path through time, among the words used most like it.

    A Picture shows itself in a notebook. It has `figure` (plotly), `tables`, `methods` and `save(path)`.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    also: further words or queries
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    neighbors: neighbours taken from each period
    projection: how vectors become a map (tsne, pca)
    play: add a slider that plays through time (on screen and in HTML)
    title: title in place of the figure's own; empty for none
    size: width of the figure (page, one-column, two-column, slide)
    font_size: size of the labels in points (default: to suit the size)
    dpi: resolution of a PNG
    greyscale: no colour: tell things apart by shade, dash and symbol
    """

__all__ = [
    "Picture",
    "adopters",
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
