"""Training from a model: what the caller gives is obeyed or refused, and the rest is inherited."""

import dataclasses
from typing import Any

import numpy as np

from dw2v_core.compute.work import Workers
from dw2v_core.config.settings import Settings
from dw2v_core.corpus import steps
from dw2v_core.corpus.periods import month_number
from dw2v_core.corpus.store import FILES, Corpus
from dw2v_core.corpus.subset import describe_filters
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model import folder as model_folder
from dw2v_core.model.opened import OpenModel
from dw2v_core.reading.columns import MissingColumnError, find_column
from dw2v_core.reading.conditions import split_condition
from dw2v_core.reading.discovery import Source
from dw2v_core.reading.filters import Filters

# What was inherited gives way to a setting that decides the same thing.
_DISPLACES = {
    "tau": ("smoothing",),
    "smoothing": ("tau",),
    "language": ("stop_words",),
    "preset": ("method", "pmi", "dimensions", "tau", "smoothing", "gamma", "ridge", "passes"),
}

# When text is added, these say how to read the new files, and never touch the model's own text.
OF_FILES = ("text", "date", "metadata", "date_order", "encoding", "start", "end")


def period_rule(model: OpenModel) -> str:
    """The rule that made the model's periods. For more text, "auto" might choose another length."""
    if model.settings.period != "auto" or model.settings.period_column:
        return model.settings.period
    first, last = month_number(np.array([model.spans[0].start, model.spans[0].end]))
    months = int(last - first) + 1
    return {1: "1m", 3: "1q"}.get(months, f"{months // 12}y")


def joined_filters(earlier: Settings, of_files: dict[str, Any]) -> dict[str, Any]:
    """The filters that both the model's text and the added text have passed."""
    filters: dict[str, Any] = {"where": earlier.where}
    for name in ("start", "end"):
        old, new = (
            Settings(**{name: getattr(earlier, name)}),
            Settings(**{name: of_files[name]} if name in of_files else {}),
        )
        filters[name] = getattr(old if Filters(new).within(Filters(old)) else new, name)
    return filters


def new_documents(source: Source, settings: Settings, given: dict[str, Any], workers: Workers) -> steps.Documents:
    """Read with the model's conditions, and from the model's columns if the files have them."""
    if settings.where:
        warn(f"Only new text that passes these filters is added: {', '.join(settings.where)}.")
    if (settings.start or settings.end) and not given.keys() & {"start", "end"}:
        warn(
            f"The model's dates were limited ({describe_filters(dataclasses.replace(settings, where=()))}), but new "
            f"text of any date is added. To limit it, give {named('start')} or {named('end')}."
        )
    # Another file's encoding or metadata table would misread these, and its dates would keep out later years.
    unset: dict[str, Any] = {"encoding": Settings().encoding, "metadata": None, "start": None, "end": None}
    settings = dataclasses.replace(settings, **unset | given)
    open_to_choice: dict[str, Any] = {
        name: blank for name, blank in (("text", ()), ("date", None)) if name not in given
    }
    while True:
        try:
            documents = steps.documents_of(source, settings, workers)
            documents.description()
            return documents
        except MissingColumnError as error:
            if error.option not in open_to_choice:
                raise
            settings = dataclasses.replace(settings, **{error.option: open_to_choice.pop(error.option)})


def text_of(model: OpenModel) -> Corpus:
    """The model's corpus, with its checksums verified. The vectors may be damaged, since they are made again."""
    corpus = model.text("Training again")
    with model.files.reading() as folder:
        made_again = [name for name in model.manifest.files if name not in FILES and "/" not in name]
        model_folder.verify(folder, model.manifest, spared=made_again)
    return corpus


def inherited(earlier: Settings, given: dict[str, Any]) -> Settings:
    given = {name: getattr(Settings(**given).recorded(), name) for name in given}
    fixed = {name: value for name, value in earlier.of_stage("read").items() if name not in ("where", "start", "end")}
    if any(given.get(name, value) != value for name, value in fixed.items()):
        raise Dw2vError(
            "Columns, encodings and the order of dates apply when files are read. Train from the original files."
        )
    if earlier.period_column and given.get("period", earlier.period) != earlier.period:
        raise Dw2vError(
            f"This model's periods are the labels of the column {earlier.period_column}, so {named('period')} cannot "
            "change them. Train from the original files."
        )
    kept = _chosen(earlier)
    for name, value in given.items():
        if name == "preset" or value != getattr(earlier, name):
            kept = {other: each for other, each in kept.items() if other not in _DISPLACES.get(name, ())}
    settings = Settings(**kept | given)
    if "where" in given:  # a column's new values take the place of its old ones, and other columns' conditions stay
        columns = list(Filters(settings).wanted)
        others = (each for each in earlier.where if not find_column(split_condition(each)[0], columns))
        settings = dataclasses.replace(settings, where=(*others, *settings.where))
    if not Filters(settings).within(Filters(earlier)):
        raise Dw2vError(
            f"This model holds only part of its source ({describe_filters(earlier)}), and these filters need text "
            "outside that. Narrow them, or train from the original files."
        )
    return settings.resolved()


def _chosen(settings: Settings) -> dict[str, Any]:
    """Without the values that the method or the preset filled in, so that another method brings its own."""
    return {
        name: value
        for name, value in settings.given().items()
        if dataclasses.replace(settings, **{name: None}).resolved() != settings  # type: ignore[arg-type]
    }
