"""Finds on real tables, among decoys, as a Markdown table.

A case draws some rows, then adds copies of all columns read from other random rows. Decoys keep
real types and correlations, and a confirmed one is certainly false.

python -m benchmarks.decoys [--release PYTHON]
"""

import argparse
import json
import pickle
import subprocess
import sys
from functools import cache

import numpy as np
import pandas as pd
from sklearn import datasets

from benchmarks.quality import FIRST_SEED, plain_test
from benchmarks.scenarios import Case
from benchmarks.speed import PUBLIC_TABLES
from boruta_lab import BorutaSelector
from boruta_lab.data.dataset import open_dataset

FILES = {
    "Telco": ("Telco-Customer-Churn.csv", "Churn"),
    "bank": ("bank.csv", "y"),
    "Adult": ("adult-train.csv", None),
    "Ames": ("AmesHousing.txt", "SalePrice"),
    "ozone": ("ozone_mlbench.csv", "V4"),
    "colon": ("colon_alon.csv", "Y"),
    "Seoul": ("SeoulBikeData.csv", "Rented Bike Count"),
    "air quality": ("AirQualityUCI.csv", "C6H6(GT)"),
    "Madelon": ("madelon.csv", "decision"),
}
# Table, rows, copies. The rule was tuned on the first kind only.
TUNED = [
    ("Telco", 300, 4), ("bank", 1000, 4), ("Ames", 150, 2), ("ozone", 100, 4), ("colon", 62, 1),
    ("breast_cancer", 80, 4),
]  # fmt: skip
HELD_OUT = [
    ("Adult", 300, 4), ("Adult", 2000, 4), ("diabetes", 150, 4), ("diabetes", 442, 10),
    ("wine", 40, 4), ("digits", 100, 2), ("Seoul", 100, 4), ("air quality", 60, 4),
    ("Madelon", 600, 1), ("Telco", 100, 4), ("Telco", 2000, 4), ("bank", 4521, 4),
    ("Ames", 600, 2),
]  # fmt: skip
RELEASE = """
import pickle, sys
from boruta_lab import BorutaSelector
cases = pickle.load(sys.stdin.buffer)
print([BorutaSelector(random_state=s).fit(X, y).support_.astype(int).tolist() for s, X, y in cases])
"""


@cache
def whole(name):
    if name not in FILES:
        return getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
    file, target = FILES[name]
    problem = open_dataset(PUBLIC_TABLES / file, file, target=target).problem
    return problem.features, pd.Series(problem.target)


def with_decoys(name, n_rows, copies, seed):
    X, y = whole(name)
    rng = np.random.default_rng([seed, n_rows, *name.encode()])
    draws = [rng.permutation(len(y))[:n_rows] for _ in range(1 + copies)]
    parts = [X.iloc[rows].reset_index(drop=True) for rows in draws]
    table = pd.concat([part.add_suffix(f" {at}") for at, part in enumerate(parts)], axis=1)
    return Case(table, y.to_numpy()[draws[0]], X.shape[1])


def picks_of(method, cases, release):
    if method == "plain test":
        return [plain_test(case) for case in cases.values()]
    if method == "release":
        given = pickle.dumps([(seed, case.X, case.y) for seed, case in cases.items()])
        done = subprocess.run([release, "-c", RELEASE], input=given, stdout=subprocess.PIPE)
        return np.array(json.loads(done.stdout), bool)
    return [
        BorutaSelector(method=method, random_state=seed).fit(case.X, case.y).support_
        for seed, case in cases.items()
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--release", help="a Python that has the last release")
    options = parser.parse_args()
    methods = ["guarded", "plain test", *["release"] * bool(options.release), "borutapy", "r"]
    print("| Table, rows, copies |", " | ".join(methods), "|\n|---" + "|---" * len(methods) + "|")
    seeds, rows = range(FIRST_SEED, FIRST_SEED + options.tables), []
    for name, *shape in TUNED + HELD_OUT:
        cases = {seed: with_decoys(name, *shape, seed) for seed in seeds}
        real, row = cases[FIRST_SEED].relevant, []
        for method in methods:
            picked = np.array(picks_of(method, cases, options.release))
            false = picked[:, real:].sum(axis=1) / np.maximum(picked.sum(axis=1), 1)
            row.append((picked[:, :real].sum(axis=1).mean(), 100 * false.mean()))
        rows.append(row)
        show(f"{name}, {shape[0]:,}, {shape[1]}", row)
    show("Mean", np.mean(rows, axis=0))


def show(title, row):
    print("|", title, "|", " | ".join(f"{n:.1f} ({false:.0f}%)" for n, false in row), "|")
    sys.stdout.flush()


if __name__ == "__main__":
    main()
