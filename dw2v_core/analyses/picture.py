"""An answer drawn in a style: shown in a notebook, or saved as any file, up to a zip from which it can be remade."""

import base64
import dataclasses
import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.methods_text import methods_text
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
from dw2v_core.analyses.senses.pinning import pin_senses
from dw2v_core.config import shell
from dw2v_core.config.checks import checked
from dw2v_core.disk import local_paths, storage
from dw2v_core.disk.files import save_file, zipped
from dw2v_core.drawing import export, tables
from dw2v_core.drawing.slides import draw_slide
from dw2v_core.drawing.style import Print, Screen, Style
from dw2v_core.errors import Dw2vError
from dw2v_core.model import library, summary
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.uses.query import OwnSense
from dw2v_core.word_senses.labels import Labels, file_name, kept

FORMATS = export.FORMATS | tables.FORMATS | {"zip": "application/zip"}


def format_of(path: str | os.PathLike[str]) -> str:
    target = storage.user_path(path)
    if (kind := target.suffix.lower().removeprefix(".")) not in FORMATS:
        raise Dw2vError(f"Cannot tell the format of {target.name}. End its name with one of: {', '.join(FORMATS)}.")
    return kind


def _input_file(option: str) -> str:
    return f"input-{option}.txt"


def _model_name(folder: Path) -> str:
    name = library.reference(folder)
    return local_paths.alias(folder) if Path(name).is_absolute() else name


class Picture:
    """The figure of an analysis, together with its tables and a description of its methods.

    Every function in `dw2v.plot` returns a picture, and takes the style parameters below. In a notebook, a picture
    displays itself.

    Attributes
    ----------
    figure
        The plotly figure. If you change it, for example with `update_layout`, the picture is shown and saved with your
        changes.
    tables
        The tables of the analysis, as a mapping from names to DataFrames. The first table holds the data that the
        figure draws. For a query other than a plain word, the table `matched` lists the forms that the query matched.
        Where there is a table `verdicts`, it says whether each word changed, as `changes` reports it.
    methods
        A paragraph for the methods section of a paper, with the figure's caption and the references.

    Other Parameters
    ----------------
    title
        A title to replace the figure's own. An empty string removes the title.
    size
        The width of the figure: `"page"` (10 inches, the default), `"one-column"` (3.5 inches), `"two-column"` (7.2
        inches) or `"slide"` (13.33 inches, in the ratio 16:9).
    font_size
        The size of the labels, in points. The default suits the size of the figure.
    dpi
        The resolution of a PNG file, in dots per inch. The default is 300.
    greyscale
        If True, curves and points are told apart by shade, dash and symbol instead of by colour.
    caption
        If False, the sentences above and below the drawing are left off. `methods` still has them, and the line that
        names the corpus stays.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> picture = dw2v.plot.popularity(model, "energy", size="one-column")
    >>> picture.figure.update_layout(title="Energy in the State of the Union")
    """

    def __init__(self, model: OpenModel, request: Request, answer: Result, style: Style) -> None:
        self._model, self._answer, self._style = model, answer, style
        self._request = pin_senses(request.resolve_encoder(model), model)

    @cached_property
    def figure(self) -> go.Figure:
        """The plotly figure. If you change it, the picture is shown and saved with your changes."""
        style = Print(**self._style.given(), credit=summary.credit_line(self._model))
        return draw_slide(self._answer.draw, style) if style.size == "slide" else self._answer.draw(style)

    @property
    def tables(self) -> Mapping[str, pd.DataFrame]:
        """The tables of the analysis, by name. The first holds the data that the figure draws."""
        return self._answer.tables

    @property
    def methods(self) -> str:
        """A paragraph for the methods section of a paper, with the figure's caption and the references."""
        around = self._answer.draw(Screen()).layout.meta
        return methods_text(self._model, self._request, self._answer.notes, [*around["above"], *around["below"]])

    def command(self, out: str = "figure.svg") -> str:
        """The command that makes this picture. It holds no absolute path.

        An input is named as in the zip, unless it is a file that was given by a relative path.
        It is quoted for PowerShell on Windows, and for bash elsewhere.
        """
        return shell.command(self._command_words(out))

    def _command_words(self, out: str) -> list[str]:
        renamed: dict[str, Any] = {
            name: _input_file(name)
            for name, value in self._inputs().items()
            if not isinstance(value, Path) or Path(getattr(self._request, name)).is_absolute()
        }
        if others := getattr(self._request, "compare", ()):
            renamed["compare"] = tuple(_model_name(open_model(each).folder) for each in others)
        words, flags = dataclasses.replace(self._request, **renamed).arguments()
        parts = ["dw2v", "figure", _model_name(self._model.folder), self._request.name, *flags]
        # Words come after `--`, so that one starting with a dash is not taken for a flag.
        return [*parts, *self._style.arguments()[1], "-o", out, *(["--", *words] if words else [])]

    @checked
    def save(self, path: str | os.PathLike[str], *, table: str | None = None, overwrite: bool = False) -> None:
        """Save the figure or one of its tables to a file.

        Parameters
        ----------
        path
            The file to write. Its extension chooses the format: `.svg`, `.pdf`, `.png` or `.html` for the figure, and
            `.csv` or `.tex` for a table. A `.zip` file holds the figure, all its tables, the methods paragraph and the
            commands that make them again.
        table
            The name of the table to write to a `.csv` or `.tex` file. The default is the figure's own table.
        overwrite
            Replace an existing file whatever it holds. By default, dw2v replaces only a file that it saved itself and
            that has not been changed since.

        Examples
        --------
        >>> model = dw2v.train("sotu")
        >>> picture = dw2v.plot.popularity(model, "energy")
        >>> picture.save("energy.svg")
        >>> picture.save("energy.csv")
        """
        save_file(storage.user_path(path), self.file(format_of(path), table), overwrite)

    def file(self, kind: str, table: str | None = None) -> bytes:
        """What `save` writes to a file that ends in `kind`."""
        if kind == "zip":
            return zipped(self._bundle())
        if kind in export.FORMATS:
            return export.export_figure(self.figure, kind, self._style.dpi)
        if kind == "tex":
            table = table or self._answer.latex
        return tables.export_table(self._answer.table(table), kind)

    def _inputs(self) -> dict[str, Path | str]:
        """The test set or text that the request reads, as its path or its content, by option."""
        inputs: dict[str, Path | str] = {}
        for field in dataclasses.fields(self._request):
            value = getattr(self._request, field.name)
            if isinstance(value, Labels):
                inputs[field.name] = tables.to_csv(value.table())
            elif isinstance(value, pd.DataFrame):
                inputs[field.name] = value.to_csv(index=False)
            elif value is not None and field.metadata.keys() & {"file", "content"}:
                inputs[field.name] = storage.user_path(value) if "file" in field.metadata else value
        return inputs

    def _followed_labels(self) -> list[Labels]:
        """Those of the own senses that its queries follow."""
        steps = [step for track in self._request.tracks(self._request.scope(self._model)) for step in track.steps]
        return [kept(step.stamp) for step in steps if isinstance(step, OwnSense) and step.stamp]

    def _bundle(self) -> dict[str, bytes]:
        files = {f"figure.{kind}": self.file(kind) for kind in ("svg", "pdf", "png", "csv")}
        files |= {f"{name}.csv": self.file("csv", name) for name in list(self.tables)[1:]}
        for name, value in self._inputs().items():
            files[_input_file(name)] = value.read_bytes() if isinstance(value, Path) else value.encode()
        if labels := self._request.labels:  # as CSV, since a workbook cannot be read under that name
            files[_input_file("examples")] = tables.export_table(labels.table(), "csv")
        files |= {file_name(each.stamp): each.as_json().encode() for each in self._followed_labels()}
        inputs = {name: _input_file(name) for name in self._inputs()}
        remade = Picture(self._model, dataclasses.replace(self._request, **inputs), self._answer, self._style)
        files["command.sh"] = remade._script(shell.BASH).encode()
        if shell.current() == shell.POWERSHELL:  # version 5.1 reads a script as UTF-8 only after a byte order mark
            files["command.ps1"] = remade._script(shell.POWERSHELL).encode("utf-8-sig")
        return files | {"methods.txt": self.methods.encode()}

    def _script(self, language: str) -> str:
        commands = [shell.command(self._command_words(out), language) for out in ("figure.svg", "figure.csv")]
        return "\n".join(["# Remakes the figure, and its data.", *commands, ""])

    def __repr__(self) -> str:
        return f"<dw2v picture: {self._request.name}; tables: {', '.join(self.tables)}>"

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """Interactive where the notebook knows plotly, and a PNG everywhere else."""
        shown = {
            "application/vnd.plotly.v1+json": json.loads(self.figure.to_json()) | {"config": export.PLOTLY_CONFIG},
            "image/png": base64.b64encode(export.export_figure(self.figure, "png", 150)).decode(),
        }
        return shown, {"image/png": {"width": self.figure.layout.width}}
