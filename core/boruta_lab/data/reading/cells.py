"""A table's cells as its file spells them, for saving a cut-down copy."""

from collections.abc import Collection

import pandas as pd

from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.files import Reading, parse_source
from boruta_lab.data.reading.sources import Source
from boruta_lab.data.targets import label_of


def read_cells(
    source: Source, options: ReadOptions, reading: Reading, wanted: Collection[str]
) -> tuple[pd.DataFrame, list[str]]:
    """The wanted columns of `reading.table` as text, in its order, and their names in the file.

    Parquet has no spelling, so it stays typed. A target file's columns are spelled afresh.
    """
    table = reading.table
    places = zip(reading.file_columns, table.columns, strict=False)
    own = {at: name for at, name in places if name in wanted}
    joined = [name for name in reading.joined if name in wanted]
    extra = table[joined].map(label_of, na_action="ignore").astype("str").fillna("")
    if not own:
        return extra, joined
    parsed = parse_source(source, options)[0]
    cells = parsed.as_text(usecols=list(own)) if parsed.as_text else parsed.table[list(own)]
    cells = cells.iloc[reading.file_rows].set_axis(list(own.values()), axis=1)
    if reading.format == "excel":
        from boruta_lab.data.reading.workbooks import PADDED

        cells = cells.replace(PADDED, r"\1", regex=True)
    names = [parsed.names[at] or name for at, name in own.items()]
    return pd.concat([cells.set_axis(table.index), extra], axis=1), [*names, *joined]
