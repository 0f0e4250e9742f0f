"""This copy of dw2v: its version, and where its dashboard is, inside the package or beside it in a checkout."""

from pathlib import Path

__version__ = "0.1.0"
_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent

DASHBOARD = _ROOT / "dashboard" / "Home.py"
ASSETS = _ROOT / "assets"

BUILT_IN = "sotu"  # the corpus that comes with it, and that corpus's model

LOOPBACK = ("127.0.0.1", "localhost")

# How `dw2v app` tells the dashboard its arguments.
MODELS_VARIABLE = "DW2V_MODEL"  # folders, one a line
READ_ONLY_VARIABLE = "DW2V_READ_ONLY"
