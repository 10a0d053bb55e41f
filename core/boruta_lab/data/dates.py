"""Dates and times of day in their usual spellings."""

import re
from collections.abc import Sequence
from typing import Final

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array
from boruta_lab.quiet import silenced

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?"
_TIME = rf"(?P<time>(?:T|,? |:){_CLOCK}(?: ?(?:Z|UTC|GMT|[-+]\d\d:?(?:\d\d)?))?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"

_YEAR_FIRST = re.compile(
    rf"(?P<year>[12]\d{{3}})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?{_TIME}", re.I
)
_YEAR_MONTH = re.compile(r"(?P<year>(?:19|20)\d\d)[-/年](?P<month>0[1-9]|1[0-2]|\d(?=月))月?")
_MONTH_YEAR = re.compile(r"(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)")
# 1.2.10 is a version: with dots and a short year, day and month need two digits.
_YEAR_LAST = re.compile(
    rf"(?!\d\.\d+\.\d\d$|\d+\.\d\.\d\d$)(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)"
    rf"(?P<year>[12]\d{{3}}|\d\d){_TIME}",
    re.I,
)
_WORDED = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[-/ ]?{_MONTH},?[-/ ]?(?:\d\d){{1,2}}"
    rf"|{_MONTH}[- ]{_DAY},?[- ](?:\d\d){{1,2}}|{_MONTH}[- ]\d{{4}}){_TIME}",
    re.I,
)
# A time of day, or a duration such as 56:51:00 or 2 days 08:51:00.
_TIME_SPAN = re.compile(
    r"(?:(?P<days>\d{1,5}) days?,? )?(?P<hours>\d{1,2}|\d{3,5}(?=:\d\d:))(?::|\.(?=\d\d\.))"
    r"(?P<minutes>[0-5]\d)(?:[:.](?P<seconds>[0-5]\d(?:\.\d+)?))?(?: ?(?P<half>[ap])m)?",
    re.I,
)
_FORMS = (_YEAR_FIRST, _YEAR_LAST, _WORDED, _YEAR_MONTH, _MONTH_YEAR)
_CENTURY_TURNS_AT = 69  # as in POSIX: 68 is 2068 and 69 is 1969
DATE_TYPE: Final = "datetime64[us]"


def looks_like_date(cell: str) -> bool:
    return any(form.fullmatch(cell) for form in _FORMS)


def looks_like_time(cell: str) -> bool:
    return _TIME_SPAN.fullmatch(cell) is not None


def has_open_order(cell: str) -> bool:
    """Is it written like 01/02/2024, with the day either first or second?"""
    return _YEAR_LAST.fullmatch(cell) is not None


def day_first_shown(cells: Sequence[str]) -> bool | None:
    """The order that a day above 12 gives away. Dates with dots always start with the day."""
    found = [match for cell in cells if (match := _YEAR_LAST.fullmatch(cell))]
    first = sum(int(match["first"]) > 12 for match in found)
    second = sum(int(match["second"]) > 12 for match in found)
    if first or second:
        return first >= second
    return True if found and found[0]["mark"] == "." else None


def parse_dates(cells: Sequence[str], day_first: bool) -> Array:
    """NaT where a cell is no date. Times with a zone become UTC."""
    spelled = pd.Series([_year_first(cell, day_first) for cell in cells], dtype=object)
    dates = _naive(pd.to_datetime(spelled, format="ISO8601", errors="coerce", utc=True))
    # Month names and AM/PM need the slow parser, which would also swap an impossible month.
    rest = spelled[np.isnat(dates)].dropna()
    rest = rest[rest.str.contains(r"[A-Za-z]")] if len(rest) else rest
    with silenced():
        dates[rest.index] = _naive(pd.to_datetime(rest, format="mixed", errors="coerce", utc=True))
    return dates


def parse_times(cells: Sequence[str]) -> Array:
    seconds = [_seconds(cell) for cell in cells]
    return pd.to_timedelta(seconds, unit="s").to_numpy().astype("timedelta64[us]")


def dates_from_numbers(numbers: pd.Series) -> pd.Series:
    """Years, spreadsheet serial numbers, 20240131 or Unix seconds, told apart by their size."""
    usual = numbers.median()
    if 1000 <= usual < 3000 or 1e7 <= usual < 3e7:
        digits = numbers.map(lambda value: f"{value:.0f}")
        dates = pd.to_datetime(digits, format="%Y" if usual < 3000 else "%Y%m%d", errors="coerce")
    elif usual < 1e6:
        dates = pd.to_datetime(numbers, unit="D", origin="1899-12-30", errors="coerce")
    else:
        dates = pd.to_datetime(numbers, unit="s" if usual < 1e11 else "ms", errors="coerce")
    return dates.astype(DATE_TYPE)


def _naive(dates: pd.Series) -> Array:
    return np.array(dates.dt.tz_convert(None), dtype=DATE_TYPE)


def _year_first(cell: str, day_first: bool) -> str | None:
    found = next((match for form in _FORMS if (match := form.fullmatch(cell))), None)
    if found is None or found.re is _WORDED:
        return cell if found else None
    parts = found.groupdict()
    if found.re is _YEAR_LAST:
        one, other = parts["first"], parts["second"]
        parts["day"], parts["month"] = (one, other) if day_first else (other, one)
    year = int(parts["year"])
    if year < 100:
        year += 1900 if year >= _CENTURY_TURNS_AT else 2000
    time = (parts.get("time") or "").lstrip("Tt, :")
    return f"{year}-{parts['month']:0>2}-{parts.get('day', '1'):0>2} {time}".rstrip()


def _seconds(cell: str) -> float:
    found = _TIME_SPAN.fullmatch(cell)
    if not found:
        return np.nan
    hours = int(found["hours"]) + 24 * int(found["days"] or 0)
    if found["half"]:
        hours = hours % 12 + 12 * (found["half"].lower() == "p")
    return hours * 3600 + int(found["minutes"]) * 60 + float(found["seconds"] or 0)
