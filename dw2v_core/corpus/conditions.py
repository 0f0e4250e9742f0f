r"""COLUMN=VALUE, as `where` and `without` take it. An = in a column's name is written \=."""

import re


def condition_of(column: object, value: object) -> str:
    return str(column).replace("=", r"\=") + f"={value}"


def split_condition(condition: str) -> tuple[str, str]:
    """The column and the value. The column is empty if this is no condition."""
    parts = re.fullmatch(r"((?:\\=|[^=])*)=(.*)", condition, re.DOTALL)
    return (parts[1].replace(r"\=", "=").strip(), parts[2].strip()) if parts else ("", "")
