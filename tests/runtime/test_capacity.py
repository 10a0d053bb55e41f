import gzip
import io
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest

from boruta_lab import read_table
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.reading import delimited, workbooks
from boruta_lab.errors import InputError
from boruta_lab.export import tables
from boruta_lab.runtime import capacity
from boruta_lab.runtime.capacity import LIMITS, NoRoomError, check_room
from boruta_lab.selection.cost import run_bytes
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings
from tests.made_workspaces import analysis_of, as_file, shop_rows, workspace_on


def test_a_containers_own_limit_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "CONTAINER_LIMITS", [file := tmp_path / "memory.max"])
    file.write_text("max\n")
    check_room(10**6, "")
    file.write_text("50000000\n")
    with pytest.raises(NoRoomError, match=r"limit is 0\.04 GB"):
        check_room(10**6, "")


def test_a_small_file_of_a_large_table_is_refused_from_its_shape(monkeypatch):
    monkeypatch.setattr(LIMITS, "is_serving", True)
    monkeypatch.setattr(LIMITS, "memory_gb", capacity._bytes_in_use() / 1e9 + 0.1)
    monkeypatch.setattr(delimited.pd, "read_csv", None)
    header = ",".join(f"x{at}" for at in range(500)).encode()
    with pytest.raises(NoRoomError):
        read_table(gzip.compress(header + (b"\n" + b"1," * 499 + b"0") * 30_000))


def test_a_workbook_past_the_limit_is_refused_before_it_is_loaded(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_EXCEL_CELLS", 10**6)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("[Content_Types].xml", "")
        book.writestr("xl/worksheets/sheet1.xml", '<c r="A1"><v>1</v></c>' * 2 * 10**6)
    with pytest.raises(InputError, match=r"a sheet of (2,000,000|1,999,9\d\d) cells"):
        read_table(file.getvalue())


def test_the_rounds_come_in_parts_that_add_up_to_the_whole(monkeypatch):
    analysis = analysis_of(workspace_on(as_file(shop_rows())))
    whole = tables.round_csv(analysis)
    monkeypatch.setattr(tables, "_ROWS_AT_ONCE", 15)
    monkeypatch.setattr(tables, "_MOST_PLAIN_ROWS", 50)
    assert gzip.decompress(tables.round_csv(analysis)) == whole
    assert len(pd.read_csv(io.BytesIO(whole))) == 100


def test_the_estimate_of_a_run_covers_many_rounds_and_their_judging():
    X = np.random.default_rng(0).normal(size=(40, 1000))
    problem, settings = make_problem(X, X[:, 0] > 0), make_settings(max_iter=200, n_estimators=10)
    select(problem, settings.changed(max_iter=1))
    tracemalloc.start()
    select(problem, settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < run_bytes(problem, settings) < 2 * peak
