"""What a selection is asked about: feature columns, a target and how the rows hang together."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, cast

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Floats, Ints, Mask
from boruta_lab.caching import cached_property
from boruta_lab.data.names import quoted, unique_names
from boruta_lab.data.target_kinds import TargetKind

# Groups by a column's labels, by their stems or by a subject's own value; by runs or by clumps of
# alike rows; or a series.
StructureKind = Literal["label", "stem", "value", "runs", "clumps", "series"]

_PER_ROW = ("target", "weights", "groups", "order", "strata", "outcome")


@dataclass(frozen=True)
class Structure:
    """Groups or a series that the data showed, and nobody named."""

    kind: StructureKind
    column: str | None = None
    units: int = 0  # independent ones: the groups, or the stretches of a series

    @property
    def label_column(self) -> str | None:
        """A column that only names the groups, and so is no feature."""
        return self.column if self.kind in ("label", "stem") else None

    @property
    def worth(self) -> str:
        if self.kind == "series":
            return f"about {self.units:,} independent stretch{'es' * (self.units > 1)}"
        return f"{self.units:,} independent groups"

    @property
    def description(self) -> str:
        name = quoted(self.column)
        order = f" in the order of {name}" if self.column else ""
        return {
            "label": f"groups of rows with the same {name}",
            "stem": f"groups of rows with the same stem in {name}",
            "value": f"groups of alike rows with the same {name}",
            "runs": f"runs of alike rows{order}, as from one subject each",
            "clumps": "clumps of alike rows, as from one subject each",
            "series": f"a series{order}, in which each row is like the one before",
        }[self.kind]


@dataclass(frozen=True, eq=False)
class Problem:
    """Checked input. Build one with `make_problem` or from a table's roles.

    `features` has unique text names, and each column is a NumPy number type (NaN for missing)
    or a pandas category. `target` is the response that its `kind` defines.
    `groups` and `strata` are integer labels, and `order` is any number that grows with time.
    """

    features: pd.DataFrame
    target: Array
    kind: TargetKind
    target_name: str = "target"
    weights: Floats | None = None
    groups: Ints | None = None
    order: Floats | None = None
    strata: Ints | None = None
    outcome: Floats | None = None  # rows × (time, event), where that is what `target` is made of
    covariates: pd.DataFrame | None = None  # adjusted for, and never judged
    spellings: Mapping[str, str] = field(default_factory=dict)  # see `features.spellings`
    structure: Structure | None = None  # where `groups` or `order` were found in the data
    truth: Mask | None = None  # per column, where the relevant ones are known
    notes: tuple[str, ...] = ()  # what was done to the table, in sentences for the user

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.features.columns.tolist())

    @cached_property
    def is_category(self) -> Mask:
        return np.array([isinstance(kind, pd.CategoricalDtype) for kind in self.features.dtypes])

    @cached_property
    def categories(self) -> dict[int, pd.Categorical]:
        """By position. Taking a column out of a DataFrame is slow enough to be done once."""
        places = np.flatnonzero(self.is_category).tolist()
        return {at: cast(pd.Categorical, self.features[self.names[at]].array) for at in places}

    @property
    def task(self) -> str:
        return self.kind.task

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty where the response is a number."""
        return self.kind.classes

    @property
    def n_rows(self) -> int:
        return len(self.target)

    @property
    def n_columns(self) -> int:
        return self.features.shape[1]

    def as_numbers(self, rows: Ints | slice, columns: Ints | slice = slice(None)) -> Floats:
        """A part of the features as one array, with a category's codes for its levels."""
        places = np.arange(self.n_columns)[columns]
        is_category = self.is_category[places]
        values = _cells(self.features, rows, places[~is_category] if is_category.any() else columns)
        if not is_category.any():
            return values
        numbers = np.empty((len(values), len(places)), order="F")
        numbers[:, ~is_category] = values
        for at in np.flatnonzero(is_category).tolist():
            numbers[:, at] = self.categories[places[at]].codes[rows]
        return numbers

    def take(self, rows: Ints) -> "Problem":
        """The same problem on these row positions."""
        per_row = {
            name: values[rows] for name in _PER_ROW if (values := getattr(self, name)) is not None
        }
        covariates = None if self.covariates is None else self.covariates.take(rows)
        return replace(self, features=self.features.take(rows), covariates=covariates, **per_row)

    def with_covariates_as_features(self) -> "Problem":
        if self.covariates is None:
            return self
        names = unique_names([*self.names, *self.covariates.columns])
        both = [self.features, self.covariates.set_axis(self.features.index)]
        features = pd.concat(both, axis=1).set_axis(names, axis=1)
        return replace(self, features=features, covariates=None, truth=None)

    @property
    def about_rows(self) -> list[Array]:
        """Whatever is known of each row besides its features, a number per row each."""
        known = [self.target, self.groups, self.order, self.strata]
        if self.covariates is not None:
            known.append(pd.factorize(pd.util.hash_pandas_object(self.covariates, index=False))[0])
        return [values for values in known if values is not None]

    def keep_columns(self, columns: Ints) -> "Problem":
        """The same problem on these column positions."""
        truth = None if self.truth is None else self.truth[columns]
        return replace(self, features=self.features.take(columns, axis=1), truth=truth)


def _cells(table: pd.DataFrame, rows: Ints | slice, columns: Ints | slice) -> Floats:
    """pandas copies whole columns before it picks rows, so the narrower cut goes first."""
    n_rows = len(range(len(table))[rows] if isinstance(rows, slice) else rows)
    if not isinstance(columns, slice) and n_rows * table.shape[1] < len(table) * len(columns):
        return table.iloc[rows].iloc[:, columns].to_numpy(np.float64)
    return table.iloc[:, columns].iloc[rows].to_numpy(np.float64)
