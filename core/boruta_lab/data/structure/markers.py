"""Groups that a column marks: by repeating, or by the stem of an identifier."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.identifiers import has_id_name
from boruta_lab.data.problem import Problem
from boruta_lab.data.structure.levels import LEAST_GROUPS, Levels, typical
from boruta_lab.data.structure.scores import Scores, residuals, standardised

_MANY_GROUPS = 20
_EDGE_COLUMNS = 40
_MOST_TEXT_COLUMNS = 200
_LEAST_REPEATS = 0.1  # of the rows
_LARGEST_GROUP = 0.25  # of the rows
_STANDARD_ERRORS = 2.5
# Shares of variance between the groups. Ames's neighbourhoods have 0.11, and panels 0.3 to 0.8.
_ALIKE, _SOMEWHAT_ALIKE, _CONSTANT = 0.35, 0.08, 0.9
_LEAST_HARM = 0.15  # by this share the groups widen the variance of a chance correlation
_COARSER = 1.5
_GLANCE = 100
_NEARLY_AS_ALIKE = 0.7
_MARKS = r" _./\\:#()-"
_PART, _EXTENSION = rf"(?:[0-9]+|[^0-9{_MARKS}]+)", r"(?:\.[A-Za-z][A-Za-z0-9]{1,4})*"
_AROUND_A_STEM = (
    *(rf"(?:[{_MARKS}]*{_PART}){{1,{count}}}[{_MARKS}]*{_EXTENSION}$" for count in (1, 2, 3, 4)),
    rf"^[^{_MARKS}]+[{_MARKS}]+",
)


@dataclass(frozen=True, eq=False)
class Marker:
    column: pd.Series
    is_label: bool  # it only names the groups; a subject's height marks them too, but tells more
    cut: str | None = None  # a pattern for what is cut off an identifier to leave its stem

    def labels(self) -> Ints:
        """From 0 up, in the order of the values; -1 for missing."""
        labels, values = pd.factorize(self.column, sort=True)
        return labels if self.cut is None else _stems(labels, values, self.cut)


def _stems(labels: Ints, values: Any, cut: str) -> Ints:
    stems = pd.Index(values).astype("str").str.replace(cut, "", regex=True)
    return np.asarray(np.append(pd.factorize(stems, sort=True)[0], -1)[labels])


def _has_stems(values: Any, cut: str) -> bool:
    """A quick look at some neighbours among the sorted values, from both ends and the middle."""
    if len(values) < 6 * _GLANCE:
        return True
    starts = np.linspace(0, len(values) - _GLANCE, 3, dtype=int)
    some = pd.Index(values[(starts[:, None] + np.arange(_GLANCE)).ravel()]).astype("str")
    return bool(some.str.replace(cut, "", regex=True).nunique() < 0.9 * len(some))


class _Found(NamedTuple):
    likeness: float
    n_groups: int
    marker: Marker


def find_marker(
    problem: Problem, identifiers: pd.DataFrame, rows: Ints, scores: Scores
) -> Marker | None:
    """The marker whose rows are alike in the target and, beyond that, in the features."""
    candidates = list(_candidates(problem, identifiers, rows))
    if not candidates:
        return None
    features, kept = standardised(residuals(scores.features, scores.target_basis))
    names = np.array(problem.names, object)[scores.columns[kept]]
    found = []
    for marker, labels in candidates:
        levels = Levels.of(labels)
        if in_target := _target_share(marker, levels, scores.target, problem):
            others = features[:, names != marker.column.name]
            if in_features := _feature_share(marker, levels, others, in_target, problem):
                likeness = in_target * in_features**0.5 * (1 if marker.is_label else 0.8)
                found.append(_Found(likeness, len(levels), marker))
    if not found:
        return None
    best = max(found, key=lambda each: each.likeness)
    # Sessions lie within subjects: a coarser grouping that is about as alike holds them all.
    coarser = [
        each
        for each in found
        if each.likeness >= _NEARLY_AS_ALIKE * best.likeness
        and _COARSER * each.n_groups <= best.n_groups
    ]
    return max(coarser or [best], key=lambda each: each.likeness).marker


def _target_share(marker: Marker, levels: Levels, target: Floats, problem: Problem) -> float:
    """0 where chance explains it."""
    within, between = levels.variances(target)
    share = 1 - float(within.sum())
    # Numbered subjects are often sorted by their target. With a measurement, that is its effect.
    if not marker.is_label and marker.column.name != problem.target_name:
        share = min(share, float(between.sum()))
    return share if share > _STANDARD_ERRORS * levels.error else 0


def _feature_share(
    marker: Marker, levels: Levels, features: Floats, in_target: float, problem: Problem
) -> float:
    """0 unless the levels are subjects. An ordinary category shifts the features a little too."""
    if not features.size:
        return 0
    within, between = levels.variances(features)
    shares = np.minimum(between, 1 - within)
    share, count = typical(shares), len(levels)
    by_chance = _STANDARD_ERRORS * levels.error / min(len(shares), 4) ** 0.5
    is_drift = 2 * share < typical(1 - within)  # as from one day to the next
    harm = levels.mates * share * in_target * problem.n_rows / len(features)
    if share < max(_SOMEWHAT_ALIKE, by_chance) or is_drift or harm < _LEAST_HARM:
        return 0
    if share >= _ALIKE * max(1, _MANY_GROUPS / count) ** 0.5:
        return share
    sizes = levels.sizes
    signs = [2 * sizes.var() < sizes.mean() - 1]  # more even than chance: there was a design
    if marker.is_label:
        signs.append((shares >= _CONSTANT).sum() >= 2)
        signs.append(marker.cut is not None and 4 * (sizes == 1).sum() < count)
        if in_target >= _CONSTANT and count >= 4 * len(problem.classes):
            return share
    return share if count >= _MANY_GROUPS and any(signs) else 0


def _candidates(
    problem: Problem, identifiers: pd.DataFrame, rows: Ints
) -> Iterator[tuple[Marker, Ints]]:
    if not problem.classes:  # a subject's outcome, repeated in each of its rows
        labels = np.unique(problem.target[rows], return_inverse=True)[1]
        if _could_be_groups(labels, is_label=False):
            yield Marker(pd.Series(problem.target, name=problem.target_name), False), labels
    columns = [column for _, column in identifiers.items()]
    for column in columns + [
        problem.features[problem.names[at]] for at in _may_repeat(problem, rows)
    ]:
        labels, values = pd.factorize(cast(Any, column.values)[rows], sort=True)
        is_text = column.dtype.kind == "O"
        is_label = is_text or _are_serial(column, np.asarray(values))
        if _could_be_groups(labels, is_label):
            yield Marker(column, is_label), labels
        counts = [len(values)]
        cuts = _AROUND_A_STEM if is_text and len(values) >= 2 * _MANY_GROUPS else ()
        # What is cut from the front leaves stems that sorting does not bring together.
        for cut in (cut for cut in cuts if cut.startswith("^") or _has_stems(values, cut)):
            count = int((stems := _stems(labels, values, cut)).max()) + 1
            if count not in counts and _COARSER * count <= len(values) and _could_be_groups(stems):
                yield Marker(column, True, cut), stems
            counts.append(count)


def _are_serial(column: pd.Series, values: Floats) -> bool:
    """Whole numbers that were handed out, not measured."""
    if values.dtype.kind not in "iuf" or not np.isfinite(values).all() or (values % 1).any():
        return False
    from_one = values[0] in (0, 1) and values[-1] - values[0] < len(values)
    return bool(from_one or has_id_name(str(column.name)) or column.is_monotonic_increasing)


def edge_columns(problem: Problem) -> Ints:
    """Where a marker may stand: among the text columns, or near one end of a wide table."""
    chosen = problem.is_category & (problem.is_category.cumsum() <= _MOST_TEXT_COLUMNS)
    chosen[:_EDGE_COLUMNS] = chosen[-_EDGE_COLUMNS:] = True
    return np.flatnonzero(chosen)


def _may_repeat(problem: Problem, rows: Ints) -> list[int]:
    """The columns worth a closer look. One sort clears the measurements and the flags."""
    places = edge_columns(problem)
    ordered = np.sort(problem.as_numbers(rows, places), axis=0)
    repeating = (ordered[1:] == ordered[:-1]).sum(axis=0) >= _LEAST_REPEATS * len(rows)
    enough = (ordered[1:] > ordered[:-1]).sum(axis=0) >= LEAST_GROUPS - 1
    return list(places[enough & (repeating | problem.is_category[places])])


def _could_be_groups(labels: Ints, is_label: bool = True) -> bool:
    """Measurements repeat now and then by chance, so they must repeat more than labels."""
    sizes = np.bincount(labels[labels >= 0])
    known = int(sizes.sum())
    return bool(
        (sizes > 1).sum() >= LEAST_GROUPS
        and 2 * known > len(labels)
        and known - len(sizes) >= (_LEAST_REPEATS if is_label else 0.4) * known
        and sizes.max() <= _LARGEST_GROUP * known
    )
