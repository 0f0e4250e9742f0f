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
from dw2v_core.model import headlines, library
from dw2v_core.model.opened import OpenModel
from dw2v_core.study.entries import Entry
from dw2v_core.word_senses.labels import Labels, kept

MOST_ROWS = 200  # that an entry keeps


class View(NamedTuple):
    model: OpenModel
    request: Request
    answer: Result
    style: Style
    findings: list[str]
    changes: list[str]  # since it was added


def _findings(answer: Result) -> list[str]:
    """The verdicts, and what the figure says of itself."""
    verdicts = list(answer.tables["verdicts"]["sentence"]) if "verdicts" in answer.tables else []
    verdicts += list(answer.tables["pairs"]["verdict"]) if "pairs" in answer.tables else []  # of groups
    text = answer.draw(Screen()).layout.meta
    said = [*text["above"], *text["below"]]
    return [each for each in verdicts if each not in " ".join(said)] + said


def of_picture(picture: Picture, note: str = "") -> Entry:
    request, model = picture._stamped(), picture._model
    taught = getattr(request, "labels", None)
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
        findings=_findings(picture._answer),
        labels=[json.loads(each.as_json()) for each in [*picture._followed_labels(), taught] if each],
        examples=taught.stamp if taught else "",
    )
    remade(entry, model, lambda _: picture._answer)  # what cannot be made again is refused now
    return entry


def of_table(table: pd.DataFrame, model: OpenModel, title: str) -> Entry:
    if table.empty:
        raise Dw2vError("There is nothing to add. Choose at least one row.")
    rows = table.head(MOST_ROWS).rename(columns=str).astype(object).map(cell_text).to_dict("records")
    title += f" (the first {MOST_ROWS} of {len(table):,} rows)" * (len(table) > MOST_ROWS)
    return Entry(title=title, model=model.folder.name, model_key=model.manifest.key, rows=rows)  # type: ignore[arg-type]


def is_own_model(entry: Entry, name: str, folder: Path) -> bool:
    """Whether this model made the entry. A name may pass to another model, so it counts only if there is no key."""
    if not entry.model_key:
        return name == entry.model
    key = library.key_in(folder)
    if folder == headlines.place():  # its key ends in the checksum of its verdicts, which a release may renew
        return key[:-8] == entry.model_key[:-8]
    return key == entry.model_key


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


def remade(entry: Entry, model: OpenModel, answering: Callable[[Request], Result] | None = None) -> View:
    guard = ONLY_RECOMMENDED.set(True)
    try:
        request = _request(entry).settled(model)
        request.tracks(request.scope(model))
        answer = answering(request) if answering else request.run(model)
        style = Style.from_parameters(entry.style, title=next(iter(entry.style.get("title", [])), None))
        findings = _findings(answer)
    except Dw2vError:
        raise
    except Exception as error:  # whatever one entry holds, the others must still be shown
        raise Dw2vError(f"This view may be damaged ({error!r}). Remove it and add it again.") from error
    finally:
        ONLY_RECOMMENDED.reset(guard)
    changes = []
    if entry.model_key:
        changes = [f"Before: {each}" for each in entry.findings if each not in findings]
        changes += [f"Now: {each}" for each in findings if each not in entry.findings]
        if entry.model_key != model.manifest.key:
            outcome = "These findings changed." if changes else "No stated finding changed, but its numbers may have."
            changes.insert(
                0,
                f"This view was added from the model {entry.model} ({entry.model_key[:8]}), and is drawn from another "
                f"model, {model.folder.name} ({model.manifest.key[:8]}). {outcome}",
            )
        elif changes:
            changes.insert(0, "The model is the same, but dw2v now states other findings than when this was added.")
    return View(model, request, answer, style, findings, changes)
