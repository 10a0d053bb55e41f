"""Built-in tables. The made-up ones know which of their columns matter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache, partial

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array
from boruta_lab.data import teaching_tables
from boruta_lab.data.dataset import Dataset, dataset_from_frame
from boruta_lab.data.names import quoted
from boruta_lab.errors import InputError

GENERATOR = "generator"
MAX_GENERATED_CELLS = 25_000_000
RECIPE_LIMITS: Mapping[str, tuple[float, float]] = {
    "rows": (20, 200_000),
    "informative": (1, 200),
    "redundant": (0, 200),
    "noise": (0, 10_000),
    "label_noise": (0.0, 1.0),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Recipe:
    """A table from `make_classification`. The defaults give the *small* example."""

    rows: int = 1000
    informative: int = 2
    redundant: int = 2
    noise: int = 16
    label_noise: float = 0.1  # the share of rows whose class is drawn at random
    seed: int = 42

    def __post_init__(self) -> None:
        for name, (least, most) in RECIPE_LIMITS.items():
            value = getattr(self, name)
            if not isinstance(value, type(least) | int) or not least <= value <= most:
                raise InputError(f"{name} must be from {least:,} to {most:,}, not {quoted(value)}.")
        if self.rows * self.columns > MAX_GENERATED_CELLS:
            raise InputError(
                f"The generator makes at most {MAX_GENERATED_CELLS:,} cells: "
                "ask for fewer rows or columns."
            )

    @property
    def columns(self) -> int:
        return self.informative + self.redundant + self.noise


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    make: Callable[[str], Dataset]  # takes the table's name


def generate(recipe: Recipe, name: str = GENERATOR) -> Dataset:
    from sklearn.datasets import make_classification

    features, target = make_classification(
        n_samples=recipe.rows,
        n_features=recipe.columns,
        n_informative=recipe.informative,
        n_redundant=recipe.redundant,
        n_clusters_per_class=min(2, recipe.informative),
        flip_y=recipe.label_noise,
        shuffle=False,
        random_state=recipe.seed,
    )
    return _made_up(name, features, target, recipe.informative + recipe.redundant)


def _genes(name: str) -> Dataset:
    levels = np.random.default_rng(0).normal(size=(80, 2000))
    ill = np.arange(80) % 2 == 1
    levels[ill, :20] += 1.1
    return _made_up(name, levels, np.where(ill, "ill", "healthy"), 20, prefix="gene")


def _noise(seed: int, name: str) -> Dataset:
    rng = np.random.default_rng(seed)
    return _made_up(name, rng.normal(size=(500, 50)), rng.integers(2, size=500), 0)


def _made_up(name: str, features: Array, target: Array, useful: int, prefix: str = "x") -> Dataset:
    names = [f"{prefix}{position}" for position in range(features.shape[1])]
    table = pd.DataFrame(features, columns=names).assign(target=target)
    return dataset_from_frame(table, name, "target", truth=np.arange(len(names)) < useful)


def _bundled(target: str, name: str) -> Dataset:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    values = bunch.target
    if "target_names" in bunch:
        values = pd.Categorical.from_codes(values, pd.Index(bunch.target_names.astype(str)))
    return dataset_from_frame(bunch.data.assign(**{target: values}), name, target)


EXAMPLES: Mapping[str, Example] = {
    "small": Example(
        "Small: 4 useful of 20",
        "Made up: the first 4 columns carry the signal and the other 16 are noise.",
        partial(generate, Recipe()),
    ),
    "mid": Example(
        "Mid: 50 useful of 100",
        "Made up: the first 50 columns carry the signal and the other 50 are noise.",
        partial(generate, Recipe(rows=5000, informative=40, redundant=10, noise=50)),
    ),
    "genes": Example(
        "Genes: 20 useful of 2,000",
        "Made up: 80 patients, and the first 20 genes are raised in those who are ill.",
        _genes,
    ),
    "noise": Example(
        "Pure noise: 0 useful of 50",
        "Made up: no column has anything to do with the target.",
        partial(_noise, 12),
    ),
    "breast_cancer": Example(
        "Breast cancer (real)",
        "Cell nuclei measured by Wolberg, Street and Mangasarian; bundled with scikit-learn.",
        partial(_bundled, "diagnosis"),
    ),
    "diabetes": Example(
        "Diabetes (real)",
        "Patients from Efron, Hastie, Johnstone and Tibshirani; bundled with scikit-learn.",
        partial(_bundled, "progression"),
    ),
    "wine": Example(
        "Wine (real)",
        "Three cultivars analysed by Forina and others; bundled with scikit-learn.",
        partial(_bundled, "cultivar"),
    ),
    "iris": Example(
        "Iris (real)",
        "Fisher's three species of iris; bundled with scikit-learn.",
        partial(_bundled, "species"),
    ),
    "digits": Example(
        "Digits (real)",
        "Alpaydin and Kaynak's handwritten digits, 8 × 8 pixels; bundled with scikit-learn.",
        partial(_bundled, "digit"),
    ),
    "copies": Example(
        "Copies of one column",
        "Made up: one useful column, three exact copies of it and six of noise.",
        teaching_tables.copies,
    ),
    "pair": Example(
        "A pair that works together",
        "Made up: the target is whether A and B have the same sign.",
        teaching_tables.pair,
    ),
    "many_values": Example(
        "Few values and many",
        "Made up: one useful flag, and noise with 2 to 500 different values.",
        teaching_tables.many_values,
    ),
    "graded": Example(
        "Strong to weak: 6 useful of 14",
        "Made up: six columns of falling strength, and eight of noise.",
        teaching_tables.graded,
    ),
    "unlucky_noise": Example(
        "Unlucky noise: 0 useful of 50",
        "Made up: pure noise, in which one column fits so well by chance that any test at 5% errs.",
        partial(_noise, 0),
    ),
    "wide_noise": Example(
        "Wide noise: 0 useful of 400",
        "Made up: few rows, many columns, and none has anything to do with the target.",
        teaching_tables.wide_noise,
    ),
    GENERATOR: Example(
        "Generator: make your own",
        "Made up to your recipe: informative columns first, then redundant ones, then noise.",
        partial(generate, Recipe()),
    ),
}


@cache
def load_example(key: str) -> Dataset:
    """Shared by all visitors, which is safe because a Dataset never changes."""
    if key not in EXAMPLES:
        raise InputError(f"There is no example {quoted(key)}: choose {', '.join(EXAMPLES)}.")
    return EXAMPLES[key].make(key)


def recipe_from(given: object) -> Recipe:
    """From a dict that a user wrote."""
    names = [each.name for each in fields(Recipe)]
    if not isinstance(given, Mapping) or not given.keys() <= set(names):
        raise InputError(f"A recipe takes numbers for: {', '.join(names)}.")
    return Recipe(**given)
