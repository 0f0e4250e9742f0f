"""What gets installed on each platform, and the advice for adding an extra."""

import importlib.util
import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from dw2v_core.config.installation import install_command

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize("extra", ["dask", "encoders", "lemmas"])
@pytest.mark.parametrize(
    ("pip", "installer"),
    [(True, [sys.executable, "-m", "pip", "install"]), (None, ["uv", "pip", "install", "--python", sys.executable])],
)
def test_an_extra_is_added_by_its_own_packages_to_this_python(monkeypatch, extra, pip, installer):
    monkeypatch.setattr(importlib.util, "find_spec", {"pip": pip}.get)
    assert shlex.split(install_command(extra)) == [*installer, *PROJECT["optional-dependencies"][extra]]
