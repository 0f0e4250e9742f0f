"""Turns the arguments of a public function into a request, and runs it."""

import dataclasses
import datetime
import numbers
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

import pandas as pd
from pandas.api.types import is_list_like

from dw2v_core.analyses import ANALYSES
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
from dw2v_core.config.checks import checked
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.model import opened
from dw2v_core.reading.conditions import condition_of

if TYPE_CHECKING:
    from dw2v_core.analyses.picture import Picture

Period = str | int | datetime.date
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_PAIRED = ("where", "without", "names")  # lists of KEY=VALUE, for which a dict may stand


def checked_call(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """`checked` for an analysis, whose request and style check all the other arguments."""
    return checked(function, only=("model", "progress"))


def run_table(name: str, arguments: Mapping[str, Any]) -> pd.DataFrame:
    """`arguments` are those of the public function, by name."""
    _, result = _run(name, arguments, for_figure=False)
    table = result.main_table
    if "matched" in result.tables:
        table.attrs["matched"] = result.tables["matched"].to_dict("records")
    return table


def run_picture(name: str, arguments: Mapping[str, Any]) -> "Picture":
    """`arguments` are those of the public function, by name."""
    from dw2v_core.analyses.picture import Picture  # a table need not wait for it

    style = Style(**_values_for(Style, arguments))
    request, result = _run(name, arguments, for_figure=True)
    return Picture(opened(arguments["model"]), request, result, style)


def _run(name: str, arguments: Mapping[str, Any], *, for_figure: bool) -> tuple[Request, Result]:
    kind = next(analysis for analysis in ANALYSES if analysis.name == name).request  # imports only this one
    model, progress = opened(arguments["model"]), arguments["progress"]
    request = _build_request(kind, arguments).download_encoder(model, partial(print, file=sys.stderr), progress)
    result = request.run(model, progress, for_figure=for_figure)
    # Python has no place for notes, so it also warns of the assumptions among them.
    for message in dict.fromkeys([*result.warnings, *result.assumptions]):
        warn(message)
    return request, result


def _build_request(kind: type[Request], arguments: Mapping[str, Any]) -> Request:
    values = _values_for(kind, arguments)
    if "also" in values and values["word"] is not None:
        words = [*_listed(values["word"]), *values["also"]]
        values["word"], values["also"] = words[0], words[1:]
        years = [each for each in values["also"] if isinstance(each, numbers.Number)]
        if years and not kind.dates_queries:
            names = ", ".join(f"{name}=" for name in ("period", "start", "end") if name in values)
            raise Dw2vError(
                f"{kind.analysis_name()}() would take {years[0]} for a further word. Give a period as one of: {names}."
            )
    for name in _PAIRED:
        if isinstance(pairs := values.get(name), Mapping):
            paired = "{}={}".format if name == "names" else condition_of
            values[name] = [paired(key, each) for key, value in pairs.items() for each in _listed(value)]
    return kind(**values)


def _values_for(kind: type[Request | Style], arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: arguments[field.name] for field in dataclasses.fields(kind)}


def _listed(value: Any) -> list[Any]:
    """Never empty, so that an empty list is refused by the request instead of passing for no filter."""
    return (list(value) or [""]) if is_list_like(value) else [value]
