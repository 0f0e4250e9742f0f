"""Which row names the columns, and which of them hold the text and the date. In doubt, the user is asked."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from dw2v_core.config.settings import Settings
from dw2v_core.corpus.reading.cells import STRINGS, joined
from dw2v_core.corpus.reading.dates import read_date
from dw2v_core.corpus.reading.report import Report
from dw2v_core.errors import Dw2vError, named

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
_SHORT_TEXT_NAMES = ("abstract|summary|description|sentence|paragraph|tokens|.*_text|selftext", "title|headline")
# Not retweeted_status.full_text or quoted_status.full_text, which are another post's.
_FULL_TEXT = "(tweet_)?(extended_(tweet_)?)?full_?text|note_tweet_text"
_RETRIEVAL_DATE = re.compile("retriev|download|crawl|scrap|access|fetch|export|updat|modif|load_?date", re.IGNORECASE)
HEADER_ROWS = 50

Candidates = tuple[list[str], str | None]  # the columns that fit, best first, and a guess if there is none


class MissingColumnError(Dw2vError):
    option = ""  # the setting that named the column


@dataclass(frozen=True)
class Columns:
    text: list[str]
    date: str | None
    label: str | None
    month_day: list[str]  # the columns that complete a year column
    text_given: bool

    def full_texts(self, names: Sequence[str]) -> list[str]:
        """The columns with a row's whole text, where the text column may be cut short, as in Twitter's exports."""
        return [] if self.text_given else [name for name in _matching(_FULL_TEXT, names) if name not in self.text]


def choose_columns(table: pa.Table, settings: Settings, source: str, report: Report) -> Columns:
    names = table.column_names
    samples = {name: _sample(column) for name, column in zip(names, table.columns, strict=True)}
    label = settings.period_column and require_column(settings.period_column, names, source, "period_column")
    text = [require_column(name, names, source, "text") for name in settings.text]
    given_date = settings.date and require_column(settings.date, names, source, "date")
    dates, date_guess = ([given_date], None) if given_date else _date_columns(samples)
    date = dates[0] if len(dates) == 1 else None
    undecided = {} if date or label else {"date": (dates, date_guess)}
    if not text:
        text, guess = _text_columns({name: samples[name] for name in names if name not in (date, label)}, table)
        undecided |= {} if len(text) == 1 else {"text": (text, guess)}
        full = [name for name in _matching("(.*_)?full_?text", names) if name not in text]
        if len(text) == 1 and full and not _matching(_FULL_TEXT, names):
            report.note(f"Read the column {text[0]}. If it is cut short, give {named('text', min(full, key=len))}.")
    if undecided:
        raise _ask_for_columns(undecided, samples, source)
    month_day = []
    if date and _plain(date) == "year" and (month := find_column("month", names)):
        month_day = [month, day] if (day := find_column("day", names)) else [month]
    return Columns(list(dict.fromkeys(text)), date, label or None, month_day, bool(settings.text))


def find_column(wanted: str, names: Sequence[str]) -> str | None:
    if wanted in names:
        return wanted
    return next((name for name in names if _plain(name) == _plain(wanted)), None)


def require_column(wanted: str, names: Sequence[str], source: str, option: str) -> str:
    if found := find_column(wanted, names):
        return found
    error = MissingColumnError(
        f"No column '{wanted}' in {source}. {_listing(names)} Give one of them to {named(option)}."
    )
    error.option = option
    raise error


def is_known_name(name: str, settings: Settings) -> bool:
    """Whether a cell reads like the heading of a text or date column."""
    given = {_plain(wanted) for wanted in (*settings.text, settings.date, settings.period_column) if wanted}
    return _plain(name) in given or bool(plain_dates([name]) or _matching("|".join(_TEXT_NAMES), [name]))


def plain_dates(names: Sequence[str]) -> list[str]:
    """The columns that are dates by their names alone."""
    return _matching("|".join(_DATE_NAMES[:3]), names)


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


def _date_columns(samples: dict[str, list[str]]) -> Candidates:
    dated = sorted((name for name in samples if _holds_dates(samples[name])), key=lambda name: -len(samples[name]))
    own = [name for name in dated if not _RETRIEVAL_DATE.search(name)]
    iso = [name for name in own if _holds_dates([v if re.match(r"\d{4}-\d\d-\d\d", v) else "" for v in samples[name]])]
    # At last the name alone decides, so that the values get reported as unusable.
    by_name = plain_dates(list(samples))
    groups = [*(_matching(pattern, own) for pattern in _DATE_NAMES), iso, _matching(_DATE_NAMES[3], dated)]
    return _first_full(groups, samples) or by_name, own[0] if own else None


def _text_columns(samples: dict[str, list[str]], table: pa.Table) -> Candidates:
    words = {name: len(" ".join(values).split()) for name, values in samples.items()}
    names = sorted(samples, key=lambda name: -words[name])
    prose = [n for n in names if words[n] >= PROSE_WORDS * max(len(samples[n]), 1) and not _holds_dates(samples[n])]
    exact, usual, short, titles = (_matching(pattern, names) for pattern in (*_TEXT_NAMES, *_SHORT_TEXT_NAMES))
    known = dict.fromkeys(usual + short + titles)
    # A usual name counts only on the longest column: `speech` may be a number or a title.
    longest = [name for name in usual if name in prose] if prose and prose[0] in usual else []
    likely = [name for name in prose if name in known or table[name].type != STRINGS]
    most = max(map(len, samples.values()), default=0)
    likely.sort(key=lambda name: (2 * len(samples[name]) < most, name not in usual + short))
    found = [name for name in exact if samples[name]] or longest or likely or exact or list(known)
    return found, names[0] if names else None


def _first_full(groups: list[list[str]], samples: dict[str, list[str]]) -> list[str]:
    """The first group's columns, passing over those with less than half the values of another."""
    most = max((len(samples[name]) for group in groups for name in group), default=0)
    return next(filter(None, ([name for name in group if 2 * len(samples[name]) >= most] for group in groups)), [])


def _listing(names: Sequence[str]) -> str:
    shown = ", ".join(name if len(name) <= 40 else name[:40] + "…" for name in names[:40])
    return f"Its columns are: {shown}{', …' if len(names) > 40 else ''}."


def _ask_for_columns(undecided: dict[str, Candidates], samples: dict[str, list[str]], source: str) -> Dw2vError:
    for name, values in samples.items():
        if values and values[0].startswith('{"') and re.search(rf'"({"|".join(_TEXT_NAMES)})": "', values[0]):
            return Dw2vError(
                f"The documents of {source} are nested in its field '{name}'. "
                "Put each on a line of its own, as a recipe in docs/corpora.md does."
            )
    causes = [
        f"Several columns of {source} could be the {role}: {', '.join(found[:10])}."
        if found
        else f"No {role} column in {source}."
        for role, (found, _) in undecided.items()
    ]
    flags = [named(role, found[0] if found else guess or "COLUMN") for role, (found, guess) in undecided.items()]
    step = f"Name {'one' if len(flags) == 1 else 'them'} with {' and '.join(flags)}."
    if any(len(name) > 60 or _holds_dates([name]) for name in samples):
        step += " If these are data, add a first row that names the columns, such as date,text."
    elif "text" in undecided and undecided["text"][0]:
        step += f" Repeat {named('text')} to join several."
    return Dw2vError(" ".join([*causes, _listing(list(samples)), step]))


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
