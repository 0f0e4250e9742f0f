"""Writes the stubs that show editors the public functions. Run it after changing a request: python tests/stubs.py"""

import inspect
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import dw2v_core as dw2v
from dw2v_core.analyses import BY_FUNCTION

CORE = Path(dw2v.__file__).parent
HEADER = """# Written by `python tests/stubs.py` from the requests' fields. Do not edit it.
# ruff: noqa: E501
from collections.abc import Callable, Iterable
from datetime import date
from os import PathLike
from typing import Any, Literal, Optional, Union
from pandas import DataFrame
from dw2v_core.model.model import Model
from dw2v_core.uses.examples import Labels
"""


def declaration(module, name):
    value = getattr(module, name)
    if name == "plot":
        return "from dw2v_core import plot"
    if name == "__version__":
        return "__version__: str"
    if name not in BY_FUNCTION:
        return f"from {value.__module__} import {name}"
    signature = re.sub(r"\b([a-z_]\w*\.)+(?=[A-Za-z])", "", str(inspect.signature(value)))
    return f"def {name}{signature}:\n" + textwrap.indent(f'"""{value.__doc__}\n"""', "    ")


def stub(module, path):
    declarations = sorted((declaration(module, name) for name in module.__all__), key=lambda text: text[:4] != "from")
    text = "\n".join([f'"""{module.__doc__}"""', HEADER, *declarations, f"__all__ = {sorted(module.__all__)}"])
    for tidy in (["check", "--fix-only", "--unsafe-fixes"], ["format"]):
        command = [sys.executable, "-m", "ruff", *tidy, "--quiet", "--stdin-filename", path]
        text = subprocess.check_output(command, input=text, encoding="utf-8", cwd=CORE.parent)
    return text


def stubs():
    paths = {dw2v: CORE / "__init__.pyi", dw2v.plot: CORE / "plot.pyi"}
    return {path: stub(module, path) for module, path in paths.items()}


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8")
