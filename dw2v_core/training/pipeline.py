"""`train`: a source → a model, through cached steps that each turn files into files."""

import contextlib
import dataclasses
import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from dw2v_core.compute import work
from dw2v_core.compute.work import Progress, Workers
from dw2v_core.config.checks import checked
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import WORD_LISTS, Settings
from dw2v_core.corpus import steps
from dw2v_core.corpus.diagnostics import doubts
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import word_list
from dw2v_core.disk import cache, storage
from dw2v_core.errors import Dw2vError, warn, worded
from dw2v_core.model import folder as model_folder
from dw2v_core.model import headlines, library
from dw2v_core.model.model import Model, load, opened
from dw2v_core.reading.discovery import Source
from dw2v_core.training import fitting, retraining, table_join
from dw2v_core.training.cluster import cluster
from dw2v_core.training.fitting import fit

Sources: TypeAlias = Source | Model | Sequence[str | os.PathLike[str] | pd.DataFrame | Model]


@checked
def train(
    source: Sources,
    period: str | None = None,
    *,
    tokenizer: steps.Split | None = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """Train diachronic word embeddings on dated text.

    The result is cached, so a second call with the same text and settings returns at once. If dw2v had to drop or
    assume anything while reading the text, it issues a `Dw2vWarning`. Other notes go to the logger `dw2v`, and
    `Model.notes` keeps both kinds.

    You can also give an existing model as the source, in three ways:

    - A model alone is trained again from its stored text. It keeps the settings that you do not give, except that a
      preset or another method brings its own values for them. `where`, `start` and `end` can only narrow its text.
    - A list of a model and files (or a DataFrame) adds their text to the model's, apart from documents that it already
      has. The model keeps all its text and its period length, and filters apply only to the new documents.
    - A model with the setting `metadata` (a file or a DataFrame) gains the columns of that table. It keeps its vectors
      unless you change another setting.

    Parameters
    ----------
    source
        The text to train on: a path, a list of paths, a DataFrame, or `"sotu"` for the built-in State of the Union
        addresses. It can also be a model, or a model's folder or name.
    period
        The length of a period, such as `"1y"`, `"10y"`, `"1q"` or `"1m"`, or the boundaries of the periods, such as
        `"1900,1945,1990"`. By default, dw2v chooses a length to suit the corpus, and a model that is trained again
        keeps its own.
    tokenizer
        A function that splits a text into words, in place of the built-in tokeniser. It receives the uncleaned text,
        and is called from several threads.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.
    scheduler
        The address of a Dask scheduler, to train on a cluster instead of this machine.
    **settings
        Any of the fields of `Settings`, such as `text="body"`, `method="dw2v"` or `dimensions=50`.

    Returns
    -------
    Model
        The model is stored in the cache, from which it can be removed to make room. Call `Model.save` to keep it.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    """
    model = trained(source, {"period": period, **settings}, tokenizer=tokenizer, progress=progress, scheduler=scheduler)
    facts = opened(model).text("Training").facts
    for note in facts.notes:
        if note in facts.remarks:
            logging.getLogger("dw2v").warning(worded(note))  # the lowest level that Python shows unasked
        else:
            warn(note)
    return model


def trained(
    source: Sources,
    settings: dict[str, Any],
    *,
    tokenizer: steps.Split | None = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
    replacing: Path | None = None,
) -> Model:
    """For callers that show the notes themselves. The run stops early if its model could not replace `replacing`."""
    with (
        cache.run(),
        work.threads(progress) as threads,
        cluster(scheduler, threads.progress) if scheduler else contextlib.nullcontext(threads) as workers,
    ):
        earlier, files = _model_and_files(source)
        joined, settings = _with_table(earlier, files, settings)
        corpus, chosen = _corpus_of(joined or earlier, files, settings, tokenizer, workers)
        if replacing:
            model_folder.check_ahead(replacing, corpus.folder)
        if joined and corpus is opened(joined).corpus and chosen in (joined.settings, joined.settings.resolved()):
            return joined
        for doubt in doubts(corpus):
            warn(doubt)
        return Model(fit(corpus, chosen, workers, threads))


def prepare_corpus(source: Source, settings: Settings, progress: Progress | None = None) -> Corpus:
    """The steps of training up to the token ids. A later `train` finds them in the cache."""
    with cache.run(), work.threads(progress) as threads:
        earlier, files = _model_and_files(source)
        joined, given = _with_table(earlier, files, settings.given())
        corpus, chosen = _corpus_of(joined or earlier, files, given, None, threads)
        fitting.check_limits(corpus, chosen, threads.size)
    return corpus


def _model_and_files(source: Sources) -> tuple[Model | None, Any]:
    """The model among the sources, if any, and the text to read: a DataFrame, or a list of paths."""
    parts = [_model_if_named(each) for each in (source if isinstance(source, list | tuple) else [source])]
    models, files = ([each for each in parts if isinstance(each, Model) == wanted] for wanted in (True, False))
    if len(models) > 1:
        raise Dw2vError("Two models cannot be joined. Give one model, and the files of the other.")
    if len(files) > 1 and any(isinstance(each, pd.DataFrame) for each in files):
        raise Dw2vError("Give one DataFrame, or only files. Join several DataFrames with pandas.concat.")
    return next(iter(models), None), files[0] if files and isinstance(files[0], pd.DataFrame) else files


def _with_table(model: Model | None, files: Any, given: dict[str, Any]) -> tuple[Model | None, dict[str, Any]]:
    """The model with the table joined to it, and the other settings. Beside files, a table describes those instead."""
    if model is None or isinstance(files, pd.DataFrame) or files or given.get("metadata") is None:
        return None, given
    others = dict(given)
    added = table_join.match_table(opened(model), others.pop("metadata"), others.pop("encoding", None))
    return Model(table_join.joined_model(opened(model), added)), others


def _model_if_named(source: Any) -> Any:
    if isinstance(source, str | Path) and storage.is_model(storage.user_path(source)):
        return load(source)
    if isinstance(source, str) and source != BUILT_IN and not storage.user_path(source).exists():
        return load(source) if source in (*library.list_models(), headlines.NAME) else source
    return source


def _prepare(
    documents: steps.Documents, settings: Settings, workers: Workers, tokenizer: steps.Split | None
) -> tuple[Corpus, Settings]:
    corpus = steps.prepare(documents, settings, workers, tokenizer)
    if settings.language == "auto":
        settings = dataclasses.replace(settings, language=corpus.facts.language)
    return corpus, settings


def _for_reading(settings: Settings, tokenizer: steps.Split | None) -> Settings:
    """Text is not cleaned for the user's own tokenizer, which decides what its words are."""
    return dataclasses.replace(settings, pretokenized=True) if tokenizer else settings


def _corpus_of(
    source: Model | None, files: Any, given: dict[str, Any], tokenizer: steps.Split | None, workers: Workers
) -> tuple[Corpus, Settings]:
    if unknown := given.keys() - {field.name for field in dataclasses.fields(Settings)}:
        raise Dw2vError(f"There is no setting called {min(unknown)}. See dw2v_core.Settings for the names.")
    given = given | {
        name: word_list(given[name], name) for name in WORD_LISTS if isinstance(given.get(name), str | Path)
    }
    given = {name: value for name, value in given.items() if value is not None}
    settings = Settings(**given)
    steps.check(settings)
    for path in files if isinstance(files, list) else []:
        cache.hold(Path(path))  # an upload
    if source is None:
        settings = settings.resolved()
        return _prepare(
            steps.documents_of(files, _for_reading(settings, tokenizer), workers), settings, workers, tokenizer
        )
    corpus = retraining.text_of(opened(source))
    given, adding = {name: getattr(settings, name) for name in given}, not isinstance(files, list) or bool(files)
    of_files = {name: given.pop(name) for name in retraining.OF_FILES if adding and name in given}
    settings = retraining.inherited(source.settings, given)
    if adding and "period" not in given:
        settings = dataclasses.replace(settings, period=retraining.period_rule(opened(source)))
    if tokenizer is None:
        stages = ("read", "tokens", "corpus")
        if not adding and settings.of_stage(*stages) == source.settings.of_stage(*stages):
            return corpus, settings
        if corpus.facts.own_tokenizer:
            raise Dw2vError(
                "This model was split by your own tokenizer. Pass it again to change words, periods or filters, "
                "or to add text."
            )
    documents = steps.documents_in(corpus)
    if adding:
        documents = steps.join_documents(
            documents, retraining.new_documents(files, _for_reading(settings, tokenizer), of_files, workers)
        )
        settings = dataclasses.replace(settings, **retraining.joined_filters(source.settings, of_files))
    elif settings.of_stage("read") != source.settings.of_stage("read"):
        documents = steps.filter_documents(documents, source.settings, settings, workers)
    return _prepare(documents, settings, workers, tokenizer)
