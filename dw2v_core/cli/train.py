"""dw2v train."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command, add_options, given
from dw2v_core.config.settings import WORD_LISTS, Settings


def register(commands: Commands) -> None:
    parser = add_command(commands, "train", run)
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="sotu, files, folders, archives, a model, or a model and files to add",
    )
    parser.add_argument("--out", metavar="DIR", help="folder for the model (default: among the dashboard's models)")
    parser.add_argument(
        "--overwrite", action="store_true", help="let --out replace a model even if text or joined columns are lost"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, such as tcp://host:8786")
    add_options(parser, Settings)


def run(options: argparse.Namespace) -> None:
    """Train a model on dated text."""
    from dw2v_core.cli.destination import check_out, save_and_describe
    from dw2v_core.cli.output import progress_bars, remark
    from dw2v_core.compute.work import keep_freed_memory
    from dw2v_core.corpus.word_lists import word_list
    from dw2v_core.disk.storage import user_path
    from dw2v_core.errors import collected_warnings
    from dw2v_core.training.pipeline import trained

    keep_freed_memory()
    check_out(options.out)
    sources, settings = options.sources, given(options, Settings)
    for name in settings.keys() & set(WORD_LISTS):
        settings[name] = [word for each in settings[name] for word in word_list(each, name)]
    replacing = user_path(options.out) if options.out and not options.overwrite else None
    with progress_bars() as progress, collected_warnings() as doubts:
        model = trained(sources, settings, progress=progress, scheduler=options.scheduler, replacing=replacing)
    save_and_describe(model, options.out, sources[0], options.overwrite)
    remark(f"Warning: {doubt}" for doubt in doubts)
