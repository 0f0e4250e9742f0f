"""Where Windows differs, imitated here."""

import ast
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from dw2v_core.cli import main
from dw2v_core.config.settings import Settings
from dw2v_core.disk.files import save_file
from dw2v_core.training import jobs

ROOT = Path(__file__).parents[1]


def test_text_files_are_never_read_in_the_locale_s_encoding():
    calls = [
        (f"{path.name}:{node.lineno}", {keyword.arg for keyword in node.keywords})
        for folder in ("dw2v_core", "dashboard")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("read_text", "write_text")
    ]
    assert calls
    assert [place for place, keywords in calls if "encoding" not in keywords] == []


def test_a_closed_pipe_ends_a_command_quietly_and_a_bad_file_name_does_not(monkeypatch):
    def fail(arguments):
        raise OSError(errno.EINVAL, "Invalid argument", *arguments)

    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(main, "_run", fail)
        with pytest.raises(OSError, match="a:b"):
            main.main(["a:b"])
        assert main.main([]) == 0


def test_training_gets_a_process_group_of_its_own(empty_home, monkeypatch):
    def refuse(command, **options):
        raise LookupError(options["creationflags"])

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(LookupError, match="512"):
        jobs.start("mine", ["speeches.csv"], Settings())


def test_a_save_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 2, Path.replace

    def busy(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", busy)
    save_file(tmp_path / "a.csv", b"new", overwrite=True)
    assert ((tmp_path / "a.csv").read_bytes(), refusals) == (b"new", [])
