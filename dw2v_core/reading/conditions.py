r"""COLUMN=VALUE or COLUMN>=VALUE, as `where` and `without` take it. An = in a column's name is written \=."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def condition_of(column: object, value: object, sign: str = "=") -> str:
    return re.sub(r"=|[<>]$", r"\\\g<0>", str(column)) + f"{sign}{value}"


def read_condition(condition: str) -> tuple[str, str, str]:
    """The column, the sign (=, <, <=, > or >=) and the value. All are empty if this is no condition."""
    for signs in ("[<>]?=", "[<>]"):  # so that a<b=c is about the column a<b
        if parts := re.fullmatch(rf"(.*?)(?<!\\)({signs})(.*)", condition, re.DOTALL):
            return re.sub(r"\\([=<>])", r"\1", parts[1]).strip(), parts[2], parts[3].strip()
    return "", "", ""


def split_condition(condition: str) -> tuple[str, str]:
    """The column and the value of COLUMN=VALUE. The column is empty if this is anything else."""
    column, sign, value = read_condition(condition)
    return (column, value) if sign == "=" else ("", "")


def normalized(value: str) -> str:
    return unicodedata.normalize("NFC", value).strip()


def quoted(value: str) -> str | None:
    """What stands within the value's double quotes, if it has them."""
    return value[1:-1] if len(value) > 2 and value[0] == value[-1] == '"' else None


def matches(cells: pa.Array, values: Iterable[str]) -> Iterator[tuple[np.ndarray, pa.Array]]:
    """For each value, the cells that it matches and how they spell it. Training and queries both use this rule.

    Case is ignored, unless the value is in double quotes. A cell that lists values with "; " matches by any of them.
    """
    members = pc.split_pattern(cells, "; ")
    rows = np.append(np.arange(len(cells)), pc.list_parent_indices(members))
    names = pc.utf8_trim_whitespace(pa.concat_arrays([cells, members.flatten()]))
    # Arrow is faster, but has no Unicode case folding.
    beyond_ascii = pc.invert(pc.string_is_ascii(names))
    others = [normalized(name) for name in names.filter(beyond_ascii).to_pylist()]
    names = pc.replace_with_mask(names, beyond_ascii, pa.array(others, names.type))
    folded = pa.array([name.casefold() for name in others], names.type)
    folded = pc.replace_with_mask(pc.ascii_lower(names), beyond_ascii, folded)
    for value in map(normalized, values):
        hits = pc.equal(folded, value.casefold())
        if exact := quoted(value):
            hits = pc.or_(hits, pc.equal(names, exact))
        yield rows[np.flatnonzero(hits)], names.filter(hits)
