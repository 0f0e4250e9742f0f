"""Dataclass fields that describe themselves, so one class yields flags, checks, forms and commands."""

import contextlib
import dataclasses
import math
import numbers
import os
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any, Self

from dw2v_core.config import shell
from dw2v_core.errors import Dw2vError, Mention, named

Parameters = dict[str, list[str]]  # as in an address, where a name may be repeated
_FLAGS = {"start": "--from", "end": "--to", "targets": "--in"}


def option(default: Any, help: str, **details: Any) -> Any:
    """A field with its help text. The details are:

    choices, bounds: the values allowed.  also: a further type that Python may give.
    positional: it may be given without its name.  usage: ends the help of its flag.
    period: it names a period.  file: it names a file.  content: it is a text, and its flag names the file to read.
    stage: the training step that a setting affects.
    """
    return dataclasses.field(default=default, metadata={"help": help, **details})


def flag(name: str) -> str:
    return _FLAGS.get(name, "--" + name.replace("_", "-"))


def as_flag(option: Mention) -> str:
    bare = option.value is None or option.value is True
    return flag(option.name) if bare else f"{flag(option.name)} {shell.quote(str(option.value))}"


def value_type(field: dataclasses.Field[Any]) -> Any:
    """`int` for `int | None`, `tuple` for `tuple[str, ...]`."""
    if isinstance(field.type, types.UnionType):
        return typing.get_args(field.type)[0]
    return typing.get_origin(field.type) or field.type


class Options:
    """Base of frozen dataclasses made of `option` fields: converts and checks every value."""

    __dataclass_fields__: typing.ClassVar[dict[str, dataclasses.Field[Any]]]

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            object.__setattr__(self, field.name, field.default if value is None else _checked(field, value))

    def given(self) -> dict[str, Any]:
        """The values that are not the defaults."""
        values = ((field, getattr(self, field.name)) for field in dataclasses.fields(self))
        return {field.name: value for field, value in values if value != field.default}

    def parameters(self) -> Parameters:
        """The values that are not the defaults, as text. `from_parameters` gives the object back."""
        return {name: as_parameter(value) for name, value in self.given().items()}

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, list[str]], **fixed: Any) -> Self:
        """Parameters that name no field are passed over. `fixed` gives fields their values outright."""
        fields = (field for field in dataclasses.fields(cls) if field.name not in fixed)
        return cls(**{field.name: from_parameter(field, parameters.get(field.name, [])) for field in fields}, **fixed)

    def arguments(self) -> tuple[list[str], list[str]]:
        """The positional arguments and the flags that give this object on the command line."""
        positional: list[str] = []
        flags: list[str] = []
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            values = value if isinstance(value, tuple) else (value,)
            if field.metadata.get("positional"):
                positional += [str(each) for each in values if each is not None]
            elif isinstance(value, bool) and value != field.default:
                flags.append(flag(field.name if value else f"no_{field.name}"))
            elif value != field.default:
                flags += [f"{flag(field.name)}={each}" for each in values]
        return positional, flags


def as_parameter(value: Any) -> list[str]:
    values = value if isinstance(value, tuple | list) else [value]
    return [str(each).lower() if isinstance(each, bool) else str(each) for each in values if each not in (None, "")]


def from_parameter(field: dataclasses.Field[Any], texts: list[str]) -> Any:
    kind, texts = value_type(field), [text for text in texts if text.strip()]
    if not texts:
        return field.default
    value: Any = texts if kind is tuple else texts[-1]
    if kind is bool:
        value = {"true": True, "false": False}.get(value.lower(), value)
    elif kind in (int, float):
        with contextlib.suppress(ValueError):  # the check says what is wrong
            value = kind(value)
    return _checked(field, value)


def _checked(field: dataclasses.Field[Any], value: Any) -> Any:
    kind = value_type(field)
    if isinstance(value, field.metadata.get("also", ())):
        return value
    if field.metadata.get("file") and not isinstance(value, str | os.PathLike):
        raise Dw2vError(f"{named(field.name)} must be the path of a file, not {type(value).__name__} ({value!r:.40}).")
    if kind is tuple:
        several = isinstance(value, Iterable) and not isinstance(value, str)
        values = sorted(value) if isinstance(value, set | frozenset) else value if several else [value]
        return tuple(_chosen(field, _text(field, each)) for each in values)
    if kind is bool and (isinstance(value, Iterable) or value not in (True, False)):
        raise Dw2vError(f"{named(field.name)} must be True or False, not {value!r:.40}.")
    if kind in (int, float):
        low, high = field.metadata.get("bounds", (0, math.inf))
        expected = numbers.Integral if kind is int else numbers.Real
        if not isinstance(value, expected) or not low <= value <= high or not math.isfinite(value):
            noun = "a whole number" if kind is int else "a number"
            span = f"from {low:,} to {high:,}" if math.isfinite(high) else f"of {low:,} or more"
            raise Dw2vError(f"{named(field.name)} must be {noun} {span}, not {value}.")
    return _chosen(field, _text(field, value) if kind is str else kind(value))


def _chosen(field: dataclasses.Field[Any], value: Any) -> Any:
    choices = field.metadata.get("choices")
    if choices and value not in choices:
        raise Dw2vError(f"{named(field.name)} must be one of {', '.join(choices)}, not {value}.")
    return value


def _text(field: dataclasses.Field[Any], value: Any) -> str:
    """Numbers, dates and paths are converted. `str` of anything else, such as a list, would hide a mistake."""
    if callable(value) or isinstance(value, bool) or (isinstance(value, Iterable) and not isinstance(value, str)):
        raise Dw2vError(f"{named(field.name)} must be text, not {type(value).__name__} ({value!r:.40}).")
    return str(value)
