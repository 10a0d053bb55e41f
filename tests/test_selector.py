import numpy as np
import pandas as pd
import polars
import pyarrow
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

from boruta_lab import BorutaSelector, sweep_fractions
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.selection.settings import DEFAULTS


@pytest.fixture(scope="module")
def churn():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"age": rng.normal(size=500), "plan": rng.choice(["a", "b", None], 500)})
    X = X.assign(flat=1, **{f"noise{i}": rng.normal(size=500) for i in range(3)})
    return X, np.where(X.age + 2 * (X.plan == "b") + rng.normal(size=500) > 1, "left", "stayed")


@parametrize_with_checks(
    [BorutaSelector(n_estimators=10, max_iter=20)],
    expected_failed_checks=lambda _: {
        f"check_sample_weight_equivalence_on_{kind}_data": "trees draw rows, not weight"
        for kind in ("dense", "sparse")
    },
)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_a_frame_keeps_its_names_and_types(churn):
    X, y = churn
    selector = BorutaSelector(random_state=0).fit(X, y)
    pd.testing.assert_frame_equal(selector.transform(X), X[["age", "plan"]])
    assert selector.verdicts_.feature.tolist() == X.columns.tolist()
    assert selector.ranking_[:2].tolist() == [1, 1]
    assert ((selector.ranking_ == 2) == selector.support_weak_).all()
    assert (selector.n_features_, selector.n_iter_) == (2, 40)
    assert selector.verdicts_.verdict[2] == "rejected"


def test_names_of_levels_and_classes_change_nothing(churn):
    X, y = churn
    renamed = X.assign(plan=X.plan.map({"a": "Z", "b": "Y"})), y == "left"
    first, second = (BorutaSelector(random_state=0).fit(*data) for data in (churn, renamed))
    pd.testing.assert_frame_equal(*(s.verdicts_.drop(columns="direction") for s in (first, second)))


def test_weights_decide_which_rows_count():
    X = np.random.default_rng(0).normal(size=(800, 6))
    first_half = np.arange(800) < 400
    y = np.where(first_half, X[:, 0], X[:, 1])
    weights = np.where(first_half, 1, 1e-4)
    selector = BorutaSelector(random_state=0).fit(X, y, sample_weight=weights)
    assert selector.support_[:2].tolist() == [True, False]


def test_in_a_grid_search(churn):
    X, y = churn
    selector = BorutaSelector(max_iter=20, random_state=0).set_output(transform="pandas")
    grid = {"borutaselector__max_depth": [2, None]}
    search = GridSearchCV(make_pipeline(selector, LogisticRegression()), grid, cv=2)
    search.fit(X.drop(columns="plan"), y)
    assert search.best_estimator_[-1].feature_names_in_.tolist() == ["age"]


def test_progress_only_when_asked(churn, capsys):
    BorutaSelector(max_iter=2).fit(*churn)
    assert capsys.readouterr() == ("", "")
    BorutaSelector(max_iter=2, verbose=1).fit(*churn)
    assert "Round 2 of 2: 0 confirmed, 6 tentative" in capsys.readouterr().err


def test_the_selector_has_every_setting_with_the_same_default():
    assert (
        dict(DEFAULTS) | {"random_state": None, "n_estimators": None}
    ).items() <= BorutaSelector().get_params().items()


def test_figures_are_plotlys_and_name_the_columns(churn):
    figures = BorutaSelector(max_iter=10).fit(*churn).figures()
    assert list(figures) == ["importance", "binomial", "importance_history", "hit_history"]
    assert all("plan" in figure.to_json() for figure in figures.values())


def test_repeats_give_shares(churn):
    shares = sweep_fractions(*churn, [0.06, 1], repeats=4, random_state=0)
    assert shares.loc[1, ["age", "plan", "flat"]].tolist() == [1, 1, 0]
    assert shares.loc[0.06].between(0.25, 0.75).any()


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csc_array, sparse.coo_matrix])
def test_sparse_input_gives_the_dense_verdicts_and_stays_sparse(kind):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 12)).astype(np.float32) * (rng.random((400, 12)) < 0.3)
    y = X[:, 0] - X[:, 1] + rng.normal(0, 0.3, 400)
    dense, fitted = (BorutaSelector(random_state=0).fit(each, y) for each in (X, kind(X)))
    pd.testing.assert_frame_equal(fitted.verdicts_, dense.verdicts_)
    assert make_problem(kind(X), y).features.memory_usage().sum() < X.astype(float).nbytes / 2
    np.testing.assert_array_equal(fitted.transform(kind(X)).toarray(), X[:, :2])


def test_after_a_one_hot_encoder(churn):
    X, y = churn
    pipeline = make_pipeline(OneHotEncoder(), BorutaSelector(random_state=0)).fit(X[["plan"]], y)
    assert "plan_b" in pipeline.get_feature_names_out()


@pytest.mark.parametrize("convert", [polars.from_pandas, pyarrow.table])
def test_polars_and_arrow_keep_their_names_and_types(churn, convert):
    X, y = churn
    selector = BorutaSelector(random_state=0).fit(table := convert(X), y)
    assert selector.verdicts_.feature.tolist() == X.columns.tolist()
    assert selector.transform(table).equals(table.select(["age", "plan"]))


def test_tentative_columns_keep_their_names_in_pandas_output(churn):
    X, y = churn
    selector = BorutaSelector(max_iter=3, random_state=0).set_output(transform="pandas").fit(X, y)
    assert {"age", "plan"} <= set(selector.transform(X, weak=True).columns)
    with pytest.warns(UserWarning, match="No features were selected: 3 rounds cannot pass"):
        assert selector.transform(X).shape == (500, 0)


@pytest.mark.parametrize(
    "settings", [{"max_features": 1}, {"estimator": "l1"}, {"sample_frac": 0.8}]
)
def test_sparse_input_with_roles_and_other_learners(settings):
    rng = np.random.default_rng(0)
    X, age = sparse.random(300, 6, 0.4, "csr", rng=rng), rng.normal(size=300)
    y = 5 * X[:, 0].toarray().ravel() + age + rng.normal(0, 0.3, 300)
    selector = BorutaSelector(random_state=0, **settings)
    assert selector.fit(X, y, groups=np.arange(300) // 3, adjust_for=age).get_support()[0]
