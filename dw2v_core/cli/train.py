"""dw2v train."""

import argparse
import shlex
from pathlib import Path

from dw2v_core.cli.arguments import Commands, add_command, add_options, given
from dw2v_core.settings import Settings


def register(commands: Commands) -> None:
    parser = add_command(commands, "train", run)
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="sotu, files, folders, archives, or a model")
    parser.add_argument("--out", metavar="DIR", help="folder for the model (default: among the dashboard's models)")
    add_options(parser, Settings)


def run(options: argparse.Namespace) -> None:
    """Train a model on dated text."""
    from dw2v_core.cli.printing import print_facts, progress_bars, remark
    from dw2v_core.model import folder, library, summary
    from dw2v_core.training.pipeline import train

    if options.out:
        folder.check_replaceable(Path(options.out).expanduser())
    sources = options.sources
    with progress_bars() as progress:
        model = train(sources[0] if len(sources) == 1 else sources, progress=progress, **given(options, Settings))
    target = options.out or library.place_for(model.manifest["key"], sources[0])
    model.save(target)
    print_facts(summary.summary(model))
    remark(summary.notes_of(model))
    print(f"Saved. Explore it with: dw2v app {shlex.quote(options.out or Path(target).name)}")
