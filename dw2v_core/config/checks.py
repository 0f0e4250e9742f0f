"""The decorator of every public function: a wrong type, or too little memory, ends in a clear error."""

import functools
import inspect
import re
import types
import typing
from collections.abc import Callable, Container, Iterator, Sequence, Set
from typing import Any, ParamSpec, TypeVar

from dw2v_core.errors import OUT_OF_MEMORY, Dw2vError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def checked(function: Callable[Arguments, Result], only: Container[str] | None = None) -> Callable[Arguments, Result]:
    """Check each call against the function's annotations, or against those of the parameters in `only`."""

    @functools.wraps(function)
    def wrapper(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        signature = inspect.signature(function)
        try:
            call = signature.bind(*arguments, **keywords)
        except TypeError as error:
            names = ", ".join(name for name in signature.parameters if name != "self")
            raise TypeError(f"In {function.__name__}(): {error}. It takes: {names}.") from None
        for name, hint in typing.get_type_hints(function).items():
            if name in call.arguments and (only is None or name in only):
                call.arguments[name] = _check_argument(function.__name__, name, call.arguments[name], hint)
        try:
            return function(*call.args, **call.kwargs)
        except MemoryError:
            raise Dw2vError(OUT_OF_MEMORY) from None

    return wrapper


def has_type(value: Any, hint: Any) -> bool:
    """Unions and the items of sequences are checked. Of any other generic type, only the class is."""
    kind, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind is Any:
        return True
    if kind in (typing.Union, types.UnionType):
        return any(has_type(value, each) for each in arguments)
    if kind in (Sequence, list) and arguments:
        return isinstance(value, kind) and all(has_type(item, arguments[0]) for item in value)
    return isinstance(value, int | float if kind is float else kind)


def _check_argument(function: str, name: str, value: Any, hint: Any) -> Any:
    """NumPy's numbers and arrays, generators and sets are first converted to plain numbers and lists."""
    value = value.tolist() if hasattr(value, "tolist") else list(value) if isinstance(value, Iterator | Set) else value
    if has_type(value, hint):
        return value
    wanted = re.sub(r"(\w+\.)+", "", inspect.formatannotation(hint))
    step = "Open one with dw2v_core.load." if wanted == "Model" else f"See help({function})."
    raise Dw2vError(f"In {function}(), {name} must be {wanted}, not {type(value).__name__} ({value!r:.40}). {step}")
