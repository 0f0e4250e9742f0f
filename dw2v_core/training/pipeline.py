"""`train`: a source → a model, through cached steps that each turn files into files."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Any

from dw2v_core import storage, work
from dw2v_core.corpus import preparing
from dw2v_core.corpus.reading import Source
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import word_list
from dw2v_core.errors import Dw2vError
from dw2v_core.model import folder as model_folder
from dw2v_core.model.model import Model, load
from dw2v_core.settings import WORD_LISTS, Settings
from dw2v_core.training import limits
from dw2v_core.training.cluster import cluster
from dw2v_core.training.fitting import fit
from dw2v_core.work import Progress, Workers


def train(
    source: Source,
    period: str = "auto",
    *,
    tokenizer: preparing.Split | None = None,
    progress: Progress | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """Train a model, or return the cached one if the same text was trained with the same settings.

    `source` is "sotu", a path, a list of paths, a DataFrame, or the folder of a model to train again.
    `settings` are the fields of `Settings`. `tokenizer` splits a text into words in place of ours.
    `progress(step, done, total)` is called as the work goes on. `scheduler` is the address of a Dask cluster.
    """
    with (
        storage.explained_disk_errors(),
        work.threads(progress) as threads,
        cluster(scheduler, threads.progress) if scheduler else contextlib.nullcontext(threads) as workers,
    ):
        corpus, chosen = _corpus_of(source, {"period": period, **settings}, tokenizer, workers)
        return fit(corpus, chosen, workers, threads)


def resmoothed(model: Model, factor: float, progress: Progress | None = None) -> Model:
    """The same model with τ multiplied by `factor`."""
    name = "smoothing" if model.settings.tau is None else "tau"
    settings = dataclasses.replace(model.settings, **{name: getattr(model.settings, name) * factor})
    with work.threads(progress) as threads:
        return fit(model.text("Changing the smoothing"), settings, threads, threads)


def prepare_corpus(source: Source, settings: Settings, progress: Progress | None = None) -> Corpus:
    """The steps of training up to the token ids. A later `train` finds them in the cache."""
    with storage.explained_disk_errors(), work.threads(progress) as threads:
        corpus, chosen = _corpus_of(source, dataclasses.asdict(settings), None, threads)
        limits.check_limits(corpus, chosen, threads.size)
    return corpus


def _corpus_of(
    source: Source, given: dict[str, Any], tokenizer: preparing.Split | None, workers: Workers
) -> tuple[Corpus, Settings]:
    if unknown := given.keys() - {field.name for field in dataclasses.fields(Settings)}:
        raise Dw2vError(f"There is no setting called {min(unknown)}. See dw2v_core.Settings for the names.")
    given = given | {name: word_list(given[name]) for name in WORD_LISTS if isinstance(given.get(name), str | Path)}
    source = source[0] if isinstance(source, list) and len(source) == 1 else source
    settings = Settings(**given)
    preparing.check(settings)
    if isinstance(source, str | Path) and model_folder.is_model(Path(source)):
        earlier = load(source)
        corpus = earlier.text("Training again")
        # The text is cut as before, unless the caller says otherwise.
        kept = earlier.settings.of_stage("read", "tokens", "corpus")
        changed = {name: value for name, value in given.items() if getattr(settings, name) != getattr(Settings, name)}
        settings = Settings(**kept | changed)
        if settings.of_stage("read") != earlier.settings.of_stage("read"):
            raise Dw2vError("Columns and filters apply when files are read. Train from the original files.")
        if settings.of_stage("read", "tokens", "corpus") == kept and tokenizer is None:
            return corpus, settings.resolved()
        if corpus.info["own_tokenizer"] and tokenizer is None:
            raise Dw2vError("This model was split by your own tokenizer. Pass it again to change words or periods.")
        documents = preparing.documents_in(corpus)
    else:
        documents = preparing.documents_of(source, settings, workers)
    settings = settings.resolved()
    if tokenizer:
        documents = preparing.with_own_key(documents)
    return preparing.prepare(documents, settings, workers, tokenizer), settings
