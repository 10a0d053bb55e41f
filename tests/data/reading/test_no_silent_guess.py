"""Totals, codes, windows, and what a format stores."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from boruta_lab import read_table
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.options import ReadOptions, split_codes
from boruta_lab.errors import InputError
from tests import made_files as made
from tests.made_files import as_csv, as_parquet, as_workbook, rows_of, shops


def opened(content, target="sales", **options):
    return open_dataset(content, "file", ReadOptions(**options), target)


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("label", ["Zwischensumme", "小計", "north"])
def test_subtotals_show_in_their_sums(label, above):
    content = as_csv(made.with_subtotals(label, above))
    dataset = opened(content)
    assert dataset.table["area"].tolist() == shops()["area"].tolist()
    assert len(opened(content, skip_footer=0).table) == 65


@pytest.mark.parametrize("seed", range(20))
def test_small_counts_that_add_up_by_chance_are_no_subtotals(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.poisson(1 + seed % 5, (rng.integers(8, 60), 1 + seed % 3)))
    assert len(read_table(as_csv(table.add_prefix("n").assign(y="a")))) == len(table)


@pytest.mark.parametrize(
    "doses",
    [[0, 0.2, 0.4, 0.6] * 15, np.repeat([0.5, 1, 2], 20), np.repeat([10, 20, 40, 80, 160], 12)],
)
def test_the_doses_of_a_design_are_no_subtotals(doses):
    assert len(read_table(as_csv(shops().assign(dose=doses)))) == 60


def test_an_unmistakable_code_is_missing_visibly_and_reversibly():
    dataset = opened(as_csv(made.coded()))
    assert dataset.table.isna().sum().tolist() == [8, 8, 8]
    assert any("-200 as a code for missing: 24 cells in 3 columns" in n for n in dataset.notes)
    assert (opened(as_csv(made.coded()), guess_missing=False).table == -200).sum().sum() == 24


def test_a_round_number_among_its_like_is_a_value():
    table = shops().assign(area=np.arange(60) % 12 * 50 - 200, noise=np.arange(60) % 9 * 25 - 200)
    assert not opened(as_csv(table)).table.isna().any(axis=None)


def test_distinct_codes_stay_distinct_in_a_feature_and_are_missing_in_a_target():
    table = shops()
    for name in table:
        table.loc[:4, name], table.loc[5:9, name] = -999, -888
    table.loc[:9, "area"] = table["area"][:10].to_numpy()
    dataset = opened(as_csv(table.assign(sales=shops()["sales"])))
    assert set(dataset.problem.features["area"][:10]) == {-999, -888}
    assert dataset.with_target("area").problem.n_rows == 50


def test_each_typed_code_is_counted():
    table = shops().astype(object)
    table.loc[:2, "area"], table.loc[7:8, "noise"] = -77, "refused"
    dataset = opened(as_csv(table), missing=split_codes("-77, refused, n.n.", "."))
    note = 'Declared missing: "-77" in 3 cells, "refused" in 2 cells, "n.n." in 0 cells.'
    assert note in dataset.notes
    assert dataset.table["noise"].dtype == float


def test_a_window_is_read_as_the_files_own_dates_are():
    def in_window(dataset, first, last):
        return dataset.with_roles(
            replace(dataset.roles, window=("day", first, last))
        ).problem.n_rows

    dataset = opened(as_csv(made.diary()))
    assert in_window(dataset, "01/02/2023", "02/03/2023") == 30
    assert in_window(dataset, "2023-02-01", "2023-03-02") == 30
    year_first = opened(as_csv(dataset.table))
    assert in_window(year_first, "01/02/2023", "20/02/2023") == 20
    with pytest.raises(InputError, match="day or the month first"):
        in_window(year_first, "01/02/2023", "02/03/2023")


def test_a_long_serial_number_is_an_identifier_whatever_its_name():
    tube = 40_000_000 + np.random.default_rng(0).permutation(75)[:60]
    assert dict(opened(as_csv(shops().assign(Tube=tube))).roles.left_out) == {"Tube": "identifier"}


def test_a_title_as_wide_as_the_table_is_no_header():
    titles = [["Report:", "Shops", "Year:"], ["Source:", "Head office", "draft"]]
    assert read_table(as_workbook(Data=[*titles, *rows_of(shops())])).equals(shops())


def test_a_merged_cell_counts_for_every_row():
    assert read_table(made.merged_workbook())["kind"].tolist() == (["inn"] * 10 + ["mall"] * 10) * 3


def test_a_duration_is_a_number_of_hours():
    hours = opened(made.durations_workbook()).problem.features["area"]
    np.testing.assert_allclose(hours, shops()["area"] / 6, rtol=1e-5)


def test_strict_open_xml_is_read():
    old = b"http://schemas.openxmlformats.org/"
    source, file = zipfile.ZipFile(io.BytesIO(as_workbook(Data=rows_of(shops())))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as strict:
        for name in source.namelist():
            part = source.read(name)
            for kind in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(old + kind + b"/2006", b"http://purl.oclc.org/ooxml/" + kind)
            strict.writestr(name, part)
    assert read_table(file.getvalue()).equals(shops())


def test_parquet_keeps_its_types():
    problem = opened(as_parquet(made.stored_codes())).problem
    assert problem.features.columns[problem.is_category].tolist() == ["store", "till"]


@pytest.mark.parametrize("names", [[None, None], ["site", "day"]])
def test_no_level_of_a_stored_index_is_a_feature(names):
    index = pd.MultiIndex.from_arrays([np.arange(60) // 20, np.arange(60) % 20], names=names)
    assert opened(as_parquet(shops().set_axis(index))).problem.names == ("area", "noise")
