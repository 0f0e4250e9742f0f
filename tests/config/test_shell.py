"""Printed commands give a program the very arguments that were meant."""

import json
import shutil
import subprocess
import sys

import pytest

from dw2v_core.config import shell

WORDS = ["plain", "--where=a=b c", "it's", "it’s", "$HOME `id` %PATH%", "a,b", "@a", "-a.b", "007", "1kb", "--", "*"]
WORDS += ["a|b;(c)&d", "#战争", "C:\\my\\corpus", "~x", "–dash"]
AWKWARD = ['"new deal"', '--also="a b" or c', '3" of snow', "", "C:\\my corpus\\", 'a\\"b']


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["dw2v", "app", "C:\\models\\a", "--port=1", "-o"], "dw2v app C:\\models\\a --port=1 -o"),
        (["dw2v", "it's", "it’s $5", "a,b", "-a.b"], "dw2v 'it''s' 'it’’s $5' 'a,b' '-a.b'"),
        (["C:\\Program Files\\python.exe", "a>=1"], "& 'C:\\Program Files\\python.exe' 'a>=1'"),
        (
            ["dw2v", '"new deal"', "a b\\"],
            '''& { $PSNativeCommandArgumentPassing = 'Legacy'; dw2v '"""new deal"""' '"a b\\\\"' }''',
        ),
    ],
)
def test_windows_gets_powershell_quoting(monkeypatch, words, line):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell.command(words) == line


@pytest.mark.parametrize("words", [WORDS, WORDS + AWKWARD], ids=["usual", "awkward"])
@pytest.mark.parametrize(("program", "language"), [("bash", shell.BASH), ("pwsh", shell.POWERSHELL)])
def test_a_real_shell_passes_on_every_argument_unchanged(tmp_path, program, language, words):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    echo = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]
    (script := tmp_path / "script.ps1").write_text(shell.command([*echo, *words], language), encoding="utf-8")
    assert json.loads(subprocess.check_output([program, script], cwd=tmp_path)) == words
