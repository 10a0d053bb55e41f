"""One table, written in seeded mixtures of dialects, must come back the same."""

import csv
import gzip
import io
import random

import numpy as np
import pandas as pd
import pytest

from boruta_lab import read_table

PLACES = {
    "utf-8": ["München", "São Paulo", "Москва"],
    "utf-8-sig": ["München", "Zürich", "東京"],
    "utf-16": ["München", "São Paulo", "東京"],
    "cp1252": ["München", "São Paulo", "Besançon"],
    "cp932": ["東京都", "大阪府", "さいたま市"],
    "gbk": ["北京市", "上海市", "广东省深圳"],
}


def clean_table(seed, places=PLACES["utf-8"], rows=45):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "code": [f"C{number:04}" for number in rng.permutation(rows)],
            "day": pd.Timestamp("2023-01-01") + pd.to_timedelta(rng.integers(0, 700, rows), "D"),
            "age": rng.integers(18, 90, rows),
            "income": rng.normal(20_000, 15_000, rows).round(2),
            "share": rng.uniform(0, 100, rows).round(1),
            "visits": rng.integers(1, 5000, rows),
            "place": rng.choice(places, rows),
            "member": rng.random(rows) < 0.5,
            "label": rng.choice(["stays", "leaves"], rows),
        }
    ).astype({"day": "datetime64[us]"})
    table.loc[rng.choice(rows, 3), "share"] = np.nan
    return table


def spelled_rows(table, pick):
    decimal, thousands = pick(
        [(".", ""), (".", ","), (",", ""), (",", "."), (",", " "), (".", "'")]
    )
    marks = str.maketrans({".": decimal, ",": thousands})
    gap = pick(["", "NA", "N/A", "null", "?", "NaN", "#N/A", "-", " "])
    money, percent = pick(["{}", "${}", "{} EUR"]), pick(["{}", "{}%", "{} %"])
    day = pick(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%B %d, %Y", "%Y/%m/%d"]
    )
    flags = pick([("False", "True"), ("FALSE", "TRUE"), ("false", "true"), ("FALSCH", "WAHR")])
    rows = [
        [
            row.code,
            row.day.strftime(day),
            str(row.age),
            money.format(f"{row.income:,.2f}".translate(marks)),
            gap if np.isnan(row.share) else percent.format(str(row.share).translate(marks)),
            f"{row.visits:,}".translate(marks),
            row.place,
            flags[row.member],
            row.label,
        ]
        for row in table.itertuples()
    ]
    rows[7][-1] = pick([str, str.upper, " {} ".format])(rows[7][-1])
    return [[pick(["{}", " {} "]).format(name) for name in table.columns], *rows]


def framed(rows, table, pick):
    """The rows with what people put round them."""
    header, *body = rows
    blank = [""] * len(header)
    units = pick([[], [["", "date", "years", "EUR", "%", "count", "", "", ""]]])
    body.insert(20, pick([[], blank]))
    total = ["Total", "", str(table.age.sum()), *blank[3:]]
    below = pick([[], [total], [[], ["Source: a survey"]], [blank, blank]])
    above = pick(
        [
            [],
            [["Survey", *blank[1:]], blank],
            [["# made 2024"], ["# by", "us"]],
            [["Who", "", "What", *blank[3:]]],
        ]
    )
    if not (units or below or above) and pick([True, False]):
        corner = pick([[""], []])  # R's write.csv, and its write.table
        return [corner + header, *([str(n), *row] for n, row in enumerate(rows[1:], 1))]
    end = pick([[], [""]])
    return [row and row + end for row in [*above, header, *units, *body, *below]]


@pytest.mark.parametrize("seed", range(100))
def test_text_in_any_dialect_gives_the_same_table(seed):
    pick = random.Random(seed).choice
    encoding = pick(list(PLACES))
    table = clean_table(seed, PLACES[encoding])
    separator = pick(",;\t| ")
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=separator,
        lineterminator=pick(["\n", "\r\n", "\r"]),
        quoting=csv.QUOTE_ALL if separator == " " else pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(framed(spelled_rows(table, pick), table, pick))
    content = pick([bytes, gzip.compress])(text.getvalue().encode(encoding))
    pd.testing.assert_frame_equal(read_table(content), table)


@pytest.mark.parametrize("seed", range(8))
def test_a_workbook_gives_the_same_table(seed):
    pick = random.Random(seed).choice
    table = clean_table(seed)
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame([["About this survey"]]).to_excel(book, sheet_name="Cover", index=False)
        if seed % 2:
            table.to_excel(
                book, sheet_name="Data", index=seed > 4, startrow=seed, startcol=seed // 2
            )
        else:
            cells = pd.DataFrame(map(pd.Series, framed(spelled_rows(table, pick), table, pick)))
            cells.to_excel(book, sheet_name="Data", index=False, header=False)
    pd.testing.assert_frame_equal(read_table(file.getvalue()), table)
    assert read_table(file.getvalue(), sheet="cover", header_rows=0).shape[1] == 1


@pytest.mark.parametrize("with_index", [False, True])
def test_parquet_gives_the_same_table(with_index):
    table = clean_table(0)
    stored = table.set_axis(list(table.index)) if with_index else table
    pd.testing.assert_frame_equal(read_table(stored.to_parquet(index=with_index)), table)


def test_a_path_bytes_and_open_files_agree_on_a_large_file(tmp_path):
    table = clean_table(0, rows=30_000)
    table["day"] += pd.to_timedelta(np.arange(len(table)), "s")
    path = tmp_path / "large.csv"
    path.write_text("A title\n" + table.to_csv(index=False), encoding="utf-8")
    with path.open(encoding="utf-8") as text:
        for source in (path, str(path), path.read_bytes(), text):
            pd.testing.assert_frame_equal(read_table(source), table)


def test_columns_lined_up_with_spaces():
    table = clean_table(0).drop(columns=["place", "day"])
    pd.testing.assert_frame_equal(read_table(table.to_string(index=False).encode()), table)
