"""A study's entries → one HTML file that needs no network, or a zip that also has the print figures and data."""

from collections.abc import Callable, Iterable
from html import escape

import pandas as pd
from msgspec import structs
from plotly.offline import get_plotlyjs

from dw2v_core.analyses.methods_text import scope_sentences, shared_methods
from dw2v_core.analyses.picture import Picture
from dw2v_core.compute.work import Progress
from dw2v_core.config.installation import ASSETS
from dw2v_core.disk.files import zipped
from dw2v_core.disk.local_paths import for_others
from dw2v_core.drawing.style import Screen
from dw2v_core.drawing.tables import cell_text, export_table
from dw2v_core.drawing.text import inert
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.report.comparison import Comparison
from dw2v_core.report.views import View, model_label
from dw2v_core.study.records import Entry

FORMATS = {"html": "text/html", "zip": "application/zip"}
_STEP = "Drawing the entries"
_ROWS_SHOWN = 40
_DIFFERENCES_IN_WARNING = 5
_SCOPE = {"start": "From", "end": "To", "at": "At", "where": "Only in", "without": "Leave out"}
_PASSAGE = '<p class="passage" dir="auto">{left}<mark>{match}</mark>{right}<small>{date} · {source}</small></p>'


def _tagged(tag: str, texts: Iterable[str], kind: str = "") -> str:
    return "".join(f'<{tag} class="{kind}" dir="auto">{escape(inert(each))}</{tag}>' for each in texts if each)


def _table(table: pd.DataFrame) -> str:
    """Sentences go under their row, since the other columns would squeeze them to a word a line."""
    cells = table.astype(object).map(lambda cell: escape(cell_text(cell)))
    prose = [name for name in cells if len(cells.columns) > 6 and any(len(cell) > 80 for cell in cells[name])]
    names = [name for name in cells if name not in prose]
    rows = "".join(
        f"<tr>{''.join(f'<td>{row[name]}' for name in names)}"
        + "".join(f'<tr><td colspan="{len(names)}"><div>{escape(str(name))}: {row[name]}</div>' for name in prose)
        for row in cells.to_dict("records")
    )
    return f'<div class="wide"><table><tr>{"".join(f"<th>{escape(str(name))}" for name in names)}{rows}</table></div>'


def rows_html(table: pd.DataFrame) -> str:
    """Passages as quotations, and anything else as a table."""
    if not {"left", "match", "right", "date", "source"} <= set(table):
        return _table(table)
    return "".join(
        _PASSAGE.format_map({name: escape(cell_text(cell)) for name, cell in row.items()})  # type: ignore[misc]
        for row in table.to_dict("records")
    )


def _scope(entry: Entry) -> str:
    """A copied table does not say which documents it is about."""
    names = [name for name in _SCOPE if entry.parameters.get(name)]
    chosen = "; ".join(f"{_SCOPE[name]} {', '.join(entry.parameters[name])}" for name in names)
    return f" Settings: {chosen}." if chosen else ""


def _verdicts(view: View) -> list[str]:
    """On change, and on the differences between groups."""
    tables = view.answer.tables
    columns = {"verdicts": "sentence", "pairs": "verdict"}
    return [each for name, column in columns.items() if name in tables for each in tables[name][column]]


def _comparison(comparison: Comparison) -> str:
    notice = _tagged("p", [comparison.summary], "notice")
    if not comparison.differences:
        return notice
    return f"{notice}<details open><summary>What differs</summary>{_table(comparison.table())}</details>"


def _warn_of_changes(heading: str, comparison: Comparison) -> None:
    if comparison.summary:
        first = comparison.differences[:_DIFFERENCES_IN_WARNING]
        examples = [f"{each.subject}, {each.value}: {each.before} → {each.now}." for each in first]
        warn(" ".join([f"{heading}: {comparison.summary}", *examples]))


def _view(view: View) -> str:
    """The figure is laid out for a page and for a phone. Its captions are text, and the heading is its title."""
    figures = [view.answer.draw(Screen(pixels=width, greyscale=view.style.greyscale)) for width in (680, 335)]
    layouts = ",".join(each.to_json() for each in figures)
    above, below = (figures[0].layout.meta[place] for place in ("above", "below"))
    captions, data = " ".join([*above, *below]), view.answer.data
    stated = [*(each for each in _verdicts(view) if each not in captions), *above]
    count = "1 row" if len(data) == 1 else f"{len(data):,} rows"
    if len(data) > _ROWS_SHOWN:
        count = f"the first {_ROWS_SHOWN} of {count}"
    said, notes = " ".join([*stated, *below]), (*view.answer.warnings, *view.answer.notes)
    source = f"Drawn from the model {model_label(view.model.folder.name, view.model.manifest.key)}."
    source = " ".join([source, *scope_sentences(view.request.scope(view.model))])
    return (
        _comparison(view.comparison)
        + _tagged("p", stated, "finding")
        + f'<figure data-layouts="[{escape(layouts)}]"></figure>'
        + _tagged("p", below, "aside")
        + _tagged("p", [each for each in notes if each not in said] + [source], "aside")
        + f"<details><summary>Data: {count}</summary>{rows_html(data.head(_ROWS_SHOWN))}</details>"
    )


def report(
    entries: list[Entry], remake: Callable[[Entry], View], kind: str, title: str, progress: Progress | None = None
) -> bytes:
    sections, views, files, number = [], [], {}, 0
    # An opening note names the report.
    if entries and entries[0].title and not (entries[0].analysis or entries[0].rows):
        title, entries = entries[0].title, [structs.replace(entries[0], title=""), *entries[1:]]
    for done, entry in enumerate(entries):
        if progress:
            progress(_STEP, done, len(entries))
        number += bool(entry.rows or entry.analysis)
        heading = f"{number}. {entry.title or entry.analysis}" if entry.rows or entry.analysis else entry.title
        body = ""
        if entry.rows:
            table = pd.DataFrame(entry.rows)
            body = rows_html(table) + _tagged(
                "p", [f"Copied from the model {model_label(entry.model, entry.model_key)}.{_scope(entry)}"], "aside"
            )
            files[f"{number:02}-table.csv"] = export_table(table, "csv")
        elif entry.is_view:
            try:
                body = _view(view := remake(entry))
                views.append(view)
                _warn_of_changes(heading, view.comparison)
                if kind == "zip":
                    own = Picture(*view[:4])._bundle()
                    for script in ("command.sh", "command.ps1"):  # they need the model, which the report's readers lack
                        own.pop(script, None)
                    files |= {f"{number:02}-{entry.analysis}/{name}": content for name, content in own.items()}
            except Dw2vError as error:
                warn(f"{heading} could not be made. {error.marked}")
                before = [] if body else [f"When it was added: {each}" for each in entry.sentences[:_ROWS_SHOWN]]
                body += _tagged("p", [f"This view could not be made. {for_others(str(error))}", *before], "notice")
        sections.append(f"<section>{_tagged('h2', [heading])}{_tagged('p', entry.note.splitlines())}{body}</section>")
    if progress:
        progress(_STEP, len(entries), len(entries))
    if views:
        methods, references = shared_methods([(view.model, view.request) for view in views])
        sections += ["<h2>Methods</h2>", _tagged("p", methods), "<h2>References</h2>", _tagged("p", references)]
    template = (ASSETS / "report.html").read_text(encoding="utf-8").split("<!-- here -->")
    filling = [escape(title), _tagged("h1", [title]) + "".join(sections), get_plotlyjs() if views else "", ""]
    page = "".join(part + filled for part, filled in zip(template, filling, strict=True)).encode(errors="replace")
    return page if kind == "html" else zipped({"report.html": page} | files)
