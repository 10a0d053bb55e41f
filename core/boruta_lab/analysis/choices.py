"""Columns that the analyst forces in or out. A choice changes the final list, never a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.errors import InputError
from boruta_lab.selection.verdicts import Verdicts

LONGEST_NOTE = 500


@dataclass(frozen=True)
class Choice:
    keep: bool
    note: str = ""

    def __post_init__(self) -> None:
        if len(self.note) > LONGEST_NOTE:
            raise InputError(f"A note holds at most {LONGEST_NOTE} characters: shorten it.")

    @property
    def wording(self) -> str:
        return "forced in" if self.keep else "forced out"


Choices = Mapping[str, Choice]  # by column name, so that they outlast a change of roles


def final_list(verdicts: Verdicts, choices: Choices) -> Mask:
    """The confirmed columns, with the analyst's choices applied."""
    confirmed = zip(verdicts.names, verdicts.confirmed.tolist(), strict=True)
    return np.array([choices[name].keep if name in choices else kept for name, kept in confirmed])
