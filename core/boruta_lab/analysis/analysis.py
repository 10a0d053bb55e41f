"""What every export describes: a table, the result on screen, and the analyst's choices."""

import platform
from dataclasses import dataclass, field
from importlib.metadata import version

import numpy as np

from boruta_lab.analysis.final_list import Choices, Cut, final_list, unforced_list
from boruta_lab.analysis.history import settings_shown
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.result import Result
from boruta_lab.arrays import Mask
from boruta_lab.caching import cached_property
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.directions import Directions
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts
from boruta_lab.studies.study import Finished

_PACKAGES = ("boruta-lab", "numpy", "numba", "pandas", "scikit-learn", "lightgbm", "shap", "plotly")


@dataclass(frozen=True, eq=False)
class Analysis:
    origin: Origin
    result: Result  # with at least one round
    choices: Choices = field(default_factory=dict)
    cut: Cut = field(default_factory=Cut)
    studies: tuple[Finished, ...] = ()  # on this table, each under its own settings

    @property
    def dataset(self) -> Dataset:
        return self.origin.dataset

    @property
    def verdicts(self) -> Verdicts:
        return self.result.verdicts

    @cached_property
    def settings(self) -> Settings:
        """Those with which a fresh run gives these verdicts."""
        return settings_shown(self.result)

    @cached_property
    def forced(self) -> Choices:
        """The choices that concern a column of this result."""
        return {name: self.choices[name] for name in self.verdicts.names if name in self.choices}

    @cached_property
    def final(self) -> list[int]:
        """The final list as column positions, the most needed first."""
        return final_list(self.verdicts, self.cut, self.choices)

    @cached_property
    def selected(self) -> Mask:
        return np.isin(np.arange(len(self.verdicts.names)), self.final)

    @property
    def selected_names(self) -> list[str]:
        """In the table's order."""
        return [self.verdicts.names[column] for column in sorted(self.final)]

    @property
    def left_off(self) -> list[int]:
        """The confirmed columns that are not in the final list, the best first."""
        order = self.verdicts.best_first
        columns: list[int] = order[(self.verdicts.confirmed & ~self.selected)[order]].tolist()
        return columns

    @cached_property
    def is_hand_made(self) -> bool:
        return set(self.final) != set(unforced_list(self.verdicts, self.cut))

    @property
    def max_features(self) -> int | None:
        """The size that the confirmed columns are cut to, if that leaves any out."""
        size = self.cut.size
        return size if size and size < self.verdicts.confirmed.sum() else None

    @property
    def directions(self) -> Directions | None:
        """None where the table is no longer read as it was."""
        return None if self.dataset.error else self.dataset.directions

    def direction(self, column: int) -> str:
        return self.directions.of(column).sentence if self.directions else ""


def versions() -> dict[str, str]:
    return {name: version(name) for name in _PACKAGES} | {"Python": platform.python_version()}
