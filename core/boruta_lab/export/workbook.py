"""Excel workbooks in which text stays text."""

import io
import math
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from boruta_lab.errors import InputError

MOST_CELLS = 3_000_000
_DISK_BYTES = 60  # a cell
_MOST_ROWS, _MOST_COLUMNS = 1_048_575, 16_384  # Excel's own
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def check_sheets(shapes: Iterable[tuple[int, int]]) -> None:
    cells = 0
    for rows, columns in shapes:
        cells += rows * columns
        if cells > MOST_CELLS or rows > _MOST_ROWS or columns > _MOST_COLUMNS:
            raise InputError(f"Too large for a workbook of {MOST_CELLS:,} cells: take the CSV.")
    try:  # openpyxl writes each sheet to a temporary file first
        has_room = shutil.disk_usage(tempfile.gettempdir()).free > _DISK_BYTES * cells + 10**6
    except OSError:
        has_room = False
    if not has_room:
        raise InputError("The server's disk is too full to make a workbook: take the CSV.")


def workbook_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """Call `check_sheets` first."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, (name, column) in enumerate(table.items(), 1):
            texts = [name, *column.head(200)] if column.dtype.kind == "O" else [name]
            width = min(70, max(10, *(len(str(text)) + 2 for text in texts)))
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.append([_cell(sheet, name) for name in table.columns])
        for row in table.itertuples(index=False, name=None):
            sheet.append([_cell(sheet, value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str):
        return value if math.isfinite(value) else None
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
    cell.data_type = "s"  # openpyxl takes "=…" for a formula and "#N/A" for an error
    if value.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # it stays text even when somebody edits the cell
    return cell if value else None
