"""Which row names the columns, and which of them hold the text and the date. In doubt, the user is asked."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading.cells import STRINGS, joined
from dw2v_core.reading.dates import read_date
from dw2v_core.reading.month_names import dated_in_words, in_numbers

SAMPLE_ROWS = 100
PROSE_WORDS = 3  # the mean number of words from which a column counts as prose
LONGER = 2  # a column with this many times the words is as likely the text, whatever the names
COMPLETE = 0.9  # a column that dates a smaller share of the rows gives way to a fuller one that agrees with it

# Patterns for whole names, most telling first.
_DATE_NAMES = (
    "date|datum|fecha",
    "date_?time|timestamp|pub(lish|lished|lication)?_?(date|at|on)|date_?published|published|created(_?at|_utc)?",
    "(pub(lished|lication)?_?)?year|yr|jahr|année|annee|año|anno|ano",
    "(.*_)?(date|year)(_.*)?",
    "(.*_)?time(stamp)?|day|month|data",
)
_TEXT_NAMES = (
    "text",
    "(full|body|raw|review|article|speech)_?text|body|contents?|speech|transcript|article|document|message|tweet|review|comment"
    "|texte|texto|testo|tekst",
)
_SHORT_TEXT_NAMES = ("abstract|summary|description|sentence|paragraph|tokens|.*_text|selftext", "title|headline")
_FULL_TEXT = "(tweet_)?(extended_(tweet_)?)?full_?text|note_tweet_text"
_RETRIEVAL_DATE = re.compile("(?i)retriev|download|crawl|scrap|access|fetch|export|updat|modif|digiti|load_?date")
_NO_DOCUMENT_DATE = ".*(birth|death|geburt|naissance|nacimiento).*|(.*_)?(born|[dy]ob|died|id|count|words)(_.*)?"
_NO_DOCUMENT_TEXT = "(.*_)?(references|citations|bibliography|keywords|tags|authors)|(retweeted|quoted)_status_.*"
_PRINTED_LIST = re.compile(r"""(\[|\{|c?\()\s*['"{\]]""")
_OBJECTS = re.compile(r"""\[?\{["']\w+["']: """)
_TEXT_FIELD = re.compile(rf'"({"|".join(_TEXT_NAMES)})": "')
_TWO_YEARS = re.compile(r"^(\d{4}) ?[-–/] ?(\d\d|[12]\d{3})$")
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

    def described(self, is_table: bool) -> str:
        roles: dict[str, Sequence[str | None]] = {"text": self.text * is_table, "dates": [self.date, *self.month_day]}
        roles["periods"] = [self.label]
        taken = [f"{role} from {' and '.join(map(repr, names))}" for role, names in roles.items() if any(names)]
        return f"Columns read: {', '.join(taken)}."

    def full_texts(self, names: Sequence[str]) -> list[str]:
        """The columns with a row's whole text, where the text column may be cut short, as in Twitter's exports."""
        return [] if self.text_given else [name for name in _matching(_FULL_TEXT, names) if name not in self.text]


def choose_columns(table: pa.Table, settings: Settings, source: str) -> Columns:
    names = table.column_names
    rows = {name: _sample(column) for name, column in zip(names, table.columns, strict=True)}
    samples = {name: list(filter(None, values)) for name, values in rows.items()}
    label = settings.period_column and require_column(settings.period_column, names, source, "period_column")
    text = [require_column(name, names, source, "text") for name in settings.text]
    given_date = settings.date and require_column(settings.date, names, source, "date")
    dates, date_guess = ([given_date], None) if given_date else _date_columns(rows)
    date = dates[0] if len(dates) == 1 else None
    undecided = {} if date or label else {"date": (dates, date_guess)}
    if not text:
        text, guess = _text_columns({name: samples[name] for name in names if name not in (date, label)}, table)
        undecided |= {} if len(text) == 1 else {"text": (text, guess)}
    for name in filter(samples.get, [] if settings.text else names if undecided else text):
        if all(map(_OBJECTS.match, samples[name])) and (not undecided or _TEXT_FIELD.search(samples[name][0])):
            raise Dw2vError(
                f"The text of {source} is nested in its field '{name}'. "
                "Put each document on a line of its own, as a recipe in docs/corpora.md does."
            )
    if undecided:
        raise _ask_for_columns(undecided, names, source)
    month = date and _plain(date) == "year" and find_column("month", names)
    month_day = list(filter(None, [month, find_column("day", names)])) if month else []
    return Columns(list(dict.fromkeys(text)), date, label or None, month_day, bool(settings.text))


def find_column(wanted: str, names: Sequence[str]) -> str | None:
    return wanted if wanted in names else next((name for name in names if _plain(name) == _plain(wanted)), None)


def require_column(wanted: str, names: Sequence[str], source: str, option: str) -> str:
    if found := find_column(wanted, names):
        return found
    error = MissingColumnError(
        f"No column '{wanted}' in {source}. {_listing(names)} Give one of them to {named(option)}."
    )
    error.option = option
    raise error


def plain_dates(names: Sequence[str]) -> list[str]:
    """The columns that are dates by their names alone."""
    return _matching("|".join(_DATE_NAMES[:3]), names)


@functools.lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[\s_.-]+", "_", unicodedata.normalize("NFKC", name).strip()).casefold()


def _matching(pattern: str, names: Sequence[str]) -> list[str]:
    # A repeated heading, "text (2)", matches too, so that neither is taken without asking.
    fits = re.compile(rf"(?:{pattern})(_\(.*\))?").fullmatch
    return [name for name in names if fits(_plain(name)) or fits(_plain(re.sub("(?<=[a-z])(?=[A-Z])", "_", name)))]


def _sample(column: pa.ChunkedArray) -> list[str]:
    spread = column.take(pa.array(range(0, len(column), len(column) // SAMPLE_ROWS + 1), pa.int64()))
    return [(value or "")[:2000] for value in joined(spread, " ").to_pylist()]


def _years(values: list[str]) -> dict[int, int]:
    """The year in each row that has one, if most values do."""
    filled = sum(map(bool, values))
    values = [value if len(value) <= 100 else "" for value in values]  # prose is spared the parsing
    if 4 * sum(map(dated_in_words, values)) > filled:
        values = in_numbers(values)
    spans = {row: _TWO_YEARS.sub(r"\1", value) for row, value in enumerate(values) if re.search(r"\d", value)}
    years = {row: year for row, value in spans.items() if (year := max(read_date(value)[:2]) // 10000) >= 1000}
    return years if 2 * len(years) > filled else {}


def _agree(one: dict[int, int], other: dict[int, int]) -> bool:
    same = [abs(one[row] - other[row]) <= 1 for row in one.keys() & other.keys()]
    return 2 * sum(same) >= len(same)


def _date_columns(rows: dict[str, list[str]]) -> Candidates:
    years = {name: _years(values) for name, values in rows.items()}
    dated = [name for name in rows if years[name] and not _matching(_NO_DOCUMENT_DATE, [name])]
    dated.sort(key=lambda name: -len(years[name]))
    own = [name for name in dated if not _RETRIEVAL_DATE.search(name)]
    iso = [name for name in own if all(re.match(r"\d{4}-\d\d-\d\d", rows[name][row]) for row in years[name])]
    groups = [*(_matching(pattern, own) for pattern in _DATE_NAMES), iso, _matching(_DATE_NAMES[3], dated)]
    ranked = list(dict.fromkeys(name for group in groups for name in group))
    if not ranked:  # the name alone decides, so that the values get reported as unusable
        return plain_dates(list(rows)), own[0] if own else None

    def gives_way(name: str, other: str) -> bool:
        share = COMPLETE if other in own and _agree(years[name], years[other]) else 0.5
        return len(years[name]) < share * len(years[other])

    full = [name for name in dated if not any(gives_way(name, other) for other in ranked)]
    found = next(filter(None, ([name for name in group if name in full] for group in groups)))
    # Only a plain name, such as `date`, outweighs another column of different dates.
    rivals = [name for name in (plain_dates(own) if plain_dates(found) else own) if name in full and name not in found]
    return found + [name for name in rivals if not _agree(years[found[0]], years[name])], None


def _is_list(values: list[str]) -> bool:
    """Keywords, authors or references, printed as a program's list or joined by semicolons."""
    text = " ".join(values)
    printed = sum(bool(_PRINTED_LIST.match(value)) for value in values)
    return 2 * printed > len(values) or 10 * (text.count(";") + text.count("|") - text.count("&")) > len(text.split())


def _text_columns(samples: dict[str, list[str]], table: pa.Table) -> Candidates:
    words = {name: len(" ".join(values).split()) for name, values in samples.items()}
    names = sorted(samples, key=lambda name: -words[name])
    prose = [n for n in names if words[n] >= PROSE_WORDS * max(len(samples[n]), 1) and not _years(samples[n])]
    prose = [name for name in prose if not _matching(_NO_DOCUMENT_TEXT, [name])]
    exact, usual, short, titles = (_matching(pattern, names) for pattern in (*_TEXT_NAMES, *_SHORT_TEXT_NAMES))
    known = dict.fromkeys(usual + short + titles)
    likely = [name for name in prose if name in known or not (table[name].type == STRINGS or _is_list(samples[name]))]
    # A usual name counts only on the longest column: `speech` may be a number or a title.
    longest = [name for name in usual if name in likely] if likely and likely[0] in usual else []
    most = max(map(len, samples.values()), default=0)
    likely.sort(key=lambda name: (2 * len(samples[name]) < most, name not in usual + short))
    found = [name for name in exact if samples[name]] or longest or likely or exact or list(known)
    full = [name for name in names if name in likely and 2 * len(samples[name]) >= most]
    longer = [name for name in full if words[name] > LONGER * words[found[0]] or _matching(".*full_?text", [name])]
    if found[:1] == exact[:1]:  # `Columns.full_texts` reads these
        longer = [name for name in longer if not _matching(_FULL_TEXT, [name])]
    return list(dict.fromkeys(longer + found)), names[0] if names else None


def _listing(names: Sequence[str]) -> str:
    shown = ", ".join(name if len(name) <= 40 else name[:40] + "…" for name in names[:40])
    return f"Its columns are: {shown}{', …' if len(names) > 40 else ''}."


def _ask_for_columns(undecided: dict[str, Candidates], names: list[str], source: str) -> Dw2vError:
    causes = [
        f"Several columns of {source} could be the {role}: {', '.join(found[:10])}."
        if found
        else f"No {role} column in {source}."
        for role, (found, _) in undecided.items()
    ]
    flags = [named(role, found[0] if found else guess or "COLUMN") for role, (found, guess) in undecided.items()]
    step = f"Name {'one' if len(flags) == 1 else 'them'} with {' and '.join(flags)}."
    if any(len(name) > 60 or _years([name]) for name in names):
        step += " If these are data, add a first row that names the columns, such as date,text."
    elif "text" in undecided and undecided["text"][0]:
        step += f" Repeat {named('text')} to join several."
    return Dw2vError(" ".join([*causes, _listing(names), step]))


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
    given = {_plain(wanted) for wanted in (*settings.text, settings.date, settings.period_column) if wanted}
    names = [cell for cell in filled if len(cell) < 100]
    known = {*plain_dates(names), *_matching("|".join(_TEXT_NAMES), names), *(n for n in names if _plain(n) in given)}
    # "Date:, 2024-01-05" is part of a title, and "1990, speech" is data.
    if len(filled) < 2 or (len(known) == 1 and any(any(read_date(cell)[:2]) for cell in filled)):
        return 0, len(filled)
    return min(len(known), 2), len(filled)
