"""A table → CSV, LaTeX or JSON, with its text kept as text."""

import re
import string
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from dw2v_core.drawing.text import inert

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
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
    "…": r"\dots{}",
    "′": "$'$",
    "−": "$-$",
    "\u200b": r"\allowbreak{}",
}
_SIGNS = "÷div ×times ±pm ≤leq ≥geq ≈approx ≠neq →rightarrow ←leftarrow ·cdot ∞infty"
_GREEK = (
    "αalpha βbeta γgamma δdelta εepsilon ηeta θtheta κkappa λlambda μmu πpi ρrho σsigma τtau φphi χchi ωomega ΔDelta"
)
_LATEX |= {each[0]: f"$\\{each[1:]}$" for each in _SIGNS.split()}
_SYMBOLS = {each[0]: f"$\\{each[1:]}$" for each in _GREEK.split()}
# In points: the line of LaTeX's article class, the gap between columns, and a letter's width at each size.
_LINE, _GAP = 345, 6
_LETTER = {"normalsize": 5.4, "footnotesize": 4.6, "scriptsize": 4.3, "tiny": 3.7}
_LINES_A_PAGE = 40
# After a space, a dash or @name is text, unless a program that trims cells would find something to call in it.
_FORMULA = re.compile(r"[+\-@\t]|\s*=|\s*[+\-@].*[(|!]", re.DOTALL)


def to_csv(table: pd.DataFrame) -> str:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = table.rename(columns=_csv_cell)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        safe[column] = safe[column].map(_csv_cell)
    return safe.to_csv(index=False, float_format="%.6g", lineterminator="\n")


def _csv_cell(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = inert(cell)
    return "'" + text if _FORMULA.match(text) else text


def to_latex(table: pd.DataFrame) -> str:
    """A table for the booktabs package. One too wide for a page wraps its text, and one too long runs over pages."""
    rows = [[_tidy(cell_text(cell)) for cell in row] for row in [table.columns, *table.itertuples(index=False)]]
    numeric = [pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes]
    lengths = np.array([[_length(cell) for cell in row] for row in rows])
    packages, opening, closing = ["booktabs"], [], []
    columns, height = "".join("r" if each else "l" for each in numeric), len(rows)
    if (lengths.max(axis=0) * _LETTER["normalsize"] + 2 * _GAP).sum() > _LINE:
        rows = [[re.sub(r"([_/]|[^\s_/]{14})(?=\S)", "\\1\u200b", cell) for cell in row] for row in rows]
        size, widths = _fitted(rows, lengths.max(axis=0))
        columns = "".join(
            rf">{{\ragged{'left' if right else 'right'}\arraybackslash}}p{{{width / _LINE:.3f}\linewidth}}"
            for right, width in zip(numeric, widths, strict=True)
        )
        columns, height = f"@{{}}{columns}@{{}}", np.ceil(1.2 * lengths * _LETTER[size] / widths).max(axis=1).sum()
        packages, closing = [*packages, "array"], [r"\endgroup"]
        opening = [rf"\begingroup\{size}\setlength{{\tabcolsep}}{{{_GAP / 2:g}pt}}\noindent"]
    long = height > _LINES_A_PAGE
    kind = "longtable" if long else "tabular"
    head, *body = (" & ".join(map(_escaped, row)) + r" \\" for row in rows)
    needs = [
        rf"% Needs \usepackage[T1]{{fontenc}} and \usepackage{{{','.join(packages + ['longtable'] * bool(long))}}}"
    ]
    if re.search(r"[^\x00-\u017f]", "".join([head, *body])):
        needs = [
            needs[0].replace("[T1]{fontenc}", "{fontspec}"),
            "% and XeLaTeX or LuaLaTeX, with a font for its script.",
        ]
    top = [rf"\begin{{{kind}}}{{{columns}}}", r"\toprule", head, r"\midrule" + r"\endhead" * bool(long)]
    return "\n".join([*needs, *opening, *top, *body, r"\bottomrule", rf"\end{{{kind}}}", *closing]) + "\n"


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split()))


def _length(text: str) -> float:
    """In letters of the usual width."""
    return len(text) + 0.5 * sum(letter.isupper() or letter in "mw%" for letter in text)


def _fitted(rows: list[list[str]], longest: np.ndarray) -> tuple[str, np.ndarray]:
    """The largest type in which no word sticks out, and each column's width. Longer texts get more of what is left."""
    words = [re.split("[ \u200b]", " ".join(column)) for column in zip(*rows, strict=True)]
    least = np.array([max(1, *map(_length, each)) for each in words])
    room = max(_LINE - _GAP * len(least), _LINE / 2)
    size = next((name for name, letter in _LETTER.items() if least.sum() * letter <= 0.9 * room), "tiny")
    widths = least * min(_LETTER[size], room / least.sum())
    wanted = np.maximum(longest - least, 0.01)
    return size, widths + (room - widths.sum()) * wanted / wanted.sum()


def _escaped(text: str) -> str:
    """A Greek letter on its own is a symbol; in a word it stays text."""
    parts = re.split(r"((?<![^\W\d_])[Α-ω](?![^\W\d_]))", text)
    return "".join(_SYMBOLS.get(part) or part.translate(str.maketrans(_LATEX)) for part in parts)


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return "" if pd.isna(cell) else f"{cell:.2g}" if 0 < abs(cell) < 0.001 else f"{cell:.3f}"
    return "" if cell is None else inert(str(cell))


def export_table(table: pd.DataFrame, kind: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte order mark."""
    return to_csv(table).encode("utf-8-sig") if kind == "csv" else to_latex(table).encode()


def uses(count: float) -> str:
    return "" if pd.isna(count) else f"{int(count):,} occurrence" + "s" * (int(count) != 1)


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return uses(value) if format_spec == "uses" else format(value, format_spec)


def formatted(table: pd.DataFrame, *templates: str) -> list[list[str]]:
    """For each row, the templates filled from its columns as by `str.format`. `{count:uses}` gives "3 uses"."""
    return [[_Formatter().vformat(each, (), row) for each in templates] for row in records(table)]


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """As `to_dict("records")`, which takes three times as long for a figure's small tables."""
    names = table.columns.tolist()
    return [dict(zip(names, row, strict=True)) for row in table.to_numpy(object).tolist()]
