"""From a file to a typed table, with a report of every guess."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from boruta_lab.data.names import counted, listed, quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.cleaning import Reading, clean
from boruta_lab.data.reading.delimited import DelimitedText, Parsed
from boruta_lab.data.reading.described_text import read_arff, read_series_matrix
from boruta_lab.data.reading.encodings import as_utf8
from boruta_lab.data.reading.formats import STORED, format_of, refuse_other_formats
from boruta_lab.data.reading.joining import join_target, names_a_sample
from boruta_lab.data.reading.parquet import read_feather, read_parquet
from boruta_lab.data.reading.r_data import read_r_data
from boruta_lab.data.reading.sources import Content, Source, load, unpack
from boruta_lab.data.reading.statistical import read_statistical
from boruta_lab.data.reading.stored import Stored, with_plain_types
from boruta_lab.errors import InputError

__all__ = ["ReadOptions", "Reading", "Source", "read_table", "read_with_report"]

IN_TARGET_FILE = "In the target file: "


def read_table(
    source: Source, *, name: str | None = None, target_file: Source | None = None, **overrides: Any
) -> pd.DataFrame:
    """Read a table as it was saved. The format is told from the content.

    Parameters
    ----------
    source : str, Path, bytes or file
        Text, a workbook, Parquet, or a file of SPSS, Stata, SAS, R, Weka or GEO.
    name : str, optional
        A label for it.
    target_file : str, Path, bytes or file, optional
        A second table, joined by identifier.
    **overrides
        Each overrules one guess: `sheet`, `encoding`, `separator`, `quotes`, `skip_rows`,
        `header_rows`, `skip_footer`, `decimal`, `day_first`, `missing`, `guess_missing`, `types`,
        `transpose`, `join_on`, `target_key` and `target_options`.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> read_table(b"price;sold\\n1,5;yes\\n2,25;no\\n")["price"].tolist()
    [1.5, 2.25]
    """
    return read_with_report(source, ReadOptions(**overrides), name, target_file).table


def read_with_report(
    source: Source,
    options: ReadOptions | None = None,
    name: str | None = None,
    target_file: Source | None = None,
) -> Reading:
    """`name` is only a label: the format is told from the content."""
    options = options or ReadOptions()
    reading = _read(source, options)
    if target_file is None:
        return reading
    second = read_target_file(target_file, options, reading.table)
    joined = join_target(reading.table, second.table, options.join_on, options.target_key)
    used = replace(
        reading.used, join_on=joined.key, target_key=joined.their_key, target_options=second.used
    )
    notes = (*reading.notes, *(f"Target file: {note}" for note in second.notes), joined.note)
    return replace(
        reading,
        table=joined.table,
        used=used,
        notes=notes,
        joined=joined.columns,
        special_codes={**second.special_codes, **reading.special_codes},
        target_reading=second,
    )


def read_target_file(source: Source, options: ReadOptions, table: pd.DataFrame) -> Reading:
    """`options` are those of `table`, whose codes for missing hold for both."""
    own = options.target_options or ReadOptions()
    own = replace(own, missing=tuple(dict.fromkeys((*options.missing, *own.missing))))
    own = replace(own, guess_missing=options.guess_missing and own.guess_missing)
    content = source if isinstance(source, str | Path | bytes) else bytes(load(source))
    try:
        reading = _read(content, own)
        guessed_header = own.header_rows is None and reading.format not in STORED
        names = reading.table.columns
        # Samples all along the top are a table that needs turning.
        if (
            guessed_header
            and any(names_a_sample(name, table) for name in names[:3])
            and not names_a_sample(names[-1], table)
        ):
            return _read(content, replace(own, header_rows=0))
    except InputError as error:
        raise type(error)(f"{IN_TARGET_FILE}{error}") from None
    return reading


def sheets_of(source: Source) -> tuple[str, ...]:
    """Even of a workbook whose guessed sheet cannot be read. None for any other file."""
    with suppress(InputError):
        if format_of(content := unpack(load(source))) == "excel":
            from boruta_lab.data.reading.workbooks import sheet_names

            return sheet_names(content)
    return ()


def _read(source: Source, options: ReadOptions) -> Reading:
    parsed, kind, sheets = parse_source(source, options)
    reading = clean(parsed, options, stored=kind in STORED and not options.transpose)
    if len(sheets) > 1 and options.sheet is None:
        others = listed(name for name in sheets if name != reading.used.sheet)
        part, whole = ("sheet", "workbook") if kind == "excel" else ("table", "file")
        note = f"Read the {part} {quoted(reading.used.sheet)}. The {whole} also has {others}."
        reading = replace(reading, notes=(note, *reading.notes))
    return replace(reading, format=kind, sheets=sheets)


def parse_source(source: Source, options: ReadOptions) -> tuple[Parsed, str, tuple[str, ...]]:
    """The cells before any is tidied, the format, and a workbook's sheets."""
    packed = load(source)
    content = unpack(packed)
    kind = format_of(content)
    if kind in STORED:
        if kind == "geo" and options.transpose:
            raise InputError("A GEO series matrix is turned as it is read: leave transpose off.")
        stored = _read_stored(content, kind, options)
        return replace(_parse_stored(stored, options), notes=stored.notes), kind, stored.sheets
    if kind == "excel":
        from boruta_lab.data.reading.workbooks import read_sheet

        sheet = read_sheet(content, options)
        told = replace(options, sheet=sheet.name, separator=",", quotes=True)
        parsed = _parse(DelimitedText(sheet.text, told))
        return replace(parsed, notes=(*sheet.notes, *parsed.notes)), kind, sheet.every_name
    utf8, encoding = as_utf8(content, options.encoding)
    refuse_other_formats(utf8)  # such as a web page in UTF-16
    on_disk = isinstance(source, str | Path) and utf8 is packed and not isinstance(utf8, bytes)
    path = Path(str(source)).expanduser() if on_disk else None
    return _parse(DelimitedText(utf8, replace(options, encoding=encoding), path)), kind, ()


def _read_stored(content: Content, kind: str, options: ReadOptions) -> Stored:
    if kind in ("arff", "geo"):
        text = bytes(as_utf8(content, options.encoding)[0])
        return read_arff(text) if kind == "arff" else read_series_matrix(text)
    if kind in ("parquet", "feather"):
        return read_parquet(content) if kind == "parquet" else read_feather(content)
    return read_r_data(content, options.sheet) if kind == "r" else read_statistical(content, kind)


def _parse_stored(stored: Stored, options: ReadOptions) -> Parsed:
    table, index_columns = with_plain_types(stored.table), stored.index_columns
    options = replace(options, sheet=stored.sheet)
    row_names = None if isinstance(table.index, pd.RangeIndex) else table.index
    if options.transpose:
        table = table[[*index_columns, *table.columns.drop(list(index_columns))]]
        text = table.to_csv(index=row_names is not None).encode()
        return _parse(DelimitedText(text, replace(options, separator=",")))
    numbered = table.set_axis(range(table.shape[1]), axis=1).set_axis(range(1, len(table) + 1))
    used = replace(options, skip_footer=0)
    return Parsed(
        numbered, list(table.columns), used, row_names=row_names, index_columns=index_columns
    )


def _parse(text: DelimitedText) -> Parsed:
    if not text.options.transpose:
        return text.parse()
    told = ReadOptions(separator=",", skip_rows=0, decimal=text.options.decimal)
    turned, footer = text.turned()
    parsed = DelimitedText(turned, told).parse()
    used = replace(
        text.options,
        separator=text.dialect.separator,
        skip_rows=text.layout.skip_rows,
        header_rows=min(1, text.layout.header_rows),
        skip_footer=len(footer),
        decimal=parsed.used.decimal,
    )
    note = f"Left out {counted(len(footer), 'row')} below the data: {listed(footer)}."
    return replace(parsed, used=used, notes=(note,) * bool(footer))
