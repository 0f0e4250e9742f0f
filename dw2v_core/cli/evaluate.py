"""dw2v evaluate."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model, add_options, build
from dw2v_core.views.requests import Evaluation


def register(commands: Commands) -> None:
    parser = add_command(commands, "evaluate", run)
    add_model(parser)
    add_options(parser, Evaluation)
    add_format(parser)


def run(options: argparse.Namespace) -> None:
    """Score a model as section 6 of the paper does."""
    from dw2v_core.cli.viewing import print_view

    view = build(options, Evaluation)
    print_view(options.model, view, "gaps" if view.test == "gap" else "scores", options.format)
