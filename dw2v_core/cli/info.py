"""dw2v info, neighbors and cache."""

import argparse
import json
from dataclasses import asdict

from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model
from dw2v_core.config.options import as_flag
from dw2v_core.config.settings import MIN_USES
from dw2v_core.errors import worded


def register(commands: Commands) -> None:
    parsers = {run.__name__: add_command(commands, run.__name__, run) for run in (info, neighbors, cache)}
    add_model(parsers["info"])
    add_model(parsers["neighbors"])
    for parser in parsers.values():
        add_format(parser)
    parsers["info"].add_argument("--verify", action="store_true", help="read every file, and check it for damage")
    parsers["cache"].add_argument("--clear", action="store_true", help="empty it; saved models are kept")
    add = parsers["neighbors"].add_argument
    add("word", metavar="WORD", help="a word or query")
    add("period", metavar="PERIOD", nargs="?", help="the period to list (default: all periods)")
    add("--top", type=_positive, default=10, metavar="N", help="how many (default: 10)")
    add(
        "--min-count",
        type=int,
        default=MIN_USES,
        metavar="N",
        help="minimum number of occurrences in the period; 0 for no limit",
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number of 1 or more")
    return int(text)


def info(options: argparse.Namespace) -> None:
    """Describe a model."""
    import pandas as pd

    from dw2v_core.cli.output import print_facts, print_json, print_table, remark
    from dw2v_core.model.folder import verify
    from dw2v_core.model.opened import open_model
    from dw2v_core.model.summary import notes_of, summary

    model = open_model(options.model)
    if options.verify:
        verify(model.folder, model.manifest)
        unchecked = "This model has no checksums, so only its files' sizes were checked. Training it again adds them."
        remark(["Every file matches its checksum." if model.manifest.checksums else unchecked])
    if options.format == "json":
        details: dict[str, object] = {
            "settings": model.manifest.settings and asdict(model.settings),
            "objective": model.manifest.objective,
        }
        details |= {"labels": model.periods, "notes": [worded(note, as_flag) for note in notes_of(model)]}
        print_json(json.dumps(summary(model) | details, indent=1, ensure_ascii=False))
    elif options.format == "csv":
        print_table(pd.DataFrame([summary(model)]), "csv")
    else:
        print_facts(summary(model))
        remark(notes_of(model))


def neighbors(options: argparse.Namespace) -> None:
    """List a word's nearest neighbours."""
    from dw2v_core.analyses import neighbors
    from dw2v_core.cli.output import print_table, remark
    from dw2v_core.following.follow import follow
    from dw2v_core.model.opened import open_model
    from dw2v_core.uses.scope import Scope

    model = open_model(options.model)
    track = follow(Scope(model), options.word)
    remark([track.matched()] if model.corpus else [])
    periods = model.period_range(options.period, options.period)
    table = neighbors.neighbors(track, periods, options.top, options.min_count)
    print_table(table.drop(columns="word").rename(columns={"neighbor": "word"}), options.format)


def cache(options: argparse.Namespace) -> None:
    """Show or clear the cache of finished training steps."""
    import pandas as pd

    from dw2v_core.cli.output import print_table, remark
    from dw2v_core.disk import cache

    usage = cache.usage()
    if options.clear:
        cache.clear()
        left = cache.usage()
        print(f"Cleared {(sum(usage.values()) - sum(left.values())) / 1e6:,.0f} MB from {cache.cache_folder()}")
        remark(["Uploads that the app is using were kept."] * ("uploads" in left))
    else:
        size = f"{sum(usage.values()) / 1e6:,.0f} MB"
        remark([f"{cache.cache_folder()} holds {size}, and its limit is {cache.limit() / 1e9:g} GB."])
        print_table(
            pd.DataFrame({"step": list(usage), "MB": [round(size / 1e6) for size in usage.values()]}), options.format
        )
