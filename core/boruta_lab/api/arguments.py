"""What the public functions accept, as a Problem and Settings."""

from collections.abc import Mapping
from typing import Any

from boruta_lab.data.arrays_in import make_problem
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.learners.catalogue import task_for
from boruta_lab.selection.settings import Settings, settings_from_keywords

_ABOUT_ROWS = ("task", "rows", "sample_weight", "groups", "order", "strata", "adjust_for")


def problem_and_settings(X: Any, y: Any, keywords: Mapping[str, Any]) -> tuple[Problem, Settings]:
    """`keywords` are the selector's parameters and the row arguments of its `fit`."""
    given = dict(keywords)
    about_rows = {name: given.pop(name) for name in _ABOUT_ROWS if name in given}
    settings = settings_from_keywords(given)
    if isinstance(X, Dataset):
        if y is not None or about_rows:
            raise InputError("An opened table has its own target and roles: give open_table these.")
        return X.problem, settings
    if y is None:
        raise InputError("There is no target: give y, or a table from open_table.")
    about_rows["task"] = task_for(given.get("estimator"), about_rows.get("task", "auto"))
    return make_problem(X, y, **about_rows), settings
