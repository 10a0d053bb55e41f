"""Delimited text, record by record. Slow but exact: for a file's head, and to find a bad line."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from boruta_lab.data.reading.sources import Content

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_LINE_END = re.compile(rb"[\r\n]")
_BLOCK = 1 << 18

csv.field_size_limit(2**31 - 1)


class Record(NamedTuple):
    line: int  # where it starts, counted from 1
    cells: list[str]
    lines: list[str]  # more than one if a quoted cell holds a line break


@dataclass(frozen=True)
class Dialect:
    separator: str
    quotes: bool = True

    def split(self, lines: Iterator[str], strict: bool = False) -> Iterator[list[str]]:
        if self.separator == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        return csv.reader(
            lines,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=strict,
        )


def text_start(text: Content) -> int:
    return len(_BYTE_ORDER_MARK) if text[:3] == _BYTE_ORDER_MARK else 0


def lines_of(text: Content) -> Iterator[str]:
    """Lines with their ends, whichever system wrote them."""
    start = text_start(text)
    while start < len(text):
        found = _LINE_END.search(text, start + _BLOCK)
        end = found.end() if found else len(text)
        end += text[end - 1 : end + 1] == b"\r\n"
        for line in text[start:end].splitlines(keepends=True):
            yield line.decode()
        start = end


def records_of(lines: Iterator[str], dialect: Dialect, first_line: int = 1) -> Iterator[Record]:
    taken: list[str] = []

    def watched() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    for cells in dialect.split(watched()):
        yield Record(first_line, cells, taken.copy())
        first_line += len(taken)
        taken.clear()


def filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
