"""A table → CSV, LaTeX or JSON, with its text kept as text."""

import re

import pandas as pd

FORMATS = {"csv": "text/csv", "tex": "application/x-tex"}

_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "–": "--",
    "\n": " ",
}


def to_csv(table: pd.DataFrame) -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.rename(columns=_inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].map(_inert)
    return safe.to_csv(index=False, float_format="%.6g", lineterminator="\n")


def _inert(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def to_latex(table: pd.DataFrame) -> str:
    """A tabular for the booktabs package. pandas' own escaping misses <, > and a leading [."""
    alignment = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in table.dtypes)
    head, *body = (
        " & ".join(cell_text(cell).translate(str.maketrans(_LATEX)) for cell in row) + r" \\"
        for row in [table.columns, *table.itertuples(index=False)]
    )
    lines = [
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        head,
        r"\midrule",
        *body,
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return "" if pd.isna(cell) else f"{cell:.2g}" if 0 < abs(cell) < 0.001 else f"{cell:.3f}"
    return "" if cell is None else str(cell)


def export_table(table: pd.DataFrame, kind: str) -> bytes:
    return (to_csv(table) if kind == "csv" else to_latex(table)).encode()


def uses(count: float) -> str:
    return "" if pd.isna(count) else f"{int(count):,} use" + "s" * (int(count) != 1)
