"""The shortlist beside top-k, RFE and mRMR, as a Markdown table.

Each picks from the confirmed columns inside each of five folds. LightGBM, which none of them uses,
is then scored on the fold's other rows.

python -m benchmarks.shortlists
"""

from functools import cache

import lightgbm
import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.feature_selection import RFE, f_classif, f_regression

from benchmarks.decoys import FILES
from benchmarks.speed import PUBLIC_TABLES
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.metrics import Side
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.folds import make_folds
from boruta_lab.selection.rounds import select
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.scoring import metric_for
from boruta_lab.studies.shortlist.search import search_lists

SIZES = range(3, 11)


def encoded(problem):
    """Levels as their mean target, and gaps as the median: the rivals take only numbers."""
    table = problem.features.copy()
    for name in table.columns[problem.is_category]:
        codes = table[name].cat.codes
        table[name] = (codes * 0 + problem.target).groupby(codes).transform("mean")
    return table.fillna(table.median()).to_numpy(float)


def by_rfe(problem):
    kind = RandomForestClassifier if problem.classes else RandomForestRegressor
    rows = min(1.0, 5000 / problem.n_rows)
    forest = kind(50, min_samples_leaf=3, max_features="sqrt", max_samples=rows, random_state=0)
    ranking = RFE(forest, n_features_to_select=1).fit(encoded(problem), problem.target).ranking_
    return np.argsort(ranking)


def by_mrmr(problem):
    """The F statistic over the mean correlation with those chosen (Zhao and others, 2019)."""
    X = encoded(problem)
    relevance = np.nan_to_num(
        (f_classif if problem.classes else f_regression)(X, problem.target)[0]
    )
    alike, chosen = np.nan_to_num(np.abs(np.corrcoef(X.T))).clip(0.001), []
    while len(chosen) < min(max(SIZES), problem.n_columns):
        worth = relevance / (alike[chosen].mean(axis=0) if chosen else 1)
        worth[chosen] = -1
        chosen.append(int(worth.argmax()))
    return np.array(chosen)


def scorer(problem, fold):
    @cache
    def score(columns):
        train, test = (problem.keep_columns(list(columns)).take(r) for r in (fold.train, fold.test))
        kind = lightgbm.LGBMClassifier if problem.classes else lightgbm.LGBMRegressor
        size = {"num_leaves": 15, "min_child_samples": min(20, train.n_rows // 10)}
        model = kind(learning_rate=0.07, n_jobs=1, verbose=-1, **size)

        def predict(response):
            model.fit(train.features.set_axis(columns, axis=1), response)
            guess = model.predict_proba if problem.classes else model.predict
            return guess(test.features.set_axis(columns, axis=1))

        return metric_for(problem).score(Side(train.target, None), Side(test.target, None), predict)

    return lambda columns: score(tuple(sorted(columns.tolist())))


def fold_scores(problem, fold):
    """Methods × sizes."""
    train, score = problem.take(fold.train), scorer(problem, fold)
    verdicts = select(train, make_settings())
    top = verdicts.best_first[: verdicts.confirmed.sum()]
    ours, among = search_lists(train, top, CancelToken()), train.keep_columns(top)
    orders = top, top[by_rfe(among)], top[by_mrmr(among)]
    return [
        [score(ours.of_size(size)) for size in SIZES],
        *([score(order[:size]) for size in SIZES] for order in orders),
    ]


def main():
    print("| Table | Shortlist | Top-k | RFE | mRMR | Sizes at or above all three | Worst gap |")
    print("|---" * 7 + "|")
    for name, (file, target) in FILES.items():
        problem = open_dataset(PUBLIC_TABLES / file, file, target=target).problem
        scores = np.mean([fold_scores(problem, fold) for fold in make_folds(problem)], axis=0)
        gaps = scores[0] - scores[1:].max(axis=0)
        means = " | ".join(f"{mean:.3f}" for mean in scores.mean(axis=1))
        print(
            f"| {name} | {means} | {(gaps > -0.0005).sum()} of 8 | {gaps.min():+.3f} |", flush=True
        )


if __name__ == "__main__":
    main()
