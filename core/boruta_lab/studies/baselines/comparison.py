"""Run several methods on one table: first on all rows, then inside each fold for a score."""

import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.progress import Progress
from boruta_lab.sampling.folds import Fold, make_folds
from boruta_lab.sampling.samples import sample_rows
from boruta_lab.studies.baselines import costs
from boruta_lab.studies.baselines.borutas import pick_by_method, pick_by_package
from boruta_lab.studies.baselines.importances import fitted_importances
from boruta_lab.studies.baselines.information import information_title, pick_by_information
from boruta_lab.studies.baselines.noise_column import DRAWS, NOISES, pick_above_noise
from boruta_lab.studies.baselines.plain_test import pick_by_plain_test
from boruta_lab.studies.baselines.top_k import pick_by_cross_validation, pick_top_k
from boruta_lab.studies.baselines.trial import Pick, Picking, Trial
from boruta_lab.studies.fold_scores import ALL_COLUMNS, FoldScores
from boruta_lab.studies.kept_rounds import name_rows
from boruta_lab.studies.scoring import metric_for

_WARM_UP_ROWS = 50


@dataclass(frozen=True)
class Baseline:
    title: str
    pick: Callable[[Trial], Picking]
    seconds: Callable[[Trial], float]  # a guess


def _ours(title: str, method: str) -> Baseline:
    return Baseline(title, partial(pick_by_method, method), partial(costs.method_seconds, method))


BASELINES: Mapping[str, Baseline] = {
    "guarded": _ours("Guarded", "guarded"),
    "borutapy": _ours("BorutaPy rule", "borutapy"),
    "r": _ours("R rule", "r"),
    "package": Baseline("BorutaPy package", pick_by_package, costs.package_seconds),
    "plain": Baseline("Plain test", pick_by_plain_test, costs.information_seconds),
    "top_k": Baseline("Top K", pick_top_k, costs.top_k_seconds),
    "top_k_cv": Baseline("Top K by CV", pick_by_cross_validation, costs.cross_validation_seconds),
    "noise": Baseline("Above noise", pick_above_noise, costs.fit_seconds),
    "information": Baseline("Information", pick_by_information, costs.information_seconds),
}


def comparison_seconds(trial: Trial, keys: Sequence[str]) -> float:
    """A guess, which also measures the progress."""
    folds = trial.options.folds
    return sum(_effort(key, trial) + folds * _effort(key, trial, in_fold=True) for key in keys)


def _effort(key: str, trial: Trial, in_fold: bool = False) -> float:
    seconds = BASELINES[key].seconds(trial)
    if in_fold:
        return 0.75 * seconds + costs.score_seconds(trial)
    return seconds * len(NOISES) * DRAWS if key == "noise" else seconds


def baseline_title(key: str, problem: Problem) -> str:
    return information_title(problem) if key == "information" else BASELINES[key].title


@dataclass(frozen=True, eq=False)
class Outcome:
    key: str
    title: str
    pick: Pick
    seconds: float
    scores: tuple[float, ...] = ()  # one per fold, once every fold is done


@dataclass(frozen=True, eq=False)
class Comparison:
    problem: Problem
    outcomes: tuple[Outcome, ...] = ()
    all_columns_scores: tuple[float, ...] = ()
    notes: tuple[str, ...] = ()  # why a method or its score is missing
    doing: str = ""

    def outcome(self, key: str) -> Outcome | None:
        return next((outcome for outcome in self.outcomes if outcome.key == key), None)

    @property
    def picked(self) -> Mask:
        """Methods × columns."""
        masks = [outcome.pick.picked for outcome in self.outcomes]
        return np.array(masks, bool).reshape(-1, self.problem.n_columns)


def comparison_steps(trial: Trial, keys: Sequence[str]) -> Iterator[Progress[Comparison]]:
    return _Comparer(trial, keys).steps()


class _Comparer:
    def __init__(self, trial: Trial, keys: Sequence[str]) -> None:
        self._trial = trial
        self._keys = sorted(keys, key=lambda key: key == "package")  # nobody waits for the slowest
        self._result = Comparison(trial.problem)
        self._done = 0.0
        self._total = comparison_seconds(trial, keys)

    def steps(self) -> Iterator[Progress[Comparison]]:
        yield self._progress("Getting ready")
        self._warm_up()
        for key in self._keys:
            try:
                yield from self._on_all_rows(key)
            except InputError as error:
                self._note(f"{baseline_title(key, self._trial.problem)} could not run. {error}")
        folds = self._folds()
        quickest_first = sorted(self._result.outcomes, key=lambda outcome: outcome.seconds)
        for outcome in quickest_first if folds else ():
            try:
                yield from self._in_folds(outcome, folds)
            except InputError as error:
                self._note(f"{outcome.title} has no held-out score. {error}")
        self._done = self._total
        yield self._progress("")

    def _warm_up(self) -> None:
        """Loading a library or a kernel must not count to the first method's time."""
        problem, forest = self._trial.problem, self._trial.settings(n_estimators=2).forest
        rows = sample_rows(problem, _WARM_UP_ROWS / problem.n_rows, 0)
        with suppress(InputError):
            list(fitted_importances(problem.take(rows), forest, 1, self._trial.cancel_token))

    def _on_all_rows(self, key: str) -> Iterator[Progress[Comparison]]:
        title, started = baseline_title(key, self._trial.problem), time.perf_counter()
        pick = yield from self._pick(key, self._trial, title)
        self._keep(Outcome(key, title, pick, pick.seconds or time.perf_counter() - started))

    def _folds(self) -> tuple[Fold, ...]:
        problem, count, cancel_token = (
            self._trial.problem,
            self._trial.options.folds,
            self._trial.cancel_token,
        )
        try:
            seed = self._trial.settings().forest.random_state
            folds = make_folds(problem, count, seed) if count else ()
        except InputError as error:
            self._note(str(error))
            return ()
        scored = self._unscored(ALL_COLUMNS, folds)
        for _ in folds:
            scored = scored.plus_fold(problem, [np.ones(problem.n_columns, bool)], cancel_token)
        self._result = replace(self._result, all_columns_scores=tuple(scored.scores[:, 0]))
        return folds

    def _in_folds(self, outcome: Outcome, folds: Sequence[Fold]) -> Iterator[Progress[Comparison]]:
        """The method picks anew in each fold, and never sees the rows that score it."""
        problem, scored = self._trial.problem, self._unscored(outcome.title, folds)
        for number, fold in enumerate(folds, 1):
            inside = replace(
                self._trial,
                problem=problem.take(fold.train),
                detailed=False,
                rows=name_rows(fold.train),
            )
            doing = f"{outcome.title}, fold {number} of {len(folds)}"
            pick = yield from self._pick(outcome.key, inside, doing)
            scored = scored.plus_fold(problem, [pick.picked], self._trial.cancel_token)
        self._keep(replace(outcome, scores=tuple(scored.scores[:, 0])))

    def _unscored(self, choice: str, folds: Sequence[Fold]) -> FoldScores:
        return FoldScores(metric_for(self._trial.problem), (choice,), tuple(folds))

    def _pick(
        self, key: str, trial: Trial, doing: str
    ) -> Generator[Progress[Comparison], None, Pick]:
        start, effort = self._done, _effort(key, self._trial, in_fold=not trial.detailed)
        yield self._progress(doing)
        with closing(BASELINES[key].pick(trial)) as picking:
            while True:
                try:
                    self._done = start + effort * next(picking)
                except StopIteration as end:
                    self._done = start + effort
                    pick: Pick = end.value
                    return pick
                yield self._progress(doing)

    def _keep(self, outcome: Outcome) -> None:
        by_key = {kept.key: kept for kept in (*self._result.outcomes, outcome)}
        outcomes = tuple(by_key[key] for key in BASELINES if key in by_key)
        self._result = replace(self._result, outcomes=outcomes)

    def _note(self, note: str) -> None:
        self._result = replace(self._result, notes=(*self._result.notes, note))

    def _progress(self, doing: str) -> Progress[Comparison]:
        return Progress(replace(self._result, doing=doing), self._done, self._total)
