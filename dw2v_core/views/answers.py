"""A view → its tables and its figure."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.errors import Dw2vError
from dw2v_core.figures import export, tables
from dw2v_core.figures.style import Style
from dw2v_core.model.model import Model
from dw2v_core.views.requests import View
from dw2v_core.work import Progress


@dataclass(frozen=True)
class Answer:
    tables: dict[str, pd.DataFrame]  # the first holds what the figure draws
    draw: Callable[[Style], go.Figure]
    warnings: list[str] = field(default_factory=list)

    @property
    def data(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))

    def file(self, kind: str, style: Style, table: str | None = None) -> bytes:
        if kind in export.FORMATS:
            return export.export_figure(self.draw(style), kind, style.dpi)
        if table is not None and table not in self.tables:
            raise Dw2vError(f"This view has no table “{table}”. It has: {', '.join(self.tables)}.")
        return tables.export_table(self.tables[table] if table else self.data, kind)


@functools.singledispatch
def answer_to(view: View, model: Model, progress: Progress | None) -> Answer:
    """Each module of this package registers the answers to its own views."""
    raise NotImplementedError(type(view))
