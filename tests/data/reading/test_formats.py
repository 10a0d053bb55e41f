import bz2
import io
import lzma
import pickle
import struct
import zipfile
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pyreadstat
import pytest

from boruta_lab import open_table, read_table
from boruta_lab.cli import main
from boruta_lab.data.reading.files import read_with_report
from boruta_lab.errors import InputError
from tests.made_files import as_csv, as_workbook, counts_file

FROM_R = Path(__file__).parent / "fixtures"
rng = np.random.default_rng(0)
DOSE = rng.normal(size=60).round(3)
TRIAL = pd.DataFrame(
    {"dose": DOSE, "noise": rng.normal(size=60).round(3), "cured": 1.0 + (DOSE > 0)}
)


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_ods(rows):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    sheet = f'<table:table table:name="one">{rows}</table:table>'
    content = f"<office:document-content><office:spreadsheet>{sheet}</office:spreadsheet>"
    parts = {"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>"}
    return zipped(parts | {"content.xml": content + "</office:document-content>"})


def write_xlsb(table, path):
    """The few records of [MS-XLSB] that a sheet of names and numbers needs."""

    def record(kind, body=b""):
        return (
            bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7])
            + bytes([len(body)])
            + body
        )

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    extent = struct.pack("<4I", 0, len(table), 0, table.shape[1] - 1)
    sheet = record(129) + record(148, extent) + record(145)
    for number, row in enumerate([table.columns, *table.to_numpy()]):
        sheet += record(0, struct.pack("<I", number) + bytes(21))
        for at, value in enumerate(row):
            cell = struct.pack("<2I", at, 0)
            sheet += (
                record(5, cell + struct.pack("<d", value))
                if number
                else record(6, cell + text(value))
            )
    listing = record(156, bytes(8) + text("rId1") + text("one"))
    relation = (
        '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin"/></Relationships>'
    )
    parts = {
        "[Content_Types].xml": "<Types/>",
        "xl/workbook.bin": record(131) + record(143) + listing + record(144) + record(132),
        "xl/_rels/workbook.bin.rels": relation,
        "xl/worksheets/sheet1.bin": sheet + record(146) + record(130),
    }
    path.write_bytes(zipped(parts))


WRITERS = {
    "sav": pyreadstat.write_sav,
    "zsav": lambda table, path: pyreadstat.write_sav(table, path, compress=True),
    "dta": pyreadstat.write_dta,
    "old.dta": lambda table, path: table.to_stata(path, write_index=False, version=114),
    "xpt": pyreadstat.write_xport,
    "feather": pd.DataFrame.to_feather,
    "ods": lambda table, path: table.to_excel(path, index=False),
    "xlsb": write_xlsb,
    "bz2": lambda table, path: path.write_bytes(bz2.compress(as_csv(table))),
    "xz": lambda table, path: path.write_bytes(lzma.compress(as_csv(table))),
}


@pytest.fixture(params=WRITERS)
def written(request, tmp_path):
    WRITERS[request.param](TRIAL, path := tmp_path / f"trial.{request.param}")
    return path


def test_every_format_gives_the_same_table(written):
    pd.testing.assert_frame_equal(read_table(written), TRIAL, check_dtype=False)


def test_a_file_cut_short_is_an_error_and_no_traceback(written):
    with pytest.raises(InputError):
        read_table(written.read_bytes()[:700][: written.stat().st_size // 2])


@pytest.mark.parametrize("ending", ["sav", "dta", "xpt", "feather", "ods"])
def test_limits_hold_in_every_format(ending, tmp_path, monkeypatch):
    WRITERS[ending](TRIAL, path := tmp_path / f"trial.{ending}")
    monkeypatch.setattr("boruta_lab.data.limits.MAX_COLUMNS", 2)
    with pytest.raises(InputError, match="3 columns and the limit is 2"):
        read_table(path)


def test_spss_labels_and_missing_codes(tmp_path):
    table = TRIAL.assign(dose=[-9.0, *DOSE[1:]], noise=[99.0, *DOSE[1:]])
    labels = {"cured": {1: "no", 2: "yes"}, "noise": {99: "not asked"}}
    path = tmp_path / "survey.sav"
    pyreadstat.write_sav(table, path, variable_value_labels=labels, missing_ranges={"dose": [-9]})
    reading = read_with_report(path)
    assert reading.table.cured.tolist() == np.where(DOSE > 0, "yes", "no").tolist()
    assert reading.table.dose.isna().tolist() == [True] + [False] * 59
    assert reading.table.noise.dtype == float
    assert any("Kept as numbers" in note and "noise" in note for note in reading.notes)


def test_statas_lettered_missing_values_are_missing(tmp_path):
    pyreadstat.write_dta(TRIAL, path := tmp_path / "trial.dta")
    dot_a = bytes.fromhex("000000000001e07f")
    content = path.read_bytes().replace(struct.pack("<d", DOSE[0]), dot_a, 1)
    np.testing.assert_array_equal(read_table(content).dose, [np.nan, *DOSE[1:]])


def test_an_r_frame_keeps_factors_dates_labels_and_text():
    table = read_table(FROM_R / "frame.rds")
    assert table.isna().sum().tolist() == [1] * 5
    assert table.iloc[3, :4].tolist() == [4, "b", "007", pd.Timestamp("1960-01-01")]
    assert table.iloc[0][["town", "cured"]].tolist() == ["Plzeň", "no"]


def test_an_r_workspace_offers_its_tables():
    reading = read_with_report(FROM_R / "workspace.RData")
    assert (reading.used.sheet, reading.sheets) == ("frame", ("counts", "frame"))
    assert read_table(FROM_R / "workspace.RData", sheet="counts").loc["r2", "b"] == 2.5


def test_sas():
    table = read_table(FROM_R / "frame.sas7bdat.gz")
    assert table.iloc[0].tolist() == [1.5, pd.Timestamp("2024-03-01")]
    assert table.isna().sum().tolist() == [1, 1]


def test_arff_takes_names_and_types_from_its_header():
    table = read_table(
        b"% made up\n@RELATION t\n@attribute 'wing span' REAL\n@attribute grade {1,2}\n"
        b"@attribute note string\n@data\n1.5,1,'a, b'\n% aside\n?, 2,c\n"
    )
    assert table.columns.tolist() == ["wing span", "grade", "note"]
    assert table.grade.cat.categories.tolist() == ["1", "2"]
    assert table.note.tolist() == ["a, b", "c"]
    assert table["wing span"].isna().tolist() == [False, True]


def test_a_geo_series_has_a_row_per_sample_with_its_characteristics():
    lines = [
        '!Series_title\t"A study"',
        '!Sample_characteristics_ch1\t"status: case"\t"age: 50"\t"status: control"',
        '!Sample_characteristics_ch1\t"age: 41"\t"status: case"\t""',
        "!series_matrix_table_begin",
        '"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"',
        '"007"\t1.5\t2\tnull',
        '"g2"\t4\t5\t6',
        "!series_matrix_table_end",
    ]
    table = read_table("\r\n".join(lines).encode())
    assert table.columns.tolist() == ["007", "g2", "status", "age"]
    assert table.loc["GSM2"].tolist() == [2, 5, "case", 50]
    assert table.loc["GSM3"].isna().tolist() == [True, False, False, True]


def ods_cell(value, more=""):
    return f'<table:table-cell office:value-type="float" office:value="{value}" {more}/>'


def test_a_merged_cell_of_an_ods_counts_for_each_of_its_rows():
    merged = ods_cell(7, 'table:number-rows-spanned="2"')
    rows = [ods_cell(1) + merged, ods_cell(2) + "<table:covered-table-cell/>", ods_cell(3) * 2]
    file = as_ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))
    assert read_table(file, header_rows=0).iloc[:, 1].tolist() == [7, 7, 3]


def test_repeated_cells_of_an_ods_are_counted_before_they_are_made():
    cells = ods_cell(1, 'table:number-columns-repeated="1000"')
    row = f'<table:table-row table:number-rows-repeated="90000">{cells}</table:table-row>'
    with pytest.raises(InputError, match="90,000 × 1,000"):
        read_table(as_ods(row))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"\x89HDF\r\n\x1a\n" + bytes(99), "HDF5"),
        (b"SQLite format 3\0" + bytes(99), "SQLite"),
        (pickle.dumps([1, 2]), "pickle"),
        (b'[{"a": 1}, {"a": 2}]', "JSON"),
        ("<html><table></table>".encode("utf-16"), "web page"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_refused_by_name(content, name):
    with pytest.raises(InputError, match=name):
        read_table(content)


@pytest.mark.parametrize("header", ["X", "A", "ORC", "Obj", "PAR1", "CDF", "h"])
def test_a_first_name_like_a_signature_is_still_text(header):
    assert read_table(f"{header}\n2\n3\n5\n".encode()).shape == (3, 1)


@pytest.mark.parametrize(
    ("encoding", "towns"),
    [
        ("cp1250", "Plzeň Příbram Třebíč Děčín Kroměříž Ústí"),
        ("cp1250", "Łódź Kraków Gdańsk Wrocław Częstochowa"),
        ("cp1250", "Plzeň Brno Praha"),
        ("cp1250", "Győr Pécs Gödöllő"),
        ("cp949", "서울 부산 인천 대구 대전 광주"),
        ("big5", "台北 高雄 台中 台南 新竹 基隆"),
        ("gb18030", "北京 上海 广州 深圳 成都 武汉"),
        ("cp932", "東京 大阪 名古屋 札幌 さいたま"),
        ("cp1251", "Москва Казань Самара Омск"),
        ("cp1252", "Zürich Genève Köln Málaga Besançon"),
    ],
)
def test_text_in_a_code_page_is_read_or_asked_about(encoding, towns):
    table = TRIAL.assign(town=np.resize(towns.split(), len(TRIAL)))
    content = table.to_csv(index=False).encode(encoding)
    try:
        read = read_table(content)
    except InputError as question:
        assert encoding != "cp1252" and f"({encoding})" in str(question)
        read = read_table(content, encoding=encoding)
    assert read.town.tolist() == table.town.tolist()


def test_parquets_last_date_stays_that_date():
    ends = pa.table({"until": [datetime(9999, 12, 31), datetime(2020, 1, 1)]})
    pa.parquet.write_table(ends, file := io.BytesIO(), use_deprecated_int96_timestamps=True)
    assert read_table(file.getvalue(), guess_missing=False).until.dt.year.tolist() == [9999, 2020]


def test_formulas_without_a_value_are_named_as_the_cause(tmp_path):
    rows = [["x", "y"], *([value, f"=A{at + 2}*2"] for at, value in enumerate(DOSE))]
    (path := tmp_path / "made.xlsx").write_bytes(as_workbook(one=rows))
    with pytest.raises(InputError, match="Formulas have no stored value in 60 cells"):
        open_table(path, target="y").problem  # noqa: B018


def test_a_turned_table_is_named_as_the_cause(tmp_path, capsys):
    (path := tmp_path / "counts.tsv").write_bytes(counts_file())
    assert main(["select", str(path), "--target", "g3"]) == 2
    assert "looks turned" in capsys.readouterr().err
