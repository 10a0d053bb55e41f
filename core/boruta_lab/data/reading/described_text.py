"""Text files whose header describes the table: Weka's ARFF, and a GEO series matrix."""

import csv
import io
import re

import pandas as pd

from boruta_lab.data.limits import check_shape
from boruta_lab.data.names import counted, listed, unique_names
from boruta_lab.data.reading.stored import Stored
from boruta_lab.errors import InputError

_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\])*)'|"([^"]*)"|([^\s{]+))\s*(\{|\w+)""", re.I | re.M
)
_DATA = re.compile(rb"^[ \t]*@data\b.*\n", re.I | re.M)
_NUMBERS = ("numeric", "real", "integer")
_BEGIN, _END = b"!series_matrix_table_begin", b"!series_matrix_table_end"
_NO_VALUE = ["", "NA", "N/A", "na", "n/a", "null", "NULL", "NaN"]


def read_arff(text: bytes) -> Stored:
    if (mark := _DATA.search(text)) is None:
        raise InputError("The ARFF file has no @data line: check that it is whole.")
    attributes = _ATTRIBUTE.findall(text[: mark.start()].decode())
    names = ["".join(spellings).replace("\\'", "'") for *spellings, _ in attributes]
    kinds = [kind.lower() for *_, kind in attributes]
    body = re.sub(rb"(?m)^[ \t]*%.*\n?", b"", text[mark.end() :])
    if body.lstrip().startswith(b"{") or "relational" in kinds:
        raise InputError("The file is a sparse or relational ARFF: save it as a plain one, or CSV.")
    check_shape(body.count(b"\n"), len(names))
    try:
        table = pd.read_csv(
            io.BytesIO(body),
            header=None,
            dtype={at: float if kind in _NUMBERS else "str" for at, kind in enumerate(kinds)},
            quotechar='"' if re.search(rb'(?m)(?:^|,) *"', body) else "'",
            escapechar="\\",
            skipinitialspace=True,
            na_values=["?"],
            keep_default_na=False,
        ).set_axis(unique_names(names), axis=1)
    except ValueError as error:
        raise InputError(f"The ARFF file's rows do not fit its attributes. {error}"[:300]) from None
    for name, kind in zip(table.columns, kinds, strict=True):
        if kind == "{":
            table[name] = table[name].str.strip().astype("category")
        elif kind == "date":
            dates = pd.to_datetime(table[name], errors="coerce", format="ISO8601")
            table[name] = dates if dates.count() == table[name].count() else table[name]
    return Stored(table)


def read_series_matrix(text: bytes) -> Stored:
    """A row per sample: its measurements, then its characteristics."""
    start, end = text.find(_BEGIN), text.rfind(_END)
    if not 0 <= start < end:
        raise InputError("The GEO series matrix has no whole table: download it again.")
    body = text[text.index(b"\n", start) + 1 : text.rindex(b"\n", 0, end) + 1]
    check_shape(body.partition(b"\n")[0].count(b"\t"), body.count(b"\n"))
    try:
        values = pd.read_csv(io.BytesIO(body), sep="\t", index_col=0, dtype={0: "str"})
        values = values.astype(float).T.rename_axis(columns=None)
    except ValueError as error:
        raise InputError(f"The GEO series matrix is not all numbers. {error}"[:300]) from None
    if values.columns.empty:
        raise InputError(
            "The GEO series matrix holds no measurements, as is usual for sequencing: download "
            "the series' counts, and give this file's characteristics as a target file."
        )
    about = _characteristics(text[:start].decode(), len(values)).set_axis(values.index)
    samples = counted(len(values), "sample")
    note = f"Read {samples}, with the characteristics {listed(about.columns, 12)}."
    return Stored(pd.concat([values, about], axis=1), notes=(note,) * bool(about.size))


def _characteristics(header: str, n_samples: int) -> pd.DataFrame:
    """Each cell names its own characteristic: one line can hold different ones."""
    samples: list[dict[str, str]] = [{} for _ in range(n_samples)]
    lines = [
        line
        for line in header.splitlines()
        if line.lstrip('"').startswith("!Sample_characteristics")
    ]
    for number, (_, *cells) in enumerate(csv.reader(lines, delimiter="\t"), 1):
        for sample, cell in zip(samples, cells, strict=False):
            name, colon, value = cell.partition(":")
            if cell:
                sample[name.strip() if colon else f"characteristic {number}"] = (
                    value if colon else name
                ).strip()
    table = pd.DataFrame(samples, dtype="str")
    table = table.mask(table.isin(_NO_VALUE))
    for name in table.columns:
        if (numbers := pd.to_numeric(table[name], errors="coerce")).count() == table[name].count():
            table[name] = numbers
    return table
