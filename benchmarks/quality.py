"""Right and wrong picks on tables with known truth, as a Markdown table.

python -m benchmarks.quality --method guarded --tables 100 --noise-tables 200
"""

import argparse
import json
import time

import numpy as np
import pandas as pd

from benchmarks import clinical, untold_rows  # noqa: F401  (they register their scenarios)
from benchmarks.scenarios import SCENARIOS
from boruta_lab import BorutaSelector
from boruta_lab.data.arrays_in import make_problem
from boruta_lab.studies.baselines.plain_test import discoveries, plain_p_value

FIRST_SEED = 10_000  # defaults were tuned on seeds below 1,000


def real_borutapy(case, seed):
    from boruta import BorutaPy
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    kind = RandomForestClassifier if len(np.unique(case.y)) <= 10 else RandomForestRegressor
    forest = kind(max_depth=5, max_features="sqrt", n_jobs=-1)
    return BorutaPy(forest, n_estimators="auto", random_state=seed).fit(case.X, case.y).support_


def plain_test(case):
    """On the groups' means, where there are groups."""
    X, y = case.X, case.y
    if (groups := (case.about_rows | case.untold).get("groups")) is not None:
        numbers = pd.DataFrame(X).drop(columns="tag", errors="ignore")
        X, y = numbers.groupby(groups).mean(), pd.Series(y).groupby(groups).mean()
    problem = make_problem(X, y, rows="independent")
    return discoveries([plain_p_value(column, problem) for _, column in problem.features.items()])


def outcomes(title, method, n_tables, by_hand=False, **settings):
    """Per table: the share of relevant columns found (NaN if none), and the false share."""
    results = []
    for seed in range(FIRST_SEED, FIRST_SEED + n_tables):
        case = SCENARIOS[title][1](np.random.default_rng([seed, *title.encode()]))
        if method == "BorutaPy":
            picked = real_borutapy(case, seed)
        elif method == "plain":
            picked = plain_test(case)
        else:
            selector = BorutaSelector(method=method, random_state=seed, **settings)
            told = case.about_rows | (case.untold if by_hand else {})
            X = (
                case.X.drop(columns="tag")
                if by_hand and "tag" in getattr(case.X, "columns", ())
                else case.X
            )
            picked = selector.fit(X, case.y, **told).support_
        found = picked[: case.relevant].mean() if case.relevant else np.nan
        results.append((found, picked[case.relevant :].sum() / max(1, picked.sum())))
    return np.array(results)


def with_error(shares):
    if np.isnan(shares).all():
        return ""
    return f"{100 * shares.mean():.1f} ± {100 * shares.std(ddof=1) / np.sqrt(len(shares)):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="guarded", help="one of ours, BorutaPy or plain")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--noise-tables", type=int, help="for scenarios with no relevant column")
    parser.add_argument("--only", nargs="+", default=[""], help="families or parts of titles")
    parser.add_argument("--settings", type=json.loads, default={}, help="selector keywords, JSON")
    parser.add_argument("--by-hand", action="store_true", help="declare untold groups and series")
    options = parser.parse_args()
    settings = options.settings | {"by_hand": options.by_hand}
    print("| Scenario | Tables | Found, % | False, % | Seconds each |\n|---|---|---|---|---|")
    for title, (family, make) in SCENARIOS.items():
        if any(word == family or word in title for word in options.only):
            is_noise = make(np.random.default_rng(0)).relevant == 0
            n_tables = (is_noise and options.noise_tables) or options.tables
            started = time.perf_counter()
            found, false = outcomes(title, options.method, n_tables, **settings).T
            seconds = f"{(time.perf_counter() - started) / n_tables:.2f}"
            cells = title, str(n_tables), with_error(found), with_error(false), seconds
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
