"""Which row names the columns, and which of them hold the text and the date. In doubt, the user is asked."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from dw2v_core.corpus.reading.cells import STRINGS, joined
from dw2v_core.corpus.reading.dates import read_date
from dw2v_core.errors import Dw2vError, named
from dw2v_core.settings import Settings

SAMPLE_ROWS = 100
PROSE_WORDS = 3  # the mean number of words from which a column counts as prose

# Patterns for whole names, most telling first.
_DATE_NAMES = (
    "date|datum|fecha",
    "date_?time|timestamp|pub(lish|lished|lication)?_?(date|at|on)|date_?published|published|created(_?at|_utc)?",
    "year|yr|jahr|année|annee|año|anno|ano",
    "(.*_)?(date|year)(_.*)?",
    "time|day|month|data",
)
_TEXT_NAMES = (
    "text",
    "(full|body|raw)_?text|body|contents?|speech|transcript|article|document|message|tweet|review|comment"
    "|texte|texto|testo|tekst",
)
_SHORT_TEXT_NAMES = "title|headline(_text)?|abstract|summary|description|sentence|paragraph|tokens|.*_text"
HEADER_ROWS = 50


@dataclass(frozen=True)
class Columns:
    text: list[str]
    date: str | None
    label: str | None
    month_day: list[str]  # the columns that complete a year column


def choose_columns(table: pa.Table, settings: Settings, source: str) -> Columns:
    names = table.column_names
    samples = {name: _sample(table[name]) for name in names}
    label = settings.period_column and require_column(settings.period_column, names, source, "period_column")
    if settings.date:
        date: str | None = require_column(settings.date, names, source, "date")
    else:
        date = _date_column(samples, source, needed=not label)
    text = [require_column(name, names, source, "text") for name in settings.text]
    if not text:
        others = {name: values for name, values in samples.items() if name not in (date, label)}
        text = [_text_column(others, table, source)]
    month_day = []
    if date and _plain(date) == "year" and (month := find_column("month", names)):
        month_day = [month, day] if (day := find_column("day", names)) else [month]
    return Columns(list(dict.fromkeys(text)), date, label or None, month_day)


def find_column(wanted: str, names: Sequence[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if _plain(name) == _plain(wanted)), None)


def require_column(wanted: str, names: Sequence[str], source: str, option: str) -> str:
    if found := find_column(wanted, names):
        return found
    raise Dw2vError(f"No column '{wanted}' in {source}. {_listing(names)} Give one of them to {named(option)}.")


def is_known_name(name: str, settings: Settings) -> bool:
    """Whether a cell reads like the heading of a text or date column."""
    given = {_plain(wanted) for wanted in (*settings.text, settings.date, settings.period_column) if wanted}
    patterns = (*_DATE_NAMES[:3], *_TEXT_NAMES)
    return _plain(name) in given or any(re.fullmatch(pattern, _plain(name)) for pattern in patterns)


def _plain(name: str) -> str:
    return re.sub(r"[\s_.-]+", "_", unicodedata.normalize("NFKC", name).strip()).casefold()


def _matching(pattern: str, names: Sequence[str]) -> list[str]:
    # A repeated heading, "text (2)", matches too, so that neither is taken without asking.
    return [name for name in names if re.fullmatch(rf"(?:{pattern})(_\(.*\))?", _plain(name))]


def _sample(column: pa.ChunkedArray) -> list[str]:
    spread = column.take(pa.array(range(0, len(column), len(column) // SAMPLE_ROWS + 1), pa.int64()))
    return [value[:2000] for value in joined(spread.combine_chunks(), " ").to_pylist() if value]


def _holds_dates(values: list[str]) -> bool:
    return 2 * sum(max(read_date(value)[:2]) >= 1000_00_00 for value in values) > len(values)


def _date_column(samples: dict[str, list[str]], source: str, needed: bool) -> str | None:
    names = list(samples)
    for pattern in _DATE_NAMES:
        found = [name for name in _matching(pattern, names) if _holds_dates(samples[name])]
        if len(found) == 1:
            return found[0]
        if found and needed:
            raise _several("date", found, source)
    # The name alone decides now, so that the values get reported as unusable.
    if len(found := _matching("|".join(_DATE_NAMES[:3]), names)) == 1:
        return found[0]
    if not needed:
        return None
    raise _missing("date", names, next((name for name in names if _holds_dates(samples[name])), None), source)


def _text_column(samples: dict[str, list[str]], table: pa.Table, source: str) -> str:
    words = {
        name: sum(len(value.split()) for value in values) / max(len(values), 1) for name, values in samples.items()
    }
    names = sorted(samples, key=lambda name: -words[name])
    prose = [name for name in names if words[name] >= PROSE_WORDS and not _holds_dates(samples[name])]
    unlisted = [name for name in prose if table[name].type != STRINGS]
    exact, usual = (_matching(pattern, names) for pattern in _TEXT_NAMES)
    known = usual + _matching(_SHORT_TEXT_NAMES, names)
    # A usual name counts only on the longest column: `speech` may be a number or a title.
    longest = [name for name in usual if name in prose] if prose and prose[0] in usual else []
    for found in (exact, longest, [name for name in prose if name in unlisted + known], known):
        if len(found) == 1:
            return found[0]
        if found:
            raise _several("text", found, source, f" Repeat {named('text')} to join several.")
    raise _missing("text", table.column_names, names[0] if names else None, source)


def _listing(names: Sequence[str]) -> str:
    shown = ", ".join(name if len(name) <= 40 else name[:40] + "…" for name in names[:40])
    return f"Its columns are: {shown}{', …' if len(names) > 40 else ''}."


def _missing(role: str, names: Sequence[str], guess: str | None, source: str) -> Dw2vError:
    step = f"Name one with {named(role, guess or 'COLUMN')}."
    if any(len(name) > 60 or _holds_dates([name]) for name in names):
        step = "If these are data, add a first row that names the columns, such as date,text."
    return Dw2vError(f"No {role} column in {source}. {_listing(names)} {step}")


def _several(role: str, found: Sequence[str], source: str, more: str = "") -> Dw2vError:
    return Dw2vError(
        f"Several columns of {source} could be the {role}: {', '.join(found)}. "
        f"Name one with {named(role, found[0])}.{more}"
    )


def find_header(rows: Sequence[Sequence[str]], settings: Settings) -> tuple[int, tuple[int, int]]:
    """The header's position, and a score that is higher the more it looks like one."""
    scores = [_score(row, settings) for row in rows[:HEADER_ROWS]] or [(0, 0)]
    best = max(scores)
    # The first of the nearly widest rows: a header may leave an index column unnamed.
    wide = max(best[1] - 1, min(best[1], 2))
    position = next(n for n, score in enumerate(scores) if score[0] == best[0] and score[1] >= wide)
    return position, scores[position]


def _score(row: Sequence[str], settings: Settings) -> tuple[int, int]:
    filled = [cell for cell in row if cell.strip()]
    known = {cell for cell in filled if len(cell) < 100 and is_known_name(cell, settings)}
    # "Date:, 2024-01-05" is part of a title, and "1990, speech" is data.
    if len(filled) < 2 or (len(known) == 1 and any(any(read_date(cell)[:2]) for cell in filled)):
        return 0, len(filled)
    return min(len(known), 2), len(filled)
