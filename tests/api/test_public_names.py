import doctest
import inspect
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from plotly.graph_objects import Figure

import boruta_lab
from boruta_lab import BorutaSelector, open_analysis, open_table, select_columns, validate
from boruta_lab.api.validation import STUDIES
from boruta_lab.dashboard.keeping import saver
from boruta_lab.errors import InputError
from boruta_lab.selection.settings import DEFAULTS
from boruta_lab.selection.table import verdict_table
from tests.made_files import shops
from tests.made_workspaces import QUICK, as_file, finished, shop_rows, workspace_on

ROOT = Path(__file__).parents[2]
SHOP = as_file(shop_rows())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("shop.csv").write_bytes(SHOP)
    shutil.copy(ROOT / "tests/analysis/fixtures/version-1-without-data.boruta", "shop.boruta")


@pytest.mark.parametrize("name", boruta_lab.__all__)
def test_each_has_a_numpydoc_example_that_runs(name, folder):
    public = getattr(boruta_lab, name)
    text = inspect.getdoc(public)
    assert "Parameters\n----------" in text and "Examples\n--------" in text
    example = doctest.DocTestParser().get_doctest(text, {name: public}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


def test_the_selector_takes_and_documents_every_setting():
    defaults = dict(DEFAULTS, n_estimators=None)
    assert BorutaSelector(random_state=0).get_params().items() >= defaults.items()
    assert all(re.search(f"^{name} : ", BorutaSelector.__doc__, re.M) for name in DEFAULTS)


@pytest.mark.parametrize("method", ["guarded", "borutapy"])
@pytest.mark.parametrize("name", STUDIES)
def test_every_study_has_a_conclusion_a_table_and_figures(name, method, folder):
    source = (open_table("shop.csv", "outcome"),)
    if method == "borutapy":
        source = shops().drop(columns="sales"), shops()["sales"]
    fewer = {"stability": {"repeats": 2}, "luck": {"shuffles": 5}}.get(name, {})
    result = validate(*source, studies=name, method=method, **fewer, **QUICK)[name]
    assert result.conclusion.endswith(".") and not re.search(r"\bnan\b", result.conclusion)
    assert isinstance(result.table, pd.DataFrame) and len(result.table)
    assert all(isinstance(figure, Figure) and figure.data for figure in result.figures.values())
    assert result.figures or (name, method) == ("redundancy", "borutapy")
    assert "trees 20" in result.caption


def test_validate_tells_signal_from_noise():
    X = np.random.default_rng(0).normal(size=(300, 6))
    real, noise = (validate(X[:, 1:], X[:, at] > 0, repeats=2, shuffles=5) for at in (1, 0))
    assert list(real) == ["held_out", "stability", "luck"]
    assert real.held_out.table["score"][1] > 0.95 > 0.6 > noise.held_out.table["score"][1]
    assert (real.luck.numbers.real, noise.luck.numbers.real) == (1, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: validate(np.eye(20), range(20), "lukc"), "no study"),
        (lambda: validate(np.eye(20), range(20), n_folds=1), "n_folds must be a whole number"),
        (lambda: validate(np.eye(20), range(20), "luck", n_folds=3), "Unknown setting 'n_folds'"),
        (lambda: validate(np.eye(20)), "no target"),
        (lambda: select_columns(open_table(example="iris"), [1]), "its own target"),
        (lambda: open_table("shop.csv"), "add target=NAME"),
        (lambda: open_table("shop.csv", "outcome", wieght="size"), "Unknown keyword 'wieght'"),
        (lambda: open_table("shop.csv", "outcome", window="day"), "column, first, last"),
        (lambda: open_table(recipe={"row": 5}), "A recipe takes"),
        (lambda: open_analysis("shop.boruta"), "a table that is not inside it"),
        (lambda: open_analysis("shop.csv"), "not a saved analysis"),
        (lambda: open_analysis("none.boruta"), "none.boruta"),
    ],
)
def test_bad_input_is_a_clear_error(call, message, folder):
    with pytest.raises(InputError, match=message):
        call()


def test_a_saved_analysis_has_the_verdicts_that_were_on_screen(folder):
    workspace = workspace_on(SHOP)
    results = [finished(workspace, max_depth=depth) for depth in (1, 3)]
    Path("mine.boruta").write_bytes(saver(workspace, with_data=True)())
    saved = open_analysis("mine.boruta")
    assert [(run.name, run.settings["max_depth"]) for run in saved.runs] == [
        ("Run 1", 1),
        ("Run 2", 3),
    ]
    for run, result in zip(saved.runs, results, strict=True):
        assert run.verdicts.equals(verdict_table(result.verdicts, saved.table.directions))
    assert saved.final_list == ["size", "code"]
    again = select_columns(saved.table, **saved.runs[1].settings)
    assert again.verdicts.equals(saved.runs[1].verdicts) and "importance" in again.figures()


def test_the_studies_run_as_the_first_releases_manual_has_them():
    from boruta_lab.data.arrays_in import make_problem
    from boruta_lab.progress import finish
    from boruta_lab.selection.settings import make_settings
    from boruta_lab.studies.cross_validation import conclusion, cross_validation_steps
    from boruta_lab.studies.luck import luck_steps
    from boruta_lab.studies.stability import stability_steps

    problem = make_problem(shops().drop(columns="sales"), shops()["sales"])
    settings = make_settings(**QUICK)
    assert "The confirmed columns" in conclusion(finish(cross_validation_steps(problem, settings)))
    assert finish(stability_steps(problem, settings)).resamples.index > 0.5
    assert finish(luck_steps(problem, settings)).p_value < 0.2
