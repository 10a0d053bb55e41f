"""What every export describes: a table, the result on screen, and the analyst's choices."""

import platform
from dataclasses import dataclass, field
from importlib.metadata import version

from boruta_lab.analysis.choices import Choices, final_list
from boruta_lab.analysis.history import settings_shown
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.result import Result
from boruta_lab.arrays import Mask
from boruta_lab.caching import cached_property
from boruta_lab.data.dataset import Dataset
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import Verdicts

_PACKAGES = ("boruta-lab", "numpy", "numba", "pandas", "scikit-learn", "lightgbm", "shap", "plotly")


@dataclass(frozen=True, eq=False)
class Analysis:
    origin: Origin
    result: Result  # with at least one round
    choices: Choices = field(default_factory=dict)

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
    def selected(self) -> Mask:
        return final_list(self.verdicts, self.choices)

    @property
    def selected_names(self) -> list[str]:
        """In the table's order."""
        return [name for name, kept in zip(self.verdicts.names, self.selected, strict=True) if kept]


def versions() -> dict[str, str]:
    return {name: version(name) for name in _PACKAGES} | {"Python": platform.python_version()}
