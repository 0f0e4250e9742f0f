"""dw2v app."""

import argparse
import importlib
import os
import sys
import threading

from dw2v_core.cli.arguments import Commands, add_command
from dw2v_core.config.installation import DASHBOARD, LOOPBACK, MODELS_VARIABLE, READ_ONLY_VARIABLE
from dw2v_core.errors import Dw2vError


def register(commands: Commands) -> None:
    parser = add_command(commands, "app", run)
    parser.add_argument(
        "model",
        metavar="MODEL",
        nargs="*",
        help="models to list first; a read-only app serves these alone, or else the built-in ones",
    )
    parser.add_argument("--port", type=int, metavar="N", help="port to listen on (default: 8501, or the next free one)")
    parser.add_argument("--read-only", action="store_true", help="offer no upload, local path, training or deletion")
    parser.add_argument("--host", metavar="ADDRESS", help="address to listen on; beyond loopback the app is read-only")


def run(options: argparse.Namespace) -> None:
    """Open the dashboard in your browser."""
    flags = []
    if options.port is not None:
        if not 0 < options.port < 65536:
            raise Dw2vError(f"--port must be from 1 to 65535, not {options.port}.")
        flags.append(f"--server.port={options.port}")
    if options.host:
        flags.append(f"--server.address={options.host}")
        if options.host not in LOOPBACK:
            flags.append("--server.allowedHosts=*")  # visitors come by names that we cannot know
    if options.read_only:
        os.environ[READ_ONLY_VARIABLE] = "1"
    if options.model:
        from dw2v_core.model.opened import open_model

        os.environ[MODELS_VARIABLE] = "\n".join(str(open_model(name).folder) for name in options.model)
    host = options.host or os.environ.get("STREAMLIT_SERVER_ADDRESS", LOOPBACK[0])
    if (os.environ.get(READ_ONLY_VARIABLE) or host not in LOOPBACK) and not os.environ.get(MODELS_VARIABLE):
        print("This app is read-only and no model was named, so it serves only the built-in ones.")
        print("To share your own, name them: dw2v app MODEL [MODEL ...] --read-only", flush=True)
    from streamlit.web import cli

    threading.Thread(target=_import_ahead, daemon=True).start()
    sys.argv = ["streamlit", "run", str(DASHBOARD), *flags]
    cli.main()


def _import_ahead() -> None:
    """What the first figure needs takes two seconds to load, which is done while the browser fetches the page."""
    for module in ("pandas", "dw2v_core.analyses.trajectory.analysis", "openTSNE"):
        importlib.import_module(module)
