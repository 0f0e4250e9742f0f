"""This copy of dw2v: its version, where its dashboard is, and how to add an extra to it."""

import importlib.util
import sys
from pathlib import Path

from dw2v_core.config import shell

__version__ = "1.0.0"
_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent

DASHBOARD = _ROOT / "dashboard" / "Home.py"
ASSETS = _ROOT / "assets"

BUILT_IN = "sotu"  # the corpus that comes with it, and that corpus's model

LOOPBACK = ("127.0.0.1", "localhost")

# How `dw2v app` tells the dashboard its arguments.
MODELS_VARIABLE = "DW2V_MODEL"  # folders, one a line
READ_ONLY_VARIABLE = "DW2V_READ_ONLY"


def install_command(extra: str) -> str:
    """The command that adds an extra's packages to the Python that runs dw2v, from any folder.

    It names those packages and never dw2v, which an index may know as someone else's package. So it is right for a
    clone, a wheel and a git URL alike, and it replaces no program that is running.
    """
    return install_packages_command(_requirements(extra))


def install_packages_command(requirements: list[str]) -> str:
    if importlib.util.find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:  # uv puts no pip in its environments
        installer = ["uv", "pip", "install", "--python", sys.executable]
    return shell.command([*installer, *requirements])


def _requirements(extra: str) -> list[str]:
    from importlib import metadata  # slow, and every command imports this module

    declared = (line.replace('"', "'").partition(";") for line in metadata.requires("dw2v") or [])
    return [requirement.strip() for requirement, _, marker in declared if marker.strip() == f"extra == '{extra}'"]
