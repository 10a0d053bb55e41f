"""Every learner and importance pair on a planted answer."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from boruta_lab import BorutaSelector
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError
from boruta_lab.learners.catalogue import IMPORTANCES, LEARNERS
from boruta_lab.selection.cost import estimate_seconds
from boruta_lab.selection.settings import METHODS, make_settings

PAIRS = [(name, importance) for name in LEARNERS for importance in LEARNERS[name].importances]
TARGETS = ("two classes", "three classes", "number")
PLANTED = ["size", "colour", "gap"]


def planted(target, rows=400):
    """A number with gaps, a category and a column whose absence is the signal; then noise."""
    rng = np.random.default_rng(0)
    size, colour = rng.normal(size=rows), rng.choice(["red", "green", "blue"], rows)
    absent = rng.random(rows) < 0.5
    score = size + 2.0 * (colour == "green") + 2.0 * absent + 0.2 * rng.normal(size=rows)
    X = pd.DataFrame(
        {
            "size": np.where(rng.random(rows) < 0.05, np.nan, size),
            "colour": colour,
            "gap": np.where(absent, np.nan, rng.normal(size=rows)),
            "noise": rng.normal(size=rows),
            "shape": rng.choice(["round", "square", "flat", None], rows),
            "empty": np.nan,
        }
    )
    if target == "number":
        return X, score
    return X, pd.qcut(score, 2 + (target == "three classes"), labels=False)


def confirmed(X, y, learner, **settings):
    quick = {"n_estimators": 10, "max_iter": 10, "fdr": 0.1, "random_state": 0, "n_jobs": 1}
    selector = BorutaSelector(learner, **quick | settings).fit(X, y)
    return list(X.columns[selector.support_])


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("learner", "importance"), PAIRS)
def test_finds_the_planted_columns(learner, importance, target):
    trees = 30 if learner in ("forest", "extra_trees") else 10
    found = confirmed(*planted(target), learner, importance=importance, n_estimators=trees)
    assert found == PLANTED


@pytest.mark.parametrize("method", list(METHODS)[1:])
@pytest.mark.parametrize("learner", LEARNERS)
def test_the_classic_methods_take_every_learner(learner, method):
    X, y = planted("two classes")
    assert "size" in confirmed(X, y, learner, method=method, max_iter=12)


@pytest.mark.parametrize(
    ("learner", "importance"),
    [("forest", "shap"), ("sklearn_forest", "permutation"), ("lightgbm", "shap"), ("l1", "auto")],
)
def test_weights_decide_which_rows_count(learner, importance):
    rng = np.random.default_rng(1)
    X = pd.DataFrame(rng.normal(size=(600, 2)), columns=["heavy", "light"])
    heavy = np.arange(600) < 300
    y = np.where(heavy, X["heavy"], X["light"]) > 0
    selector = BorutaSelector(
        learner, importance=importance, n_estimators=10, max_iter=5, random_state=0
    ).fit(X, y, sample_weight=np.where(heavy, 1, 1e-4))
    first, second = selector.evidence_.real.mean(axis=0)
    assert first > 4 * abs(second)


@pytest.mark.parametrize("learner", ["sklearn_forest", "lightgbm", "l1"])
def test_units_do_not_matter(learner):
    X, y = planted("number")
    X["size"] = 1.7e9 + X["size"] / 1000
    assert confirmed(X, y * 1e-12, learner) == PLANTED


@pytest.mark.parametrize(
    ("learner", "importance"), [("forest", "shap_held_out"), ("lightgbm", "permutation")]
)
def test_a_seed_gives_the_same_importances_on_any_threads(learner, importance):
    X, y = planted("three classes")
    settings = {"importance": importance, "n_estimators": 10, "max_iter": 2, "random_state": 5}
    one, many = (BorutaSelector(learner, n_jobs=n, **settings).fit(X, y) for n in (1, -1))
    np.testing.assert_array_equal(one.evidence_.real, many.evidence_.real)


def test_the_luck_guard_holds_on_pure_noise():
    """A table of its own for each pair. The rates per pair are in benchmarks/learner_noise.py."""
    fooled = 0
    for seed, (learner, importance) in enumerate(PAIRS):
        X, y = planted(TARGETS[seed % 3], rows=150)
        y = np.random.default_rng(seed).permutation(y)
        fooled += bool(confirmed(X, y, learner, importance=importance, fdr=0.05, max_iter=20))
    assert fooled <= 3


def test_other_pairs_and_names_are_refused():
    X, y = planted("number")
    others = {(name, kind) for name in LEARNERS for kind in IMPORTANCES} - set(PAIRS)
    assert {name for name, _ in others} == {"l1", "lightgbm_split"}
    for learner, importance in others:
        with pytest.raises(InputError, match="has only its"):
            confirmed(X, y, learner, importance=importance)
    with pytest.raises(InputError, match="one of 'forest'"):
        confirmed(X, y, "catboost")


def test_too_few_rows_to_hold_out_is_said():
    X, y = planted("number", rows=10)
    with pytest.raises(InputError, match="too few rows"):
        confirmed(X, y, "forest", importance="shap_held_out")


def test_the_docs_list_every_pair():
    manual = (Path(__file__).parents[2] / "docs" / "learners.md").read_text(encoding="utf-8")
    for name, entry in LEARNERS.items():
        row = next(line for line in manual.splitlines() if line.startswith(f"| `{name}` |"))
        listed = [cell.strip() != "–" for cell in row.split("|")[3:-1]]
        assert listed == [importance in entry.importances for importance in IMPORTANCES]


def test_slower_learners_are_expected_to_be_slower():
    problem = make_problem(*planted("two classes"))
    choices = [{}, {"importance": "shap"}, {"estimator": "sklearn_forest"}]
    seconds = [estimate_seconds(problem, make_settings(**choice)) for choice in choices]
    assert seconds == sorted(set(seconds))


def test_heavy_libraries_load_only_when_used():
    script = (
        "import sys, boruta_lab.studies.baselines.comparison, boruta_lab.studies.effects\n"
        "import boruta_lab.selection.cost, boruta_lab.learners.built_in_shap\n"
        "print(sorted({'shap', 'lightgbm', 'boruta', 'sklearn.ensemble'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
