"""An analysis as two public functions, for its table and its picture. Both take their signature from its request."""

import dataclasses
import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Any

import pandas as pd

from dw2v_core.analyses import Analysis
from dw2v_core.analyses.picture import Picture
from dw2v_core.analyses.request import Request
from dw2v_core.drawing.style import Style
from dw2v_core.errors import warn
from dw2v_core.model.model import Model, opened
from dw2v_core.options import value_type
from dw2v_core.public import public
from dw2v_core.work import Progress

Field = dataclasses.Field[Any]


def table_function(analysis: Analysis) -> Callable[..., pd.DataFrame]:
    def call(model: Model, request: Request, progress: Progress | None) -> pd.DataFrame:
        table = request.table(opened(model), progress)
        request.warn_of_limits(opened(model))
        if len(matched := request.matched(opened(model))):
            table.attrs["matched"] = matched.to_dict("records")
        return table

    return _function(analysis, "dw2v_core", inspect.getdoc(analysis.request) or "", (), pd.DataFrame, call)


def picture_function(analysis: Analysis) -> Callable[..., Picture]:
    def call(model: Model, request: Request, progress: Progress | None, **style: Any) -> Picture:
        look, answer = Style(**style), request.answer(opened(model), progress)
        for doubt in answer.warnings:
            warn(doubt)
        return Picture(opened(model), request, answer, look)

    about = f"The picture of dw2v_core.{analysis.function}. {analysis.purpose}\n\n{inspect.getdoc(Picture)}"
    return _function(analysis, "dw2v_core.plot", about, dataclasses.fields(Style), Picture, call)


def _function(
    analysis: Analysis, module: str, about: str, extra: tuple[Field, ...], result: type, call: Callable[..., Any]
) -> Callable[..., Any]:
    kind = analysis.request
    fields = {field.metadata.get("keyword", field.name): field for field in dataclasses.fields(kind)}
    leading = kind.by_position or [name for name, field in fields.items() if field.metadata.get("positional")]
    described = {name: fields[name] for name in leading} | fields | {field.name: field for field in extra}
    signature = inspect.Signature(
        [
            Parameter("model", Parameter.POSITIONAL_OR_KEYWORD, annotation=Model),
            *(_parameter(name, field, name in leading) for name, field in described.items()),
            Parameter("progress", Parameter.KEYWORD_ONLY, default=None, annotation=Progress | None),
        ],
        return_annotation=result,
    )

    def function(*arguments: Any, **keywords: Any) -> Any:
        given = signature.bind(*arguments, **keywords).arguments
        request = kind(**{field.name: given.pop(name) for name, field in fields.items() if name in given})
        return call(given.pop("model"), request, given.pop("progress", None), **given)

    function.__name__ = function.__qualname__ = analysis.function
    function.__module__ = module
    function.__doc__ = "\n".join([about, "", *(_help(name, field) for name, field in described.items())])
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__annotations__ = {"model": Model, "progress": Progress | None}  # the request checks the rest
    return public(function)


def _parameter(name: str, field: Field, leading: bool) -> Parameter:
    if leading and value_type(field) is tuple:
        return Parameter(name, Parameter.VAR_POSITIONAL, annotation=str)
    kind = Parameter.POSITIONAL_OR_KEYWORD if leading else Parameter.KEYWORD_ONLY
    required = leading and field.default == ""
    return Parameter(name, kind, default=Parameter.empty if required else field.default, annotation=field.type)


def _help(name: str, field: Field) -> str:
    choices = field.metadata.get("choices")
    return f"{name}: {field.metadata['help']}" + (f" ({', '.join(choices)})" if choices else "")
