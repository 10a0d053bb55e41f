"""What a user chose holds until it no longer applies, and comes back when it does."""

from dataclasses import replace

import pandas as pd

from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import open_dataset
from boruta_lab.selection.table import verdict_table
from tests.made_files import as_csv, as_workbook, rows_of, shops
from tests.made_workspaces import as_file, finished, shop_rows, workspace_on


def test_roles_and_a_filter_on_an_example_outlast_another_target():
    workspace = Workspace()
    first, second, third = workspace.dataset.problem.names[:3]
    target = workspace.dataset.roles.target
    dataset = workspace.dataset.with_role([first], "left out")
    workspace.open(dataset.with_roles(replace(dataset.roles, window=(second, "0", ""))))
    chosen = workspace.dataset.roles
    workspace.choose_target(third)
    assert first not in workspace.dataset.problem.names
    workspace.choose_target(target)
    assert workspace.dataset.roles == chosen and workspace.dataset.truth


def test_a_positive_class_and_a_weight_come_back_with_their_target():
    dataset = open_dataset(as_csv(shops().assign(kind=list("abc") * 20)), "shops")
    dataset = dataset.with_role(["area"], "weight")
    dataset = dataset.with_roles(replace(dataset.roles, positive="b", without_classes=("c",)))
    for other in ("sales", "area"):
        away = dataset.with_target(other)
        assert away.roles.positive is None
        assert away.with_target("kind").roles == dataset.roles


def test_another_sheet_gets_a_fresh_guess():
    book = as_workbook(One=[["A title"], [], *rows_of(shops())], Two=rows_of(shops()))
    dataset = open_dataset(book, "book")
    dataset = dataset.with_options(dataset.options.changed(skip_rows=2, skip_footer=5))
    assert len(dataset.table) == 55
    assert dataset.with_options(dataset.options.changed(sheet="Two")).table.equals(shops())


def test_a_sheet_opens_and_asks_when_its_guessed_target_will_not_do():
    sparse = shops().assign(remark=pd.Series({3: "shut", 9: "new"})).fillna("")
    dataset = open_dataset(as_workbook(One=rows_of(shops()), Two=rows_of(sparse)), "book")
    other = dataset.with_options(dataset.options.changed(sheet="Two"))
    assert other.reading.used.sheet == "Two"
    assert other.with_target("sales").problem.n_rows == 60


def test_repeated_rows_are_listed_by_their_place_in_the_table():
    table = pd.concat([shops(), shops().iloc[[4, 9] * 3]])
    repeats = open_dataset(as_csv(table), "shops").repeated_rows()
    assert repeats.to_numpy().tolist() == [[61 + n, (5, 10)[n % 2]] for n in range(6)]


def test_rounds_of_a_file_are_not_shown_for_its_next_content(tmp_path):
    header, *rows = shop_rows()
    (path := tmp_path / "shop.csv").write_bytes(as_file([header, *rows]))
    workspace = workspace_on(path)
    assert "size" in confirmed(finished(workspace))
    path.write_bytes(as_file([[header[0], header[3], header[2], header[1], *header[4:]], *rows]))
    as_it_came = workspace.dataset.options
    for options in (replace(as_it_came, quotes=False), as_it_came):
        workspace.open(workspace.dataset.with_options(options))
    assert "size" not in confirmed(finished(workspace))


def confirmed(result):
    table = verdict_table(result.verdicts)
    return set(table["feature"][table["verdict"] == "confirmed"])
