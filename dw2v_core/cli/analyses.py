"""A command for each analysis, and `dw2v figure` for its picture."""

import argparse
import dataclasses
from collections.abc import Callable, Container
from typing import TYPE_CHECKING, Any

from dw2v_core.analyses import ANALYSES, BY_FUNCTION
from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model, add_options, build
from dw2v_core.drawing.style import Style

if TYPE_CHECKING:
    import pandas as pd

    from dw2v_core.analyses.request import Answer, Request
    from dw2v_core.model.opened import OpenModel

_FEW_PASSAGES = 10


def register(commands: Commands, wanted: Container[str] | None) -> None:
    """An analysis is imported for its flags only if its name is `wanted`, or if that is None."""
    for analysis in ANALYSES:
        parser = add_command(commands, analysis.command, _print, analysis.purpose)
        if wanted is None or analysis.command in wanted:
            parser.set_defaults(analysis=analysis)
            add_model(parser)
            add_options(parser, analysis.request)
            add_format(parser)
    commands.choices["changes"].add_argument(
        "--turnover", action="store_true", help="list words that emerge and vanish instead"
    )
    commands.choices["passages"].add_argument(
        "--all", action="store_true", help=f"print every use, not {_FEW_PASSAGES}"
    )

    parser = add_command(commands, "figure", _save)
    add_model(parser)
    figures = parser.add_subparsers(title="figures", metavar="FIGURE", required=True)
    for analysis in ANALYSES:
        each = add_command(figures, analysis.name, _save, analysis.purpose)
        if wanted is None or analysis.name in wanted:
            each.set_defaults(analysis=analysis)
            add = each.add_argument
            add("-o", "--out", required=True, metavar="FILE", help="ending in svg, pdf, png, html, csv, tex or zip")
            add("--table", metavar="NAME", help="which table a csv or tex file holds (default: the figure's)")
            add("--overwrite", action="store_true", help="replace FILE even if it is not as dw2v saved it")
            add_options(each, analysis.request)
            add_options(each, Style)


def _save(options: argparse.Namespace) -> None:
    """Save any of the dashboard's figures, or its data."""
    from dw2v_core.analyses.picture import Picture, format_of
    from dw2v_core.cli.output import remark
    from dw2v_core.model.opened import open_model

    format_of(options.out)
    request, style, model = build(options, options.analysis.request), build(options, Style), open_model(options.model)
    picture = Picture(model, request, _answer(model, request), style)
    picture.save(options.out, table=options.table, overwrite=options.overwrite)
    remark([f"Saved {options.out}"])


def _print(options: argparse.Namespace) -> None:
    from dw2v_core.cli.output import print_table
    from dw2v_core.model.opened import open_model

    request, model = build(options, options.analysis.request), open_model(options.model)
    table = _OWN_TABLES.get(options.analysis.name, _table)(model, request, options)
    if table is not None:
        print_table(table, options.format)


def _answer(model: "OpenModel", request: "Request") -> "Answer":
    from dw2v_core.cli.output import progress_bars, remark

    with progress_bars() as progress:
        answer = request.answer(model, progress)
    remark([*answer.notes, *answer.warnings])
    return answer


def _table(model: "OpenModel", request: "Request", options: argparse.Namespace) -> "pd.DataFrame":
    from dw2v_core.analyses.request import MOST_WORDS
    from dw2v_core.cli.output import progress_bars, remark

    with progress_bars() as progress:
        table = request.table(model, progress)
    request.warn_of_limits(model)
    remark([*request.notes(model), *request.verdicts(model)["sentence"][:MOST_WORDS]])
    return table


def _equivalents(model: "OpenModel", request: Any, options: argparse.Namespace) -> "pd.DataFrame":
    if request.also and (
        request.also[0] in model.periods or request.also[0].replace("-", "").replace("–", "").isdecimal()
    ):
        request = dataclasses.replace(request, period=request.also[0], also=request.also[1:])
    return _answer(model, request).tables["by-period" if options.format == "table" else "answers"]


def _changes(model: "OpenModel", request: Any, options: argparse.Namespace) -> "pd.DataFrame":
    from dw2v_core.compute.work import keep_freed_memory

    keep_freed_memory()
    if options.turnover:
        return _answer(model, request).tables["turnover"]
    table = _table(model, request, options)
    return table if request.queries or (options.format != "table" and options.top is None) else table.head(request.top)


def _keywords(model: "OpenModel", request: Any, options: argparse.Namespace) -> "pd.DataFrame":
    return _answer(model, request if request.given() else BY_FUNCTION["keyword_timeline"].request()).tables["keywords"]


def _evaluation(model: "OpenModel", request: Any, options: argparse.Namespace) -> "pd.DataFrame":
    return _answer(model, request).tables["gaps" if request.test == "gap" else "scores"]


def _passages(model: "OpenModel", request: Any, options: argparse.Namespace) -> "pd.DataFrame | None":
    """The quotation comes first, and then its parts. Unless told otherwise, it prints a few."""
    from dw2v_core.drawing.text import inert
    from dw2v_core.uses.concordance import quotations

    if not (options.all or options.top or options.sample):
        request = dataclasses.replace(request, top=_FEW_PASSAGES)
    table = _table(model, request, options)
    quoted = quotations(table)
    if options.format != "table" or table.empty:
        return quoted.join(table.drop(columns=["date", "source"]))
    print(inert("\n\n".join(f"{text}\n  {date}, {source}" for text, date, source in quoted.itertuples(index=False))))
    return None


# The commands that print something other than their function's table.
_OWN_TABLES: dict[str, Callable[..., "pd.DataFrame | None"]] = {
    "equivalence": _equivalents,
    "changes": _changes,
    "keywords": _keywords,
    "evaluation": _evaluation,
    "passages": _passages,
}
