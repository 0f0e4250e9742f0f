"""dw2v info, neighbors and equivalents."""

import argparse
import dataclasses
import json

from dw2v_core.cli.arguments import Commands, add_command, add_format, add_model, add_options, build
from dw2v_core.settings import MIN_USES
from dw2v_core.views.requests import Equivalence


def register(commands: Commands) -> None:
    parsers = {
        run.__name__: add_command(commands, run.__name__, run) for run in (info, neighbors, equivalents, passages)
    }
    for parser in parsers.values():
        add_model(parser)
        add_format(parser)
    parsers["info"].add_argument("--verify", action="store_true", help="read every file, and check it for damage")
    for name in ("neighbors", "passages"):
        parsers[name].add_argument("word", metavar="WORD")
        parsers[name].add_argument("period", metavar="PERIOD", nargs="?", help="default: all periods")
        parsers[name].add_argument("--top", type=_positive, default=10, metavar="N", help="how many (default: 10)")
    parsers["neighbors"].add_argument(
        "--min-count", type=int, default=MIN_USES, metavar="N", help="fewest uses in the period; 0 for no limit"
    )
    add_options(parsers["equivalents"], Equivalence)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number of 1 or more")
    return int(text)


def info(options: argparse.Namespace) -> None:
    """Describe a model."""
    import pandas as pd

    from dw2v_core.cli.printing import print_facts, print_table, remark
    from dw2v_core.model.folder import verify
    from dw2v_core.model.model import load
    from dw2v_core.model.summary import notes_of, summary

    model = load(options.model)
    if options.verify:
        verify(model.folder, model.manifest)
        unchecked = "This model has no checksums, so only its files' sizes were checked. Training it again adds them."
        remark(["Every file matches its checksum." if "checksums" in model.manifest else unchecked])
    if options.format == "json":
        details = {name: model.manifest.get(name) for name in ("settings", "objective")}
        details |= {"labels": model.periods, "notes": notes_of(model)}
        print(json.dumps(summary(model) | details, indent=1, ensure_ascii=False))
    elif options.format == "csv":
        print_table(pd.DataFrame([summary(model)]), "csv")
    else:
        print_facts(summary(model))
        remark(notes_of(model))


def neighbors(options: argparse.Namespace) -> None:
    """List a word's nearest neighbours."""
    from dw2v_core.analysis import neighbors
    from dw2v_core.cli.printing import print_table
    from dw2v_core.model.model import load

    model = load(options.model)
    if options.period:
        table = model.most_similar(options.word, options.period, topn=options.top, min_count=options.min_count)
    else:
        word = model.word_id(options.word)
        table = neighbors.neighbors(model, word, model.period_range(), options.top, options.min_count)
        table = table.drop(columns="word").rename(columns={"neighbor": "word"})
    print_table(table, options.format)


def equivalents(options: argparse.Namespace) -> None:
    """Find what stood in other periods where WORD stands in its own: obama 2015, or obama-2015 blasio-2015."""
    from dw2v_core.cli.viewing import print_view
    from dw2v_core.model.model import load

    model, view = load(options.model), build(options, Equivalence)
    if view.also and (view.also[0] in model.periods or view.also[0].replace("-", "").isdecimal()):
        view = dataclasses.replace(view, period=view.also[0], also=view.also[1:])
    print_view(options.model, view, "by-period" if options.format == "table" else "answers", options.format)


def passages(options: argparse.Namespace) -> None:
    """Quote typical sentences that use a word."""
    from dw2v_core.analysis import passages
    from dw2v_core.cli.printing import print_table
    from dw2v_core.model.model import load

    model = load(options.model)
    first, last = model.period_range(options.period, options.period)[[0, -1]]
    table = passages.quotations(passages.passages(model, model.word_id(options.word), first, last, options.top))
    if options.format == "table" and len(table):
        print("\n\n".join(f"{text}\n  {date}, {source}" for text, date, source in table.itertuples(index=False)))
    else:
        print_table(table, options.format)
