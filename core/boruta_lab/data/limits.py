"""How large an input may be, and how small."""

from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import check_room_to_read

MAX_BYTES = 8 * 10**9
MAX_UNPACKED_BYTES = 8 * 10**9
MAX_PACKING_RATIO = 200  # real tables shrink 3 to 50 times; checked past SMALL_UNPACKED_BYTES
SMALL_UNPACKED_BYTES = 500 * 10**6
MAX_CELLS = 500_000_000
MAX_EXCEL_BYTES = 10**9  # unpacked
MAX_EXCEL_CELLS = 20_000_000
MAX_TURNED_CELLS = 50_000_000
MAX_OBJECT_CELLS = 100_000_000  # for SPSS, Stata and SAS
MAX_COLUMNS = 1_000_000
MAX_CLASSES = 100
MIN_ROWS = 10
_BYTES_PER_CELL, _BYTES_PER_OBJECT, _BYTES_PER_COLUMN = 14, 100, 3000  # at the peak of reading


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"The file holds {size / 1e9:.1f} GB and the limit is {MAX_BYTES / 1e9:g} GB: "
            "save fewer rows or columns."
        )


def unpacked_limit(packed_size: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(SMALL_UNPACKED_BYTES, MAX_PACKING_RATIO * packed_size))


def check_unpacked(size: int, packed_size: int) -> None:
    limit = unpacked_limit(packed_size)
    if size > limit:
        raise InputError(
            f"The file unpacks to more than {limit / 1e6:,.0f} MB, the limit for its size: "
            "unpack it yourself, or save fewer rows or columns."
        )
    check_room_to_read(size)


def check_shape(rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has {columns:,} columns and the limit is {MAX_COLUMNS:,}: save fewer."
        )
    if rows * columns > max_cells:
        cure = "save fewer" if max_cells == MAX_CELLS else "save it as CSV, a sample to a row"
        raise InputError(
            f"The table has about {rows:,} × {columns:,} cells and the limit is "
            f"{max_cells:,}: {cure}."
        )
    # Cells past the lower limits are Python objects while they are read.
    per_cell = _BYTES_PER_CELL if max_cells == MAX_CELLS else _BYTES_PER_OBJECT
    check_room_to_read(rows * columns * per_cell + columns * _BYTES_PER_COLUMN)
