"""dw2v cache."""

import argparse

from dw2v_core.cli.arguments import Commands, add_command, add_format


def register(commands: Commands) -> None:
    parser = add_command(commands, "cache", run)
    parser.add_argument("--clear", action="store_true", help="empty it; saved models are kept")
    add_format(parser)


def run(options: argparse.Namespace) -> None:
    """Show or clear the cache of finished training steps."""
    import pandas as pd

    from dw2v_core import cache
    from dw2v_core.cli.printing import print_table, remark

    usage = cache.usage()
    size = f"{sum(usage.values()) / 1e6:,.0f} MB"
    if options.clear:
        cache.clear()
        print(f"Cleared {size} from {cache.cache_folder()}")
    else:
        remark([f"{cache.cache_folder()} holds {size}, and its limit is {cache.limit() / 1e9:g} GB."])
        print_table(
            pd.DataFrame({"step": list(usage), "MB": [round(size / 1e6) for size in usage.values()]}), options.format
        )
