"""dw2v figure."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command, add_model, add_options, build
from dw2v_core.errors import Dw2vError
from dw2v_core.figures.style import Style
from dw2v_core.views.requests import VIEWS

_KINDS = ("svg", "pdf", "png", "html", "csv", "tex", "zip")


def register(commands: Commands) -> None:
    parser = add_command(commands, "figure", run)
    add_model(parser)
    views = parser.add_subparsers(title="figures", metavar="FIGURE", required=True)
    for name, view in VIEWS.items():
        each = add_command(views, name, run, view.__doc__ or "")
        each.set_defaults(view=view)
        each.add_argument("-o", "--out", required=True, metavar="FILE", help="ending in " + ", ".join(_KINDS))
        each.add_argument("--table", metavar="NAME", help="which table a csv or tex file holds (default: the figure's)")
        add_options(each, view)
        add_options(each, Style)


def run(options: argparse.Namespace) -> None:
    """Save any of the dashboard's figures, or its data."""
    from dw2v_core.cli.printing import remark
    from dw2v_core.cli.viewing import answer_with_progress
    from dw2v_core.model.model import load
    from dw2v_core.storage import explained_disk_errors, user_path
    from dw2v_core.views.bundle import bundle

    target = user_path(options.out)
    kind = target.suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise Dw2vError(f"Cannot tell the format of {target.name}. End its name with one of: {', '.join(_KINDS)}.")
    view, style = build(options, options.view), build(options, Style)
    answer = answer_with_progress(options.model, view)
    content = (
        bundle(load(options.model), view, answer, style) if kind == "zip" else answer.file(kind, style, options.table)
    )
    with explained_disk_errors():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    remark([f"Saved {target}"])
