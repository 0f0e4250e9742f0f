"""Months and quarters in the names of files and folders, rewritten as 2019-03. The names are judged together."""

import re
from collections import Counter
from collections.abc import Sequence

from dw2v_core.reading.dates import is_session, read_date
from dw2v_core.reading.month_names import month_numbers

_YEAR = r"(?<!\d)(?P<year>(?:1[4-9]|20)\d\d)(?!\d)"
_GAP = r"(?:[-_. ]|[,.] )?"
_LETTER = r"[^\W\d_]"
_WORD = rf"(?<!{_LETTER})(?P<word>{_LETTER}{{3,12}}+)(?!{_LETTER})"
_DAY = r"(?P<day>0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?(?!\d)"
_QUARTER = r"(?<![a-z])(?P<quarter>Q[1-4]|(?<!\d)[1-4]Q)"
_QUARTERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (rf"{_QUARTER}(?: - |{_GAP}){_YEAR}", rf"{_YEAR}(?: - |/|{_GAP}){_QUARTER}(?![a-z\d])")
]
_NAMED_MONTHS = [
    re.compile(pattern)
    for pattern in (
        rf"{_WORD}{_GAP}{_DAY}{_GAP}{_YEAR}",
        rf"(?:(?<![^\W_]){_DAY}{_GAP})?{_WORD}{_GAP}{_YEAR}(?!(?:[-_.]\d\d){{2}})",
        rf"{_YEAR}(?:/(?:\d\d{_GAP})?|{_GAP}){_WORD}(?:{_GAP}{_DAY})?",
    )
]
_NUMBERED = re.compile(rf"{_YEAR}(?P<gap>[-_.])(?P<number>\d{{1,3}})(?![^\W_]|[-_.]\d\d(?!\d))")
_ANY_YEAR = re.compile(_YEAR)
_ISO_MONTH = re.compile(rf"{_YEAR}-\d\d(?!\d)")


def spell_out_months(names: Sequence[str]) -> list[str]:
    names = _rewrite_numbers(names)
    for pattern in _QUARTERS:
        names = [pattern.sub(lambda at: _iso(at, 3 * int(at["quarter"].strip("Qq")) - 2), name) for name in names]
    return _rewrite_words(names)


def has_bare_month(name: str, date: str) -> bool:
    """Whether a file's month comes from a number that could as well be a serial one: report_2001_12."""
    return any(at["gap"] != "-" and date == f"{at['year']}-{at['number']}" for at in _NUMBERED.finditer(name))


def _rewrite_numbers(names: Sequence[str]) -> list[str]:
    """report_2001_12 is in December, unless it lies beside report_2001_13 or report_2001_7.

    Nor are there months in a series such as 2008-09, 2009-10, whose names are all a year and the next.
    """

    def series(at: re.Match[str]) -> tuple[str, str]:
        return re.sub(r"\d+", "#", at.string[: at.start()].rpartition("/")[2]), at["gap"]

    found = [at for name in names for at in _NUMBERED.finditer(name)]
    serials = {series(at) for at in found if not re.fullmatch("0[1-9]|1[0-2]", at["number"])}
    others = {series(at) for at in found if not is_session(f"{at['year']}-{at['number']}")}
    numbers = {(series(at), at[0]) for at in found}
    serials |= {each for each, count in Counter(each for each, _ in numbers).items() if count > 1} - others

    def rewrite(at: re.Match[str]) -> str:
        return f"{at['year']}{'_' if series(at) in serials else '-'}{at['number']}"

    return [_NUMBERED.sub(rewrite, name) for name in names]


def _rewrite_words(names: list[str]) -> list[str]:
    """May is an author where most names have only a year, or where no name has another month."""
    words = sorted({at["word"] for name in names for pattern in _NAMED_MONTHS for at in pattern.finditer(name)})
    months = {word: read_date(f"{word} 2000").mdy // 100 % 100 for word in words}
    if len(words) > 2:  # loading other languages' months takes a while
        months = month_numbers(words)
    if not any(months.values()):
        return names

    def rewrite(name: str) -> str:
        for pattern in _NAMED_MONTHS:
            name = pattern.sub(lambda at: _iso(at, months[at["word"]]) if months.get(at["word"]) else at[0], name)
        return name

    rewritten = list(map(rewrite, names))
    found = [at[0][-2:] for at in map(_ISO_MONTH.search, rewritten) if at]
    dated = sum(bool(_ANY_YEAR.search(name)) for name in names)
    is_one_author = dated > 1 and set(found) == {"05"} and not re.search(r"-05-\d\d", "".join(rewritten))
    return rewritten if 2 * len(found) > dated and not is_one_author else names


def _iso(at: re.Match[str], month: int) -> str:
    folder = f"{at['year']}/" if "/" in at[0] else ""
    day = at.groupdict().get("day")
    apart = " " if re.match(r"-\d", at.string[at.end() :]) else ""  # March 2019-01 is not the first of March
    return f"{folder}{at['year']}-{month:02}" + (f"-{int(day):02}" if day else apart)
