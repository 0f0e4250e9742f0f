"""Dates with a month's name in another language than English, by Babel's copy of the Unicode CLDR."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from dw2v_core.reading.dates import read_date

# Not Persian or Thai, whose dates count years from another era.
_LOCALES = (
    "af ar ar_SY be bg ca cs cy da de de_AT el es et eu fi fr ga gl gu he hi hr hu id is it lt lv mk ms nb nl pl pt "
    "ro ru sk sl sq sr sr_Latn sv sw tr uk"
)
_DATE = re.compile(r"\D*?(?:(\d\d?)(\D+))?([12]\d{3})(\D*?)(?:(\d\d?)\.?)?(?:\D+\d\d?[:h]\d\d.*|\D*)")


def dated_in_words(value: str) -> bool:
    """Whether a value has a date's shape and a word, but is no date in English. Only these need Babel."""
    shaped = len(value) <= 64 and _DATE.fullmatch(value) and re.search(r"[^\W\d_]", value)
    return bool(shaped) and not any(read_date(value)[:2])


def in_numbers(values: Sequence[str]) -> list[str]:
    """Such dates as ISO dates. The language that reads most decides: listopad is November, but October in Croatian."""
    readings = {value: _readings(value) for value in set(values) if dated_in_words(value)}
    votes = Counter(locale for each in readings.values() for locale in each)
    dates = {}
    for value, each in readings.items():
        most = max((votes[locale] for locale in each), default=0)
        if len(best := {date for locale, date in each.items() if votes[locale] == most}) == 1:
            dates[value] = best.pop()
    return [dates.get(value, value) for value in values]


def month_numbers(names: Sequence[str]) -> dict[str, int]:
    """The month that each bare name stands for, in any language; 0 if none."""
    dates = in_numbers([f"{name} 2000" if name.rstrip(".").isalpha() else "" for name in names])
    return {name: read_date(date).mdy // 100 % 100 for name, date in zip(names, dates, strict=True)}


def _readings(value: str) -> dict[str, str]:
    match = _DATE.fullmatch(value)
    if not match or (match[1] and match[5]):
        return {}
    # What stands before the day is a weekday or a place: "mar. 3 janv. 2012" is not in March.
    words, day = _words(match[2] or match[4] * bool(match[5]) or value), match[1] or match[5]
    named = [_months()[word] for word in words if word in _months()]
    if len(named) != 1 or len(words) > 1 + bool(day):
        return {}
    return {locale: f"{match[3]}-{month:02}" + (f"-{day}" if day else "") for locale, month in named[0].items()}


def _words(text: str) -> list[str]:
    """Without case, accents, and short words such as "de"."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(each))
    return [word for word in re.split(r"[\s\d.,/'’-]+", plain) if len(word) > 2]


@functools.cache
def _months() -> dict[str, dict[str, int]]:
    """Each name's month, by language."""
    from babel.dates import get_month_names

    months: dict[str, dict[str, int]] = {}
    for locale in _LOCALES.split():
        for context in ("format", "stand-alone"):
            for width in ("abbreviated", "wide"):
                for month, name in get_month_names(width, context, locale).items():
                    if len(words := _words(name)) == 1:
                        months.setdefault(words[0], {})[locale] = month
    return months
