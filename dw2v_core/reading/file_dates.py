"""Dates in the names of files and folders."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from dw2v_core.reading.dates import read_date
from dw2v_core.reading.file_months import spell_out_months

NAME_YEARS = range(1400, dt.date.today().year + 2)  # narrow, because names also hold serial numbers
_SERIAL_SHARE = 0.2  # of the numbers at one place in the names that are no years

_DAY_IN_NAME = re.compile(
    r"(?<!\d)(?:(?P<year>\d{4})(?P<gap>[-_. ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)"
    r"|(?P<either>\d\d?[-_.]\d\d?[-_.])(?P<last>\d{4}))(?!\d)"
)
_YEAR_IN_NAME = re.compile(r"(?<!\d)(\d{4})(?:-(0[1-9]|1[0-2]))?(?!\d)")
_CALLED_SERIAL = re.compile(r"(?i)(?:(?<![a-z])(?:pg|id|nr|no\. ?|e(?:book|text)|page|img|scan)|#)\d{4}(?![-_]?\d\d)")
_ARXIV_NUMBER = re.compile(r"(?<![^/])[0-2]\d(?:0[1-9]|1[0-2])\.\d{4,5}(?=v\d|\.\D|$)")  # 1901.01234 is of 2019
_DOWNLOAD_DAY = re.compile(r"(?i)(?<=ProQuestDocuments-)[\d-]{10}|(?<=Factiva-)\d{8}-\d{4}")
# Where reference managers put the year: Author - 2009 - Title, which is Zotero's, Author (2009) and Author_2009_Title.
_ZOTERO = re.compile(r"(?:(?:(?! - ).)+ - |(?!\d+ - \d{4}))(\d{3,})[a-z]? - (?!\d{4}(?:\.\w+)*$)")
_CITED = (
    _ZOTERO,
    re.compile(r"\D+\((\d{3,})[a-z]?\)"),
    re.compile(r"\D+[_ ](\d{3,})[a-z]?(?:_| - )(?!(?:to|and)_\d)[^\W\d_]"),
)
_DATE_FOLDERS = re.compile(r"(?:^|/)(\d{4})(?:[-/](0[1-9]|1[0-2])(?:[-/](\d\d))?)?(?=/|$)")


def file_dates(names: Sequence[str]) -> dict[str, str | None]:
    """Each file's date, as text for `read_date`; None where there is none, or a choice of two."""
    plain = list(names)
    for no_date in (_ARXIV_NUMBER, _CALLED_SERIAL, _DOWNLOAD_DAY):
        plain = [no_date.sub("#", name) for name in plain]
    plain = spell_out_months(plain)
    paths = dict(zip(names, _without_serials(_without_titles(list(map(PurePosixPath, plain)))), strict=True))
    dated_by_folder = {path.parent for path in paths.values() if not _date_in_name(path.name)}
    return {name: _date_in_path(path, path.parent in dated_by_folder) for name, path in paths.items()}


def _without_titles(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    """Among Zotero's names, "Author - Title" is a work with no year, whatever dates its title has."""
    if 2 * sum(bool(_ZOTERO.match(path.name)) for path in paths) <= len(paths):
        return paths
    return [path.with_name(re.sub(r"^(\D+?) - (?!.* - )[^\W\d].*", r"\1 -", path.name)) for path in paths]


def _without_serials(paths: list[PurePosixPath]) -> Iterator[PurePosixPath]:
    """A number is no year if others at its place are none: pg1952 beside pg84, fic_1851_1742 beside fic_1817_8554."""
    numbers = [[] if _day_in_name(path.name) else _numbers(path) for path in paths]
    odd = defaultdict(list)
    for own in numbers:
        for places, match in own:
            for place in places:
                odd[place].append(int(match[0]) not in NAME_YEARS and not _date_in_name(match[0]))
    shares = {place: sum(each) / len(each) for place, each in odd.items()}
    for path, own in zip(paths, numbers, strict=True):
        # Where a name offers two years, less proof will do.
        name = path.name
        limit = _SERIAL_SHARE if len({year[:4] for year in _years_in_name(name)}) == 1 or _ZOTERO.match(name) else 0
        for places, match in own:
            if max(shares[place] for place in places) > limit and int(match[0]) in NAME_YEARS:
                name = name[: match.start()] + "#" * len(match[0]) + name[match.end() :]
        yield path.with_name(name)


def _numbers(path: PurePosixPath) -> list[tuple[list[tuple[int, int | str]], re.Match[str]]]:
    """The numbers in a name, each with its place in names of that shape, and if long, in all with as many numbers."""
    found, shape = list(re.finditer(r"\d+", path.name)), re.sub(r"\d+", "#", path.name)
    group = "cited" if _cited_year(path.name) else len(found)
    return [([(n, shape), (n, group)] if len(match[0]) > 2 else [(n, shape)], match) for n, match in enumerate(found)]


def _date_in_path(path: PurePosixPath, by_folder: bool) -> str | None:
    nearest = next(filter(None, map(_date_in_name, reversed(path.parts))), None)
    folders = [found for found in _DATE_FOLDERS.findall(str(path.parent)) if int(found[0]) in NAME_YEARS]
    if not folders or (nearest and nearest.count("-") == 2):
        return nearest
    folder = "-".join(filter(None, folders[-1]))
    if not nearest or nearest[:4] == folder[:4]:
        return max(folder, nearest or "", key=len)
    # 1990/1742.txt is a serial number if it lies beside 1990/7.txt; 1990/1994.txt may be in its decade.
    if by_folder and _date_in_name(path.name):
        return folder
    return nearest if nearest[:3] + "0" == folder or not _date_in_name(path.name) else None


def _date_in_name(name: str) -> str | None:
    day, years, cited = _day_in_name(name), _years_in_name(name), _cited_year(name)
    if cited and int(cited) not in NAME_YEARS:
        cited = None
    if day:
        year = max(day.split("-"), key=len)
        if cited and cited != year:  # a title may name an earlier day; a later one may be the document's own
            return cited if year < cited or _ZOTERO.match(name) else None
        # "Gorse 2009 The flood of 31.01.1953", or "Budget 2010 of 31.12.2009"?
        return None if not day.startswith(year) and years and years[0][:4] > year else day
    own = {each for each in years if not cited or each.startswith(cited)}
    finest = {each for each in own if not any(other.startswith(f"{each}-") for other in own)}
    if len(finest) > 1 and len({each[:4] for each in finest}) == 1:  # January to March 2019
        return min(finest)[:4]
    return finest.pop() if len(finest) == 1 else None


def _day_in_name(name: str) -> str | None:
    for match in _DAY_IN_NAME.finditer(name):
        date = f"{match['year']}-{match['month']}-{match['day']}" if match["year"] else match[0]
        date = re.sub("[_.]", "-", date)
        if int(match["year"] or match["last"]) in NAME_YEARS and any(read_date(date)[:2]):
            return date
    return None


def _years_in_name(name: str) -> list[str]:
    """Each with its month, if it has one."""
    return [match[0] for match in _YEAR_IN_NAME.finditer(name) if int(match[1]) in NAME_YEARS]


def _cited_year(name: str) -> str | None:
    return next((match[1] for style in _CITED if (match := style.match(name))), None)
