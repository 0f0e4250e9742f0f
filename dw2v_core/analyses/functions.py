"""Each analysis as a function that gives its table. Its parameters are the fields of its request."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal

import pandas as pd

from dw2v_core.analyses.calls import Period, checked_call, run_table
from dw2v_core.compute.work import Progress
from dw2v_core.model.model import Model
from dw2v_core.word_senses.labels import Labels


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """List a word's nearest neighbours in each period that uses it.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    min_count
        The fewest uses for a word to count in a period. With 0, unused words can be equivalents.
    neighbors
        How many neighbours to take from each period.
    projection
        How vectors become a map.
    play
        Add a slider that plays through time (on screen and in HTML).
    hide
        Words whose labels are left off the picture's map.
    label
        Further words to label on the picture's map, each near the period to which it is most similar.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each word, period and neighbour. The columns are `word`, `period`, `rank`, `neighbor`,
        `similarity`, `count` and `verdict`. `verdict` is the verdict on the word's change, as `changes` gives it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.trajectory(model, "energy", neighbors=3)
    """
    return run_table("trajectory", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Measure a word's vector norm and its frequency in each period.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    min_count
        The fewest uses for a word to count in a period. With 0, unused words can be equivalents.
    scaled
        Divide each norm by its period's typical norm.
    panels
        The panels of the figure: the vector norm, the frequency and the size of each period. The table has them all.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each word and period. The columns are `word`, `period`, `time`, `norm`, `scaled_norm`,
        `per_million`, `count`, `present` and `period_words`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.popularity(model, "energy", "oil")
    """
    return run_table("popularity", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Find what stood in each period where a word stands in one.

    The period may follow the word. Write further queries as "blasio-2015".

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    min_count
        The fewest uses for a word to count in a period. With 0, unused words can be equivalents.
    period
        The period of each query that names none. The default is the period in which it is commonest.
    targets
        Search only this period. Give one, or a list.
    top
        How many answers to list for each period.
    exclude
        A word to leave out of the answers. Give one, or a list.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each answer. The columns are `query`, `period`, `rank`, `word`, `similarity`, `count` and
        `runner_up`, which is the next answer if it is close behind.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.equivalents(model, "energy", 2005)
    """
    return run_table("equivalence", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Find the senses of a word or query, and their shares of its uses in each period.

    Without a language model they are only clusters of usage, often topics. Sense 0 holds the uses with too little
    context to tell. A language model classifies up to 50,000 occurrences. Past that, the shares are a sample's.

    With `examples` the senses are your own, and `label` is your name for each. The picture's table `next` has lines to
    label, and `check` a random sample to label blind. Add those rows to the examples: the shares and intervals then
    allow for the classifier's errors, and the column `checked` is true.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    k
        How many senses. The default is as many as stand apart.
    merge
        Senses to show as one, such as 1+3. Give one, or a list.
    names
        Your own label for a sense, such as 2=fruit. Give one, or a list.
    show
        Stacked shares, uses per million words, or shares with intervals, which auto shows after a check.
    encoder
        What reads each use: auto, corpus, a model of the Hugging Face hub (which is then downloaded) or a folder.
    examples
        Your own senses: a table with the columns use_id and sense.
    stamp
        Refuse merge and names unless the senses are still those with this stamp.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each sense and period with any uses. The columns are `sense`, `label`, `period`, `share`,
        `lower` and `upper` (its 95% interval), `count`, `per_million`, `query` (which follows that sense),
        `checked` and `verdict`. `verdict` is the verdict on the word's change, as `changes` gives it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.senses(model, "energy", k=2, encoder="corpus")
    """
    return run_table("senses", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """List the uses of a word or query, each in its sentence.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    period
        Take only this period.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    document
        Take only the document with this number within `period`, counting from 1.
    near
        Take only the uses with this word or query close by.
    window
        How close that is, in words other than stop words.
    top
        Take only this many, as a diverse sample of the kinds of use.
    sample
        Take only this many, drawn at random.
    seed
        The seed of the random sample.
    sort
        Order: by date, or by the words beside the match.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each use, unless `top` or `sample` asks for fewer. The columns are `left`, `match`, `right`,
        `period`, `date`, `source`, each metadata column, and `use_id`, which outlasts retraining and added text. A
        query that follows a sense adds `sense`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.passages(model, "energy", 2005, top=5)
    """
    return run_table("passages", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """List each period's strongest collocates of a word or query.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    window
        How close a collocate is, in words other than stop words.
    top
        How many collocates to list for each period.
    min_count
        The fewest uses that must have a word close by.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each period and collocate. The columns are `period`, `word`, `score` and `count` (the uses
        that have the word close by). The score is logDice: it is 14 at most, and one less is half as strong.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.collocates(model, "energy", top=5)
    """
    return run_table("collocates", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Test whether words changed, and when.

    The words or queries that you give are judged in that order. If you give none, every word is judged, and the most
    convincing change comes first.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2. The default is every
        word.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    at
        The first period of “after”. By default, the change point is searched for.
    window
        With `at`, the number of periods that are compared on each side.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    ends_only
        Compare the first and last period alone, not the span between.
    top
        List only this many. The default is every word, and 30 in a figure.
    kind
        List only this kind of change: use, name, arrival, formula. Give one, or a list.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    encoder
        Also measure `meaning`, with this encoder: auto, corpus, a model of the Hugging Face hub (which is then
        downloaded) or a folder.
    adjust
        Allow for a changing mix of this metadata column, such as the newspaper: a word must change within its values.
        Effects, dates and arrivals are not adjusted. A column that is time itself is refused.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each word. The columns are `word`, `verdict` (changed, ordinary, arrived, too few uses or
        untested), `period` (the first with the new usage), `effect` (a z-score among frequency-matched words), `p`, `q`
        (the false discovery rate among these rows), `distance`, `count_before`, `count_after`, `warning`, `kind` (use,
        name, arrival or formula), `earliest` and `latest` (the periods in which the new usage grew) and `second_period`
        (a further change point).

        With `at`, that date alone is tested, and words that you name also have `lower` and `upper`, the effect's 95%
        interval. An encoder adds `meaning`, which is how far apart it finds the uses before and after. In a ranking,
        only the top words have it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.changes(model, "energy", "oil")
    """
    return run_table("changes", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Map the commonest words by t-SNE, in named regions.

    A model has one map. Choosing periods or documents leaves off the words that they do not use.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query whose moves `plot.atlas` draws. The default is the most changed words.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    top
        How many of the most changed words get arrows, if none is named.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each word, commonest first. The columns are `word`, `x`, `y` and `region`. Distances between
        regions mean little. The arrows are in the table `moves` of `plot.atlas`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.atlas(model)
    """
    return run_table("atlas", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Find the context words that account for a word's change.

    The change is taken across the word's change point, or across the date `at`. `passages` with `near` gives the lines
    behind a context word.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    at
        The first period of “after”. By default, the change point is searched for.
    window
        With `at`, the number of periods that are compared on each side.
    ends_only
        Compare the first and last period alone, not the span between.
    reach
        How close a context word is, in words other than stop words.
    top
        How many words gained, and how many lost, to list.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each context word. The columns are `word`, `change` (gained or lost), `weight` (its share of
        the change, which sums to 1 over all context words), `count_before` and `count_after` (the uses that have it
        close by), `share_before` and `share_after` (of all the uses), `period` (the first of “after”) and `verdict`.
        `verdict` is the verdict on the word's change, as `changes` gives it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.drivers(model, "energy", top=5)
    """
    return run_table("drivers", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Find who took up a word's new usage early, and who late.

    If the query is a sense, it finds who took up that sense. It reads the periods until the usage had spread.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    at
        The first period of “after”. By default, the change point is searched for.
    window
        With `at`, the number of periods that are compared on each side.
    ends_only
        Compare the first and last period alone, not the span between.
    by
        The metadata column that says who speaks.
    groups
        The groups are a list of values of the column `by`, or a dict such as {"West": ["USA", "GBR"], "East": ["RUS"]}.
        By default each value is a group.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each group, the furthest ahead first. The columns are `group`, `timing`
        (early, late, within chance or too few uses), `documents`, `count` (uses), `count_new`, `share` (of the new
        usage, each document counting once), `expected` (that share among all who spoke in the same periods), `z` (how
        far ahead), `p` (corrected for the number of groups), `detectable` (the lead in share that would be found four
        times in five), `first` and `last` (its periods) and `query` (for its passages).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.adopters(model, "energy", by="party")
    """
    return run_table("adopters", locals())


@checked_call
def laws(model: Model, *, progress: Progress | None = None) -> pd.DataFrame:
    """Estimate how the rate of change depends on frequency and polysemy.

    The estimates are made on real and on shuffled dates. The first call trains three more models.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        The columns are `method`, `dates`, `alpha` (for frequency), `beta` (for polysemy), `words`, `rows`, and the 95%
        intervals `alpha_lower`, `alpha_upper`, `beta_lower` and `beta_upper`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.laws(model)
    """
    return run_table("laws", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Measure a word's similarity to others through time, and how far each moved from itself.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    min_count
        The fewest uses for a word to count in a period. With 0, unused words can be equivalents.
    period
        The period to measure from. The default is each word's first period of use.
    intervals
        Add 95% intervals to the similarities, from resampling documents.
    panel
        One measure only: between the words, from the reference period, or from the period before.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        The columns are `measure`, `word`, `period`, `time`, `value`, `present`, `count`, `chance` and `verdict`. With
        `intervals`, similarities also have `lower` and `upper`. `verdict` is the verdict on the word's change, as
        `changes` gives it.

        Noise alone gives a distance. With no change, the distance exceeds `chance` at one point in 20 or fewer. That
        column is empty if the model cannot solve vectors from its text.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.compare(model, "energy", "oil")
    """
    return run_table("compare", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Place words between two poles, in each period that uses them.

    A position is the cosine with the line from the first pole to the second. An axis that fails its checks gives a
    warning.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    *also
        Any further words or queries.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    min_count
        The fewest uses for a word to count in a period. With 0, unused words can be equivalents.
    poles
        The two poles, each a list of words or queries, with opposites in the same order.
    known
        For each pole, words known to be on its side.
    period
        The period in which to list the words at each end. The default is the last.
    mean
        Give the mean position of the words, each counting once.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        The columns are `word`, `period`, `position`, `lower` and `upper` (its 95% interval, which is empty if the model
        cannot resample its text), `count` and `verdict` (passes, fails or unchecked).

        With `mean`, a row is a period. It also has `words` (how many of the list it uses) and `constant` (the mean of
        only the words that every period uses).

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.axis(model, "energy", poles=(["war", "army"], ["peace", "trade"]))
    """
    return run_table("axis", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Test whether groups of speakers use a word differently.

    If you give no word, it lists the words that they use most differently.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    word
        A word or query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2.
    start
        The first period to include.
    end
        The last period to include.
    where
        Look only in the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    without
        Leave out the documents with COLUMN=VALUE. Give a list of such conditions, or a dict.
    by
        The metadata column that says who speaks.
    groups
        The groups are a list of values of the column `by`, or a dict such as {"West": ["USA", "GBR"], "East": ["RUS"]}.
        By default they are the two commonest values.
    unit
        A column, such as the speaker, or document: what is permuted. The default is found from the metadata.
    show
        The distance through time, or the groups' paths on one map.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        For a word, there is a row for each pair of groups. The columns are `a`, `b`, `distance` (0 is no more than
        chance), `p`, `lower`, `upper`, `usual` (the median distance of words that are as common), `share_less` (of
        those), `p_adjusted` (for the number of pairs), `documents_a` and `documents_b` (without exact repeats), `unit`
        (what was permuted) and `verdict`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.groups(model, "energy", by="party")
    """
    return run_table("groups", locals())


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
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Find the distinctive keywords of a period, or the keywords of one document or text.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    period
        The period (default: the last); with a text, the one whose vectors are used.
    method
        How words are chosen from the graph.
    cut
        Where a ranked list ends.
    top
        How many words the number cut keeps.
    percent
        The share kept by the percent cut.
    levels
        Decomposition of a document's graph; a period's is core.
    window
        Words this close are linked.
    document
        A document's number within the period, from 1.
    text
        A text of your own, as a string or as the Path of a UTF-8 file.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each keyword. The columns are `keyword`, `score`, `level`, `count` and `word`, which is the
        best word of a phrase.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.extract_keywords(model, 2005, top=10)
    """
    return run_table("keywords", locals())


@checked_call
def keyword_timeline(
    model: Model, *, start: Period | None = None, end: Period | None = None, progress: Progress | None = None
) -> pd.DataFrame:
    """List each period's distinctive keywords.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    start
        The first period to include.
    end
        The last period to include.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each period and keyword. The columns are `period`, `rank`, `keyword`, `word`, `enters` and
        `leaves`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.keyword_timeline(model, start=2000)
    """
    return run_table("keyword-timeline", locals())


@checked_call
def sizes(model: Model, *, progress: Progress | None = None) -> pd.DataFrame:
    """Count the text in each period.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        There is a row for each period. The columns are `period`, `time`, `words`, `documents` and `thin`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.sizes(model)
    """
    return run_table("sizes", locals())


@checked_call
def evaluate(
    model: Model,
    gold: str | PathLike[str] | pd.DataFrame | None = None,
    *,
    test: Literal["alignment", "gap", "clustering", "robustness"] | None = None,
    column: str | None = None,
    compare: Iterable[Any] = (),
    min_count: int = 3,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Score a model on a test set of pairs, or of word–label–year triplets.

    Without `gold` or `column`, the test set is a small model-labelled one: that of the State of the Union or that of
    the headlines, whichever fits the model. Where a score would mean nothing, it is NaN and a warning says why.
    Robustness ranks by cosine alone and has no `min_count`, so its score at a rate of 1 can differ from alignment's.

    Parameters
    ----------
    model
        The model, as `train`, `load` or `import_vectors` gives it.
    gold
        The test set is a file or DataFrame of pairs or triplets.
    test
        The test is "alignment" (the default for pairs), "gap" (alignment by the years between the two), "robustness" or
        "clustering" (the default for triplets).
    column
        Build the clustering test set from this metadata column.
    compare
        The name or folder of another model to score. Give one, or a list.
    min_count
        The fewest uses for a word to count in a period. With 0, unused words can be equivalents.
    progress
        This function is called as `progress(step, done, total)` while the work goes on.

    Returns
    -------
    pandas.DataFrame
        The table holds the chosen test's scores. The column `scored` says how many of the test set's items could be
        scored, and `compare` adds the column `model`.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.evaluate(model)
    """
    return run_table("evaluation", locals())
