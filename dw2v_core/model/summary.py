"""A model described for people."""

import dataclasses
from typing import Any

from dw2v_core.corpus.preview import commonest
from dw2v_core.model.opened import OpenModel


def method_of(model: OpenModel) -> str:
    settings = model.settings
    if settings.method is None:
        return f"imported: {model.manifest.imported}"
    if settings.preset and settings.traits.learns_contexts:
        return "dw2v, paper preset: the settings and solver of Yao et al. (2018)"
    return f"{settings.method}: {settings.traits.description}"


def source_of(model: OpenModel) -> str:
    if not model.facts:
        return "imported vectors"
    source = model.facts.source
    names = source.inputs
    return source.credit or (
        ", ".join(names) if len(names) <= 2 else f"{len(names):,} files, {names[0]} to {names[-1]}"
    )


def credit_line(model: OpenModel) -> str:
    """What a figure says of its corpus: the credit that came with it, or else the model's name and its files."""
    source = source_of(model)
    has_name = model.manifest.key not in model.folder.name  # one that was not saved lies under its key
    if has_name and not (model.facts and model.facts.source.credit):
        source = f"{model.folder.name} ({source})"
    return f"Corpus: {source}."


def outline(model: OpenModel) -> str:
    """The corpus, its span and its size, in a line."""
    parts = [source_of(model), f"{model.periods[0]} to {model.periods[-1]} in {len(model.periods)} periods"]
    if facts := model.facts:
        parts.append(f"{sum(facts.documents):,} documents, {sum(facts.words):,} words")
    return "; ".join([*parts, f"a vocabulary of {len(model):,}."])


def differences(models: dict[str, OpenModel]) -> dict[str, dict[str, Any]]:
    """For each model, its settings in which the models of the same source are not all alike."""
    sources = {name: source_of(model) for name, model in models.items()}
    settings = {name: dataclasses.asdict(model.settings) for name, model in models.items()}
    return {
        name: {
            setting: value
            for setting, value in own.items()
            if any(settings[other][setting] != value for other in models if sources[other] == sources[name])
        }
        for name, own in settings.items()
    }


def summary(model: OpenModel) -> dict[str, Any]:
    rows: dict[str, Any] = {
        "source": source_of(model),
        "method": method_of(model),
        "periods": len(model.periods),
        "first period": model.periods[0],
        "last period": model.periods[-1],
        "vocabulary": len(model),
        "dimensions": model.vectors.shape[2],
    }
    if facts := model.facts:
        rows |= {"documents": sum(facts.documents), "words": sum(facts.words), "minimum count": facts.min_count}
        penalties = dataclasses.asdict(model.manifest.penalties)
        rows |= {name: float(f"{value:.4g}") for name, value in penalties.items() if value}
    if model.corpus:
        if model.corpus.facts.source.joined:
            rows["columns"] = ", ".join(model.corpus.columns)
        rows["language"] = model.corpus.facts.language
        rows["commonest"] = commonest(model.corpus)
    return rows


def notes_of(model: OpenModel) -> list[str]:
    """With their options still marked, for `errors.worded`."""
    return model.corpus.facts.notes if model.corpus else model.manifest.notes
