"""dw2v import, export and download."""

import argparse
from pathlib import Path

from dw2v_core.cli.arguments import Commands, add_command, add_model
from dw2v_core.config import shell
from dw2v_core.errors import Dw2vError
from dw2v_core.exchange import DEFAULT_WORDS, EXPORT_FORMATS


def register(commands: Commands) -> None:
    add = add_command(commands, "import", run_import).add_argument
    add("paths", nargs="+", metavar="PATH", help="word2vec files (one a period), HistWords, .mat files, or a folder")
    add("--out", metavar="DIR", help="folder for the model (default: among the dashboard's models)")
    add("--overwrite", action="store_true", help="let --out replace a different model")
    add("--aligned", action="store_true", help="the word2vec files are in one space already: do not rotate them")
    add("--words", metavar="FILE", help="word list of .mat files (default: a wordIDHash.csv nearby)")
    add("--periods", metavar="A,B,C", help="names of the periods, in the files' order (default: from their names)")
    add("--max-words", type=int, default=DEFAULT_WORDS, metavar="N", help="largest vocabulary (default: %(default)s)")

    parser = add_command(commands, "export", run_export)
    add_model(parser)
    add = parser.add_argument
    add("--out", required=True, metavar="DIR", help="folder for the files")
    add("--overwrite", action="store_true", help="replace files of the same names that hold something else")
    add("--format", choices=EXPORT_FORMATS, default="word2vec", help="kind of file (default: word2vec, as text)")
    add("--period", action="extend", nargs="+", help="write only these periods")
    add(
        "--min-count",
        type=int,
        default=1,
        metavar="N",
        help="minimum number of occurrences of a word in a period (default: 1)",
    )

    parser = add_command(commands, "download", run_download_nyt, "Fetch an encoder, or a corpus to train on.")
    things = parser.add_subparsers(title="what to fetch", metavar="WHAT", required=True)
    add = add_command(things, "encoder", run_download_encoder).add_argument
    add("name", nargs="?", metavar="NAME", help="a model of the Hugging Face hub, or multilingual (default: English)")

    add = add_command(things, "nyt", run_download_nyt).add_argument
    add("--from", dest="first", type=int, required=True, metavar="YEAR", help="first year")
    add("--to", dest="last", type=int, required=True, metavar="YEAR", help="last year")
    add("--out", default="nyt-archive", metavar="DIR", help="folder for the corpus (default: %(default)s)")


def run_import(options: argparse.Namespace) -> None:
    """Make a model from vectors trained elsewhere."""
    from dw2v_core.cli.destination import check_out, save_and_describe
    from dw2v_core.cli.output import progress_bars
    from dw2v_core.exchange.importing import import_vectors

    check_out(options.out)
    with progress_bars() as progress:
        model = import_vectors(
            options.paths,
            aligned=options.aligned,
            words=options.words,
            periods=options.periods,
            max_words=options.max_words,
            progress=progress,
        )
    first = Path(options.paths[0]).resolve()
    hint = first.parent if len(options.paths) > 1 else first
    save_and_describe(model, options.out, hint.name, options.overwrite)


def run_export(options: argparse.Namespace) -> None:
    """Write a model's vectors as word2vec files or Parquet."""
    from dw2v_core.exchange.exporting import export_vectors

    paths = export_vectors(
        options.model,
        options.out,
        format=options.format,
        periods=options.period,
        min_count=options.min_count,
        overwrite=options.overwrite,
    )
    print(*paths, sep="\n")


def run_download_encoder(options: argparse.Namespace) -> None:
    """Fetch a language model that tells senses apart."""
    from dw2v_core.cli.output import progress_bars, remark
    from dw2v_core.encoders import hub, names

    aliases = {None: names.ENGLISH, "english": names.ENGLISH, "multilingual": names.MULTILINGUAL}
    name = aliases.get(options.name) or names.without_path(options.name)
    if name in (names.AUTO, names.CORPUS):
        raise Dw2vError(f"“{name}” is not a model to download. Give no name, multilingual, or that of a hub model.")
    if names.needs_download(name):
        with progress_bars() as progress:
            names.download(name, lambda line: remark([line]), progress)
    names.source_of(name)
    usage = "Senses now uses it by default" if name in hub.PINNED else f"Use it with --encoder {shell.quote(name)}"
    language = {names.ENGLISH: " for English", names.MULTILINGUAL: " for other languages than English"}.get(name, "")
    print(f"The encoder {name} is on this machine. {usage}{language}.")


def run_download_nyt(options: argparse.Namespace) -> None:
    """Fetch headlines and leads of the New York Times; needs a key in NYT_API_KEY."""
    from dw2v_core.cli.output import remark
    from dw2v_core.exchange.nyt import download_nyt

    files = download_nyt(options.first, options.last, options.out, lambda line: remark([line]))
    if not files:
        raise Dw2vError("The archive has no articles for finished months of those years. Choose other years.")
    training = shell.command(["dw2v", "train", options.out, "--period", "1y"])
    print(f"{len(files):,} months are saved. Train on them with: {training}")
