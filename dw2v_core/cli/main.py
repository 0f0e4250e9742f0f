"""The `dw2v` command. Commands import what they need when they run, so that --help is instant."""

import argparse
import atexit
import errno
import gc
import io
import os
import stat
import sys
import warnings
from collections.abc import Container, Sequence

from dw2v_core.cli import analyses, app, exchange, info, study, train
from dw2v_core.config.installation import __version__
from dw2v_core.config.options import as_flag
from dw2v_core.errors import DISK_FULL, OUT_OF_MEMORY, Dw2vError, Dw2vWarning, worded


def build_parser(wanted: Container[str] | None = None) -> argparse.ArgumentParser:
    """With `wanted`, only the analyses named there get their flags."""
    parser = argparse.ArgumentParser(
        prog="dw2v",
        description="See how words change their meaning over time. Start with: dw2v app",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"dw2v {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (app, train, info):
        module.register(commands)
    analyses.register(commands, wanted)
    study.register(commands)
    exchange.register(commands)
    return parser


def _show_warning(message: Warning | str, *_: object) -> None:
    _complain(f"Warning: {message.marked if isinstance(message, Dw2vWarning) else message}")


def _complain(message: str) -> None:
    from dw2v_core.drawing.text import inert

    print(inert(worded(message, as_flag)), file=sys.stderr)


def _run(arguments: Sequence[str]) -> int:
    try:
        options = build_parser(arguments).parse_args(arguments)
        return options.run(options) or 0
    finally:
        print(end="", flush=True)  # while a failure can still be explained


def _drop_output() -> None:
    """Or Python tries again to write it on leaving."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, which a bad file name is too."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # or a fifth of a short command is spent collecting while libraries load
    atexit.register(gc.freeze)  # nor need the last collection run
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a cp1252 console has no τ
        if not sys.stdout.isatty():  # a file or a pipe gets the same bytes in any locale
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    with warnings.catch_warnings():
        warnings.simplefilter("default", Dw2vWarning)
        warnings.showwarning = _show_warning  # type: ignore[assignment]
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        except Dw2vError as error:
            _complain(error.marked)
            return 1
        except MemoryError:
            print(OUT_OF_MEMORY, file=sys.stderr)
            return 1
        except KeyboardInterrupt:
            print("Stopped. Finished steps are kept for the next run.", file=sys.stderr)
            return 130
        except OSError as error:
            if _is_broken_pipe(error):  # as in `dw2v … | head`
                _drop_output()
                return 0
            if error.errno not in DISK_FULL:
                raise
            _drop_output()  # files explain their own failures, so this is standard output
            _complain(f"The output is incomplete: {error.strerror}. Free some space, or send it to another disk.")
            return 1
