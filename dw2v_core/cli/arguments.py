"""Flags from `Options` classes, and the arguments that many commands share."""

import argparse
import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from dw2v_core.config.options import Options, flag, value_type

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Kind = TypeVar("Kind", bound=Options)


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None], help: str = ""
) -> argparse.ArgumentParser:
    """The help is the first line of `run`'s docstring unless given."""
    help = help or (run.__doc__ or "").splitlines()[0]
    # Abbreviated flags would break whenever a new flag shares their first letters.
    parser = commands.add_parser(name, help=help, description=help, allow_abbrev=False)
    parser.set_defaults(run=run)
    return parser


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model's folder, or its name in the dashboard")


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "csv", "json"), default="table", help="how to print")


def add_options(parser: argparse.ArgumentParser, kind: type[Options]) -> None:
    for field in dataclasses.fields(kind):
        value, default = value_type(field), field.default
        shown = default not in (None, "") and value not in (bool, tuple)
        help = field.metadata["help"] + field.metadata.get("usage", "") + f" (default: {default})" * shown
        details: dict[str, Any] = {"help": help.replace("%", "%%")}
        if field.metadata.get("positional"):
            many = "*" if value is tuple else "?" if default is None else None
            parser.add_argument(field.name, metavar=field.name.upper(), nargs=many, **details)  # type: ignore[arg-type]
            continue
        if value is bool:
            details |= {"action": argparse.BooleanOptionalAction if default else "store_true", "default": None}
        elif field.metadata.get("content"):
            details |= {"type": Path, "metavar": "FILE"}
        elif "choices" in field.metadata:
            details |= {"choices": field.metadata["choices"], "action": "append" if value is tuple else "store"}
        else:
            details["metavar"] = "PERIOD" if field.metadata.get("period") else flag(field.name).split("-")[-1].upper()
            details |= {"action": "append"} if value is tuple else {"type": value}
        parser.add_argument(flag(field.name), dest=field.name, **details)


def given(options: argparse.Namespace, kind: type[Options]) -> dict[str, Any]:
    values = {field.name: getattr(options, field.name) for field in dataclasses.fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def build(options: argparse.Namespace, kind: type[Kind]) -> Kind:
    return kind(**given(options, kind))
