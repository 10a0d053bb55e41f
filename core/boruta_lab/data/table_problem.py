"""The Problem that follows from a table and its roles."""

from dataclasses import replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Mask
from boruta_lab.data.arrays_in import check_rows_setting, make_problem
from boruta_lab.data.features import has_kind
from boruta_lab.data.identifiers import is_named_id, row_names, unusable_columns
from boruta_lab.data.names import counted, find_name, listed, quoted, unique_names
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.problem import Problem, Structure
from boruta_lab.data.profile import shown
from boruta_lab.data.roles import Roles
from boruta_lab.data.row_filter import in_window
from boruta_lab.data.structure.neighbours import independent_stretches
from boruta_lab.data.structure.search import with_structure
from boruta_lab.data.survival import events_of
from boruta_lab.data.target_kinds import TimeToEvent
from boruta_lab.data.targets import class_codes, has_target
from boruta_lab.data.time_order import times_of
from boruta_lab.errors import InputError

_MOST_IDENTIFIERS = 20


def problem_from_table(
    table: pd.DataFrame, roles: Roles, spelling: ReadOptions | None = None
) -> Problem:
    """A time order stays a feature unless it only counts rows. The other roles are not features.

    `spelling` is how the table's file writes dates and numbers.
    """
    for name in [*roles.by_column(), *(roles.window or ())[:1]]:
        if name not in table.columns:
            raise InputError(f"There is no column {quoted(name)}: choose another.")
    if table.shape[1] == 1:
        raise InputError("The file was read as a single column: choose its separator.")
    if roles.task == "auto" and is_named_id(table[roles.target]):
        raise InputError(
            f"The target {quoted(roles.target)} is an identifier: choose the column to explain."
        )
    check_rows_setting(roles.rows)
    notes: list[str] = []
    kept = _eligible_rows(table, roles, spelling or ReadOptions(), notes)
    whole, table = table, table if kept.all() else table[kept]
    target, task = table[roles.target], roles.task
    is_survival = roles.time is not None and task in ("auto", TimeToEvent.task)
    if is_survival:
        target, events = events_of(target, roles.positive)
        notes.append(
            f"Time to an event: {quoted(roles.time)} is the follow-up time, and {listed(events)} "
            f"in {quoted(roles.target)} is the event ({counted(int(target.sum()), 'row')})."
        )
    elif roles.positive is not None and task != "regression":
        target, task = _against_the_rest(target, roles.positive, notes), "classification"
    own = [name for name, role in roles.by_column().items() if role != "time order"]
    counters = unusable_columns(table[list(roles.order)]) if roles.order else {}
    features = table.drop(columns=list({*own, *counters, *dict(roles.left_out)}))
    problem = make_problem(
        _with_date_parts(features) if roles.date_parts else features,
        target,
        task=task,
        sample_weight=table[roles.weight] if roles.weight else None,
        groups=table[roles.group] if roles.group else None,
        order=times_of(table, roles.order) if roles.order else None,
        strata=table[list(roles.stratum)] if roles.stratum else None,
        time=table[roles.time] if roles.time and is_survival else None,
        adjust_for=table[list(roles.adjust_for)] if roles.adjust_for else None,
        rows="independent",
        target_name=roles.target,
    )
    problem = replace(problem, notes=(*_role_notes(roles, problem), *notes, *problem.notes))
    if not kept.all():  # so that the index gives each row's position in the whole table
        places = pd.Index(np.flatnonzero(kept)[problem.features.index])
        problem = replace(problem, features=problem.features.set_axis(places))
    return _with_structure(problem, whole, roles) if roles.rows == "auto" else problem


def _with_structure(problem: Problem, table: pd.DataFrame, roles: Roles) -> Problem:
    """A column that is left out may still name the groups, and one that does is no feature."""
    others = [name for name, why in roles.left_out if why not in ("constant", "empty")]
    left_out = table[others[:_MOST_IDENTIFIERS]].reset_index(drop=True)
    left_out = left_out.loc[:, ~has_kind(left_out, "Mmb")]
    identifiers = pd.concat([left_out, row_names(table)], axis=1).iloc[problem.features.index]
    problem = with_structure(problem, identifiers)
    label = problem.structure and problem.structure.label_column
    if label in roles.kept or problem.n_columns == 1 or label not in problem.names:
        return problem
    return problem.keep_columns(np.flatnonzero(problem.features.columns != label))


def _role_notes(roles: Roles, problem: Problem) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in roles.left_out:
        by_reason.setdefault(reason, []).append(name)
    notes = [f"Left out ({reason}): {listed(names)}." for reason, names in by_reason.items()]
    if problem.groups is not None:
        notes.append(
            f"Rows with the same {quoted(roles.group)} are kept together as a group: "
            f"{counted(len(np.unique(problem.groups)), 'independent group')}."
        )
    if problem.order is not None:
        stretches = independent_stretches(problem, problem.order.argsort(kind="stable"))
        units = "" if roles.group else f": {Structure('series', units=stretches).worth}"
        notes.append(f"The rows are a series in the order of {listed(roles.order)}{units}.")
    if roles.time and problem.outcome is None:
        notes.append(f"Left out (the follow-up time): {quoted(roles.time)}.")
    if roles.stratum:
        notes.append(f"Shadows are shuffled within each {' × '.join(map(quoted, roles.stratum))}.")
    if roles.weight:
        notes.append(f"Rows are weighted by {quoted(roles.weight)}.")
    return notes


def _eligible_rows(
    table: pd.DataFrame, roles: Roles, spelling: ReadOptions, notes: list[str]
) -> Mask:
    kept = np.ones(len(table), dtype=bool)
    if roles.without_classes:
        codes, classes = class_codes(table[roles.target])
        gone = [classes.index(find_name(c, classes, "class")) for c in roles.without_classes]
        kept = ~np.isin(codes, gone)
        rows = counted(int((~kept).sum()), "row")
        notes.append(f"Left out {rows} of class {listed(roles.without_classes)}.")
    if roles.window:
        name, first, last = roles.window
        inside = in_window(table[name], first, last, spelling)
        rows = counted(int((kept & ~inside).sum()), "row")
        span = f"{shown(table[name][inside].min())} to {shown(table[name][inside].max())}"
        note = f"Left out {rows} outside the window on {quoted(name)}, which holds {span}."
        notes += [note] * (not inside.all())
        kept &= inside
    return kept


def _against_the_rest(target: pd.Series, positive: str, notes: list[str]) -> pd.Series:
    """Two classes, with the positive one second."""
    codes, classes = class_codes(target)
    known = has_target(target)
    at = classes.index(find_name(positive, classes, "class"))
    others = [classes[code] for code in np.unique(codes[known]) if code != at]
    rest = others[0] if len(others) == 1 else f"not {classes[at]}"
    if len(others) > 1:
        notes.append(f"The class {quoted(classes[at])} is set against all the others.")
    labels = pd.Categorical.from_codes(
        np.where(known, codes == at, -1), pd.Index([rest, classes[at]])
    )
    return pd.Series(labels)


def _with_date_parts(features: pd.DataFrame) -> pd.DataFrame:
    parts = {}
    for name in features.columns[has_kind(features, "M")]:
        dates = features[name].dt
        for part, values in (
            ("month", dates.month),
            ("weekday", dates.day_of_week),
            ("hour", dates.hour),
        ):
            if values.nunique() > 1:
                parts[f"{name} ({part})"] = values
    wider = pd.concat([features, pd.DataFrame(parts, index=features.index)], axis=1)
    return wider.set_axis(unique_names(list(wider.columns)), axis=1)
