"""Where the names and the data start, judged from a file's first records."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise

from boruta_lab.data.dates import looks_like_date, looks_like_time
from boruta_lab.data.numbers import parse_number
from boruta_lab.data.spellings import FALSE, GAPS, TRUE

Row = list[str]

_EDGE_COLUMNS = 40  # of a wide table, only so many at each end are looked at
_MOST_HEADER_ROWS = 4
_MOST_TITLE_ROWS = 15
_CODE = re.compile(r"0\d{2,}")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Layout:
    skip_rows: int
    header_rows: int
    names: list[str]  # one per cell of a row; blank where the file gives none
    text_columns: list[int]  # codes such as 007, which must not become numbers
    gaps: set[str]  # how the number columns spell "missing"
    samples: list[list[str]]  # some cells of each number column


class _Column:
    """What a column usually holds, well below any header."""

    def __init__(self, cells: list[str]) -> None:
        self.cells = cells
        known = [cell for cell in cells[len(cells) // 3 :] if not _is_gap(cell)][-20:]
        self.holds_values = bool(known) and sum(map(_is_value, known)) >= 0.8 * len(known)
        self.counts = Counter(cell.casefold() for cell in cells if cell)
        repeats = 0 < 3 * len(self.counts) <= self.counts.total() + 3
        self.holds_labels = repeats and not self.holds_values
        self.holds_codes = not self.holds_values and bool(known) and all(map(_DIGIT.search, known))

    def recurs(self, cell: str) -> bool:
        return self.counts[cell.casefold()] > 1

    def fits(self, cell: str) -> bool:
        """Is it one of the labels, or one more code of the same pattern, as S23 is above S21?"""
        pattern = _DIGIT.sub("0", cell)
        alike = (_DIGIT.sub("0", other) == pattern for other in self.cells[-20:])
        return self.recurs(cell) or (self.holds_codes and 2 * sum(alike) > len(self.cells[-20:]))


class _Head:
    def __init__(self, rows: list[Row], skip_rows: int) -> None:
        self.rows = rows
        lengths = [len(row) for row in rows[skip_rows:] if any(row)]
        lengths = [length for length in lengths if length > 1] or lengths
        self.width = Counter(lengths[len(lengths) // 3 :]).most_common(1)[0][0]
        body = [row for row in rows[skip_rows:] if len(row) == self.width]
        edge = range(self.width)
        self.columns = {
            at: _Column([row[at].strip() for row in body])
            for at in sorted({*edge[:_EDGE_COLUMNS], *edge[-_EDGE_COLUMNS:]})
        }
        self.in_use = sum(bool(column.counts) for column in self.columns.values())
        last = self.columns[self.width - 1]
        self.ends_in_separator = last.counts.total() <= 1

    def row(self, number: int) -> Row:
        """A row at full width. R writes no name above its row names."""
        row = self.rows[number]
        if len(row) == self.width - 1 and not self.ends_in_separator:
            first = self.columns[0]
            measured = first.holds_values and any("." in cell for cell in first.cells[:3])
            if len(first.counts) == len(first.cells) and not measured:
                return ["", *row]
        return row + [""] * (self.width - len(row))

    def cells(self, number: int) -> list[tuple[str, _Column]]:
        row = self.row(number)
        return [(cell, column) for at, column in self.columns.items() if (cell := row[at].strip())]

    def words_and_values(self, number: int) -> tuple[int, int]:
        """How many of each a row has in the columns that hold numbers or dates."""
        cells = [c for c, column in self.cells(number) if column.holds_values and not _is_gap(c)]
        values = sum(map(_is_value, cells))
        return len(cells) - values, values

    def is_title(self, number: int) -> bool:
        row, count = self.rows[number], len(self.cells(number))
        if count == 1 == self.in_use - 1 and not row[0].strip():
            return False  # the header of one column beside unnamed row names
        return 2 * count <= self.in_use or (row[0].startswith("#") and len(row) != self.width)

    def is_data(self, number: int) -> bool:
        words, values = self.words_and_values(number)
        return len(self.rows[number]) == self.width and values > 0 and not words

    def is_header(self, number: int) -> bool:
        words, values = self.words_and_values(number)
        cells = self.cells(number)
        labels = [column.recurs(cell) for cell, column in cells if column.holds_labels]
        if words:  # unless it is one dirty cell in a row that is data in every other way
            return not (words == 1 and values >= 2 and labels and all(labels))
        if not values:
            return 2 * sum(column.fits(cell) for cell, column in cells) <= len(cells)
        # The names may be numbers: years, wavelengths, or pandas' 0, 1, 2.
        if labels:
            return not any(labels)
        if any(column.holds_codes and not _DIGIT.search(cell) for cell, column in cells):
            return True
        unnamed_index = not self.row(number)[0] and all(self.columns[0].cells[1:])
        later = range(number + 1, min(number + 6, len(self.rows)))
        counts_up = self._counts_up(number) and not any(map(self._counts_up, later))
        return counts_up or (unnamed_index and len(self.columns[0].counts) >= len(self.rows) - 1)

    def _counts_up(self, number: int) -> bool:
        written = [parse_number(cell) for cell, column in self.cells(number) if column.holds_values]
        values = [each.value(".") for each in written if each]
        steps = [after - before for before, after in pairwise(values)]
        if len(steps) >= 8:
            return min(steps) > 0 or max(steps) < 0
        return set(steps) == {1} and (
            len(steps) >= 3 or (len(steps) == 2 and _may_start(values[0]))
        )

    def is_subheader(self, number: int) -> bool:
        """Units, descriptions or a rule of dashes below the names."""
        if len(self.rows[number]) not in (len(self.rows[number - 1]), self.width):
            return False  # a ragged row, whose cells only seem out of place
        cells = self.cells(number)
        if cells and all(not cell.strip("-–—:=") for cell, _ in cells):
            return True
        words, values = self.words_and_values(number)
        above = {cell.casefold() for cell, _ in self.cells(number - 1)}
        own = [(cell, column) for cell, column in cells if cell.casefold() not in above]
        known = any(column.holds_labels and column.recurs(cell) for cell, column in own)
        if not any(column.holds_values for column in self.columns.values()):
            return not known and sum(column.holds_labels for _, column in own) >= 2
        has_labels = any(column.holds_labels for column in self.columns.values())
        unlabelled = has_labels and all(column.holds_values for _, column in cells)
        return not known and (words > 2 * values or (unlabelled and words >= values > 0))


def find_layout(rows: list[Row], skip_rows: int | None, header_rows: int | None) -> Layout:
    """`rows` must hold something past `skip_rows`."""
    head = _Head(rows, skip_rows or 0)
    start = _table_start(head) if skip_rows is None else skip_rows
    while not any(rows[start]):
        start += 1
    if header_rows is None:
        header_rows = _count_header_rows(head, start)
        if skip_rows is None and header_rows == 1 and _has_group_row(head, start):
            start, header_rows = start - 1, 2
    header = [head.row(n) for n in range(start, min(start + header_rows, len(rows)))]
    body = [row for row in rows[start + header_rows :] if len(row) == head.width]
    numeric = [at for at, column in head.columns.items() if column.holds_values]
    samples = [[row[at].strip() for row in body] for at in numeric]
    return Layout(
        skip_rows=start,
        header_rows=header_rows,
        names=_names(header) if header else [""] * head.width,
        text_columns=[
            at
            for at, cells in zip(numeric, samples, strict=True)
            if any(map(_CODE.fullmatch, cells))
        ],
        gaps={cell for cells in samples for cell in cells if cell.lower() in GAPS},
        samples=samples,
    )


def _table_start(head: _Head) -> int:
    numbers = range(len(head.rows))
    start = next((n for n in numbers if not head.is_title(n)), 0)
    if len(head.rows[start]) != head.width:  # export details, if full-width names follow
        full = next((n for n in numbers[start:] if len(head.rows[n]) == head.width), start)
        words, values = head.words_and_values(full)
        start = full if words and not values and not head.is_title(full) else start
    # Export details can be as wide as a narrow table. An empty row then sets them apart.
    for gap in numbers[start + 1 : start + 20]:
        if head.is_data(gap) and head.words_and_values(gap)[1] > 1:
            break
        after = gap + 1
        if not any(head.rows[gap]) and after in numbers and not head.is_title(after):
            words, values = head.words_and_values(after)
            if words and not values and head.is_header(after):
                return after
    if (names := _names_below_details(head, start)) is not None:
        return names
    if head.is_header(start):
        return start
    # Rows with many empty cells looked like titles, but there is no header below them.
    while start and head.is_data(start - 1):
        start -= 1
    sparse_names = start and len(head.cells(start - 1)) > 1 and head.words_and_values(start - 1)[0]
    return start - 1 if sparse_names and len(head.rows[start - 1]) == head.width else start


def _names_below_details(head: _Head, start: int) -> int | None:
    """Titles can fill most of a narrow table's width. Names fill all of it, and label nothing."""

    def has_names(number: int) -> bool:
        cells = [cell for cell, _ in head.cells(number)]
        return not any(cell.endswith(":") for cell in cells) and _names_all(head.row(number))

    if has_names(start) and len(head.cells(start)) >= head.in_use - (not head.row(start)[0]):
        return None
    for number in range(start + 1, min(start + _MOST_TITLE_ROWS, len(head.rows) - 1)):
        words, values = head.words_and_values(number)
        is_full = len(head.cells(number)) == head.in_use
        if words and not values and is_full and has_names(number) and head.is_header(number):
            return number
        if is_full and head.is_data(number):
            break
    return None


def _count_header_rows(head: _Head, start: int) -> int:
    if not head.is_header(start):
        return 0
    below = range(start + 1, min(start + _MOST_HEADER_ROWS, len(head.rows) - 1))
    return next((n for n in below if not head.is_subheader(n)), max(below.stop, start + 1)) - start


def _has_group_row(head: _Head, start: int) -> bool:
    """Is the sparse row above needed to tell the names apart?"""
    if not start or len(head.rows[start - 1]) != head.width or len(head.cells(start - 1)) < 2:
        return False
    return not _names_all(head.row(start))


def _names_all(row: Row) -> bool:
    """Are these names complete and distinct? The first may be blank, above row names."""
    names = [cell.strip() for cell in row]
    while names and not names[-1]:
        names.pop()
    return all(names[1:]) and len(set(names)) == len(names)


def _names(header: list[Row]) -> list[str]:
    top = header[0]
    if len(header) == 1 or (_names_all(top) and sum(map(bool, top)) >= sum(map(bool, header[1]))):
        return top
    own = [below or above for above, below in zip(top, header[1], strict=False)]
    if _names_all(own):
        return own
    # A merged cell is written once.
    groups = list(accumulate(top, _or_earlier))
    return [
        f"{group} {below}" if below and below != above else above
        for group, above, below in zip(groups, top, header[1], strict=False)
    ]


def _or_earlier(earlier: str, cell: str) -> str:
    return cell or earlier


def _may_start(name: float) -> bool:
    return name == 0 or 1900 <= name <= 2100


def _is_gap(cell: str) -> bool:
    return cell.lower() in GAPS


def _is_value(cell: str) -> bool:
    number = parse_number(cell)
    if number:
        return not number.unit.isalpha() or number.unit.isupper()  # "5 years" may be a name
    return cell.lower() in TRUE | FALSE or looks_like_date(cell) or looks_like_time(cell)
