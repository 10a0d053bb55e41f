import json
from argparse import ArgumentParser
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest

from boruta_lab.cli.table_flags import add_source_flags, add_table_flags, dataset_from_flags
from boruta_lab.data.dataset import TargetFile, dataset_from_frame, open_dataset
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.profile import profile
from boruta_lab.data.roles import Roles, guess_roles, guess_target, matching
from boruta_lab.data.table_problem import problem_from_table
from boruta_lab.errors import InputError
from boruta_lab.export.command import flags_for

N = 120
RNG = np.random.default_rng(0)
DAYS = pd.date_range("2024-01-01", periods=N)
BASE = pd.DataFrame({"size": RNG.normal(size=N), "kind": RNG.choice(list("abc"), N)})


def roles_with(name, values):
    return guess_roles(BASE.assign(**{name: values}), "kind")


def upload(table, **keywords):
    return open_dataset(table.to_csv(index=False).encode(), "table.csv", **keywords)


def from_flags(*flags):
    parser = ArgumentParser()
    add_source_flags(parser)
    add_table_flags(parser)
    return dataset_from_flags(parser.parse_args(flags))


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("n", np.arange(1, N + 1), "row number"),
        ("CustomerId", RNG.permutation(10**4)[:N], "identifier"),
        ("ref", [f"K{n}" for n in range(N)], "identifier"),
        ("note", [f"called us on day {n}" for n in range(N)], "free text"),
        ("price", [f"{'$€'[n % 2]}{n}.5" for n in range(N)], "mixed numbers, units or words"),
        ("version", 3, "constant"),
        ("nothing", np.nan, "empty"),
        ("income", RNG.permutation(10**6)[:N], None),
        ("income", np.sort(RNG.permutation(10**6)[:N]), None),
        ("id", RNG.normal(size=N), None),
        ("lipid", RNG.permutation(10**4)[:N], None),
        ("price index", RNG.permutation(10**4)[:N], None),
        ("year", np.arange(1900, 1900 + N), None),
        ("ticked", ["x", None] * (N // 2), None),
        ("rare", np.arange(N) == N - 1, None),
    ],
)
def test_what_is_left_out(name, values, reason):
    assert dict(roles_with(name, values).left_out).get(name) == reason


def test_a_name_that_may_be_a_measurement_is_a_group_only_where_its_rows_lie_together():
    assert roles_with("No", np.arange(N) // 4).group == "No"
    assert roles_with("NO", np.random.default_rng(0).integers(40, size=N)).group is None


def test_an_identifier_that_repeats_is_the_group():
    assert roles_with("patient_id", np.arange(N) // 10).group == "patient_id"
    assert roles_with("subject", [f"s{n // 2}" for n in range(N)]).group == "subject"
    assert roles_with("store_id", np.arange(N) % 4) == Roles("kind")
    assert roles_with("age", np.arange(N) // 3) == Roles("kind")


def test_only_dates_that_the_rows_follow_are_the_order():
    assert roles_with("day", DAYS).order == roles_with("day", DAYS[::-1]).order == ("day",)
    assert roles_with("day", RNG.permutation(DAYS)).order == ()
    assert guess_roles(BASE.sort_values("size"), "size").order == ()


def test_a_date_and_a_time_make_one_order():
    hours = pd.to_timedelta(np.arange(N) % 4, "h")
    table = BASE.assign(clock=hours, day=DAYS[np.arange(N) // 4])
    problem = problem_from_table(table, guess_roles(table, "kind"))
    assert (np.diff(problem.order) > 0).all() and problem.names == ("size", "clock", "day")


def test_a_row_number_can_be_the_order_without_becoming_a_feature():
    table = BASE.assign(n=np.arange(N))
    problem = problem_from_table(table, guess_roles(table, "kind").assign(["n"], "time order"))
    assert problem.names == ("size",) and problem.order[-1] == N - 1


def test_the_target_is_guessed_by_name_or_place():
    assert guess_target(BASE.assign(Outcome=np.arange(N) % 2, z=BASE["size"])) == "Outcome"
    assert guess_target(BASE.assign(day=DAYS, row_id=np.arange(N))) == "kind"


def test_filters_and_the_positive_class():
    table = BASE.assign(day=DAYS)
    problem = problem_from_table(table, Roles("kind", positive="a", window=("day", "", "2024-02")))
    assert problem.classes == ("not a", "a")
    assert problem.target.tolist() == (BASE.kind[:60] == "a").tolist()
    problem = problem_from_table(table, Roles("kind", positive="a", without_classes=("c",)))
    assert problem.classes == ("b", "a") and problem.n_rows == (BASE.kind != "c").sum()
    names = problem_from_table(table, Roles("kind", date_parts=True)).names
    assert names == ("size", "day", "day (month)", "day (weekday)")


def test_a_category_may_have_thousands_of_levels():
    levels = np.random.default_rng(1).integers(3000, size=12_000)
    dataset = upload(pd.DataFrame({"town": [f"t{n}" for n in levels], "y": levels % 2}))
    assert dataset.problem.features.town.nunique() == len(set(levels))


def test_patterns_treat_brackets_as_text():
    names = ["gene_1", "Gene_2", "mass [kg]", "a*"]
    assert matching("gene_*", names) == names[:2]
    assert matching("*[kg]", names) == ["mass [kg]"]
    assert matching("a*", names) == ["a*"]


def test_giveaways_are_pointed_out_even_in_a_sorted_table():
    table = BASE.assign(code=BASE.kind.map({"a": 5, "b": 1, "c": 9}), flag=np.arange(N) % 2)
    assert upload(table.sort_values("kind"), target="kind").giveaways == ["code"]
    assert upload(BASE.assign(twice=BASE["size"] * 2), target="size").giveaways == ["twice"]


def test_an_unusable_guess_opens_but_an_unusable_choice_is_refused():
    dataset = upload(BASE.assign(user_id=np.arange(N), minus=-1 - np.arange(N) % 2, target=1))
    assert "only one class" in dataset.error
    dataset = dataset.with_target("kind")
    with pytest.raises(InputError, match="is an identifier"):
        dataset.with_target("user_id")
    with pytest.raises(InputError, match="cannot be negative"):
        dataset.with_roles(dataset.roles.assign(["minus"], "weight"))
    assert dataset.problem.names == ("size", "minus")


def test_choices_outlast_a_new_target_and_a_new_reading():
    dataset = upload(BASE.assign(n=np.arange(N), extra=np.arange(N) % 5), target="kind")
    dataset = dataset.with_roles(
        dataset.roles.assign(["n"], "feature").assign(["extra"], "left out")
    )
    changed = dataset.with_target("size").with_options(ReadOptions(missing=("c",)))
    assert changed.problem.names == ("kind", "n") and changed.table.kind.hasnans


def test_an_example_keeps_every_column_and_its_truth():
    dataset = dataset_from_frame(BASE.assign(n=np.arange(N)), "e", "kind", truth=[False, True])
    assert dataset.problem.truth.tolist() == [False, True]
    assert from_flags("--example", "noise", "--leave-out", "x1?").problem.n_columns == 40


def test_flags_and_json_give_the_dataset_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = [f"k{n}" for n in range(N)]
    table = BASE.assign(key=keys, day=DAYS, n=np.arange(N), w=np.arange(N) % 3 + 1, site=BASE.kind)
    table.rename(columns={"size": "-a*"}).to_csv("table.tsv", sep="\t", index=False)
    labels = pd.DataFrame({"key": keys, "y": list("pqrs") * 30, "later": np.arange(N) % 7})
    labels[::-1].to_csv("labels.csv", index=False)
    options = ReadOptions(separator="\t", day_first=False, missing=(-200,), types={"n": "number"})
    second = TargetFile("labels.csv", tmp_path / "labels.csv")
    dataset = open_dataset(tmp_path / "table.tsv", "table.tsv", options, target_file=second)
    roles = dataset.roles.assign(["-a*"], "left out").assign(["n", "day"], "feature")
    roles = roles.assign(["w"], "weight").assign(["site"], "stratum")
    roles = replace(roles, positive="p", without_classes=("s",), window=("n", "", "99"))
    again = from_flags(*flags_for(dataset.with_roles(roles)))
    assert again.options == options and again.roles.by_column() == roles.by_column()
    assert (again.problem.names, again.problem.n_rows) == (("kind", "day", "n"), 75)
    assert Roles(**json.loads(json.dumps(asdict(roles)))) == roles


def test_cells_keep_the_files_spelling():
    rows = "".join(f"{n};00{n};1,50;NA;{n % 2};\n" for n in range(12))
    content = f"Title\n;a;b;b;y;\n{rows}\nTotal;;;;;\n".encode()
    cells, names = open_dataset(content, "t.csv").cells()
    assert names == ["a", "b", "b", "y"] and cells.shape == (12, 4)
    assert cells.iloc[7].tolist() == ["007", "1,50", "NA", "1"]


@pytest.mark.parametrize(("gap", "end"), [("", ""), ("\n", ""), ("\n", ",,")])
def test_some_cells_come_in_the_files_order(gap, end):
    rows = "".join(f"1.50,NA,{n % 3}.0,{n % 2}{end * (n % 2)}\n" for n in range(12))
    cells, names = open_dataset(f"a,b,c,y\n{gap}{rows}".encode(), "t.csv").cells(["y", "c"])
    assert names == ["c", "y"] and cells.iloc[5].tolist() == ["2.0", "1"]


def test_a_profile():
    facts = profile(pd.Series([1.0, 1.0, 3.0, np.nan]))
    assert facts == ("number", 0.25, 2, [2, 1], "1 to 3")
    assert profile(pd.Series([np.inf, 1e308, -1e308])).bars == [1, 0, 1]
    assert profile(pd.Series([np.nan])).bars == []
