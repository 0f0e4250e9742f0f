"""What gets installed on each platform, and the advice for adding an extra."""

import importlib.util
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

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


@pytest.mark.parametrize(
    ("system", "machine", "darwin", "python", "version"),
    [
        ("linux", "x86_64", None, "3.11", "1.32"),
        ("linux", "ppc64le", None, "3.11", None),
        ("linux", "x86_64", None, "3.15", None),
        ("win32", "AMD64", None, "3.14", "1.32"),
        ("darwin", "x86_64", 21, "3.11", None),
        ("darwin", "x86_64", 22, "3.13", "1.23"),
        ("darwin", "x86_64", 24, "3.14", None),
        ("darwin", "arm64", 22, "3.11", "1.23"),
        ("darwin", "arm64", 22, "3.14", None),
        ("darwin", "arm64", 23, "3.14", "1.32"),
        ("darwin", "arm64", 25, "3.15", None),
    ],
)
def test_onnxruntime_is_asked_for_only_where_it_has_a_wheel(system, machine, darwin, python, version):
    kernel = f"Darwin Kernel Version {darwin}.1.0: Mon Oct 9" if darwin else "#1 SMP"
    place = {"sys_platform": system, "platform_machine": machine, "platform_version": kernel, "python_version": python}
    needs = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "onnxruntime"]
    newest = [max(each.specifier.filter(["1.23", "1.32", "1.33"])) for each in needs if each.marker.evaluate(place)]
    assert newest == ([version] if version else [])
