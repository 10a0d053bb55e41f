"""What the options, roles and settings of an older format meant, in today's words."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from boruta_lab.analysis.saved.layout import Parameters, TableRecord
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.dates import has_open_order
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.roles import Roles
from boruta_lab.errors import InputError
from boruta_lab.selection.settings import Settings, make_settings


def settings_of(parameters: Parameters) -> Settings:
    """Before version 3, no column was scored alone, and every round was played on all rows."""
    return make_settings(**{"score_alone": False, "end_early": False, **parameters})


def example_key(saved: str, version: int) -> str:
    return "unlucky_noise" if saved == "noise" and version < 3 else saved


def ways_to_read(record: TableRecord, version: int) -> list[ReadOptions]:
    """From the fewest options to the most. Version 1 took no code for missing unasked."""
    ways = [record.options, record.read_as]
    if version == 1:
        ways[1:] = (replace(options, guess_missing=False) for options in ways)
    return ways


def roles_of_version_1(roles: Roles, dataset: Dataset) -> Roles:
    """It looked for no structure, and read the dates of a window month first."""
    if roles.window and dataset.table[roles.window[0]].dtype.kind == "M":
        name, first, last = roles.window
        first, last = (str(pd.Period(end)) if has_open_order(end) else end for end in (first, last))
        roles = replace(roles, window=(name, first, last))
    with suppress(InputError):
        if dataset.with_roles(roles).problem.structure is None:
            return roles
    return replace(roles, rows="independent")
