"""What a file for print holds."""

import os
import shutil
import subprocess

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.drawing.tables import to_latex


def test_play_leaves_no_trace_in_a_still_file(model):
    playing, still = (dw2v.plot.trajectory(model, "apple", play=play) for play in (True, False))
    assert playing.figure.frames
    assert playing.file("png") == still.file("png")


@pytest.mark.slow
def test_latex_tables_compile_and_fit_the_page(model, tmp_path):
    if shutil.which("pdflatex") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no pdflatex on PATH")
    text = "[“It’s 5 ÷ 2…”] — α ≤ β, Venäjä & 100% of $x_1^2$ \\ <b> {#~}\x0c\n\nhttps://example.org/" + "long" * 30
    tables = [pd.DataFrame({"text": [text * 2] * 30, "date": "2001-02-03", "source": "a_long_file_name.txt"})]
    for name in ("trajectory", "popularity", "equivalents", "passages"):
        tables += getattr(dw2v.plot, name)(model, "apple").tables.values()
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{array,booktabs,longtable}\parindent0pt"
    body = "\n\\clearpage\n".join(map(to_latex, tables))
    (tmp_path / "tables.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "tables.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert [line for line in done.stdout.splitlines() if "Overfull" in line] == []
