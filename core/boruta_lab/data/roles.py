"""What each column of a table is for, and the Problem that follows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from boruta_lab.data.arrays_in import check_rows_setting, make_problem
from boruta_lab.data.features import has_kind
from boruta_lab.data.identifiers import is_named_id, repeating_identifier, row_names, unusable_columns
from boruta_lab.data.limits import MAX_CLASSES
from boruta_lab.data.names import counted, find_name, listed, quoted, unique_names, words
from boruta_lab.data.options import pairs
from boruta_lab.data.problem import Problem
from boruta_lab.data.row_filter import in_window
from boruta_lab.data.structure.neighbours import independent_stretches
from boruta_lab.data.structure.search import with_structure
from boruta_lab.data.targets import class_codes, has_target
from boruta_lab.data.time_order import guess_order, times_of
from boruta_lab.errors import InputError

ROLES = ("feature", "target", "weight", "group", "time order", "stratum", "left out")
BY_CHOICE = "your choice"
_MOST_IDENTIFIERS = 20
_SINGLE_ROLES = ("weight", "group", "stratum")
_TARGET_NAMES = (
    *("target", "label", "y", "outcome", "class", "response", "decision"),
    *("churn", "survived", "diagnosis"),
)


@dataclass(frozen=True)
class Roles:
    """`Roles(**json.loads(json.dumps(asdict(roles))))` round-trips."""

    target: str
    task: str = "auto"
    positive: str | None = None  # this class against the rest
    weight: str | None = None
    group: str | None = None
    order: tuple[str, ...] = ()  # a date or a number, and perhaps a time of day
    stratum: str | None = None
    left_out: tuple[tuple[str, str], ...] = ()  # (column, reason)
    without_classes: tuple[str, ...] = ()
    window: tuple[str, str, str] | None = None  # (column, first, last); "" leaves an end open
    date_parts: bool = False  # month, weekday and hour of each date, as further features
    rows: str = "auto"  # "independent": do not look for groups or a series that no role names
    kept: tuple[str, ...] = ()  # features, even if they are found to name the groups

    def __post_init__(self) -> None:
        order = (self.order,) if isinstance(self.order, str) else tuple(self.order)
        object.__setattr__(self, "order", order)
        object.__setattr__(self, "left_out", pairs(self.left_out))
        object.__setattr__(self, "without_classes", tuple(self.without_classes))
        object.__setattr__(self, "kept", tuple(self.kept))
        object.__setattr__(self, "window", tuple(self.window) if self.window else None)

    def by_column(self) -> dict[str, str]:
        """The role of each column that is not a plain feature."""
        roles = {name: "left out" for name, _ in self.left_out}
        roles |= dict.fromkeys(self.order, "time order")
        roles |= {name: role for role in _SINGLE_ROLES if (name := getattr(self, role))}
        return roles | {self.target: "target"}

    def assign(self, names: Iterable[str], role: str) -> "Roles":
        """Give these columns a role other than the target. Whoever held it becomes a feature."""
        chosen = dict.fromkeys(names)
        if self.target in chosen:
            raise InputError(f"{quoted(self.target)} is the target: choose another target first.")
        if role in _SINGLE_ROLES and len(chosen) != 1:
            raise InputError(f"Only one column can be the {role}, not {len(chosen):,}: choose one.")
        left_out = {name: why for name, why in self.left_out if name not in chosen}
        order = [name for name in self.order if name not in chosen]
        single = {
            r: None if getattr(self, r) in chosen else getattr(self, r) for r in _SINGLE_ROLES
        }
        if role == "left out":
            left_out = dict.fromkeys(chosen, BY_CHOICE) | dict(self.left_out)
        elif role == "time order":
            order += chosen
        elif role != "feature":
            single[role] = next(iter(chosen))
        return replace(
            self,
            left_out=pairs(left_out),
            order=tuple(order),
            kept=tuple(name for name in self.kept if role == "feature" or name not in chosen),
            weight=single["weight"],
            group=single["group"],
            stratum=single["stratum"],
        )


def matching(pattern: str, names: Iterable[str]) -> list[str]:
    """The column with exactly this name, or those that fit its * and ?, in any case."""
    every = list(names)
    if pattern in every or not {"*", "?"} & set(pattern):
        return [find_name(pattern, every)]
    wild = pattern.casefold().replace("[", "[[]")
    found = [name for name in every if fnmatchcase(name.casefold(), wild)]
    if not found:
        raise InputError(f"No column fits {quoted(pattern)}: * stands for any text, as in gene_*.")
    return found


def guess_target(table: pd.DataFrame) -> str:
    """A column with a telling name, or else the last one that could be a target."""
    short = {" ".join(words(name)): name for name in table.columns if len(name) <= 12}
    if "x" in short:
        short.pop("y", None)  # a coordinate
    named = [short[name] for name in _TARGET_NAMES if name in short]
    candidates = table[list(dict.fromkeys([*named, *table.columns[:-21:-1]]))]
    # A constant stays a candidate: its user should hear that the target has only one class.
    unusable = {name for name, why in unusable_columns(candidates).items() if why != "constant"}
    for name in candidates.columns.drop(list(unusable)):
        column = table[name]
        many_labels = column.dtype.kind == "O" and column.nunique() > MAX_CLASSES
        if column.dtype.kind not in "Mm" and not many_labels:
            return str(name)
    return str(table.columns[-1])


def guess_roles(table: pd.DataFrame, target: str, rows: str = "auto") -> Roles:
    order = guess_order(table, target)
    group = repeating_identifier(table, {target, *order})
    left_out = unusable_columns(table)
    for name in (target, group):
        left_out.pop(name or "", None)
    if rows == "independent":
        left_out |= {group: "identifier"} if group else {}
        group, order = None, ()
    return Roles(target, group=group, order=order, left_out=pairs(left_out), rows=rows)


def problem_from_table(table: pd.DataFrame, roles: Roles) -> Problem:
    """A time order stays a feature unless it only counts rows. The other roles are not features."""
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
    table = _filter_rows(table, roles, notes)
    target, task = table[roles.target], roles.task
    if roles.positive is not None and task != "regression":
        target, task = _against_the_rest(target, roles.positive, notes), "classification"
    own = [roles.target, *filter(None, (roles.weight, roles.group, roles.stratum))]
    counters = unusable_columns(table[list(roles.order)]) if roles.order else {}
    features = table.drop(columns=list({*own, *counters, *dict(roles.left_out)}))
    problem = make_problem(
        _with_date_parts(features) if roles.date_parts else features,
        target,
        task=task,
        sample_weight=table[roles.weight] if roles.weight else None,
        groups=table[roles.group] if roles.group else None,
        order=times_of(table, roles.order) if roles.order else None,
        strata=table[roles.stratum] if roles.stratum else None,
        rows="independent",
        target_name=roles.target,
    )
    problem = replace(problem, notes=(*_role_notes(roles, problem), *notes, *problem.notes))
    return _with_structure(problem, table, roles) if roles.rows == "auto" else problem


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
        units = f": about {stretches:,} independent" + (" stretches" if stretches > 1 else " stretch")
        notes.append(
            f"The rows are a series in the order of {listed(roles.order)}{units * (not roles.group)}."
        )
    if roles.stratum:
        notes.append(f"Shadows are shuffled within each {quoted(roles.stratum)}.")
    if roles.weight:
        notes.append(f"Rows are weighted by {quoted(roles.weight)}.")
    return notes


def _filter_rows(table: pd.DataFrame, roles: Roles, notes: list[str]) -> pd.DataFrame:
    kept = np.ones(len(table), dtype=bool)
    if roles.without_classes:
        codes, classes = class_codes(table[roles.target])
        gone = [classes.index(find_name(c, classes, "class")) for c in roles.without_classes]
        kept = ~np.isin(codes, gone)
        rows = counted(int((~kept).sum()), "row")
        notes.append(f"Left out {rows} of class {listed(roles.without_classes)}.")
    if roles.window:
        name, first, last = roles.window
        inside = in_window(table[name], first, last)
        rows = counted(int((kept & ~inside).sum()), "row")
        notes += [f"Left out {rows} outside the window on {quoted(name)}."] * (not inside.all())
        kept &= inside
    return table if kept.all() else table[kept]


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
