"""What differs between runs: their settings, and their verdicts."""

from collections.abc import Hashable, Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from boruta_lab.analysis.history import Run
from boruta_lab.analysis.precedent import ABSENT
from boruta_lab.data.names import counted, listed
from boruta_lab.data.options import ReadOptions
from boruta_lab.selection.phrases import setting_value
from boruta_lab.selection.settings import DEFAULTS
from boruta_lab.selection.verdicts import SPELLING

_MOST_NAMED = 30


def differing_settings(runs: Sequence[Run]) -> pd.DataFrame:
    """Settings × runs, as text. The table, its reading and its roles count as settings."""
    versions: dict[str, list[Hashable]] = {}
    for run in runs:
        seen = versions.setdefault(run.origin.dataset.name, [])
        seen += [run.origin.file_key] * (run.origin.file_key not in seen)
    facts = [_facts(run, versions[run.origin.dataset.name]) for run in runs]
    names = dict.fromkeys(name for each in facts for name in each)
    rows = {
        name: _spelled_row(name, [each.get(name) for each in facts])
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


def _facts(run: Run, files_of_its_name: list[Hashable]) -> dict[str, Any]:
    dataset, recipe = run.origin.dataset, run.origin.recipe
    which = ""
    if len(files_of_its_name) > 1 and run.origin.files:
        number = files_of_its_name.index(run.origin.file_key) + 1
        which = f" (file {number} of this name, {counted(len(dataset.table), 'row')})"
    return {
        "table": dataset.name + which,
        **({} if recipe is None else {f"table: {k}": v for k, v in asdict(recipe).items()}),
        **{f"reading: {name}": value for name, value in asdict(dataset.options).items()},
        "reading: release": "an earlier one" if dataset.earlier else "this one",
        **asdict(dataset.roles),
        **run.settings.parameters,
    }


def _spelled_row(name: str, values: list[Any]) -> list[str]:
    """Of lists, only the members that are not in all."""
    if not all(isinstance(value, tuple) for value in values) or name == "window":
        return [_spelled(name, value) for value in values]
    shared = set.intersection(*map(set, values))
    if all(len(value) == len(shared) for value in values):  # only their order differs
        shared = set()
    others = f", beside {len(shared):,} in all runs" * bool(shared)
    return [
        _spelled(name, tuple(each for each in v if each not in shared)) + others for v in values
    ]


def _spelled(name: str, value: Any) -> str:
    if isinstance(value, dict):  # a target file's options
        return ", ".join(f"{k} {v}" for k, v in ReadOptions(**value).overrides().items())
    if isinstance(value, tuple):
        names = (
            ": ".join(each)
            if name.endswith("types")
            else each[0]
            if isinstance(each, tuple)
            else each
            for each in value
        )
        return listed(names, _MOST_NAMED) or "none"
    return "none" if value is None and name not in DEFAULTS else setting_value(name, value)
