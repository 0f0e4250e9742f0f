"""An analysis as two public functions, for its table and its picture. Both take their signature from its request."""

import dataclasses
import inspect
import numbers
from collections.abc import Callable, Mapping
from inspect import Parameter
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from dw2v_core.analyses import Analysis
from dw2v_core.analyses.picture import Picture
from dw2v_core.analyses.request import Request
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import value_type
from dw2v_core.corpus.conditions import condition_of
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.model import Model, opened
from dw2v_core.public import public

Field = dataclasses.Field[Any]

_PAIRED = ("where", "without", "names")  # lists of KEY=VALUE, for which a dict may stand


def table_function(analysis: Analysis) -> Callable[..., pd.DataFrame]:
    def call(model: Model, request: Request, progress: Progress | None) -> pd.DataFrame:
        table = request.table(opened(model), progress)
        request.warn_of_limits(opened(model))
        _warn_of_spellings(model, request)
        if len(matched := request.matched(opened(model))):
            table.attrs["matched"] = matched.to_dict("records")
        return table

    return _function(analysis, "dw2v_core", inspect.getdoc(analysis.request) or "", (), pd.DataFrame, call)


def picture_function(analysis: Analysis) -> Callable[..., Picture]:
    def call(model: Model, request: Request, progress: Progress | None, **style: Any) -> Picture:
        look, answer = Style(**style), request.answer(opened(model), progress)
        for doubt in answer.warnings:
            warn(doubt)
        _warn_of_spellings(model, request)
        return Picture(opened(model), request, answer, look)

    about = f"The picture of dw2v_core.{analysis.function}. {analysis.purpose}\n\n{inspect.getdoc(Picture)}"
    return _function(analysis, "dw2v_core.plot", about, dataclasses.fields(Style), Picture, call)


def _warn_of_spellings(model: Model, request: Request) -> None:
    """The page and the commands show these among their notes."""
    for note in dict.fromkeys(note for track in request.tracks(opened(model)) for note in track.filter_notes):
        warn(note)


def _function(
    analysis: Analysis, module: str, about: str, extra: tuple[Field, ...], result: type, call: Callable[..., Any]
) -> Callable[..., Any]:
    kind = analysis.request
    fields = {field.metadata.get("keyword", field.name): field for field in dataclasses.fields(kind)}
    leading = [name for name, field in fields.items() if field.metadata.get("positional")]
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
        given = _bound(analysis.function, signature, arguments, keywords)
        request = kind(**{field.name: given.pop(name) for name, field in fields.items() if name in given})
        return call(given.pop("model"), request, given.pop("progress", None), **given)

    function.__name__ = function.__qualname__ = analysis.function
    function.__module__ = module
    function.__doc__ = "\n".join([about, "", *(_help(name, field) for name, field in described.items())])
    function.__signature__ = signature  # type: ignore[attr-defined]
    function.__annotations__ = {"model": Model, "progress": Progress | None}  # the request checks the rest
    return public(function)


def _bound(
    function: str, signature: inspect.Signature, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    """The arguments by name, as the request takes them."""
    given = signature.bind(*arguments, **keywords).arguments
    if "also" in signature.parameters and given.get("word") is not None:
        words = [*_listed(given["word"]), *given.get("also", ())]
        given["word"], given["also"] = words[0], words[1:]
        if years := [each for each in given["also"] if isinstance(each, numbers.Number)]:
            names = ", ".join(f"{name}=" for name in ("period", "start", "end") if name in signature.parameters)
            raise Dw2vError(f"{function}() would take {years[0]} for a further word. Give a period as one of: {names}.")
    for name in _PAIRED:
        if isinstance(pairs := given.get(name), Mapping):
            paired = "{}={}".format if name == "names" else condition_of
            given[name] = [paired(key, each) for key, value in pairs.items() for each in _listed(value)]
    return given


def _listed(value: Any) -> list[Any]:
    """Never empty, so that an empty list is refused by the request instead of passing for no filter."""
    return (list(value) or [""]) if is_list_like(value) else [value]


def _parameter(name: str, field: Field, leading: bool) -> Parameter:
    if leading and value_type(field) is tuple:
        return Parameter(name, Parameter.VAR_POSITIONAL, annotation=str)
    kind = Parameter.POSITIONAL_OR_KEYWORD if leading else Parameter.KEYWORD_ONLY
    required = leading and field.default == ""
    return Parameter(name, kind, default=Parameter.empty if required else field.default, annotation=field.type)


def _help(name: str, field: Field) -> str:
    choices = field.metadata.get("choices")
    return f"{name}: {field.metadata['help']}" + (f" ({', '.join(choices)})" if choices else "")
