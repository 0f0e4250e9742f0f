"""An analysis as two public functions, for its table and its picture. Both take their signature from its request."""

import dataclasses
import datetime
import inspect
import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import Parameter
from typing import Any, Literal

import pandas as pd
from pandas.api.types import is_list_like

from dw2v_core.analyses import Analysis
from dw2v_core.analyses.picture import Picture
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
from dw2v_core.compute.work import Progress
from dw2v_core.config.checks import checked
from dw2v_core.config.options import value_type
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.model import Model, opened
from dw2v_core.reading.conditions import condition_of

Field = dataclasses.Field[Any]
Period = str | int | datetime.date

_PAIRED = ("where", "without", "names")  # lists of KEY=VALUE, for which a dict may stand


def table_function(analysis: Analysis) -> Callable[..., pd.DataFrame]:
    def call(model: Model, request: Request, progress: Progress | None) -> pd.DataFrame:
        result = request.run(opened(model), progress, for_figure=False)
        _warn(result)
        table = result.main_table
        if "matched" in result.tables:
            table.attrs["matched"] = result.tables["matched"].to_dict("records")
        return table

    return _function(analysis, "dw2v_core", inspect.getdoc(analysis.request) or "", (), pd.DataFrame, call)


def picture_function(analysis: Analysis) -> Callable[..., Picture]:
    def call(model: Model, request: Request, progress: Progress | None, **style: Any) -> Picture:
        look, result = Style(**style), request.run(opened(model), progress)
        _warn(result)
        return Picture(opened(model), request, result, look)

    about = f"The picture of dw2v_core.{analysis.function}. {analysis.purpose}\n\n{inspect.getdoc(Picture)}"
    return _function(analysis, "dw2v_core.plot", about, dataclasses.fields(Style), Picture, call)


def _warn(result: Result) -> None:
    """Python has no place for notes, so it also warns of the assumptions among them."""
    for message in dict.fromkeys([*result.warnings, *result.assumptions]):
        warn(message)


def _function(
    analysis: Analysis, module: str, about: str, extra: tuple[Field, ...], result: type, call: Callable[..., Any]
) -> Callable[..., Any]:
    kind = analysis.request
    fields = {field.name: field for field in dataclasses.fields(kind)}
    leading = [name for name, field in fields.items() if field.metadata.get("positional")]
    described = {name: fields[name] for name in leading} | fields | {field.name: field for field in extra}
    signature = inspect.Signature(
        [
            Parameter("model", Parameter.POSITIONAL_OR_KEYWORD, annotation=Model),
            *(_parameter(field, kind) for field in described.values()),
            Parameter("progress", Parameter.KEYWORD_ONLY, default=None, annotation=Progress | None),
        ],
        return_annotation=result,
    )

    def function(*arguments: Any, **keywords: Any) -> Any:
        given = _bound(analysis, signature, arguments, keywords)
        request = kind(**{name: given.pop(name) for name in fields if name in given})
        model, progress = given.pop("model"), given.pop("progress", None)
        return call(
            model, request.download_encoder(opened(model), partial(print, file=sys.stderr), progress), progress, **given
        )

    function.__name__ = function.__qualname__ = analysis.function
    function.__module__ = module
    function.__doc__ = "\n".join([about, "", *map(_help, described.values())])
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__annotations__ = {"model": Model, "progress": Progress | None}  # the request checks the rest
    return checked(function)


def _bound(
    analysis: Analysis, signature: inspect.Signature, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    """The arguments by name, as the request takes them."""
    given = signature.bind(*arguments, **keywords).arguments
    if "also" in signature.parameters and given.get("word") is not None:
        words = [*_listed(given["word"]), *given.get("also", ())]
        given["word"], given["also"] = words[0], words[1:]
        years = [each for each in given["also"] if isinstance(each, numbers.Number)]
        if years and not analysis.request.dates_queries:
            names = ", ".join(f"{name}=" for name in ("period", "start", "end") if name in signature.parameters)
            raise Dw2vError(
                f"{analysis.function}() would take {years[0]} for a further word. Give a period as one of: {names}."
            )
    for name in _PAIRED:
        if isinstance(pairs := given.get(name), Mapping):
            paired = "{}={}".format if name == "names" else condition_of
            given[name] = [paired(key, each) for key, value in pairs.items() for each in _listed(value)]
    return given


def _listed(value: Any) -> list[Any]:
    """Never empty, so that an empty list is refused by the request instead of passing for no filter."""
    return (list(value) or [""]) if is_list_like(value) else [value]


def _parameter(field: Field, request: type[Request]) -> Parameter:
    positional = field.metadata.get("positional")
    if positional and value_type(field) is tuple:
        return Parameter(field.name, Parameter.VAR_POSITIONAL, annotation=Period if request.dates_queries else str)
    kind = Parameter.POSITIONAL_OR_KEYWORD if positional else Parameter.KEYWORD_ONLY
    default = Parameter.empty if positional and field.default == "" else field.default
    accepted = _accepted_type(field)
    if field.name == "word" and hasattr(request, "also"):
        accepted |= Iterable[str]
    return Parameter(field.name, kind, default=default, annotation=accepted | None if default is None else accepted)


def _accepted_type(field: Field) -> Any:
    """What a caller may give, which is wider than what the request stores."""
    if choices := field.metadata.get("choices"):
        return Literal[tuple(choices)]
    accepted = Period if field.metadata.get("period") else value_type(field)
    if value_type(field) is tuple:
        return accepted | Iterable[Period] if accepted is Period else Iterable[Any]
    if field.metadata.keys() & {"file", "content"}:
        accepted |= os.PathLike[str]
    return accepted | field.metadata.get("also", accepted)


def _help(field: Field) -> str:
    choices = field.metadata.get("choices")
    return f"{field.name}: {field.metadata['help']}" + (f" ({', '.join(choices)})" if choices else "")
