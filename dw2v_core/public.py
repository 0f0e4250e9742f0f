"""The boundary of every public function: a wrong type, or too little memory, ends in a clear error."""

import collections.abc
import functools
import inspect
import numbers
import os
import types
import typing
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from dw2v_core.errors import OUT_OF_MEMORY, Dw2vError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    os.PathLike: "a path",
    collections.abc.Callable: "a function",
    collections.abc.Sequence: "a list",
}


def public(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Check a call against the function's own annotations."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            call, hints = signature.bind(*arguments, **keywords), typing.get_type_hints(function)
        except TypeError as error:
            names = ", ".join(name for name in signature.parameters if name != "self")
            raise TypeError(f"In {function.__name__}(): {error}. It takes: {names}.") from None
        for name, value in call.arguments.items():
            kind = signature.parameters[name].kind
            if name in hints and kind != inspect.Parameter.VAR_KEYWORD:
                values = value if kind == inspect.Parameter.VAR_POSITIONAL else [value]
                if wrong := [each for each in values if not _fits(each, hints[name])]:
                    raise Dw2vError(_complaint(function.__name__, name, hints[name], wrong[0]))
                if isinstance(value, float) and int in _choices(hints[name]):
                    call.arguments[name] = int(value)
        try:
            return function(*call.args, **call.kwargs)
        except MemoryError:
            raise Dw2vError(OUT_OF_MEMORY) from None

    return checked


def _choices(hint: Any) -> tuple[Any, ...]:
    return typing.get_args(hint) if typing.get_origin(hint) in (types.UnionType, typing.Union) else (hint,)


def _fits(value: Any, hint: Any) -> bool:
    if len(choices := _choices(hint)) > 1:
        return any(_fits(value, each) for each in choices)
    kind = typing.get_origin(hint) or hint
    if kind is Any:
        return True
    if kind is bool:
        return value is None or (not isinstance(value, collections.abc.Iterable) and value in (True, False))
    if kind in (int, float):
        return isinstance(value, numbers.Real) and (kind is float or float(value).is_integer())
    if kind is collections.abc.Sequence:
        if not isinstance(value, collections.abc.Iterable) or isinstance(value, bytes | str | dict):
            return False
        # A generator would be used up by looking.
        return not isinstance(value, list | tuple) or all(_fits(each, typing.get_args(hint)[0]) for each in value)
    return isinstance(value, kind)


def _complaint(function: str, name: str, hint: Any, value: Any) -> str:
    kinds = [typing.get_origin(each) or each for each in _choices(hint) if each is not types.NoneType]
    wanted = " or ".join(_NAMES.get(kind, f"a {kind.__name__}") for kind in kinds)
    step = "Open one with dw2v_core.load." if wanted == "a Model" else f"See help({function})."
    return f"In {function}(), {name} must be {wanted}, not {type(value).__name__} ({value!r:.40}). {step}"
