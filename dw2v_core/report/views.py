"""A picture → an entry of a study, and back. An entry may come from anyone, so it is read as data only."""

import dataclasses
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from dw2v_core.analyses import ANALYSES
from dw2v_core.analyses.picture import Picture
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
from dw2v_core.drawing.style import Screen, Style
from dw2v_core.drawing.tables import cell_text
from dw2v_core.encoders.names import ONLY_RECOMMENDED
from dw2v_core.errors import Dw2vError
from dw2v_core.model import headlines, library, older_models
from dw2v_core.model.opened import OpenModel
from dw2v_core.report.comparison import Comparison, compare, to_saved
from dw2v_core.study.records import Entry, SavedFinding
from dw2v_core.word_senses.labels import Labels, kept

MOST_ROWS = 200  # that an entry keeps


class View(NamedTuple):
    model: OpenModel
    request: Request
    answer: Result
    style: Style
    comparison: Comparison  # with the findings that the entry saved


def of_picture(picture: Picture, note: str = "") -> Entry:
    request, model = picture._request, picture._model
    taught = request.labels
    if taught:
        request = dataclasses.replace(request, examples=None)  # type: ignore[call-arg]
    entry = Entry(
        title=picture._style.title or picture._answer.draw(Screen()).layout.meta["title"],
        note=note,
        analysis=request.name,
        parameters=request.parameters(),
        style=picture._style.parameters() | ({"title": [""]} if picture._style.title == "" else {}),
        model=model.folder.name,
        model_key=model.manifest.key,
        findings=[*to_saved(picture._answer.findings)],
        labels=[json.loads(each.as_json()) for each in [*picture._followed_labels(), taught] if each],
        examples=taught.stamp if taught else "",
    )
    remake(entry, model, lambda _: picture._answer)  # what cannot be made again is refused now
    return entry


def of_table(table: pd.DataFrame, model: OpenModel, title: str) -> Entry:
    if table.empty:
        raise Dw2vError("There is nothing to add. Choose at least one row.")
    rows = table.head(MOST_ROWS).rename(columns=str).astype(object).map(cell_text).to_dict("records")
    if len(table) > MOST_ROWS:
        title += f" (the first {MOST_ROWS} of {len(table):,} rows)"
    return Entry(title=title, model=model.folder.name, model_key=model.manifest.key, rows=rows)  # type: ignore[arg-type]


def is_own_model(entry: Entry, name: str, folder: Path) -> bool:
    """Whether this model made the entry. A name may pass to another model, so it counts only if there is no key."""
    if not entry.model_key:
        return name == entry.model
    if folder == headlines.place() and entry.model_key in older_models.EARLIER_HEADLINES_KEYS:
        return True
    return entry.model_key in library.keys_in(folder)


def _request(entry: Entry) -> Request:
    kind = next((each.request for each in ANALYSES if each.name == entry.analysis), None)
    if kind is None or entry.parameters.keys() - kind.__dataclass_fields__.keys():
        raise Dw2vError("This view asks for something that this dw2v does not know. Upgrade dw2v to see it.")
    for name in entry.parameters:
        if name == "compare" or "file" in kind.__dataclass_fields__[name].metadata:
            raise Dw2vError(f"A view in a study cannot name a file or another model, as “{name}” does.")
    for labels in entry.labels:
        Labels.of(**labels).keep()  # type: ignore[arg-type]
    return kind.from_parameters(entry.parameters, **{"examples": kept(entry.examples)} if entry.examples else {})


def remake(entry: Entry, model: OpenModel, answering: Callable[[Request], Result] | None = None) -> View:
    guard = ONLY_RECOMMENDED.set(True)
    try:
        request = _request(entry).resolve_encoder(model)
        request.tracks(request.scope(model))
        answer = answering(request) if answering else request.run(model)
        style = Style.from_parameters(entry.style, title=next(iter(entry.style.get("title", [])), None))
        comparison = _compare(entry, model, answer)
    except Dw2vError:
        raise
    except Exception as error:  # whatever one entry holds, the others must still be shown
        raise Dw2vError(f"This view may be damaged ({error!r}). Remove it and add it again.") from error
    finally:
        ONLY_RECOMMENDED.reset(guard)
    return View(model, request, answer, style, comparison)


def model_label(name: str, key: str) -> str:
    """A name may pass to another model, so the start of the key goes with it."""
    return f"{name} ({key[:8]})"


def _compare(entry: Entry, model: OpenModel, answer: Result) -> Comparison:
    saved = [each for each in entry.findings if isinstance(each, SavedFinding)]
    found = compare(saved, to_saved(answer.findings)) if saved else Comparison()
    key = model.manifest.key
    if entry.model_key in model.manifest.joined_from:
        opening = "A table was joined to the model since this view was added, and it now gives other values."
        return Comparison(f"{opening} {found.summary}", found.differences) if found.differences else Comparison()
    if entry.model_key in ("", key):
        if not found.differences:
            return Comparison()
        opening = "The model is the same, but dw2v now finds other values than when this view was added."
        return Comparison(f"{opening} {found.summary}", found.differences)
    opening = (
        f"This view was added from the model {model_label(entry.model, entry.model_key)}, and is drawn from another "
        f"model, {model_label(model.folder.name, key)}."
    )
    if saved:
        return Comparison(f"{opening} {found.summary}", found.differences)
    outcome = "It was saved without the values of its findings, so they cannot be compared."
    if entry.sentences:
        outcome += f" When it was added, it said: {' '.join(entry.sentences)}"
    return Comparison(f"{opening} {outcome}")
