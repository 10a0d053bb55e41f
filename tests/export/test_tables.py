import io
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from boruta_lab.analysis.final_list import Choice
from boruta_lab.data.dataset import open_dataset
from boruta_lab.errors import InputError
from boruta_lab.export import tables, workbook
from boruta_lab.export.csv_text import csv_bytes
from boruta_lab.export.cut_table import cut_suffix, cut_table_bytes
from boruta_lab.export.methods import methods_paragraph
from boruta_lab.export.report import report_html
from tests.made_workspaces import (
    NASTY,
    analysis_of,
    as_file,
    nasty_rows,
    rows_of,
    shop_rows,
    workspace_on,
)


@pytest.fixture(scope="module")
def nasty():
    workspace = workspace_on(as_file(nasty_rows()), "<b>.csv")
    workspace.choices[NASTY[1]] = Choice(False, "=1+1 <i>\x01")
    workspace.choices[NASTY[5]] = Choice(True, "#N/A")
    return analysis_of(workspace)


def keeping(workspace, *names):
    features = workspace.dataset.problem.names
    workspace.choices.update({name: Choice(name in names) for name in features})
    return analysis_of(workspace)


@pytest.mark.parametrize(
    "cell", ["=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "\t=1", "-2+cmd|'x'!A0"]
)
def test_a_formula_gets_an_apostrophe(cell):
    assert rows_of(csv_bytes(pd.DataFrame({cell: [cell]}))) == [[f"'{cell}"]] * 2


@pytest.mark.parametrize("cell", ["-1", "-1,5", "+3.5e-2", "-12 %", "-", "a=b", "a\r=1", 'a"\r\n"'])
def test_other_cells_stay_as_they_are(cell):
    assert rows_of(csv_bytes(pd.DataFrame({"a": [cell], "b": 1})))[1:] == [[cell, "1"]]


def test_choices_change_the_list_and_no_verdict(nasty):
    table = tables.final_table(nasty).set_index("feature")
    columns = ["verdict", "selected", "analyst_choice"]
    assert table.loc[NASTY[1], columns].tolist() == ["confirmed", False, "forced out"]
    assert table.loc[NASTY[2], columns].tolist() == ["confirmed", True, ""]
    assert table.loc[NASTY[5], columns[1:]].tolist() == [True, "forced in"]
    assert nasty.selected_names == [NASTY[2], NASTY[5]]


@pytest.mark.parametrize("method", ["guarded", "borutapy"])
def test_the_rounds_add_up_to_the_hits(method):
    analysis = analysis_of(workspace_on(as_file(shop_rows()), method=method))
    rounds, verdicts = next(tables.round_tables(analysis)), analysis.verdicts
    assert (rounds["hit"] == (rounds["importance"] > rounds["bar"])).all()
    by_column = rounds.groupby("feature", sort=False)
    assert by_column["hits_so_far"].last().tolist() == verdicts.hits.tolist()
    assert by_column.size().tolist() == verdicts.rounds_played.tolist()
    sheets = pd.read_excel(
        io.BytesIO(tables.round_workbook(analysis)), None, index_col=0, engine="openpyxl"
    )
    assert sheets["Hits"].sum(axis=1).tolist() == verdicts.hits.tolist()
    np.testing.assert_allclose(sheets["Importance"].T, verdicts.real, rtol=1e-6)


def test_workbooks_hold_text_and_no_formula(nasty):
    for content in (tables.round_workbook(nasty), tables.verdict_workbook(nasty)):
        book = load_workbook(io.BytesIO(content))
        cells = [cell for sheet in book for row in sheet for cell in row]
        assert {cell.data_type for cell in cells} <= {"s", "n", "b"}
        assert set(nasty.verdicts.names) <= {cell.value for cell in cells}
    assert {"=1+1 <i>\ufffd", "#N/A", "forced out"} <= {cell.value for cell in cells}


def test_an_oversized_workbook_is_refused(nasty, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_CELLS", 100)
    with pytest.raises(InputError, match="take the CSV"):
        tables.round_workbook(nasty)


def test_name_lists():
    lists = {form: spell(['a "b"', "=c"]) for form, spell in tables.NAME_LISTS.items()}
    assert lists == {
        "One per line": 'a "b"\n\'=c',
        "Python": "['a \"b\"', '=c']",
        "R": 'c("a \\"b\\"", "=c")',
    }


def test_the_cut_table_is_spelled_as_uploaded():
    rows = [[cell.replace(".", ",") for cell in row] for row in shop_rows()]
    rows[0][1], rows[3][1], rows[4][5] = "Größe  in m", "NA", "=HYPERLINK(1)"
    content = as_file([["Shop export"], [], *rows, [], ["Source: the till"]], ";")
    analysis = keeping(workspace_on(content), "Größe in m", "code", "shop")
    rows[4][5] = "'=HYPERLINK(1)"
    assert any(row[1].startswith("-0,") for row in rows)
    assert rows_of(cut_table_bytes(analysis), ";") == [[r[1], r[2], r[5], r[6]] for r in rows]
    assert rows_of(cut_table_bytes(analysis, True), ";")[1][0] == "person-0000"


def test_the_cut_table_keeps_parquet_and_whole_dates():
    frame = open_dataset(as_file(shop_rows()), "shop.csv").table
    workspace = workspace_on(frame.to_parquet(), "shop.parquet")
    workspace.open(workspace.dataset.with_roles(replace(workspace.dataset.roles, date_parts=True)))
    analysis = keeping(workspace, "size", "day (month)")
    assert cut_suffix(analysis.dataset) == ".parquet"
    cut = pd.read_parquet(io.BytesIO(cut_table_bytes(analysis)))
    pd.testing.assert_frame_equal(cut, frame[["size", "day", "outcome"]])


def test_a_file_that_changed_on_disk_is_not_cut(tmp_path):
    file = tmp_path / "shop.csv"
    file.write_bytes(as_file(shop_rows()))
    analysis = analysis_of(workspace_on(file))
    assert len(rows_of(cut_table_bytes(analysis))) == 161
    file.write_bytes(as_file(shop_rows(200)))
    with pytest.raises(InputError, match="has changed"):
        cut_table_bytes(analysis)


def test_the_report_keeps_names_as_text(nasty):
    tags, texts = [], []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)
            assert not {"src", "href", "onerror"} & dict(attributes).keys()

        def handle_data(self, data):
            texts.append(data)

    Reader().feed(report_html(nasty))
    assert (tags.count("script"), tags.count("figure")) == (2, 5)
    assert not {"img", "i"} & set(tags)
    assert {*nasty.verdicts.names, "Boruta on <b>.csv", "forced out", "numba"} <= set(texts)
    assert methods_paragraph(nasty) in texts


def test_the_methods_say_what_was_done(nasty):
    guarded = methods_paragraph(nasty)
    classic = analysis_of(workspace_on(as_file(shop_rows()), method="r", sample_frac=0.5))
    for phrase in ("20 rounds", "20 trees, maximum depth 5", "false discovery", "analyst's choice"):
        assert phrase in guarded
    for phrase in ("R package", "Bonferroni", "= 0.01", "permutation", "50% of", "used 80 rows"):
        assert phrase in methods_paragraph(classic)
    assert "false discovery" not in methods_paragraph(classic)


def test_the_methods_state_what_was_done_to_rows_and_target():
    header, *rows = (row[1:4] for row in shop_rows())
    rows += rows[:30]
    long_tail = as_file([[*header, "y"], *([*r, f"{30 ** float(r[0]):.4f}"] for r in rows)])
    rare = as_file([[*header, "y"], *([*r, "yes" if float(r[0]) > 1 else "no"] for r in rows)])
    assert "counted once. The target was replaced by its ranks. The selection thus used 160" in (
        methods_paragraph(analysis_of(workspace_on(long_tail)))
    )
    assert "As one class was rare" in methods_paragraph(analysis_of(workspace_on(rare)))
