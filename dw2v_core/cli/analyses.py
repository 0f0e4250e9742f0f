"""A command for each analysis, and `dw2v figure` for its picture."""

import argparse
from collections.abc import Container

from dw2v_core.analyses import ANALYSES
from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model, add_options, build
from dw2v_core.drawing.style import Style


def register(commands: Commands, wanted: Container[str] | None) -> None:
    """An analysis is imported for its flags only if its name is `wanted`, or if that is None."""
    for analysis in ANALYSES:
        parser = add_command(commands, analysis.command, _print, analysis.purpose)
        if wanted is None or analysis.command in wanted:
            parser.set_defaults(analysis=analysis)
            add_model(parser)
            add_options(parser, analysis.request)
            add_format(parser)
            parser.add_argument("--table", metavar="NAME", help="print this table of the figure instead")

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
    from dw2v_core.cli.output import progress_bars, remark
    from dw2v_core.model.opened import open_model

    format_of(options.out)
    request, style, model = build(options, options.analysis.request), build(options, Style), open_model(options.model)
    with progress_bars() as progress:
        request = request.download_encoder(model, lambda line: remark([line]), progress)
        answer = request.run(model, progress)
    remark([*answer.notes, *answer.warnings])
    Picture(model, request, answer, style).save(options.out, table=options.table, overwrite=options.overwrite)
    remark([f"Saved {options.out}"])


def _print(options: argparse.Namespace) -> None:
    """Print what the analysis's function returns, or one of its picture's tables."""
    from dw2v_core.analyses.request import MOST_WORDS
    from dw2v_core.cli.output import print_table, progress_bars, remark
    from dw2v_core.compute.work import keep_freed_memory
    from dw2v_core.model.opened import open_model

    keep_freed_memory()
    request, model = build(options, options.analysis.request), open_model(options.model)
    with progress_bars() as progress:
        request = request.download_encoder(model, lambda line: remark([line]), progress)
        result = request.run(model, progress, for_figure=options.table is not None)
    verdicts = result.tables["verdicts"]["sentence"][:MOST_WORDS] if "verdicts" in result.tables else []
    remark([*result.notes, *result.warnings, *verdicts])
    print_table(result.table(options.table or result.main), options.format)
