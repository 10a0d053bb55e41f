import numpy as np
import pandas as pd
import pytest
from catboost import CatBoostClassifier
from lightgbm import LGBMRegressor
from sklearn.base import BaseEstimator
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier, XGBRegressor

from boruta_lab import BorutaSelector
from boruta_lab.errors import InputError
from boruta_lab.learners.settings import tree_count
from boruta_lab.selection.settings import settings_from_keywords

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(300, 5)), columns=list("abcde"))
SCORE = X["a"] + X["b"]
LABELS = np.where(SCORE > 0, "yes", "no")
X["a"] *= 1e6
X.loc[::20, "b"] = np.nan
X["e"] = rng.choice(list("xyz"), 300)


def fit(model, y=LABELS, **settings):
    return BorutaSelector(model, **{"max_iter": 10, "fdr": 0.1, "random_state": 0} | settings).fit(
        X, y
    )


@pytest.mark.parametrize("importance", ["impurity", "permutation", "shap", "shap_held_out"])
@pytest.mark.parametrize(
    ("kind", "y"),
    [
        (XGBClassifier, LABELS),
        (XGBClassifier, pd.qcut(SCORE, 3, labels=["low", "mid", "high"])),
        (XGBRegressor, SCORE),
    ],
    ids=["two classes", "three classes", "number"],
)
def test_xgboost(kind, y, importance):
    selector = fit(kind(n_estimators=5, max_depth=3, n_jobs=1), y, importance=importance)
    assert list(selector.get_feature_names_out()) == ["a", "b"]


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        (LogisticRegression(), {}),
        (LogisticRegression(class_weight={"yes": 2}), {"method": "r", "max_iter": 12}),
        (make_pipeline(StandardScaler(), LogisticRegression()), {}),
        (GradientBoostingClassifier(n_estimators=5), {}),
        (Ridge(), {"y": SCORE}),
        (Ridge(), {"y": SCORE.round().clip(-1, 1).astype(int)}),
        (KNeighborsClassifier(15), {"importance": "permutation"}),
    ],
)
def test_models_that_refuse_gaps_or_mind_units(model, settings):
    selector = fit(model, **settings)
    assert selector.support_[:2].all()
    importance = selector.verdicts_["importance"]
    assert importance[:2].min() > 5 * importance[2:].max()


def test_a_model_is_cloned_seeded_and_keeps_its_parameters():
    seen = []

    class Spy(BaseEstimator):
        def __init__(self, max_depth=3, n_estimators=7, flavour="plain", random_state=None):
            self.max_depth, self.n_estimators = max_depth, n_estimators
            self.flavour, self.random_state = flavour, random_state

        def fit(self, X, y):
            seen.append(self.get_params())
            self.feature_importances_ = np.abs(X.T @ (y - y.mean()))
            return self

    given = Spy(flavour="mint")
    fit(given)
    assert vars(given) == vars(Spy(flavour="mint"))
    seeds = [parameters.pop("random_state") for parameters in seen]
    assert len(set(seeds)) == 10
    assert all(type(seed) is int for seed in seeds)
    assert seen == [{"max_depth": 3, "n_estimators": 7, "flavour": "mint"}] * 10
    fit(given, max_depth=None, n_estimators=11)
    assert (seen[-1]["max_depth"], seen[-1]["n_estimators"]) == (None, 11)


def test_a_model_that_favours_early_columns_does_not_favour_the_real_ones():
    class FirstComeFirstServed(BaseEstimator):
        def fit(self, X, y):
            self.feature_importances_ = np.arange(X.shape[1], 0, -1)
            return self

    assert fit(FirstComeFirstServed()).n_features_ == 0


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        (KNeighborsClassifier(), {}, "neither feature_importances_ nor coef_"),
        (KNeighborsClassifier(), {"class_weight": "balanced"}, "sample_weight"),
        (LogisticRegression(), {"importance": "shap"}, "SHAP needs a tree model"),
        (RandomForestClassifier, {}, r"write RandomForestClassifier\(\)"),
        (RandomForestClassifier(), {"y": SCORE, "task": "regression"}, "for classification"),
        (RandomForestClassifier(max_features=-1), {}, "could not be fitted"),
        (3, {}, "a model with a fit method"),
    ],
)
def test_an_unsuitable_model_gets_a_clear_error(model, settings, message):
    with pytest.raises(InputError, match=message):
        fit(model, **settings)


def test_a_given_model_is_fitted_to_the_target_as_it_is():
    rate = np.exp(3 * SCORE) / np.exp(3 * SCORE).max()
    model = LGBMRegressor(objective="xentropy", n_estimators=10, min_child_weight=0, verbose=-1)
    assert not any("rank" in note for note in fit(model, rate).notes_)
    assert any("rank" in note for note in fit(None, rate).notes_)


def test_catboost_with_named_categories(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    model = CatBoostClassifier(iterations=20, cat_features=["e"], early_stopping_rounds=5)
    assert fit(model).get_feature_names_out().tolist() == ["a", "b"]
    assert capfd.readouterr().out == "" and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "model",
    [XGBRegressor(early_stopping_rounds=2), LGBMRegressor(early_stopping_round=2, verbose=-1)],
    ids=["XGBoost", "LightGBM"],
)
def test_a_booster_that_stops_early_gets_rows_to_stop_on(model):
    assert fit(model, SCORE).support_[:2].all()


def test_shap_of_a_pipeline_that_ends_in_trees():
    model = make_pipeline(StandardScaler(), RandomForestClassifier(10, max_depth=3))
    assert fit(model, importance="shap").support_[:2].all()


def test_what_a_given_model_raises_names_it():
    with pytest.raises(InputError, match=r"RandomForestClassifier.*min_samples_leaf"):
        fit(RandomForestClassifier(min_samples_leaf=-1))


def test_auto_beside_borutapys_rule_grows_borutapys_number_of_trees():
    given = {"estimator": RandomForestClassifier(max_depth=5), "method": "borutapy"}
    told = settings_from_keywords(given | {"n_estimators": "auto"})
    assert tree_count(told.forest, 500) == 632
