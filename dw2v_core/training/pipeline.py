"""`train`: a source → a model, through cached steps that each turn files into files."""

import contextlib
import dataclasses
import logging
from pathlib import Path
from typing import Any

from dw2v_core.compute import work
from dw2v_core.compute.work import Progress, Workers
from dw2v_core.config.checks import checked
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import WORD_LISTS, Settings
from dw2v_core.corpus import steps
from dw2v_core.corpus.diagnostics import doubts
from dw2v_core.corpus.reading.discovery import Source
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import word_list
from dw2v_core.disk import cache, storage
from dw2v_core.errors import Dw2vError, warn, worded
from dw2v_core.model import headlines, library, origin
from dw2v_core.model.model import Model, load, opened
from dw2v_core.model.opened import OpenModel
from dw2v_core.training import fitting, retraining
from dw2v_core.training.cluster import cluster
from dw2v_core.training.fitting import fit


@checked
def train(
    source: Source | Model,
    period: str | None = None,
    *,
    tokenizer: steps.Split | None = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """Train a model, or return the cached one if the same text was trained with the same settings.

    `source` is "sotu", a path, a list of paths, a DataFrame, or a model (or its folder or name) to train again, whose
    settings are kept unless given and whose filters can be narrowed. `period` is "auto" by default.
    `settings` are the fields of `Settings`. `tokenizer` splits a text into words in place of ours.
    `progress(step, done, total)` is called as the work goes on. `scheduler` is the address of a Dask cluster.

    Whatever reading lost or assumed is a `Dw2vWarning`. Other notes go to the logger "dw2v". `Model.notes` has both.
    """
    model = trained(source, {"period": period, **settings}, tokenizer=tokenizer, progress=progress, scheduler=scheduler)
    info = opened(model).text("Training").info
    for note in info["notes"]:
        if note in info.get("remarks", ()):
            logging.getLogger("dw2v").warning(worded(note))  # the lowest level that Python shows unasked
        else:
            warn(note)
    return model


def trained(
    source: Source | Model,
    settings: dict[str, Any],
    *,
    tokenizer: steps.Split | None = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
    replacing: Path | None = None,
) -> Model:
    """For callers that show the notes themselves. A model of another corpus in `replacing` stops the run early."""
    with (
        cache.run(),
        work.threads(progress) as threads,
        cluster(scheduler, threads.progress) if scheduler else contextlib.nullcontext(threads) as workers,
    ):
        source = _model_if_named(source)
        corpus, chosen = _corpus_of(source, settings, tokenizer, workers)
        paths = source if isinstance(source, list | tuple) else [source]
        places = opened(source).places if isinstance(source, Model) else origin.places_of(paths)
        if replacing:
            origin.check_same_corpus(replacing, origin.Origin.of_text(corpus.info["source"], places))
        for doubt in doubts(corpus):
            warn(doubt)
        model = fit(corpus, chosen, workers, threads)
        model.places = places
        return Model(model)


def resmoothed(model: OpenModel, factor: float, progress: Progress | None = None) -> OpenModel:
    """The same model with τ multiplied by `factor`."""
    name = "smoothing" if model.settings.tau is None else "tau"
    settings = dataclasses.replace(model.settings, **{name: getattr(model.settings, name) * factor})
    with work.threads(progress) as threads:
        return fit(model.text("Changing the smoothing"), settings, threads, threads)


def prepare_corpus(source: Source, settings: Settings, progress: Progress | None = None) -> Corpus:
    """The steps of training up to the token ids. A later `train` finds them in the cache."""
    with cache.run(), work.threads(progress) as threads:
        corpus, chosen = _corpus_of(_model_if_named(source), settings.given(), None, threads)
        fitting.check_limits(corpus, chosen, threads.size)
    return corpus


def _model_if_named(source: Source | Model) -> Source | Model:
    source = source[0] if isinstance(source, list) and len(source) == 1 else source
    if isinstance(source, str | Path) and storage.is_model(storage.user_path(source)):
        return load(source)
    if isinstance(source, str) and source != BUILT_IN and not storage.user_path(source).exists():
        return load(source) if source in (*library.list_models(), headlines.NAME) else source
    return source


def _prepared(
    documents: steps.Documents, settings: Settings, workers: Workers, tokenizer: steps.Split | None
) -> tuple[Corpus, Settings]:
    corpus = steps.prepare(documents, settings, workers, tokenizer)
    if settings.language == "auto":
        settings = dataclasses.replace(settings, language=corpus.info["language"])
    return corpus, settings


def _corpus_of(
    source: Source | Model, given: dict[str, Any], tokenizer: steps.Split | None, workers: Workers
) -> tuple[Corpus, Settings]:
    if unknown := given.keys() - {field.name for field in dataclasses.fields(Settings)}:
        raise Dw2vError(f"There is no setting called {min(unknown)}. See dw2v_core.Settings for the names.")
    given = given | {name: word_list(given[name]) for name in WORD_LISTS if isinstance(given.get(name), str | Path)}
    given = {name: value for name, value in given.items() if value is not None}
    settings = Settings(**given)
    steps.check(settings)
    if not isinstance(source, Model):
        for path in source if isinstance(source, list | tuple) else [source]:
            if isinstance(path, str | Path):
                cache.hold(Path(path))  # an upload
        settings = settings.resolved()
        # Whoever splits the text decides its words, so it is not cleaned for them.
        to_read = dataclasses.replace(settings, pretokenized=True) if tokenizer else settings
        return _prepared(steps.documents_of(source, to_read, workers), settings, workers, tokenizer)
    corpus = retraining.text_of(opened(source))
    settings = retraining.inherited(source.settings, {name: getattr(settings, name) for name in given})
    if tokenizer is None:
        if settings.of_stage("read", "tokens", "corpus") == source.settings.of_stage("read", "tokens", "corpus"):
            return corpus, settings
        if corpus.info["own_tokenizer"]:
            raise Dw2vError(
                "This model was split by your own tokenizer. Pass it again to change words, periods or filters."
            )
    documents = steps.documents_in(corpus)
    if settings.of_stage("read") != source.settings.of_stage("read"):
        documents = steps.narrowed(documents, source.settings, settings, workers)
    return _prepared(documents, settings, workers, tokenizer)
