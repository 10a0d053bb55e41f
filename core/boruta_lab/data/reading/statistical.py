"""SPSS, Stata and SAS files, with their value labels and their codes for missing."""

import io
import zipfile
from typing import Any

import pandas as pd

from boruta_lab.data.features import replace_columns
from boruta_lab.data.limits import MAX_OBJECT_CELLS, check_shape
from boruta_lab.data.names import listed
from boruta_lab.data.reading.formats import SAS_DATA, SAS_LABELS, STORED, ZIP
from boruta_lab.data.reading.sources import Content
from boruta_lab.data.reading.stored import Stored
from boruta_lab.data.targets import label_of
from boruta_lab.errors import InputError

_READERS = {"spss": "read_sav", "stata": "read_dta", "sas": "read_sas7bdat", "xport": "read_xport"}


def read_statistical(content: Content, kind: str) -> Stored:
    import pyreadstat

    read, catalogue = getattr(pyreadstat, _READERS[kind]), None
    try:
        if content[:4] == ZIP:
            content, labels = (_member(content, ending) for ending in (SAS_DATA, SAS_LABELS))
            catalogue = pyreadstat.read_sas7bcat(io.BytesIO(labels))[1].value_labels
        file = io.BytesIO(content)
        about = read(file, metadataonly=True)[1]
        width = max(1, about.number_columns)
        check_shape(about.number_rows or len(content) // (8 * width), width, MAX_OBJECT_CELLS)
        file.seek(0)
        # A file that does not state its rows is read only to just past the limit.
        table, about = read(
            file, dates_as_pandas_datetime=True, row_limit=MAX_OBJECT_CELLS // width + 1
        )
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        UnicodeError,
        OverflowError,
    ) as error:
        raise InputError(
            f"The {STORED[kind]} file cannot be read ({error}): save it again."
        ) from None
    check_shape(len(table), width, MAX_OBJECT_CELLS)
    sets = catalogue or about.value_labels
    return with_labels(table, {n: sets[s] for n, s in about.variable_to_label.items() if s in sets})


def _member(content: Content, ending: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = (name for name in archive.namelist() if "__MACOSX" not in name)
        return archive.read(next(name for name in names if name.lower().endswith(ending)))


def with_labels(table: pd.DataFrame, labels: dict[str, dict[Any, str]]) -> Stored:
    """A column becomes a category where most of its values have a label."""
    changed, partly = {}, []
    for name, own in labels.items():
        values = table[name].dropna().unique().tolist()
        if 2 * (labelled := sum(value in own for value in values)) > len(values):
            names = {value: own.get(value, label_of(value)) for value in sorted(values)}
            levels = list(dict.fromkeys(names.values()))
            changed[name] = table[name].map(names).astype(pd.CategoricalDtype(levels))
        elif labelled:
            partly.append(name)
    notes = [f"Read by their value labels: {listed(changed)}."] * bool(changed)
    notes += [
        f"Kept as numbers, as few of their values have a label: {listed(partly)}. Declare any "
        "such value that means missing."
    ] * bool(partly)
    return Stored(replace_columns(table, changed), notes=tuple(notes))
