import pytest

from dw2v_core.reading.dates import parse_date, read_date
from dw2v_core.reading.file_dates import file_dates

WRITTEN = {
    19900000: ["1990", " 1990.0 ", "1990s", "1990年", "１９９０"],
    19900500: ["1990-05", "199005", "5/1990", "May 1990"],
    19900400: ["1990Q2", "Q2 1990"],
    20030219: ["20030219", "2003/2/19", "19.02.2003", "2/19/2003 3:04 PM", "1045612800", "1045612800000"],
    19991231: ["1999-12-31T23:30:00-05:00", "Fri, 31 Dec 1999 23:30:00 -0500", "31-Dec-99", "12/31/99"],
    18500303: ["March 3, 1850", "3rd March 1850", "3/3/1850"],
    15170131: ["1517-01-31", "31 Jan 1517"],
    None: ["", "n/a", "19900", "0", "-5", "March 3", "2021-02-30", "9999-12-31", "03/04/2020", "20-03-04"],
}


@pytest.mark.parametrize(("text", "date"), [(text, date) for date in WRITTEN for text in WRITTEN[date]])
def test_dates_as_people_write_them(text: str, date: int | None) -> None:
    assert parse_date(text) == date


def test_an_ambiguous_date_keeps_both_readings() -> None:
    assert read_date("03/04/2020")[:2] == (20200304, 20200403)


@pytest.mark.parametrize(
    ("path", "date"),
    [
        ("1990.txt", "1990"),
        ("1990/a.txt", "1990"),
        ("1990/05/03/a.txt", "1990-05-03"),
        ("Session 45 - 1990/ALB_45_1990.txt", "1990"),
        ("corpus 2024/2004-05-03_title 1984.txt", "2004-05-03"),
        ("1990s/1994.txt", "1994"),
        ("fic_1990_10234.txt", "1990"),
        ("1914 to 1918.txt", None),
        ("2020/1990.txt", None),
        ("notes.txt", None),
    ],
)
def test_dates_in_paths(path: str, date: str | None) -> None:
    assert file_dates([path])[path] == date


def test_serial_numbers_in_a_year_folder_are_not_years() -> None:
    assert set(file_dates(["1990/7.txt", "1990/1742.txt", "1990/1994.txt"]).values()) == {"1990"}
