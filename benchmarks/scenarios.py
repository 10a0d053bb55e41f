"""Made-up tables whose relevant columns are known. Those always come first."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from sklearn.datasets import make_classification

MADELON = (  # the numbers of the public table's relevant columns
    29, 49, 65, 106, 129, 154, 242, 282, 319, 337, 339, 379, 434, 443, 452, 454, 456, 473, 476, 494,
)  # fmt: skip


@dataclass(frozen=True)
class Case:
    X: object
    y: object
    relevant: int
    about_rows: dict = field(default_factory=dict)  # sample_weight, groups, order or strata
    untold: dict = field(default_factory=dict)  # groups or order that a selector has to find


SCENARIOS: dict[str, tuple[str, Callable]] = {}


def scenario(family, title):
    def register(make):
        SCENARIOS[title] = family, make
        return make

    return register


def reference(rows, columns, informative, redundant, seed, **more):
    X, y = make_classification(
        rows, columns, n_informative=informative, n_redundant=redundant,
        flip_y=0.1, shuffle=False, random_state=seed, **more,
    )  # fmt: skip
    return Case(X, y, informative + redundant)


def coin(rng, log_odds):
    return (rng.random(len(log_odds)) < 1 / (1 + np.exp(-log_odds))).astype(int)


def flags(rng, shape, share=0.5):
    return (rng.random(shape) < share).astype(float)


def linear(rng, rows, columns, slopes):
    X = rng.normal(size=(rows, columns))
    return X, X[:, : len(slopes)] @ np.asarray(slopes, float)


def logistic(rng, rows=800, columns=40, slopes=(0.8,) * 4, intercept=0.0):
    X, score = linear(rng, rows, columns, slopes)
    return Case(X, coin(rng, score + intercept), len(slopes))


def drifting(rng, rows, columns, memory):
    shocks = rng.normal(size=(rows + 200, columns)) * np.sqrt(1 - memory**2)
    return lfilter([1], [1, -memory], shocks, axis=0)[200:]


def seed_of(rng):
    return int(rng.integers(1000, 2**31))


scenario("noise", "500 × 50")(lambda rng: logistic(rng, 500, 50, ()))
scenario("noise", "62 × 2,000")(lambda rng: logistic(rng, 62, 2000, ()))
scenario("noise", "30 × 20")(lambda rng: Case(rng.normal(size=(30, 20)), np.arange(30) % 2, 0))
scenario("noise", "300 × 1 to 4")(lambda rng: logistic(rng, 300, rng.integers(1, 5), ()))
scenario("noise", "1,000 × 30, 2% positives")(lambda rng: logistic(rng, 1000, 30, (), -3.9))


@scenario("noise", "600 × 60: normal, binary, 2% flags, 8 levels; 15% positives")
def mixed_noise(rng):
    shape = (600, 15)
    parts = [rng.normal(size=shape), flags(rng, shape), flags(rng, shape, 0.02)]
    return Case(np.hstack([*parts, rng.integers(8, size=shape)]), flags(rng, 600, 0.15), 0)


@scenario("noise", "400 × 100 in 10 correlated blocks")
def correlated_noise(rng):
    X = 0.9 * rng.normal(size=(400, 10)).repeat(10, axis=1) + 0.45 * rng.normal(size=(400, 100))
    return Case(X, flags(rng, 400), 0)


@scenario("noise", "400 × 40, every column twice")
def doubled_noise(rng):
    return Case(rng.normal(size=(400, 20)).repeat(2, axis=1), flags(rng, 400), 0)


@scenario("noise", "500 × 30, numeric target")
def numeric_noise(rng):
    return Case(rng.normal(size=(500, 30)), rng.normal(size=500), 0)


def categories(rng, rows, levels):
    return pd.DataFrame(
        {f"c{i}": pd.Categorical(rng.integers(count, size=rows)) for i, count in enumerate(levels)}
    )


@scenario("noise", "1,000 × 21: categories of 2 to 1,000 levels")
def category_noise(rng):
    return Case(categories(rng, 1000, (2, 3, 8, 12, 30, 100, 1000) * 3), flags(rng, 1000), 0)


scenario("signal", "small, other seeds")(lambda rng: reference(1000, 20, 2, 2, seed_of(rng)))
scenario("signal", "mid with 500 rows")(lambda rng: reference(500, 100, 40, 10, seed_of(rng)))
scenario("signal", "logistic, 1,000 × 200, slopes 0.2 to 1")(
    lambda rng: logistic(rng, 1000, 200, np.linspace(0.2, 1, 10))
)


@scenario("signal", "20 binary (5 with slope 0.6) + 30 normal")
def binary_among_normal(rng):
    X = np.hstack([flags(rng, (1000, 20)), rng.normal(size=(1000, 30))])
    return Case(X, coin(rng, 0.6 * (X[:, :5] - 0.5).sum(axis=1)), 5)


@scenario("signal", "30 normal (6 with slopes 0.3 to 0.8) + 60 flags at 1%")
def normal_among_flags(rng):
    case = logistic(rng, 1000, 30, np.linspace(0.3, 0.8, 6), -2)
    return Case(np.hstack([case.X, flags(rng, (1000, 60), 0.01)]), case.y, 6)


@scenario("signal", "genes, 80 × 2,000, 20 shifted by 1.1 sd")
def genes(rng):
    X, y = rng.normal(size=(80, 2000)), np.arange(80) % 2
    X[y == 1, :20] += 1.1
    return Case(X, y, 20)


@scenario("signal", "XOR of two signs, 1,000 × 50, 5% flipped")
def xor(rng):
    X = rng.normal(size=(1000, 50))
    return Case(X, (X[:, 0] > 0) ^ (X[:, 1] > 0) ^ (rng.random(1000) < 0.05), 2)


@scenario("signal", "Madelon's recipe, 2,000 × 500")
def madelon(rng):
    X, y = make_classification(
        2000, 500, n_informative=5, n_redundant=15, n_clusters_per_class=16,
        class_sep=2, shuffle=False, random_state=seed_of(rng),
    )  # fmt: skip
    return Case(X, y, 20)


@scenario("more", "regression, 500 × 50, slopes 0.2 to 1")
def regression(rng):
    X, score = linear(rng, 500, 50, np.linspace(0.2, 1, 5))
    return Case(X, score + rng.normal(size=500), 5)


@scenario("more", "heavy-tailed target (Cauchy noise)")
def heavy_tail(rng):
    X, score = linear(rng, 500, 30, (1, 1, 1))
    return Case(X, score + rng.standard_cauchy(500), 3)


@scenario("more", "an effect only in a heavy tail")
def tail_effect(rng):
    X, score = linear(rng, 1000, 30, (1,))
    return Case(X, score + rng.normal(size=1000) + 25 * (X[:, 1] > 2.3), 2)


scenario("more", "five classes, 1,000 × 50")(
    lambda rng: reference(1000, 50, 6, 2, seed_of(rng), n_classes=5)
)
scenario("more", "2% positives, 1,000 × 40")(lambda rng: logistic(rng, 1000, intercept=-5.0))
scenario("more", "four columns, two relevant")(lambda rng: logistic(rng, 400, 4, (0.8, 0.5)))


@scenario("more", "one dominant column and five weak ones")
def dominant(rng):
    X, score = linear(rng, 1000, 40, (3, 0.5, 0.5, 0.5, 0.5, 0.5))
    return Case(X, score + rng.normal(size=1000), 6)


@scenario("more", "16 near-copies of one signal, and 2 others")
def near_copies(rng):
    X, score = linear(rng, 800, 60, (1.5, 0.8, 0.8))
    X[:, 3:18] = X[:, :1] + 0.2 * X[:, 3:18]
    return Case(X, coin(rng, score), 18)


@scenario("more", "30% missing at random")
def missing_at_random(rng):
    case = logistic(rng)
    return Case(np.where(rng.random(case.X.shape) < 0.3, np.nan, case.X), case.y, 4)


@scenario("more", "missingness is the signal")
def missing_signal(rng):
    gone = rng.random((800, 40)) < 0.3
    y = coin(rng, 1.2 * (gone[:, :3] - 0.3).sum(axis=1))
    return Case(np.where(gone, np.nan, rng.normal(size=gone.shape)), y, 3)


@scenario("more", "categories of 2 to 1,000 levels, 3,000 rows")
def category_signal(rng):
    levels = (2, 5, 20, 100, 1000)
    X = categories(rng, 3000, levels * 4)
    effects = [rng.permutation(np.linspace(-1, 1, count)) for count in levels]
    sizes = (0.3, 0.5, 0.8, 1.2, 2.5)
    score = sum(s * e[X[name].astype(int)] for s, e, name in zip(sizes, effects, X, strict=False))
    return Case(
        X.assign(**{f"x{i}": rng.normal(size=3000) for i in range(10)}), coin(rng, score), 5
    )


@scenario("more", "five classes and categories of 4 to 200 levels")
def category_classes(rng):
    levels = (4, 20, 200)
    X = categories(rng, 2000, levels * 5)
    scores = sum(
        size * rng.normal(size=(count, 5))[X[name].astype(int)]
        for size, count, name in zip((0.5, 0.6, 1.0), levels, X, strict=False)
    )
    return Case(X, (scores + rng.gumbel(size=(2000, 5))).argmax(axis=1), 3)


@scenario("more", "log-normal weights")
def weighted(rng):
    case = logistic(rng)
    return Case(case.X, case.y, 4, {"sample_weight": rng.lognormal(0, 0.8, 800)})


@scenario("rows", "15% of rows are duplicates")
def duplicates(rng):
    case = logistic(rng, 680)
    rows = np.concatenate([np.arange(680), rng.integers(680, size=120)])
    return Case(case.X[rows], case.y[rows], 4)


@scenario("rows", "an oversampled minority")
def oversampled(rng):
    case = logistic(rng, intercept=-2.8)
    rows = np.concatenate([np.arange(800), rng.choice(np.flatnonzero(case.y), 600)])
    return Case(case.X[rows], case.y[rows], 4)


def customers(rng, slopes):
    group = np.arange(100).repeat(rng.geometric(0.1, 100))
    share = np.resize([1.0, 0.7, 0.0], 30)  # of a column's variance that lies between customers
    between, within = rng.normal(size=(100, 30))[group], rng.normal(size=(len(group), 30))
    X = np.sqrt(share) * between + np.sqrt(1 - share) * within
    score = X[:, : len(slopes)] @ np.array(slopes, float) + 1.5 * rng.normal(size=100)[group]
    return Case(X, coin(rng, score), len(slopes), {"groups": group})


scenario("rows", "100 customers of unequal size, noise")(lambda rng: customers(rng, ()))
scenario("rows", "100 customers of unequal size")(lambda rng: customers(rng, (1.2, 1.2, 1.2)))


def series(rng, rows, memory, slopes):
    X = drifting(rng, rows, 21, memory)
    y = X[:, : len(slopes)] @ np.array(slopes, float) + X[:, -1]
    return Case(X[:, :-1], y, len(slopes), {"order": np.arange(rows)})


scenario("rows", "500 × 20 series, AR 0.95, noise")(lambda rng: series(rng, 500, 0.95, ()))
scenario("rows", "2,000 × 20 series, AR 0.95, noise")(lambda rng: series(rng, 2000, 0.95, ()))
scenario("rows", "1,000 × 20 series, AR 0.9")(lambda rng: series(rng, 1000, 0.9, (1, 1, 1)))


@scenario("rows", "1,000 × 20 series where only the hour matters")
def daily_cycle(rng):
    case, hour = series(rng, 1000, 0.9, ()), np.arange(1000) % 24
    y = case.y + 1.5 * np.sin(hour * np.pi / 12)
    return Case(np.column_stack([hour, case.X[:, 1:]]), y, 1, case.about_rows)


@scenario("rows", "6 batches that shift columns and target")
def batches(rng):
    batch = rng.integers(6, size=800)
    X, score = linear(rng, 800, 40, (0.8,) * 4)
    y = coin(rng, score + rng.normal(size=6)[batch])
    return Case(X + 0.7 * rng.normal(size=(6, 40))[batch], y, 4, {"strata": batch})
