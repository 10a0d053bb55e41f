"""Scenarios whose groups or time order nobody declares, and look-alikes that have neither."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.scenarios import Case, coin, drifting, linear, scenario


def subjects(rng, slopes, *, columns=20, even=True, shared=0.7, mark=None, shuffled=False):
    """`shared` of each column's variance lies between subjects, and so does all of the target's."""
    count = 40
    sizes = np.full(count, 8) if even else rng.integers(3, 14, count)
    subject = np.arange(count).repeat(sizes)
    own = rng.normal(size=(count, columns))
    X = np.sqrt(shared) * own[subject] + np.sqrt(1 - shared) * rng.normal(size=own[subject].shape)
    y = coin(rng, own[:, : len(slopes)] @ np.array(slopes, float))[subject]
    table = pd.DataFrame(X).add_prefix("x")
    if mark:
        table["tag"] = mark(rng.permutation(count)[subject], table.groupby(subject).cumcount())
    rows = rng.permutation(len(y)) if shuffled else np.arange(len(y))
    table = table.iloc[rows].reset_index(drop=True)
    return Case(table, y[rows], len(slopes), untold={"groups": subject[rows]})


def label(subject, _):
    return [f"tape {number}.wav" for number in subject]


def number(subject, _):
    return subject + 1


def stem(subject, visit):
    return [f"K{number:03d}_{count + 1}" for number, count in zip(subject, visit, strict=True)]


def untold_series(rng, slopes, *, memory):
    steps = (600, 21)
    X = rng.normal(size=steps).cumsum(axis=0) if memory == 1 else drifting(rng, *steps, memory)
    y = X[:, : len(slopes)] @ np.array(slopes, float) + X[:, -1]
    return Case(X[:, :-1], y, len(slopes), untold={"order": np.arange(len(y))})


MIXED = {"even": False, "shuffled": True}
UNTOLD = {
    "a repeating name, rows shuffled": partial(subjects, mark=label, **MIXED),
    "a repeating number, rows shuffled": partial(subjects, mark=number, **MIXED),
    "the stem of an identifier, rows shuffled": partial(subjects, mark=stem, **MIXED),
    "a repeating name, rows only a little alike": partial(subjects, mark=label, shared=0.3),
    "unmarked runs of 8 rows": subjects,
    "unmarked runs of 3 to 13 rows": partial(subjects, even=False),
    "unmarked subjects, rows shuffled": partial(subjects, **MIXED),
    "a series with no date, AR 0.95": partial(untold_series, memory=0.95),
    "random walks with no date": partial(untold_series, memory=1),
}
TOO_FAINT = {"unmarked subjects, rows shuffled, 10 columns": partial(subjects, columns=10, **MIXED)}
for title, make in (UNTOLD | TOO_FAINT).items():
    scenario("untold", f"{title}, noise")(partial(make, slopes=()))
    scenario("untold", title)(partial(make, slopes=(3, 3)))


def independent(rng, sort_by=None, shared=0.0, district_shift=0.0):
    X, score = linear(rng, 500, 20, (0.6,) * 4)
    X[:, 4:] += shared * rng.normal(size=(500, 1))
    district = rng.integers(25, size=500)
    X[:, 4:] += district_shift * rng.normal(size=(25, 16))[district]
    y = coin(rng, score)
    table = pd.DataFrame(X).add_prefix("x").assign(district=pd.Categorical(district))
    rows = np.argsort(
        {None: np.arange(500), "class": y, "feature": X[:, 0]}[sort_by], kind="stable"
    )
    return Case(table.iloc[rows].reset_index(drop=True), y[rows], 4)


LOOK_ALIKES = {
    "an ordinary category": partial(independent, district_shift=0.4),
    "sorted by its class": partial(independent, sort_by="class"),
    "sorted by a feature": partial(independent, sort_by="feature"),
    "correlated columns": partial(independent, shared=2),
}
for title, make in LOOK_ALIKES.items():
    scenario("look-alike", title)(make)
