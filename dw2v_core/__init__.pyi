"""Dynamic word embeddings: how words change their meaning over time."""

# Written by `python tests/stubs.py` from the requests' fields. Do not edit it.
# ruff: noqa: E501
from collections.abc import Callable, Iterable
from datetime import date
from os import PathLike
from typing import Any, Literal

from pandas import DataFrame

from dw2v_core import plot
from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, Dw2vWarning, UnknownWordError
from dw2v_core.exchange.exporting import export_vectors
from dw2v_core.exchange.importing import import_vectors
from dw2v_core.model.model import Model, load
from dw2v_core.report.study import Study
from dw2v_core.training.pipeline import train
from dw2v_core.uses.examples import Labels

__version__: str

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """A word's nearest neighbours in each period that uses it.

    Columns: word, period, rank, neighbor, similarity, count, verdict (on change, as `changes` gives it).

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Vector norm and frequency through time. Columns: word, period, norm, scaled_norm, per_million, count and more.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    also: further words or queries
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    scaled: divide each norm by its period's typical norm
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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """What stood in each period where a word stands in one. The period may follow the word, as in
    `equivalents(model, "soviet", 1955)`. Write further queries as "blasio-2015".

    Columns: query, period, rank, word, similarity, count, runner_up (the next answer, if it is close behind).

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """The senses of a word or query, and their shares of its uses in each period that has any.

    Without a language model they are only clusters of usage, often topics. Sense 0 holds the uses with too little
    context to tell. A language model classifies up to 50,000 occurrences. Past that, the shares are a sample's.
    Columns: sense, label, period, share, lower, upper (95%), count, per_million, query (which follows that sense),
    verdict (on the word's change, as `changes` gives it).

    With `examples` the senses are your own, and `label` is your name for each. The picture's table `next` has lines
    to label, and `check` a random sample to label blind. Add those rows to the examples: the shares and intervals
    then allow for the classifier's errors, and the column `checked` is true.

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """One row for each use of a word or query, unless `top` or `sample` asks for fewer.

    Columns: left, match, right, period, date, source, each metadata column, use_id (which outlasts retraining and
    added text) and, if the query follows a sense, sense.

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Each period's strongest collocates of a word or query.

    Columns: period, word, score (logDice: 14 at most, and one less is half as strong), count (the uses that have the
    word close by).

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    window: how close a collocate is, in words other than stop words
    top: collocates for each period
    min_count: fewest uses that must have a word close by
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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """The verdict on each word or query given, in that order. With none, on every word, most convincing first.

    Columns: word; verdict (changed, ordinary, arrived, too few uses or untested); period (the first with the new
    usage); effect (a z-score among frequency-matched words); p; q (false discovery rate among these rows); distance;
    count_before; count_after; warning; kind (use, name, arrival or formula); earliest and latest (the periods in which
    the new usage grew); second_period (a further change point).
    With `at`, that date alone is tested, and words that you name also have lower and upper (the effect's 95% interval).
    With an encoder, also meaning (how far apart it finds the uses before and after; in a ranking, for the top alone).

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """The context words that account for a word's change across its change point, or across the date `at`.

    Columns: word; change (gained or lost); weight (its share of the change; those of all context words sum to 1);
    count_before and count_after (the uses that have it close by); share_before and share_after (of all the uses);
    period (the first of "after"); verdict (on the change). passages(..., near=word) gives the lines.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    at: the first period of “after” (default: the change point is searched for)
    window: how close a context word is, in words other than stop words
    top: words gained, and words lost
    """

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Who took up a word's new usage early and who late. If the query is a sense, who took up that sense.

    A row for each value of the column `by`, the furthest ahead first, over the periods until the usage had spread.
    Columns: group; timing (early, late, within chance or too few uses); documents; count (uses); count_new; share (of
    the new usage, each document counting once); expected (that share among all who spoke in the same periods);
    z (how far ahead); p (corrected for the number of groups); first and last (its periods); query (for its passages).

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    at: the first period of “after” (default: the change point is searched for)
    by: the metadata column that says who speaks
    """

def laws(model: Model, *, progress: Callable[[str, int, int], None] | None = None) -> DataFrame:
    """How the rate of change depends on frequency (alpha) and polysemy (beta), on real and on shuffled dates.

    It trains three more models, once. Columns: method, dates, alpha, beta, words, rows, and the 95% intervals
    alpha_lower, alpha_upper, beta_lower and beta_upper.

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """The similarity of a word to others through time, and how far each moved from itself.

    Columns: measure, word, period, value, count, chance, and with `intervals`, lower and upper (for similarity).
    Noise alone gives a distance. With no change it exceeds `chance` at one point in 20 or fewer. That column is empty
    if the model cannot solve vectors from its text. `verdict` is the word's, as `changes` gives it.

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Where words stand between two poles, in each period that uses them. It warns if the axis fails its checks.

    Position is the cosine with the line from the first pole to the second. Columns: word, period, position, lower,
    upper (95%; empty if the model cannot resample its text), count, verdict (passes, fails or unchecked).
    With `mean`, a row is a period, and there are also words (how many of the list it uses) and constant (the mean of
    only the words that every period uses).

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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Whether groups of speakers use a word differently. With no word, the words that they use most differently.

    `groups` is a list of values of the column `by`, or a dict such as {"West": ["USA", "GBR"], "East": ["RUS"]}.
    A row a pair. Columns: a, b, distance (0 is no more than chance), p, lower, upper, usual (the median distance of
    words that are as common), share_less (of those), p_adjusted (for the number of pairs), documents_a and
    documents_b (without exact repeats), unit (what was permuted), verdict.

    word: a word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2
    start: first period
    end: last period
    where: only in the documents with COLUMN=VALUE; may be repeated
    without: leave out the documents with COLUMN=VALUE; may be repeated
    by: the metadata column that says who speaks
    groups: a value of that column, or NAME=VALUE|VALUE; repeat it (default: the two commonest)
    unit: a column, such as the speaker, or document: what is permuted (default: found from the metadata)
    show: the distance through time, or the groups' paths on one map (distance, map)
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
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """The distinctive keywords of a period, or the keywords of one of its documents, or of `text`.

    Columns: keyword, score, level, count, word (the best word of a phrase).

    period: the period (default: the last); with a text, the one whose vectors are used
    method: how words are chosen from the graph (corerank, textrank, attraction, main, dens, inf)
    cut: where a ranked list ends (number, percent, elbow)
    top: words kept by the number cut
    percent: share kept by the percent cut
    levels: decomposition of a document's graph; a period's is core (truss, core)
    window: words this close are linked
    document: a document's number within the period, from 1
    text: a text of your own: a UTF-8 file, or in Python a string or a Path
    """

def keyword_timeline(
    model: Model,
    *,
    start: str | int | date | None = None,
    end: str | int | date | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Each period's distinctive keywords. Columns: period, rank, keyword, word, enters, leaves.

    start: first period
    end: last period
    """

def sizes(model: Model, *, progress: Callable[[str, int, int], None] | None = None) -> DataFrame:
    """The amount of text in each period. Columns: period, time, words, documents, thin."""

def evaluate(
    model: Model,
    gold: str | PathLike[str] | DataFrame | None = None,
    *,
    test: Literal["alignment", "gap", "clustering", "robustness"] | None = None,
    column: str | None = None,
    compare: Iterable[Any] = (),
    min_count: int = 3,
    progress: Callable[[str, int, int], None] | None = None,
) -> DataFrame:
    """Score a model on a test set: a file or DataFrame of pairs, or of word–label–year triplets.

    `test` is "alignment" (the default for pairs), "gap" (alignment by the years between the two), "robustness",
    or "clustering" (the default for triplets). `column` builds triplets from a metadata column instead.
    With neither, the test set is the small model-labelled one made for the built-in corpus.

    gold: test set: pairs or triplets (default: the built-in corpus's)
    test: default: to suit the test set (alignment, gap, clustering, robustness)
    column: build the clustering test set from this metadata column
    compare: the name or folder of another model to score; may be repeated
    min_count: fewest uses for a word to count in a period; 0 lets unused words be equivalents
    """

__all__ = [
    "Dw2vError",
    "Dw2vWarning",
    "Model",
    "Settings",
    "Study",
    "UnknownWordError",
    "__version__",
    "adopters",
    "axis",
    "changes",
    "collocates",
    "compare",
    "drivers",
    "equivalents",
    "evaluate",
    "export_vectors",
    "extract_keywords",
    "groups",
    "import_vectors",
    "keyword_timeline",
    "laws",
    "load",
    "passages",
    "plot",
    "popularity",
    "senses",
    "sizes",
    "train",
    "trajectory",
]
