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
    """List a word's nearest neighbours in each period in which it occurs.

    The nearest neighbours are the words whose vectors are most similar to the word's vector. When they change from one
    period to the next, the word is appearing in different contexts.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    *also
        Further words or queries. You can also give all the words as one list, in place of the first word.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    min_count
        The number of times that a word must occur in a period to count as present there. Smoothing gives a word a
        vector even in periods before it was coined, and this limit keeps such vectors out of the results.
    neighbors
        The number of nearest neighbours to take from each period.
    projection
        How the figure reduces the vectors to two dimensions: `"tsne"` or `"pca"`. With t-SNE, several words are drawn
        side by side. With PCA, they share one map.
    play
        Add a slider to the figure that plays through the periods. It works in a notebook and in an HTML file.
    hide
        Words whose labels are left off the figure.
    label
        Further words to label in the figure. Each is placed near the period in which it is most similar to the word.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each word, period and neighbour.

        - `word`, `period`: the word that you asked about, and the period.
        - `rank`, `neighbor`: the neighbour, with rank 1 for the nearest.
        - `similarity`: the cosine similarity of the word and the neighbour.
        - `count`: the number of occurrences of the neighbour in that period.
        - `verdict`: whether the word changed, as `changes` reports it.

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

    The norm is the length of the word's vector. Yao et al. (2018) use it as a measure of popularity that is smoother
    than the word's frequency.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    *also
        Further words or queries. You can also give all the words as one list, in place of the first word.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    min_count
        The number of times that a word must occur in a period to count as present there. Smoothing gives a word a
        vector even in periods before it was coined, and this limit keeps such vectors out of the results.
    scaled
        Draw each norm divided by the typical norm of its period, which allows for periods with different amounts of
        text. The table always has both forms.
    panels
        The panels of the figure: any of `"norm"`, `"frequency"` and `"size"` (the amount of text in each period). The
        table always has all three.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each word and period.

        - `word`, `period`, `time`: the word, the period's label, and the period's position on a time axis, in years.
        - `norm`: the vector norm. It is empty in a period in which the word does not occur.
        - `scaled_norm`: the norm divided by the typical norm of the period.
        - `per_million`, `count`: the word's occurrences per million words, and their number.
        - `present`: whether the word occurs at least `min_count` times in the period.
        - `period_words`: the number of words in the period's text.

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
    """Find the word that played the same role in another period.

    dw2v takes the word's vector in one period, and lists the words nearest to that vector in every period. For example,
    the name of a president finds the presidents of other years.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word or query whose equivalents you want. It can end in its period, as in `"soviet-1955"`, or as in
        `"soviet@early"` if the periods have names.
    *also
        The period of the first word, if it names none, and then any further words, each written as `"word-year"`.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    min_count
        The number of times that a word must occur in a period to be an answer there. With 0, a word can be an answer
        even in a period before it was coined.
    period
        The period of every word that does not name its own. The default is the period in which the word is commonest.
    targets
        The period, or a list of the periods, in which to look for equivalents. The default is all of them.
    top
        The number of equivalents to list for each period.
    exclude
        A word, or a list of words, to leave out of the answers.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each answer.

        - `query`: the word that you asked about, with its period.
        - `period`: the period that was searched.
        - `rank`, `word`: the answer, with rank 1 for the best.
        - `similarity`: the cosine similarity of the query and the answer. The default training method ranks answers by
          more than this, so it can rise down the list.
        - `count`: the number of occurrences of the answer in that period.
        - `runner_up`: the next answer, if it scores almost as well.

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
    """Divide a word's occurrences into senses, and estimate the share of each sense in each period.

    Without `examples`, dw2v finds the senses by clustering the occurrences. The clusters are only proposals, and
    without a language model they are often topics. Sense 0 holds the occurrences that have too little context to
    classify. A language model classifies up to 50,000 occurrences, and beyond that the shares are those of a sample.

    With `examples`, the senses are your own, and a classifier learns them from the concordance lines that you labelled.
    `plot.senses` then offers more lines to label, and a random sample with which to check the classifier. Once you add
    the checked lines to the examples, the shares and their intervals allow for the classifier's errors. The model must
    have its text.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    k
        The number of senses to find. By default, dw2v finds as many as are clearly distinct.
    merge
        Senses to treat as one, such as `"1+3"`. Give one such string, or a list of them.
    names
        Your own names for the senses that were found, such as `["2=fruit"]` or `{2: "fruit"}`.
    show
        What the figure draws: `"shares"` (stacked shares), `"frequency"` (occurrences per million words) or
        `"intervals"` (shares with their intervals). `"auto"` draws intervals after a check, and stacked shares before
        it.
    encoder
        What turns each occurrence into a vector. `"corpus"` uses the model's own word vectors. `"auto"` uses the
        recommended language model if it has been downloaded, and otherwise `"corpus"`. You can also give a model of the
        Hugging Face hub (which is then downloaded), a folder that holds one, or a function `encoder(texts, spans)` that
        returns one vector for each text.
    examples
        Concordance lines that you have labelled with your own senses. Give a DataFrame, or the path of a CSV or Excel
        file, with the columns `use_id` and `sense`.
    stamp
        A code that identifies one division into senses. If the occurrences are now divided differently, the call fails,
        so that `merge` and `names` cannot apply to the wrong senses. Exported commands set it for you.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each sense and each period in which the word occurs.

        - `sense`, `label`: the sense's number, and either your name for it or its most distinctive context words.
        - `period`, `share`: the period, and the sense's share of the word's occurrences in it.
        - `lower`, `upper`: the 95% interval of the share.
        - `count`, `per_million`: the number of occurrences of the sense, and its occurrences per million words.
        - `query`: a query that selects this sense in any other function.
        - `checked`: whether the shares have been corrected with checked lines. If so, the further column `classified`
          holds the uncorrected share.
        - `verdict`: whether the word changed, as `changes` reports it.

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
    """List the occurrences of a word or query as concordance lines.

    The model must have its text.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    period
        List only the occurrences in this period.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    document
        List only the occurrences in one document. Give its number within `period`, counting from 1.
    near
        List only the occurrences that have this other word or query nearby.
    window
        The greatest distance to the word given as `near`, counted in words other than stop words.
    top
        List a diverse sample of this many occurrences, chosen to cover the word's different contexts.
    sample
        List a random sample of this many occurrences.
    seed
        The random seed for `sample`. The same seed gives the same sample.
    sort
        The order of the lines: by `"date"`, or alphabetically by the words to the `"left"` or the `"right"` of the
        match.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each occurrence, unless `top` or `sample` asks for fewer.

        - `left`, `match`, `right`: the text before the occurrence, the occurrence as it was written, and the text after
          it.
        - `period`, `date`, `source`: where the occurrence comes from. Each metadata column of the corpus follows these.
        - `use_id`: an identifier of the occurrence, which stays the same when you train again or add text.
        - `sense`: the occurrence's sense, if the query selects a sense.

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
    """List the strongest collocates of a word or query in each period.

    A collocate is a word that often occurs near the word that you ask about. The model must have its text.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    window
        The greatest distance between the word and a collocate, counted in words other than stop words.
    top
        The number of collocates to list for each period.
    min_count
        The number of occurrences in a period that must have a collocate nearby for it to be listed.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each period and collocate.

        - `period`, `word`: the period and the collocate.
        - `score`: the strength of the association, as logDice. The maximum is 14, and each point less means half the
          strength.
        - `count`: the number of occurrences that have the collocate nearby.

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
    """Test whether words underwent semantic change, and find when.

    A word counts as changed if it passes two tests. Its contexts must differ through time by more than chance,
    according to a permutation test on the dates of the documents. Its vector must also have moved further than those of
    frequency-matched words.

    If you name words, the table lists them in your order. If you name none, dw2v tests the whole vocabulary and lists
    the most convincing change first.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word or query to test. The default is every word of the vocabulary.
    *also
        Further words or queries. You can also give all the words as one list, in place of the first word.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    at
        A date to test, given as the first period of "after". By default, dw2v searches for the change point.
    window
        The number of periods to compare on each side of `at`. It has no effect without `at`.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    ends_only
        Compare only the first and the last period, and ignore the periods between them.
    top
        The number of words to list from the ranking. By default, the table has every word, and a figure describes 30.
    kind
        List only one kind of change, or a list of kinds: `"use"`, `"name"`, `"arrival"` or `"formula"`. The column
        `kind` is explained below.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    encoder
        Add the column `meaning`, measured with this encoder: `"auto"`, `"corpus"`, a model of the Hugging Face hub
        (which is then downloaded) or a folder that holds one. See `senses`.
    adjust
        A metadata column whose mix changes through time, such as the newspaper. A word then counts as changed only if
        it changed within the values of that column. Effects, dates and arrivals are not adjusted. A column that is
        nearly the same as time itself is refused.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each word.

        - `word`: the word or query.
        - `verdict`: `changed`, `ordinary` (no change was found), `arrived` (the word is new), `too few uses` (the
          evidence is too sparse to tell) or `untested` (this model does not allow the test).
        - `period`: the change point, which is the first period of the new usage. For a word that did not change, it is
          the period in which the word came nearest to a change.
        - `effect`: how far the word moved, as a z-score among frequency-matched words. A usual word scores 0.
        - `p`, `q`: the p-value of the permutation test, and the false discovery rate among the rows of this table.
        - `distance`: the cosine distance between the word's mean vectors before and after the change point.
        - `count_before`, `count_after`: the number of occurrences on each side of the change point.
        - `warning`: a note if one phrase, document or source supplies many of the occurrences.
        - `kind`: `use` (a word in new contexts), `name` (a name with a new bearer), `arrival` (a new word) or `formula`
          (a repeated wording, such as the title of a column).
        - `earliest`, `latest`: the range of periods in which the new usage grew.
        - `second_period`: a second change point, if there is one.
        - `lower`, `upper`: the 95% confidence interval of the effect, if you give `at` and name the words.
        - `meaning`: with an `encoder`, the distance between the encoded occurrences before and after the change point.
          In a ranking, only the top words have it.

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
    """Place the commonest words on one t-SNE map, and divide the map into named regions.

    The map is fitted once for each model, on all periods and documents. If you choose periods or documents, the words
    that do not occur in them are left off, and the others stay in place.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        A word or query whose change `plot.atlas` draws as an arrow. By default, it draws the most changed words.
    *also
        Further words or queries. You can also give all the words as one list, in place of the first word.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    top
        The number of most changed words that get an arrow, if you name no word.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each word on the map, with the commonest first.

        - `word`, `x`, `y`: the word and its coordinates. Nearby words are similar, but the distances between regions
          mean little.
        - `region`: the word's region, which is named after its central words.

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
    """Find the context words that account for a word's semantic change.

    dw2v compares the word's contexts before and after its change point, or the date `at`, and lists the context words
    that it gained and lost. To read the lines behind a context word, give it to `passages` as `near`. The model must
    have its text.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    at
        A date to test, given as the first period of "after". By default, dw2v searches for the change point.
    window
        The number of periods to compare on each side of `at`. It has no effect without `at`.
    ends_only
        Compare only the first and the last period, and ignore the periods between them.
    reach
        The greatest distance between the word and a context word, counted in words other than stop words.
    top
        The number of gained context words to list, and also the number of lost ones.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each context word.

        - `word`, `change`: the context word, and whether it was `gained` or `lost`.
        - `weight`: its share of the change. The weights of all context words, listed or not, sum to 1.
        - `count_before`, `count_after`: the number of occurrences that have the context word nearby, on each side of
          the change point.
        - `share_before`, `share_after`: the same numbers as shares of all the occurrences on that side.
        - `period`: the first period after the change.
        - `verdict`: whether the word that you asked about changed, as `changes` reports it.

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
    """Find which speakers adopted a word's new usage early, and which adopted it late.

    dw2v looks at the periods in which the new usage was spreading, and compares each group of speakers with everyone
    who spoke in the same periods. If the query selects a sense, that sense is taken as the new usage. The model must
    have its text and metadata.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    at
        A date to test, given as the first period of "after". By default, dw2v searches for the change point.
    window
        The number of periods to compare on each side of `at`. It has no effect without `at`.
    ends_only
        Compare only the first and the last period, and ignore the periods between them.
    by
        The metadata column that says who speaks, such as `"party"`. It must be given.
    groups
        The groups to compare. Give a list of values of the column `by`, or a dict that names sets of values, such as
        `{"West": ["USA", "GBR"], "East": ["RUS"]}`. By default, each value is a group.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each group, starting with the group that was furthest ahead.

        - `group`, `timing`: the group, and whether it was `early`, `late` or `within chance`, or has `too few uses` to
          tell.
        - `documents`, `count`, `count_new`: the group's documents with the word, its occurrences of the word, and its
          occurrences in the new usage.
        - `share`: the share of the new usage in the group, with each document counting once.
        - `expected`: the same share among everyone who spoke in the same periods.
        - `z`, `p`: how far ahead the group was as a z-score, and the p-value, corrected for the number of groups.
        - `detectable`: the lead in share that the test would detect four times in five.
        - `first`, `last`: the group's first and last period.
        - `query`: a query with which `passages` lists the group's occurrences.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.adopters(model, "energy", by="party")
    """
    return run_table("adopters", locals())


@checked_call
def laws(model: Model, *, progress: Progress | None = None) -> pd.DataFrame:
    """Estimate how the rate of semantic change depends on a word's frequency and polysemy.

    This is the regression of Hamilton, Leskovec and Jurafsky (2016). dw2v also fits it to the same text with shuffled
    dates, because noise alone can produce such laws. The first call trains up to three more models, which are then
    cached. The model must have its text.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each training method and each kind of dates.

        - `method`, `dates`: the training method, and whether the dates are `real` or `shuffled`.
        - `alpha`, `beta`: the exponents of frequency and of polysemy.
        - `alpha_lower`, `alpha_upper`, `beta_lower`, `beta_upper`: their 95% confidence intervals.
        - `words`, `rows`: the number of words, and the number of observations, in the regression.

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
    """Measure how similar words were to each other in each period, and how far each moved from its earlier self.

    There are three measures. The first is the cosine similarity of each further word to the first word. The second is
    each word's cosine distance from its own vector in a reference period. The third is its distance from its own vector
    in the period before.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    *also
        Further words or queries. You can also give all the words as one list, in place of the first word.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    min_count
        The number of times that a word must occur in a period to count as present there. Smoothing gives a word a
        vector even in periods before it was coined, and this limit keeps such vectors out of the results.
    period
        The reference period from which distances are measured. The default is the first period in which each word
        occurs.
    intervals
        Add 95% confidence intervals to the similarities, by resampling the documents. This needs a model that has its
        text and was trained with the method `adaptive` or `anchored`.
    panel
        The measure to keep: `"similarity"` (between the words), `"displacement"` (from the reference period), `"steps"`
        (from the period before) or `"all"`.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each measure, word and period.

        - `measure`, `word`, `value`: the name of the measure, the word, and the similarity or distance.
        - `period`, `time`: the period's label, and the period's position on a time axis, in years.
        - `present`, `count`: whether the word counts as present in the period, and its number of occurrences.
        - `chance`: the distance that noise alone can produce. A word that has not changed exceeds it at no more than
          one point in 20. It is empty for a model that cannot compute new vectors from its text.
        - `lower`, `upper`: with `intervals`, the 95% confidence interval of a similarity.
        - `verdict`: whether the word changed, as `changes` reports it.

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
    """Place words on a semantic axis, such as the axis from bad to good, in each period in which they occur.

    You define the axis by two poles, each a list of words. A word's position is the cosine similarity of its vector
    with the direction from the first pole to the second. dw2v checks whether the axis is reliable, and warns if it
    fails the checks.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word to analyse. It can also be a query, such as the phrase `"civil rights"`, the wildcard `"immigra*"`, the
        alternatives `"tax|taxes"`, the filter `"war[party=Whig]"` or the sense `"apple#2"`.
    *also
        Further words or queries. You can also give all the words as one list, in place of the first word.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    min_count
        The number of times that a word must occur in a period to count as present there. Smoothing gives a word a
        vector even in periods before it was coined, and this limit keeps such vectors out of the results.
    poles
        The two poles, each a list of words or queries, with opposites in the same order. An example is
        `(["bad", "worst"], ["good", "best"])`. They must be given.
    known
        Two lists of further words, which you know to belong on the side of the first and of the second pole. They are
        used to check the axis.
    period
        The period for which the picture's table `ends` lists the words at each end of the axis. The default is the last
        period.
    mean
        Give the mean position of the words instead of the position of each. Every word has the same weight.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each word and period.

        - `word`, `period`, `position`: the word, the period, and the position from -1 (the first pole) to 1 (the
          second).
        - `lower`, `upper`: the 95% confidence interval of the position. It is empty for a model that cannot resample
          its text.
        - `count`: the number of occurrences of the word in the period.
        - `verdict`: the result of the checks on the axis, which is `passes`, `fails` or `unchecked`.

        With `mean`, the table has one row for each period and two more columns. `words` is the number of your words
        that occur in the period, and `constant` is the mean position of only those words that occur in every period.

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
    """Test whether groups of speakers use a word in different contexts.

    Groups are compared within each period, so that change through time does not pass for a difference between them. If
    you name no word, dw2v lists the words that the groups use most differently. The model must have its text and
    metadata.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    word
        The word or query to test. Leave it out to rank the words that the groups share.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    where
        Use only the documents whose metadata meets these conditions. Give a list, such as
        `["party=Republican", "year>=1950"]`, or a dict, such as `{"party": "Republican"}`.
    without
        Leave out the documents that meet any of these conditions, which are written as for `where`.
    by
        The metadata column that says who speaks, such as `"party"`. It must be given.
    groups
        The two to six groups to compare. Give a list of values of the column `by`, or a dict that names sets of values,
        such as `{"West": ["USA", "GBR"], "East": ["RUS"]}`. The default is the two commonest values.
    unit
        The unit of the test, which is what the permutation test shuffles between the groups. Give a metadata column,
        such as the speaker, or `"document"`. By default, dw2v chooses it from the metadata.
    show
        What the figure draws: `"distance"` (between the groups, through time) or `"map"` (the path of the word in each
        group).
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        For a word, the table has one row for each pair of groups.

        - `a`, `b`: the two groups.
        - `distance`: how different their contexts are, where 0 is no more than chance.
        - `lower`, `upper`: the 95% confidence interval of the distance.
        - `p`, `p_adjusted`: the p-value of the permutation test, and the same corrected for the number of pairs.
        - `usual`: the median distance for frequency-matched words.
        - `share_less`: the share of those words that have a smaller distance.
        - `documents_a`, `documents_b`: the number of documents with the word in each group, without exact repeats.
        - `unit`: the unit of the test.
        - `verdict`: the conclusion, as a sentence.

        Without a word, the table has one row for each word, with the columns `word`, `a`, `b`, `distance`, `count`,
        `usual`, `excess` and `unit`. It is sorted by `excess`, which is `distance` minus `usual`.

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
    """Extract the keywords of a period, of one document, or of a text of your own.

    dw2v links the words that occur near each other into a graph, and takes the most central words as keywords (Tixier,
    Malliaros and Vazirgiannis, 2016). For a period, it considers only words that are commoner there than in other
    periods.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    period
        The period whose keywords you want. The default is the last. With `text`, it is the period whose word vectors
        are used.
    method
        How keywords are chosen from the graph. `"corerank"`, `"textrank"` and `"attraction"` rank the words by a score.
        `"main"` keeps the most densely connected level of the graph, and `"dens"` and `"inf"` keep its top few levels.
    cut
        Where a ranked list ends: after `top` words (`"number"`), after `percent` of the words (`"percent"`) or where
        the scores level off (`"elbow"`).
    top
        The number of words to keep with `cut="number"`.
    percent
        The percentage of words to keep with `cut="percent"`.
    levels
        How the graph of a document or text is divided into levels: by k-truss (`"truss"`) or by k-core (`"core"`). The
        graph of a period is always divided by k-core.
    window
        The size of the window, in words, within which two words are linked.
    document
        Extract the keywords of one document. Give its number within `period`, counting from 1.
    text
        Extract the keywords of a text of your own. Give the text as a string, or a UTF-8 file as a `pathlib.Path`.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each keyword.

        - `keyword`: the keyword, which can be a phrase.
        - `score`, `level`: its score under the chosen method, and its level in the graph.
        - `count`: its number of occurrences.
        - `word`: the best-scoring word of the phrase, or else the keyword itself.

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
    """List the distinctive keywords of every period.

    The model must have its text.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    start
        The first period to include, given as its label (`"1970s"`) or as any year or date inside it. The default is the
        model's first period.
    end
        The last period to include, given as its label or as any year or date inside it. The default is the model's last
        period.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each period and keyword.

        - `period`, `rank`, `keyword`: the period and the keyword, with rank 1 for the best.
        - `word`: the best-scoring word of the keyword, if the keyword is a phrase, or else the keyword itself.
        - `enters`: whether the keyword is missing from the list of the period before.
        - `leaves`: whether it is missing from the list of the next period.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.keyword_timeline(model, start=2000)
    """
    return run_table("keyword-timeline", locals())


@checked_call
def sizes(model: Model, *, progress: Progress | None = None) -> pd.DataFrame:
    """Count the words and documents in each period.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table has one row for each period.

        - `period`, `time`: the period's label, and the period's position on a time axis, in years.
        - `words`, `documents`: the amount of text in the period. Imported vectors have `vocabulary` instead, which is
          the number of words with a vector.
        - `thin`: whether the period is sparse, with under a quarter of the text of the median period.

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
    """Score a model on the tests of Yao et al. (2018).

    A test set holds either pairs of equivalent words, such as `bush-1990,clinton-1992`, or triplets with the columns
    `word`, `label` and `year`. Without `gold` or `column`, dw2v uses the built-in set of pairs that fits the model.
    There is one for the State of the Union and one for the headlines. Both are small and model-labelled, so they are
    not benchmarks.

    Where a score would be meaningless, it is NaN, and a warning says why.

    Parameters
    ----------
    model
        The model to analyse, as returned by `train`, `load` or `import_vectors`.
    gold
        The test set, as a DataFrame or the path of a file.
    test
        The test to run. `"alignment"`, the default for pairs, asks whether each word finds its equivalent. `"gap"`
        splits that score by the years between the two words. `"robustness"` trains again with part of the data removed,
        and repeats the alignment test. `"clustering"`, the default for triplets, asks whether words with the same label
        cluster together.
    column
        A metadata column, such as the section of a newspaper, from which to build the triplets for the clustering test.
    compare
        The name or folder of another model to score on the same test, or a list of them.
    min_count
        The number of times that a word must occur in a period to be an answer there. The robustness test ignores this
        and ranks by cosine similarity alone, so its score on all the data can differ from the alignment score.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    pandas.DataFrame
        The table holds the scores of the chosen test.

        - `MRR`, `MP@1` and so on: for pairs, the mean reciprocal rank of the right answer, and the share of pairs for
          which it is among the first so many answers.
        - `NMI`, `F`: for triplets, the normalised mutual information and the F-measure, for each number of `clusters`.
        - `scored`: the number of items in the test set that could be scored.
        - `model`: with `compare`, the model to which the row belongs.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = dw2v.evaluate(model)
    """
    return run_table("evaluation", locals())
