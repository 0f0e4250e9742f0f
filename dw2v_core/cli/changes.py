"""dw2v changes."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model, add_options, build
from dw2v_core.views.requests import Changes


def register(commands: Commands) -> None:
    parser = add_command(commands, "changes", run)
    add_model(parser)
    add_options(parser, Changes)
    parser.add_argument("--turnover", action="store_true", help="list words that emerge and vanish instead")
    add_format(parser)


def run(options: argparse.Namespace) -> None:
    """List the words whose usage changed most. As csv or json, every tested word unless WORD or --top is given."""
    from dw2v_core.cli.printing import print_table
    from dw2v_core.cli.viewing import answer_with_progress

    tables = answer_with_progress(options.model, build(options, Changes)).tables
    everything = options.format != "table" and options.top is None and options.word is None
    table = (
        tables["turnover"] if options.turnover else tables["all"] if everything else tables["top"].drop(columns="curve")
    )
    print_table(table, options.format)
