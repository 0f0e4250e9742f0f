"""Dates in the names of files and folders."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from dw2v_core.corpus.reading.dates import read_date

NAME_YEARS = range(1400, 2101)  # narrow, because names also hold serial numbers

_DAY_IN_NAME = re.compile(
    r"(?<!\d)(?:(?P<year>\d{4})(?P<gap>[-_. ]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)"
    r"|(?P<either>\d\d?[-_.]\d\d?[-_.])(?P<last>\d{4}))(?!\d)"
)
_YEAR_IN_NAME = re.compile(r"(?<!\d)(\d{4})(?:-(0[1-9]|1[0-2]))?(?!\d)")
_DATE_FOLDERS = re.compile(r"(?:^|/)(\d{4})(?:[-/](0[1-9]|1[0-2])(?:[-/](\d\d))?)?(?=/|$)")


def file_dates(names: Sequence[str]) -> dict[str, str | None]:
    """Each file's date, as text for `read_date`; None where there is none, or a choice of two."""
    paths = dict(zip(names, _without_serials([PurePosixPath(name) for name in names]), strict=True))
    dated_by_folder = {path.parent for path in paths.values() if not _date_in_name(path.name)}
    return {name: _date_in_path(path, path.parent in dated_by_folder) for name, path in paths.items()}


def _without_serials(paths: list[PurePosixPath]) -> Iterator[PurePosixPath]:
    """In fic_1851_1742 the last number is no year, if it lies among names such as fic_1817_8554."""
    numbers = [re.findall(r"\d+", path.name) for path in paths]
    serial = {(len(own), n) for own in numbers for n, number in enumerate(own) if int(number) not in NAME_YEARS}
    for path, own in zip(paths, numbers, strict=True):
        years = [number for n, number in enumerate(own) if (len(own), n) not in serial]
        yield path.with_name(years[0]) if len(years) == 1 and not _date_in_name(path.name) else path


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
    for match in _DAY_IN_NAME.finditer(name):
        date = f"{match['year']}-{match['month']}-{match['day']}" if match["year"] else match[0]
        date = re.sub("[_.]", "-", date)
        if int(match["year"] or match["last"]) in NAME_YEARS and any(read_date(date)[:2]):
            return date
    years = {match[0] for match in _YEAR_IN_NAME.finditer(name) if int(match[1]) in NAME_YEARS}
    return years.pop() if len(years) == 1 else None
