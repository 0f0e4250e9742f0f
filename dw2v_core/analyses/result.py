"""What an analysis gives: tables, findings, notes and a way to draw them."""

import dataclasses
from collections import UserDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that an analysis found. A subclass adds the values as fields, and words its sentence from them.

    A study stores the values and compares them later, so they are plain text, numbers or None. Within a result,
    the kind and the subject identify a finding.
    """

    kind: ClassVar[str]
    subject: str  # what it is about, as the reader sees it, such as "apple" or "apple, 2015 in 1999"

    @property
    def sentence(self) -> str:
        raise NotImplementedError

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for name, value in dataclasses.asdict(self).items() if name != "subject"}


class Tables(UserDict[str, Any]):
    """Tables by name. One that is given as a function is made when it is first asked for."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        if callable(self.data[name]):
            self.data[name] = self.data[name]()
        return self.data[name]

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


@dataclass(frozen=True)
class Result:
    """Python, the commands, the pages and reports all get one from `Request.run`.

    Whatever only the figure needs is given as a function, so that a caller who wants the table does not wait for it.
    """

    tables: Tables  # the first holds what the figure draws
    draw: Callable[[Style], go.Figure]
    find: Callable[[], list[Finding]] = list
    main: str | None = None  # the table that the public function returns and the command prints, if not the first
    latex: str | None = None  # the table that a LaTeX file holds, if not the first
    # True if the first table is slow and the figure does not need it. It is then made late, so it must not warn.
    is_long: bool = False
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what each query matched
    assumptions: list[str] = field(default_factory=list)  # what the notes say was widened or left out; Python warns

    @cached_property
    def findings(self) -> list[Finding]:
        return self.find()

    @property
    def data(self) -> pd.DataFrame:
        """What the figure draws."""
        return self.table(None)

    @property
    def main_table(self) -> pd.DataFrame:
        return self.table(self.main)

    def table(self, name: str | None) -> pd.DataFrame:
        """The table with this name, or else the first."""
        if name is not None and name not in self.tables:
            raise Dw2vError(f"There is no table “{name}”. Choose one of: {', '.join(self.tables)}.")
        return self.tables[name or next(iter(self.tables))]
