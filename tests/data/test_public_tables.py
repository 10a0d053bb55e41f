import pytest

from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.options import ReadOptions

# file: shape, target, task, columns of text, missing cells, left out, time order
TABLES = {
    "ozone_complete.csv": ((203, 13), "V4", "regression", 0, 0, [], ()),
    "madelon.csv": ((2000, 501), "decision", "classification", 0, 0, [], ()),
    "srx.csv": ((32, 9), "Y", "classification", 0, 0, [], ()),
    "ozone_mlbench.csv": ((366, 13), "V4", "regression", 0, 203, [], ()),
    "colon_alon.csv": ((62, 2001), "Y", "classification", 0, 0, [], ()),
    "bank.csv": ((4521, 17), "y", "classification", 10, 0, [], ()),
    "Telco-Customer-Churn.csv": ((7043, 21), "Churn", "classification", 17, 11, ["customerID"], ()),
    "adult-train.csv": ((32561, 15), "column_15", "classification", 9, 4262, [], ()),
    "AirQualityUCI.csv": ((9357, 15), "C6H6(GT)", "regression", 0, 16701, [], ("Date", "Time")),
    "SeoulBikeData.csv": ((8760, 14), "Rented Bike Count", "regression", 3, 0, [], ("Date",)),
    "AmesHousing.txt": ((2930, 82), "SalePrice", "regression", 45, 719, ["Order", "PID"], ()),
}


@pytest.mark.parametrize("name", TABLES)
def test_an_upload_needs_only_its_target(public_table, name):
    shape, target, task, texts, missing, left_out, order = TABLES[name]
    dataset = open_dataset(public_table(name).read_bytes(), name).with_target(target)
    table, roles = dataset.table, dataset.roles
    assert table.shape == shape
    assert (table.dtypes == "str").sum() == texts
    assert table.isna().to_numpy().sum() == missing
    assert (list(dict(roles.left_out)), roles.order, roles.group) == (left_out, order, None)
    assert dataset.problem.task == task
    found = dataset.problem.structure
    assert (found and found.kind) == ("series" if name == "ozone_mlbench.csv" else None)
    assert dataset.problem.n_columns == shape[1] - 1 - len(left_out)


def test_the_air_quality_code_is_missing_visibly_and_reversibly(public_table):
    dataset = open_dataset(public_table("AirQualityUCI.csv"), "air", target="C6H6(GT)")
    assert any("Read -200 as a code for missing: 16,701 cells" in note for note in dataset.notes)
    assert "Left out 366 rows with no target." in dataset.notes
    as_written = dataset.with_options(ReadOptions(guess_missing=False))
    assert as_written.problem.n_rows == 9357 and as_written.roles.target == "C6H6(GT)"
    assert list(as_written.missing_codes) == ["-200"]
