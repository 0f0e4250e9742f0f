"""A view as one zip from which it can be remade: the figure, its tables, the command and a methods paragraph."""

import dataclasses
import io
import shlex
import zipfile
from pathlib import Path

from dw2v_core.figures.style import Style
from dw2v_core.model import library
from dw2v_core.model.model import Model
from dw2v_core.views.answers import Answer
from dw2v_core.views.methods_text import methods_text
from dw2v_core.views.requests import View

_INPUT_FIELDS = ("gold", "text")


def command(model: Model, view: View, style: Style, out: str = "figure.svg") -> str:
    """Words come after `--`, so that one starting with a dash is not taken for a flag."""
    words, flags = view.arguments()
    parts = ["dw2v", "figure", library.reference(model.folder), view.name, *flags, *style.arguments()[1], "-o", out]
    return shlex.join(parts + ["--", *words] * bool(words))


def bundle(model: Model, view: View, answer: Answer, style: Style) -> bytes:
    files = {f"figure.{kind}": answer.file(kind, style) for kind in ("svg", "pdf", "png")}
    files["figure.csv"] = answer.file("csv", style)
    files |= {f"{name}.csv": answer.file("csv", style, name) for name in list(answer.tables)[1:]}
    # A test set or a text that the view reads travels with it.
    for field in _INPUT_FIELDS:
        if path := getattr(view, field, None):
            files[f"input-{field}.txt"] = Path(path).expanduser().read_bytes()
            view = dataclasses.replace(view, **{field: f"input-{field}.txt"})
    lines = [
        "# Remakes the figure, and its data.",
        *(command(model, view, style, f"figure.{kind}") for kind in ("svg", "csv")),
    ]
    files["command.sh"] = "\n".join([*lines, ""]).encode()
    files["methods.txt"] = methods_text(model, view).encode()

    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so the bytes repeat
    return output.getvalue()
