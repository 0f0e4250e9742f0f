"""dw2v keywords."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model, add_options, build
from dw2v_core.views.requests import Keywords, KeywordTimeline


def register(commands: Commands) -> None:
    parser = add_command(commands, "keywords", run)
    add_model(parser)
    add_options(parser, Keywords)
    add_format(parser)


def run(options: argparse.Namespace) -> None:
    """List the distinctive keywords of a period (default: of each), or the keywords of a document or a text."""
    from dw2v_core.cli.viewing import print_view

    view = build(options, Keywords)
    print_view(options.model, KeywordTimeline() if view == Keywords() else view, "keywords", options.format)
