"""From arrays or a DataFrame to a checked Problem, with one feature per input column."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.covariates import covariate_basis
from boruta_lab.data.features import (
    as_category,
    as_features,
    as_numbers,
    replace_columns,
    spellings,
)
from boruta_lab.data.identifiers import identifier_columns, row_names
from boruta_lab.data.limits import MIN_ROWS, check_shape
from boruta_lab.data.names import counted, listed, quoted, unique_names
from boruta_lab.data.problem import Problem
from boruta_lab.data.sparse_in import is_sparse, sparse_frame
from boruta_lab.data.structure.search import with_structure
from boruta_lab.data.survival import events_of, log_rank_scores
from boruta_lab.data.target_kinds import KINDS, TASKS, TimeToEvent
from boruta_lab.data.targets import guess_task, has_target
from boruta_lab.data.weights import checked_weights, weight_note
from boruta_lab.errors import InputError

ROWS = ("auto", "independent")


def make_problem(
    X: Any,
    y: Any,
    *,
    task: str = "auto",
    sample_weight: Any = None,
    groups: Any = None,
    order: Any = None,
    strata: Any = None,
    time: Any = None,
    adjust_for: Any = None,
    rows: str = "auto",
    target_name: str | None = None,
    truth: Any = None,
) -> Problem:
    """Rows are matched by position. Those with no target or no weight are left out and noted.

    The index of the features gives each row's position in X.
    """
    check_rows_setting(rows)
    if task not in TASKS:
        raise InputError(f"There is no task {quoted(task)}: choose {', '.join(TASKS)}.")
    table = named_frame(X := as_pandas(X))
    if table.shape[1] == 0:
        raise InputError("There is no feature column: keep at least one besides the target.")
    n_rows = len(table)
    if time is None and len(parts := getattr(getattr(y, "dtype", None), "names", None) or ()) == 2:
        event, when = sorted(parts, key=lambda part: y.dtype[part].kind != "b")  # scikit-survival's
        y, time = pd.Series(y[event], name=event), y[when]
    target = _per_row(y, n_rows, "target")
    name = target_name or ("target" if target.name is None else str(target.name))

    notes = []
    kept = has_target(target)
    if not kept.all():
        notes.append(f"Left out {counted(int((~kept).sum()), 'row')} with no target.")
    if time is not None:
        times = _follow_up(_per_row(time, n_rows, "follow-up time"))
        if lacking := int((kept & ~np.isfinite(times)).sum()):
            notes.append(f"Left out {counted(lacking, 'row')} with no follow-up time.")
        kept &= np.isfinite(times)
    weights = None
    if sample_weight is not None:
        weights = checked_weights(_per_row(sample_weight, n_rows, "weights")[kept])
        if not weights.all():
            notes.append(f"Left out {counted(int((weights == 0).sum()), 'row')} of zero weight.")
            kept[kept] = weights > 0
            weights = weights[weights > 0]
    _check_enough(int(kept.sum()), n_rows, name)
    if weights is not None and (note := weight_note(weights)):
        notes.append(note)
    if not kept.all():
        table, target = table[kept], target[kept]

    outcome = None
    if time is None:
        values, kind = KINDS[guess_task(target).task if task == "auto" else task].encode(
            target, name
        )
    else:
        outcome, kind = _outcome(times[kept], target.rename(name)), TimeToEvent()
        values = kind.response_of(outcome)
    covariates = None if adjust_for is None else _columns(adjust_for, n_rows, "adjust_for")[kept]
    if covariates is not None:
        covariate_basis(covariates := as_features(covariates))  # refused now, not in the run
        notes.append(
            f"Adjusted for {listed(covariates.columns)}: a column must tell more than that."
        )
    if truth is not None and len(truth) != table.shape[1]:
        raise InputError("The truth must have one entry per column.")
    problem = Problem(
        features=(features := as_features(table)),
        spellings=spellings(table, features),
        target=values,
        kind=kind,
        target_name=name,
        weights=weights,
        groups=None if groups is None else _groups(_per_row(groups, n_rows, "groups")[kept]),
        order=None if order is None else _order(_per_row(order, n_rows, "time order")[kept]),
        strata=None if strata is None else _strata(_columns(strata, n_rows, "strata")[kept]),
        outcome=outcome,
        covariates=covariates,
        truth=None if truth is None else np.asarray(truth, dtype=bool),
        notes=tuple(notes),
    )
    return problem if rows == "independent" else _looked_over(problem, X, table)


def check_rows_setting(rows: object) -> None:
    if not isinstance(rows, str) or rows not in ROWS:
        raise InputError(f"rows must be one of {', '.join(map(repr, ROWS))}, not {rows!r}.")


def _looked_over(problem: Problem, X: Any, table: pd.DataFrame) -> Problem:
    """With its structure. A column that only names rows or groups is blanked, in its place."""
    named = isinstance(X, pd.DataFrame)
    few_levels = [at for at, c in problem.categories.items() if 2 * len(c.categories) < len(c)]
    names = identifier_columns(table.drop(columns=table.columns[few_levels])) if named else []
    identifiers = row_names(X).iloc[table.index] if named else table[[]]
    identifiers = pd.concat([table[names], identifiers.set_axis(table.index)], axis=1)
    problem = with_structure(_blanked(problem, names), identifiers)
    label = problem.structure and problem.structure.label_column
    return _blanked(problem, [label]) if label in problem.names and label not in names else problem


def _blanked(problem: Problem, names: list[Any]) -> Problem:
    if not names:
        return problem
    blank = pd.DataFrame(0.0, problem.features.index, names)
    note = f"Rejected unseen, as an identifier: {listed(names)}."
    features = replace_columns(problem.features, blank)
    return replace(problem, features=features, notes=(*problem.notes, note))


def is_arrow_table(X: Any) -> bool:
    """A table of polars or pyarrow."""
    return hasattr(X, "__arrow_c_stream__") and hasattr(X, "to_pandas") and hasattr(X, "schema")


def as_pandas(X: Any) -> Any:
    return X.to_pandas() if is_arrow_table(X) else X


def named_frame(X: Any) -> pd.DataFrame:
    """X with unique text names and rows numbered from 0. Its values are not copied."""
    if isinstance(X, pd.DataFrame):
        check_shape(*X.shape)
        names = unique_names([str(name) for name in X.columns.tolist()])
        return X.set_axis(names, axis=1).reset_index(drop=True)
    if is_sparse(X) and X.ndim == 2:
        return sparse_frame(X)
    # A list of rows may mix words and numbers, which NumPy would turn all into words.
    array = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if array.ndim != 2:
        raise InputError("X must be a table of rows and columns: pass a 2-D array.")
    check_shape(*array.shape)
    if array.dtype == bool:
        array = array.view(np.uint8)
    return pd.DataFrame(array, columns=[f"x{i}" for i in range(array.shape[1])], copy=False)


def _per_row(values: Any, rows: int, what: str) -> pd.Series:
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if not isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        values = np.asarray(values, dtype=object if isinstance(values, list) else None)
        if values.ndim == 2 and values.shape[1] == 1:
            values = values[:, 0]
        if values.ndim != 1:
            raise InputError(f"The {what} must be one column, with one value per row.")
    if len(values) != rows:
        raise InputError(
            f"There are {rows:,} rows but {len(values):,} values for the {what}: give one per row."
        )
    return pd.Series(values).reset_index(drop=True)


def _check_enough(usable: int, rows: int, target: str) -> None:
    if rows and not usable:
        raise InputError(f"The target {quoted(target)} is empty: choose another target.")
    if usable < MIN_ROWS:
        raise InputError(
            f"Too few rows ({counted(usable, 'sample')} with a target): "
            f"a selection needs at least {MIN_ROWS}."
        )


def _columns(values: Any, rows: int, what: str) -> pd.DataFrame:
    """One column or several."""
    if np.ndim(values) != 2:
        column = _per_row(values, rows, what)
        return column.to_frame(what if column.name is None else str(column.name))
    frame = named_frame(values)
    _per_row(frame.index, rows, what)
    if frame.columns.empty:
        raise InputError(f"{what} has no column: give one or more, or None.")
    return frame if isinstance(values, pd.DataFrame) else frame.add_prefix(f"{what} ")


def _follow_up(column: pd.Series) -> Floats:
    times = as_numbers(column)
    if times is None or column.dtype.kind == "M":
        raise InputError("A follow-up time is a length of time, such as days: give numbers.")
    if (times < 0).any():
        raise InputError(
            f"A follow-up time cannot be negative, and one is {np.nanmin(times):g}: correct it, "
            "or declare it a code for missing."
        )
    return times


def _outcome(times: Floats, target: pd.Series) -> Floats:
    outcome = np.column_stack([times, events_of(target.rename("event"), None)[0]])
    if not outcome[:, 1].any():
        raise InputError(f"No row has the event in {quoted(target.name)}: all are censored.")
    if np.ptp(log_rank_scores(outcome)) == 0:
        raise InputError("Every row has the same follow-up time and event: nothing varies.")
    return outcome


def _strata(columns: pd.DataFrame) -> Ints:
    """A label for each combination."""
    levels = [pd.factorize(column, use_na_sentinel=False)[0] for _, column in columns.items()]
    return pd.MultiIndex.from_arrays(levels).factorize()[0]


def _groups(column: pd.Series) -> Ints:
    codes, labels = pd.factorize(column)
    # Nothing says that rows with no group belong together.
    unknown = codes < 0
    codes[unknown] = len(labels) + np.arange(unknown.sum())
    if not codes.any():
        raise InputError("All rows are in one group: choose a group column that varies, or none.")
    return codes


def _order(column: pd.Series) -> Floats:
    times = as_numbers(column)
    if times is None:
        category = as_category(column)
        if not category.cat.ordered:
            raise InputError("The time order is text: choose a column of dates or numbers.")
        times = np.where(category.isna(), np.nan, category.cat.codes)
    known = pd.Series(times).where(np.isfinite(times))
    if known.isna().all():
        raise InputError("The time order is empty: choose a column of dates or numbers.")
    # A row with no time stays beside its neighbour in the table.
    return known.ffill().bfill().to_numpy()
