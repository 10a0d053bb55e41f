import numpy as np
import pandas as pd
import pytest

from benchmarks.clinical import TARGETS, confounded
from benchmarks.quality import outcomes
from boruta_lab import BorutaSelector, validate
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.errors import InputError


@pytest.mark.parametrize("target", TARGETS)
def test_columns_that_only_track_the_covariates_are_not_confirmed(target):
    found, false_share = outcomes(f"{target}, adjusted", "guarded", 12).mean(axis=0)
    assert found >= 0.45 and false_share <= 0.1
    case = confounded(np.random.default_rng(0), target, ())
    assert BorutaSelector(random_state=0).fit(case.X, case.y).support_[40:].sum() >= 10


def test_the_covariates_are_in_every_scoring_model():
    case = confounded(np.random.default_rng(0), "a number", ())
    result = validate(case.X[:, 1:20], case.y, "held_out", n_folds=3, **case.about_rows).held_out
    assert result.table["score"].min() > 0.25
    assert 'Every model also has "age", "batch"' in result.notes[1]


def test_gaps_text_and_a_constant_can_be_adjusted_for():
    rng = np.random.default_rng(0)
    site, age, own = rng.choice(["a", "b", None], 300), rng.normal(size=300), rng.normal(size=300)
    age[::7] = np.nan
    known = 2 * (site == "a") + 2 * np.isnan(age)
    X = np.column_stack([own, known + 0.3 * rng.normal(size=300)])
    covariates = pd.DataFrame({"site": site, "age": age, "same": 1, "empty": np.nan})
    fitted = BorutaSelector(random_state=0).fit(
        X, own + known + rng.normal(size=300), adjust_for=covariates
    )
    assert fitted.support_.tolist() == [True, False]


def test_an_identifier_cannot_be_adjusted_for():
    with pytest.raises(InputError, match="too many levels"):
        BorutaSelector().fit(np.eye(40), np.arange(40) % 2, adjust_for=[f"p{n}" for n in range(40)])


def test_several_strata_are_combined():
    rows = np.arange(60)
    strata = make_problem(np.eye(60), rows % 2, strata=np.column_stack([rows % 2, rows % 3])).strata
    assert strata.tolist() == (rows % 6).tolist()


def test_covariates_that_rule_out_a_class_are_named_as_the_cause():
    rng = np.random.default_rng(0)
    side = np.arange(4000) % 2
    y = np.where(rng.random(4000) < 0.5, 2, side)
    y[:2] = 1 - side[:2]
    notes = BorutaSelector(max_iter=2).fit(rng.normal(size=(4000, 3)), y, adjust_for=side).notes_
    assert "rule out some class" in notes[-1]


def test_a_table_sorted_by_its_batches_has_no_other_structure():
    rng = np.random.default_rng(0)
    batch = np.arange(12).repeat(30)
    X = rng.normal(size=(360, 21)) + 1.5 * rng.normal(size=(12, 21))[batch]
    assert make_problem(X[:, 1:], X[:, 0]).structure
    assert make_problem(X[:, 1:], X[:, 0], adjust_for=pd.Categorical(batch)).structure is None
