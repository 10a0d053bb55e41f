"""The model behind every held-out score: boosted trees, with fixed settings and a bounded size.

It shares no step with the forest whose selection it judges.
"""

from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.forest.boosting import Cells, Plan, Task, boost
from boruta_lab.progress import CancelToken

MOST_COLUMNS = 3_000
_MOST_CELLS = 6_000_000
_MOST_ROWS = 20_000

_STEPS = 60
_QUICK_STEPS, _QUICK_LEAVES = 30, 12
_LEAST_STEPS = 10
_MOST_TREES = 400  # with many classes, a step grows one tree for each
_TRIALS = 4  # parts of the training rows, on which the number of steps is tried out
_ROWS_FOR_ONE_TRIAL = 2_000
_STRETCHES = 16
_LEAST_CUTS, _MOST_CUTS = 24, 64
_MOST_LEVELS = 1_000


def model_rows(problem: Problem) -> int:
    """The most rows that a model is trained on. It is the same for every set of columns."""
    return min(_MOST_ROWS, _MOST_CELLS // min(problem.n_columns, MOST_COLUMNS))


def estimate_score_seconds(problem: Problem, n_columns: int | None = None) -> float:
    """A rough guess at one score, of all columns unless a number is given."""
    rows = min(problem.n_rows, model_rows(problem))
    columns = min(n_columns or problem.n_columns, MOST_COLUMNS)
    fits = 1.0 if problem.classes else 2.0
    if len(problem.classes) > 2:
        fits = len(problem.classes) * _steps(len(problem.classes), _STEPS) / _STEPS
    return fits * (0.003 + 2e-6 * rows + columns * (3e-4 + 2e-7 * rows))


class Attempt(NamedTuple):
    losses: Floats  # per held-out row: its weighted squared error
    gains: Floats  # per column
    total: float  # the losses of guessing the mean


class Model:
    """Bins the columns once, and fits any set of them. It runs without the GIL."""

    def __init__(self, train: Problem, test: Problem, cancel_token: CancelToken) -> None:
        self._train, self._cancel_token = train, cancel_token
        values = np.concatenate([train.as_numbers(slice(None)), test.as_numbers(slice(None))]).T
        self._codes = np.empty(values.shape, np.uint16)
        for column, is_category in enumerate(train.is_category.tolist()):
            cancel_token.raise_if_cancelled()
            code = _level_codes if is_category else _number_codes
            self._codes[column] = code(values[column], train.n_rows)
        self._n_bins = self._codes.max(axis=1, initial=0).astype(np.int64) + 1
        weights = [np.ones(p.n_rows) if p.weights is None else p.weights for p in (train, test)]
        self._weights = np.concatenate(weights) / weights[0].mean()
        self._held_out_target = test.target

    def predict(self, columns: Ints, response: Array) -> Floats:
        """Per test row: a number, or the chance of each class in `np.unique(response)`."""
        outputs = self._outputs(np.append(response, np.zeros(len(self._held_out_target))))
        plan = self._plan(_steps(len(outputs), _STEPS))
        if len(columns) > MOST_COLUMNS:
            columns = self._most_promising(columns, outputs)
        if not self._train.classes:
            # An overfitted model ranks at chance, but its squared error is far worse than chance.
            plan = plan._replace(steps=self._steps_that_pay(columns, outputs[0], plan))
            return self._fit(columns, outputs[0], plan)[0]
        chances = [self._fit(columns, output, plan)[0] for output in outputs]
        return np.column_stack([1 - chances[0], chances[0]] if len(chances) == 1 else chances)

    def attempt(self, columns: Ints) -> Attempt:
        """A quicker fit, to compare sets of columns. The test rows choose where it ends."""
        outputs = self._outputs(np.append(self._train.target, self._held_out_target))
        plan = self._plan(_steps(3 * len(outputs), _QUICK_STEPS))
        plan = plan._replace(rate=0.25, leaves=min(plan.leaves, _QUICK_LEAVES), patience=6)
        held_out = slice(self._train.n_rows, None)
        losses, gains = np.zeros(len(self._held_out_target)), np.zeros(len(columns))
        total = 0.0
        for output in outputs:
            guesses, own_gains, _ = self._fit(columns, output, plan)
            losses += self._weights[held_out] * (guesses - output[held_out]) ** 2
            gains += own_gains
            total += (self._weights[held_out] * (output[held_out] - output.mean()) ** 2).sum()
        return Attempt(losses, gains, total)

    def _outputs(self, response: Array) -> list[Floats]:
        """The number, or each class against the rest."""
        if not self._train.classes:
            return [response.astype(float)]
        seen = np.unique(response[: self._train.n_rows])
        return [np.asarray(response == each, float) for each in seen[len(seen) == 2 :]]

    def _plan(self, steps: int) -> Plan:
        n_rows = self._train.n_rows
        leaves, least_leaf = np.clip([n_rows // 50, n_rows // 40], [4, 2], [24, 20]).tolist()
        return Plan(steps, min(0.25, 6 / steps), leaves, least_leaf, patience=0)

    def _fit(
        self, columns: Ints, target: Floats, plan: Plan, trial: tuple[Ints, Ints] | None = None
    ) -> tuple[Floats, Floats, int]:
        rows = slice(None) if trial is None else np.concatenate(trial)
        cells = Cells(
            np.ascontiguousarray(self._codes[columns].T[rows]),
            np.append(0, self._n_bins[columns].cumsum()),
            self._train.is_category[columns],
        )
        n_training = self._train.n_rows if trial is None else len(trial[0])
        task = Task(target[rows], self._weights[rows], n_training, bool(self._train.classes))
        guesses, gains, steps = boost(cells, task, plan, self._cancel_token.flag)
        self._cancel_token.raise_if_cancelled()
        return (1 + np.tanh(guesses / 2)) / 2 if task.is_class else guesses, gains, steps

    def _steps_that_pay(self, columns: Ints, target: Floats, plan: Plan) -> int:
        patient = plan._replace(patience=_LEAST_STEPS)
        tried = [self._fit(columns, target, patient, trial)[2] for trial in _trials(self._train)]
        return int(np.median(tried or [plan.steps]))

    def _most_promising(self, columns: Ints, outputs: list[Floats]) -> Ints:
        """Those whose bins correlate most with the target or a class, and the categories."""
        aims = np.array(outputs, np.float32)[:, : self._train.n_rows]
        aims -= aims.mean(axis=1, keepdims=True)
        codes = self._codes[columns, : self._train.n_rows].astype(np.float32)
        promise = np.abs(aims @ codes.T).max(axis=0) / (codes.std(axis=1) + 1e-3)
        promise[self._train.is_category[columns]] = np.inf
        return columns[np.sort(np.argsort(-promise, kind="stable")[:MOST_COLUMNS])]


def _number_codes(values: Floats, n_training: int) -> Ints:
    known = np.sort(values[:n_training])
    tops = distinct = np.unique(known := known[~np.isnan(known)])
    if len(distinct) > (cuts := min(_MOST_CUTS, max(_LEAST_CUTS, n_training // 4))):
        # Some cuts go by value, which keeps the tail of a column that is mostly one value.
        by_row, by_value = (
            among[np.arange(count) * len(among) // count]
            for among, count in ((known, cuts - cuts // 4), (distinct, cuts // 4))
        )
        tops = np.union1d(by_row, by_value)
    return np.where(np.isnan(values), 0, 1 + tops.searchsorted(values))


def _level_codes(levels: Floats, n_training: int) -> Ints:
    """The commonest levels get a code each, and the others share 0."""
    level = levels.astype(np.int64) + 1  # missing is a level
    counts = np.bincount(level[:n_training], minlength=level.max() + 1)
    common = np.argsort(-counts, kind="stable")[: min(_MOST_LEVELS, (counts > 1).sum())]
    code_of = np.zeros(len(counts), np.int64)
    code_of[common] = 1 + np.arange(len(common))
    return code_of[level]


def _steps(n_outputs: int, most: int) -> int:
    return int(np.clip(_MOST_TREES // n_outputs, _LEAST_STEPS, most))


def _trials(train: Problem) -> list[tuple[Ints, Ints]]:
    """Rows of one group or one stretch of time stay together, or memorising them would pay."""
    units: Ints = np.arange(train.n_rows)
    if train.groups is not None:
        units = np.unique(train.groups, return_inverse=True)[1]
    elif train.order is not None:
        units = np.argsort(np.argsort(train.order)) * _STRETCHES // train.n_rows
    if train.n_rows < _STRETCHES or units.max() + 1 < _TRIALS:
        return []
    turn = np.random.default_rng(0).permutation(units.max() + 1)[units] % _TRIALS
    turns = range(1 if train.n_rows >= _ROWS_FOR_ONE_TRIAL else _TRIALS)
    return [(np.flatnonzero(turn != k), np.flatnonzero(turn == k)) for k in turns]
