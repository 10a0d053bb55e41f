import gzip
import io
import json
import zipfile
from dataclasses import asdict
from datetime import datetime, time
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
import xlwt
from openpyxl import Workbook

from boruta_lab import read_table
from boruta_lab.data import limits
from boruta_lab.data.reading.files import ReadOptions, read_with_report
from boruta_lab.errors import InputError

NAN = np.nan
ROWS = [f"{n * 7 % 23},{n * 5 % 17}.5,{'ab'[n % 2]},{n % 3}" for n in range(20)]


def text(*lines):
    return "\n".join(lines).encode() + b"\n"


def column(cells, separator="\t", **options):
    lines = [f"{cell}{separator}{'ab'[n % 2]}" for n, cell in enumerate(cells)]
    return read_table(text(f"x{separator}y", *lines), **options)["x"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "12", "1,234,567"], [1234, 12, 1234567]),
        (["1.234", "0.5", "2"], [1.234, 0.5, 2]),
        (["1.234", "1.234,5", "2"], [1234, 1234.5, 2]),
        (["(1.5)", "−2", "3-", "+4"], [-1.5, -2, -3, 4]),
        (["-$1,200.50", "$3", "$-4"], [-1200.5, 3, -4]),
        (["12%", "0.5 %", "n/a"], [12, 0.5, NAN]),
        (["inf", "-Infinity", "∞", "1e3"], [np.inf, -np.inf, np.inf, 1000]),
        (["-1", "999999", "3", "None"], [-1, 999999, 3, NAN]),
        (["1,00,000", "5", "7"], [100000, 5, 7]),
        (["36 months", "60 months", "36 months"], [36, 60, 36]),
        (["1.5kg", "2 kg", "3"], [1.5, 2, 3]),
        (["01", "02", "12"], [1, 2, 12]),
    ],
)
def test_numbers(cells, expected):
    np.testing.assert_array_equal(column(cells).to_numpy(float), expected)


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "7", "010"],
        ["NA", "None", "EU"],
        ["AA", "Aa", "aa"],
        ["0", "1", "2", "3+", "3+"],
        ["1.2.10", "1.3.11", "2.1.10"],
        ["2 days", "2 weeks", "3 days"],
        ["12345678901234567890123", "12345678901234567890124", "5"],
        ["18-24", "25-34", "35-44"],
    ],
)
def test_text_that_stays_text(cells):
    assert column(cells).tolist() == cells


def test_na_is_missing_among_numbers_and_a_category_among_words():
    table = read_table(text("n,w", "1,NA", "NA,EU", "3,", "4,NA"))
    assert table.n.isna().tolist() == [False, True, False, False]
    assert table.w.fillna("blank").tolist() == ["NA", "EU", "blank", "NA"]


def test_a_dirty_cell_is_missing_and_named():
    reading = read_with_report(text("a,b,c,d", *ROWS[:5], "about 3,1.5,a,0", *ROWS[5:]))
    assert reading.table.a.isna().tolist() == [n == 5 for n in range(21)]
    assert '"about 3" on line 7' in reading.notes[0]


def test_an_open_decimal_mark_is_asked_for():
    cells = ["1.234", "999", "12.500"]
    assert column([*cells, "523"]).tolist() == [1234, 999, 12500, 523]
    with pytest.raises(InputError, match="choose the decimal mark"):
        column(cells, ";")
    assert column(cells, ";", decimal=",").tolist() == [1234, 999, 12500]
    assert column(cells, ";", decimal=".").tolist() == [1.234, 999, 12.5]


def test_an_open_date_order_is_asked_for_unless_the_rows_show_it():
    cells = ["03/04/2024", "01/05/2024", "04/01/2024", "02/03/2024"]
    with pytest.raises(InputError, match=r"03/04/2024.* line 2.*date order"):
        column(cells)
    assert column(cells, day_first=True)[0] == pd.Timestamp("2024-04-03")
    assert column(cells, day_first=False)[0] == pd.Timestamp("2024-03-04")
    assert column(["11/01/2024", "12/01/2024", "01/02/2024"])[2] == pd.Timestamp("2024-02-01")


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("2024-01-31T13:05:00+02:00", "2024-01-31 11:05"),
        ("1/31/2024 1:05 PM", "2024-01-31 13:05"),
        ("31/01/2024 9:05", "2024-01-31 09:05"),
        ("31-Jan-24", "2024-01-31"),
        ("31JAN2024", "2024-01-31"),
        ("2024年1月31日", "2024-01-31"),
        ("2024-01", "2024-01-01"),
        ("Jan 2024", "2024-01-01"),
    ],
)
def test_dates(cell, moment):
    assert column([cell] * 3).tolist() == [pd.Timestamp(moment)] * 3


def test_mixed_spellings_of_true_and_false():
    assert column(["Yes", "y", "TRUE", "no", "N"]).tolist() == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("top", "names"),
    [
        (["a,a,a_2, b "], ["a", "a_3", "a_2", "b"]),
        (["a,,c,column_2"], ["a", "column_2_2", "c", "column_2"]),
        (["0,1,2,3"], ["0", "1", "2", "3"]),
        (["2019,2020,kind,2021"], ["2019", "2020", "kind", "2021"]),
        ([], ["column_1", "column_2", "column_3", "column_4"]),
        (["left,,right,", "x,y,x,y"], ["left x", "left y", "right x", "right y"]),
        (["L,L,R,R", "p,q,r,s"], ["p", "q", "r", "s"]),
        (["p,q,r,s", "kg,m,,s"], ["p", "q", "r", "s"]),
        (["Exported:,2024-01-31,noon", "p,q,r,s"], ["p", "q", "r", "s"]),
        (["p,q,r,s", "kg,1,,"], ["p", "q", "r", "s"]),
        (["Report, first quarter", "", "p,q,r,s"], ["p", "q", "r", "s"]),
    ],
)
def test_headers(top, names):
    table = read_table(text(*top, *ROWS))
    assert (table.columns.tolist(), len(table)) == (names, len(ROWS))


def test_numbered_names_above_numbers():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(15, 4)))
    assert read_table(table.to_csv(index=False).encode()).shape == (15, 4)
    assert read_table(table.to_csv().encode()).shape == (15, 4)
    assert read_table(table.to_csv(index=False, header=False).encode()).shape == (15, 4)


def test_sparse_first_and_last_rows_are_data():
    assert len(read_table(text("3,,,", *ROWS, "4,,,"))) == 22
    assert len(read_table(text("p,q,r,s", "NA,NA,a,NA", *ROWS))) == 21


def test_an_unlabelled_total_is_left_out_unless_told_otherwise():
    sums = read_table(text(*ROWS)).iloc[:, [0, 1, 3]].sum().tolist()
    content = text("p,q,r,s", *ROWS, "{:g},{:g},,{:g}".format(*sums))
    reading = read_with_report(content)
    assert len(reading.table) == 20 and "line 22" in reading.notes[0]
    assert len(read_table(content, skip_footer=0)) == 21
    assert len(read_table(content, skip_footer=3)) == 18


def test_subtotals_go_but_a_category_called_total_stays():
    block = ["a,1,2", "b,2,3", "a,4,1"]
    lines = ["k,x,y", *block, "North Total,7,6", *block, "South Total,7,6", "Grand Total,14,12"]
    assert read_table(text(*lines)).x.tolist() == [1, 2, 4] * 2
    assert len(read_table(text("k,x,y", *block, "Total,3,3", *block, "Total,1,5"))) == 8


def test_questions_below_the_names_of_a_table_of_words():
    rows = [f"{'xyz'[n % 3]},{'pq'[n % 2]}" for n in range(20)]
    assert read_table(text("a,b", "Which one?,And why?", *rows)).shape == (20, 2)


def test_parquet_with_lists_decimals_and_zones():
    stored = pd.DataFrame({"l": [[1, 2]], "d": [Decimal("1.25")], "t": [pd.Timestamp(0, tz="CET")]})
    assert read_table(stored.to_parquet()).iloc[0].tolist() == ["[1 2]", 1.25, pd.Timestamp(0)]


def test_a_repeated_header_is_no_row():
    table = read_table(text("p,q,r,s", *ROWS, "p,q,r,s", *ROWS))
    assert len(table) == 40 and table.p.dtype == np.int64


@pytest.mark.parametrize("before", [0, 7, 20, 400])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (["1,2.5,a"], "has 3 cells"),
        (["1,2,5,a,0"], "has 5 cells"),
        (['1,2.5,"a,0'], "opens a quotation mark"),
        (['1,2.5,"a,0', *ROWS[:3], '1,2.5,"b,0'], "opens a quotation mark"),
        (['1,2.5,"a,0', *ROWS[:3], '1,2.5,b",0'], "opens a quotation mark"),
        (["1,2.5,a", "1,2,5,a,0"], "has 3 cells"),
    ],
)
def test_a_broken_row_is_named_by_its_line(bad, cause, before):
    content = text("p,q,r,s", *(ROWS * 20)[:before], *bad, *ROWS)
    with pytest.raises(InputError, match=f"^Line {before + 2} {cause}"):
        read_table(content)


def test_a_file_cut_short_is_refused():
    with pytest.raises(InputError, match="Line 22 has 2 cells"):
        read_table(text("p,q,r,s", *ROWS, "1,2"))


def test_quoted_line_breaks_and_inch_marks_are_fine():
    table = read_table(text("p,q,r,s", '1,2.5,"two,\nlines",0', '1,2.5,5" pipe,0', *ROWS))
    assert table.r[:2].tolist() == ["two, lines", '5" pipe'] and len(table) == 22
    assert read_table(text("p,q,r,s", '1,2.5,"a,0', *ROWS), quotes=False).r[0] == '"a'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (b"a,b,c\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a table"),
        (np.random.default_rng(0).bytes(5000), "not a table"),
        (b"%PDF-1.7\n1 0 obj", "not a table"),
        (b'[{"a": 1, "b": 2}]', "not a table"),
        (gzip.compress(text(*ROWS))[:-20], "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"PAR1\x15 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "save it as .xlsx"),
    ],
    ids=range(11),
)
def test_what_is_no_table_gets_a_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content)


def test_damaged_text_never_gives_a_traceback():
    rng = np.random.default_rng(0)
    refused = 0
    for _ in range(250):
        content = bytearray(text("p,q,r,s", *ROWS[: rng.integers(1, 12)]))
        for at in rng.integers(len(content), size=rng.integers(1, 12)):
            content[at] = rng.choice(list(b',,;"\n\n\r\t -.e0\x00\xff'))
        try:
            assert len(read_table(bytes(content))) > 0
        except InputError:
            refused += 1
    assert 0 < refused < 250


def test_limits(monkeypatch):
    with pytest.raises(InputError, match="cells and the limit is 500,000,000"):
        read_table(
            text(",".join(f"c{n}" for n in range(3000)), *["1," * 2999 + "1"] * 20, *"1" * 200_000)
        )
    monkeypatch.setattr(limits, "SMALL_UNPACKED_BYTES", 10**5)
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("table.csv", b"0" * 10**7)
    for packed in (gzip.compress(b"0" * 10**7), zipped.getvalue()):
        with pytest.raises(InputError, match="unpacks to more than"):
            read_table(packed)
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="the limit is"):
        read_table(text(*ROWS))


def test_declared_codes_and_types():
    content = text("a;b;c;d", "-200,0;refused;20240131;1", "1,5;x;20240201;2", "2;y;20240202;2")
    table = read_table(content, missing=[-200, "Refused"], types={"c": "date", "d": "category"})
    assert table.iloc[0, :2].isna().all() and table.c[0] == pd.Timestamp("2024-01-31")
    assert table.d.tolist() == ["1", "2", "2"]
    assert column(["007", "010", "020"], types={"x": "number"}).tolist() == [7, 10, 20]


def test_options_survive_json():
    options = ReadOptions(separator="tab", missing=(-200,), types={"a": "date"})
    assert ReadOptions(**json.loads(json.dumps(asdict(options)))) == options


GENES = text("gene\ts1\ts2\ts3", "class\till\twell\till", "TP53\t1.5\t2.5\t3", "EGFR\t4\t5\t6")


def test_samples_in_columns_are_turned_round():
    assert read_table(GENES, transpose=True).to_dict("list") == {
        "sample_id": ["s1", "s2", "s3"],
        "class": ["ill", "well", "ill"],
        "TP53": [1.5, 2.5, 3],
        "EGFR": [4, 5, 6],
    }


def test_a_target_file_is_joined_by_identifier_not_by_position():
    labels = text("stage,name", "late,S3", "early,s1", "late,s9")
    table = read_table(GENES, transpose=True, target_file=labels)
    assert table.stage.fillna("none").tolist() == ["early", "none", "late"]
    with pytest.raises(InputError, match="share no identifier"):
        read_table(GENES, transpose=True, target_file=text("name,stage", "p,x", "q,y"))
    with pytest.raises(InputError, match='different rows for "s1"'):
        read_table(GENES, transpose=True, target_file=labels + b"late,s1\n")


@pytest.mark.parametrize(
    ("cells", "names_rows"),
    [
        (["3", "1", "3.1", "7", "1.1", "4"], True),  # R, drawn with replacement
        (["1.1", "1.2", "2.1", "2.2", "3.1", "3.2"], True),  # R, reshaped
        (["3", "1", "3", "7", "1", "4"], True),  # pandas, drawn with replacement
        (["5.1", "4.9", "6.3", "5.8", "7.2", "4.4"], False),
        (["34", "51", "34", "27", "60", "45"], False),
        (["0", "1", "0", "0", "1", "1"], False),
    ],
)
def test_an_unnamed_first_column_of_numbers(cells, names_rows):
    text = ",a,b\n" + "".join(f"{cell},{n * n},{'xy'[n % 2]}\n" for n, cell in enumerate(cells))
    assert list(read_table(text.encode())) == ["column_1", "a", "b"][names_rows:]


def test_an_old_workbook_gives_the_same_table_as_a_new_one():
    rows = [["Sales, by day"], [], ["day", "time", "units", "price", "open", "shop"]]
    rows += [
        [datetime(2024, 1, n), time(n, 30), n % 4, n / 8 if n % 5 else None, n % 3 > 0, f"é{n % 2}"]
        for n in range(1, 20)
    ]
    styles = {
        datetime: xlwt.easyxf(num_format_str="DD/MM/YY"),
        time: xlwt.easyxf(num_format_str="hh:mm"),
    }
    old, new = xlwt.Workbook(), Workbook()
    old.add_sheet("Cover").write(0, 0, "See the next sheet")
    sheet = old.add_sheet("Data")
    for number, row in enumerate(rows):
        new.active.append(row)
        for place, cell in enumerate(row):
            sheet.write(number, place, cell, styles.get(type(cell), xlwt.Style.default_style))
    old.save(old_file := io.BytesIO())
    new.save(new_file := io.BytesIO())
    table = read_table(old_file.getvalue())
    assert table.shape == (19, 6)
    pd.testing.assert_frame_equal(table, read_table(new_file.getvalue()))


def test_a_full_stop_or_full_width_letters_make_no_new_label():
    cells = ["no", "no", "no.", "\uff4e\uff4f", "maybe", "v1", "v1.", "later"]
    table = read_table(("a,b\n" + "".join(f"{n},{c}\n" for n, c in enumerate(cells))).encode())
    assert table.b.tolist() == ["no"] * 4 + cells[4:]
