"""What differs between runs: their settings, and their verdicts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from boruta_lab.analysis.history import Run
from boruta_lab.data.names import listed
from boruta_lab.data.options import ReadOptions
from boruta_lab.selection.phrases import setting_value
from boruta_lab.selection.settings import DEFAULTS
from boruta_lab.selection.verdicts import SPELLING

ABSENT = "not a feature"


def differing_settings(runs: Sequence[Run]) -> pd.DataFrame:
    """Settings × runs, as text. The table, its reading and its roles count as settings."""
    facts = [_facts(run) for run in runs]
    names = dict.fromkeys(name for each in facts for name in each)
    rows = {
        name: [_spelled(name, each.get(name)) for each in facts]
        for name in names
        if any(each.get(name) != facts[0].get(name) for each in facts)
    }
    return pd.DataFrame(list(rows.values()), list(rows), [run.title for run in runs])


def changed_verdicts(runs: Sequence[Run]) -> pd.DataFrame:
    """Columns × runs, for the columns on which they disagree. Those ever confirmed come first."""
    words = pd.DataFrame(
        {run.title: pd.Series(run.code, run.evidence.names).map(SPELLING) for run in runs}
    )
    in_order = dict.fromkeys(name for run in runs for name in run.evidence.names)
    words = words.loc[list(in_order)].fillna(ABSENT)
    changed = words[words.ne(words.iloc[:, 0], axis=0).any(axis=1)]
    return changed.iloc[(changed != "confirmed").all(axis=1).to_numpy().argsort(kind="stable")]


def _facts(run: Run) -> dict[str, Any]:
    dataset, recipe = run.origin.dataset, run.origin.recipe
    return {
        "table": dataset.name,
        **({} if recipe is None else {f"table: {k}": v for k, v in asdict(recipe).items()}),
        **{f"reading: {name}": value for name, value in asdict(dataset.options).items()},
        "reading: release": "an earlier one" if dataset.earlier else "this one",
        **asdict(dataset.roles),
        **run.settings.parameters,
    }


def _spelled(name: str, value: Any) -> str:
    if isinstance(value, dict):  # a target file's options
        return ", ".join(f"{k} {v}" for k, v in ReadOptions(**value).overrides().items())
    if isinstance(value, tuple):
        return listed(each[0] if isinstance(each, tuple) else each for each in value) or "none"
    return "none" if value is None and name not in DEFAULTS else setting_value(name, value)
