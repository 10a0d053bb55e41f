"""The table cut down to the final list, with its names and cells as they were uploaded."""

import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.data.dataset import Dataset
from boruta_lab.export.csv_text import csv_bytes, exact_csv_bytes, for_spreadsheets


def cut_suffix(dataset: Dataset, exact: bool = False) -> str:
    if dataset.reading.format == "parquet":
        return ".parquet"
    return (".tsv" if _separator(dataset) == "\t" else ".csv") + ".gz" * exact


def has_non_features(dataset: Dataset) -> bool:
    return len(dataset.roles_in_force) > 1 or _has_row_names(dataset)


def cut_table_bytes(
    analysis: Analysis, with_non_features: bool = False, exact: bool = False
) -> bytes:
    """Every row, and the columns in the file's order. A date's part brings the whole date.

    Unless it is `exact`, text that a spreadsheet would take for a formula gets an apostrophe.
    """
    dataset = analysis.dataset
    analysis.origin.check_unchanged()
    roles = dataset.roles
    wanted = {roles.target, *filter(None, [roles.time]), *roles.adjust_for}
    wanted |= set(map(dataset.column_of, analysis.selected_names))
    if with_non_features:
        wanted |= dataset.roles_in_force.keys() - set(analysis.verdicts.names)
        wanted |= set(dataset.roles.order)
    cut, names = dataset.cells(wanted)
    row_names = with_non_features and _has_row_names(dataset)
    if dataset.reading.format == "parquet":
        return cut.to_parquet(index=row_names)
    cut = cut.set_axis(names, axis=1)
    if row_names:
        cut = cut.reset_index(names=[""] * cut.index.nlevels, allow_duplicates=True)
    if exact:
        return exact_csv_bytes(cut, _separator(dataset))
    return for_spreadsheets(csv_bytes(cut, _separator(dataset)))


def _has_row_names(dataset: Dataset) -> bool:
    return not isinstance(dataset.table.index, pd.RangeIndex)


def _separator(dataset: Dataset) -> str:
    """The file's own, which goes with its decimal mark. Spaces cannot mark an empty cell."""
    return (dataset.reading.used.separator or ",").replace(" ", "\t")
