"""What a target column asks for: its rows with a value, its likely task and its labels."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Ints, Mask
from boruta_lab.data.features import as_category, as_numbers
from boruta_lab.data.limits import MAX_CLASSES
from boruta_lab.data.names import folded
from boruta_lab.data.spellings import NO_TARGET

_FEW_VALUES = 10


class TaskGuess(NamedTuple):
    task: str
    reason: str


def has_target(target: pd.Series) -> Mask:
    numbers = as_numbers(target)
    if numbers is not None:
        return np.isfinite(numbers)
    category = as_category(target)
    known = [folded(str(label)) not in NO_TARGET for label in category.cat.categories]
    return np.array([*known, False])[category.cat.codes]


def guess_task(target: pd.Series | Array) -> TaskGuess:
    target = pd.Series(target)
    numbers = as_numbers(target)
    if numbers is None:
        return TaskGuess("classification", "The target holds labels, not numbers.")
    values = np.unique(numbers[np.isfinite(numbers)])
    count = len(values)
    if count <= 2:
        return TaskGuess("classification", "The target has no more than two values.")
    if target.dtype.kind in "Mm" or (values % 1).any():
        return TaskGuess("regression", f"The target is a measurement with {count:,} values.")
    span = f"{count:,} whole numbers from {values[0]:.0f} to {values[-1]:.0f}"
    if count <= _FEW_VALUES and 2 * count <= len(numbers):
        return TaskGuess(
            "classification",
            f"The target has only {span}. If they are amounts or grades, regression fits too.",
        )
    either = " If they are codes, choose classification." if count <= MAX_CLASSES else ""
    return TaskGuess("regression", f"The target has {span}.{either}")


def class_codes(target: pd.Series) -> tuple[Ints, tuple[str, ...]]:
    """Each row's class (-1 for none) and the labels, in sorted order."""
    codes, values = pd.factorize(
        as_category(target) if as_numbers(target) is None else target, sort=True
    )
    return codes, tuple(label_of(value) for value in values)


def class_sizes(target: pd.Series) -> dict[str, int]:
    codes, classes = class_codes(target[has_target(target)])
    return dict(zip(classes, np.bincount(codes).tolist(), strict=True))


def label_of(value: object) -> str:
    # A class is "1" whether or not an empty cell made its column floating-point.
    whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return f"{value:.0f}" if whole else str(value)
