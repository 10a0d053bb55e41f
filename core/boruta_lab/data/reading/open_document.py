"""What calamine does not tell of an .ods file: each sheet's size, and its merged cells."""

import io
import zipfile
import zlib
from dataclasses import dataclass, field
from xml.parsers import expat

from boruta_lab.data.limits import MAX_EXCEL_CELLS, check_shape
from boruta_lab.data.reading.formats import ZIP
from boruta_lab.data.reading.sources import Content
from boruta_lab.errors import InputError

Range = tuple[tuple[int, int], tuple[int, int]]  # the first cell and the last, as (row, column)
_CELLS = ("table:table-cell", "table:covered-table-cell")


def is_open_document(content: Content) -> bool:
    return content[:4] == ZIP and "content.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def survey(content: Content) -> dict[str, list[Range]]:
    """The merged cells of each sheet. Refuses too many cells, which a few bytes can repeat."""
    walk, parser = _Walk(), expat.ParserCreate()
    parser.StartElementHandler = walk.meet
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book, book.open("content.xml") as stream:
            parser.ParseFile(stream)
    except InputError:
        raise
    except (expat.ExpatError, ValueError, zipfile.BadZipFile, zlib.error):
        raise InputError("The spreadsheet is damaged, or has a password: save it again.") from None
    return walk.merged


@dataclass
class _Walk:
    merged: dict[str, list[Range]] = field(default_factory=dict)
    sheet: str = ""
    row: int = 0
    next_row: int = 0
    column: int = 0
    width: int = 0
    checked_cells: int = 0

    def meet(self, tag: str, given: dict[str, str]) -> None:
        if tag in _CELLS:
            first = self.column
            self.column += int(given.get("table:number-columns-repeated", 1))
            if "office:value-type" in given:
                self._holds_a_value(first, given)
        elif tag == "table:table-row":
            self.row, self.column = self.next_row, 0
            self.next_row += int(given.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            self.sheet, self.next_row, self.width = given.get("table:name", ""), 0, 0

    def _holds_a_value(self, column: int, given: dict[str, str]) -> None:
        self.width = max(self.width, self.column)
        if self.next_row * self.width > 1.05 * self.checked_cells:
            self.checked_cells = self.next_row * self.width
            check_shape(self.next_row, self.width, MAX_EXCEL_CELLS)
        rows = int(given.get("table:number-rows-spanned", 1))
        columns = int(given.get("table:number-columns-spanned", 1))
        if rows * columns > 1:
            last = self.row + rows - 1, column + columns - 1
            self.merged.setdefault(self.sheet, []).append(((self.row, column), last))
