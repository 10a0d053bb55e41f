import numpy as np
import pytest
from sklearn import datasets
from sklearn.metrics import adjusted_rand_score

from benchmarks.quality import outcomes
from benchmarks.untold_rows import LOOK_ALIKES, UNTOLD
from boruta_lab import BorutaSelector
from boruta_lab.cli import main
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.dataset import open_dataset
from boruta_lab.errors import InputError
from boruta_lab.sampling.samples import sample_rows
from tests.made_files import as_csv, visits


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("title", UNTOLD)
def test_what_nobody_declared_is_found(title, seed):
    case = UNTOLD[title](np.random.default_rng(seed), slopes=())
    problem = make_problem(case.X, case.y)
    if "order" in case.untold:
        assert problem.order.tolist() == case.untold["order"].tolist()
    else:
        assert adjusted_rand_score(case.untold["groups"], problem.groups) > 0.8
    assert "independent" in problem.notes[-1] or "identifier" in problem.notes[-1]


@pytest.mark.parametrize("title", ["a repeating name, rows shuffled", "random walks with no date"])
def test_their_noise_is_seldom_confirmed(title):
    assert outcomes(f"{title}, noise", "guarded", 12)[:, 1].sum() <= 2
    assert outcomes(f"{title}, noise", "guarded", 5, rows="independent")[:, 1].sum() >= 4


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("title", LOOK_ALIKES)
def test_look_alikes_are_independent_rows(title, seed):
    case = LOOK_ALIKES[title](np.random.default_rng(seed))
    assert make_problem(case.X, case.y).structure is None


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_sorting_a_real_table_makes_no_structure(name):
    table = getattr(datasets, f"load_{name}")(as_frame=True).frame
    for key in (*table.columns[:4], "target"):
        ordered = table.sort_values(key, ignore_index=True)
        assert make_problem(ordered.drop(columns="target"), ordered["target"]).structure is None


def test_a_table_of_counts_written_out_row_by_row_is_independent():
    rng = np.random.default_rng(0)
    cells = rng.random((2000, 4)) < [0.5, 0.03, 0.4, 0.3]
    cells = cells[np.lexsort(cells.T[::-1])].astype(int)
    assert make_problem(cells[:, 1:], cells[:, 0]).structure is None


def test_found_groups_are_sampled_whole():
    problem = open_dataset(as_csv(visits()), "visits").problem
    sizes = np.bincount(problem.groups[sample_rows(problem, 0.5, 0)])
    assert set(sizes) == {0, 6}


def test_a_column_that_names_the_groups_is_no_feature_unless_it_is_kept():
    table = visits()
    dataset = open_dataset(as_csv(table.assign(take=table["take"].str[:7])), "visits")
    assert dataset.roles_in_force["take"] == "group" and "take" not in dataset.problem.names
    kept = dataset.with_role(["take"], "feature").problem
    assert "take" in kept.names and kept.structure.units == 30


def test_exact_copies_are_not_taken_for_subjects():
    X = np.random.default_rng(0).normal(size=(100, 8)).repeat(4, axis=0)
    assert make_problem(X, X[:, 0] > 0).structure is None


def test_one_control_one_flag_and_one_keyword_overrule_it(tmp_path, capsys):
    table = visits()
    (path := tmp_path / "visits.csv").write_bytes(as_csv(table))
    dataset = open_dataset(path, "visits")
    assert "the 180 rows count as 30 independent groups" in dataset.notes[-1]
    assert dataset.with_rows("independent").problem.groups is None
    assert dataset.with_rows("independent").with_rows("auto").notes == dataset.notes

    X, y = table.drop(columns=["take", "outcome"]), table["outcome"]
    assert not BorutaSelector(random_state=0).fit(X, y).support_.any()
    assert BorutaSelector(rows="independent", random_state=0).fit(X, y).support_.any()
    with pytest.raises(InputError, match="rows must be one of"):
        BorutaSelector(rows="iid").fit(X, y)

    for rows, is_found in ("auto", True), ("independent", False):
        assert main(["select", str(path), "--target", "outcome", "--rows", rows]) == 0
        assert ("\n0 confirmed" in capsys.readouterr().err) == is_found
