import numpy as np
import pandas as pd

from boruta_lab import read_table


def test_a_file_read_in_parts_keeps_every_column_once_and_in_order(monkeypatch):
    monkeypatch.setattr("boruta_lab.data.reading.parquet._CELLS_AT_ONCE", 40)
    values = np.random.default_rng(0).normal(size=(20, 5))
    table = pd.DataFrame(values, columns=["z", "a", "a.b", "a.b.c", "b"])
    pd.testing.assert_frame_equal(read_table(table.to_parquet()), table)
