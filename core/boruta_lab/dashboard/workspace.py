"""One visitor's table, settings and work."""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

import numpy as np

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.final_list import Choice, Choices, Cut
from boruta_lab.analysis.history import History, Run
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.result import Result
from boruta_lab.dashboard.replay import Replay
from boruta_lab.dashboard.runs import Runs
from boruta_lab.dashboard.study_runner import StudyRunner
from boruta_lab.dashboard.study_shelf import StudyShelf
from boruta_lab.data.dataset import Dataset
from boruta_lab.data.examples import GENERATOR, Recipe, generate, load_example
from boruta_lab.runtime.capacity import check_room
from boruta_lab.selection.settings import DEFAULTS, Settings, auto_if_same, make_settings
from boruta_lab.selection.verdicts import Verdicts
from boruta_lab.studies.study import Study

T = TypeVar("T")
FIRST_EXAMPLE = "small"
_MOST_OLDER_SHELVES, _MOST_SHELVED_CELLS = 4, 10**7  # beside the last two tables'
_SMALL_CELLS = 10**6  # a smaller table opens even on a full server


@dataclass
class _ListState:
    choices: dict[str, Choice] = field(default_factory=dict)
    cut: Cut = field(default_factory=Cut)
    cut_for: Hashable = None  # the key of the origin that its names hold for


class Workspace:
    """Methods that raise InputError change nothing.

    A tab's scripts can overlap, so a table and the name that its runs are filed under change
    together, under the lock.
    """

    def __init__(self, own_table: Dataset | None = None) -> None:
        self.parameters: Mapping[str, Any] = dict(DEFAULTS)  # as chosen, "auto" included
        self.settings: Settings = make_settings()
        self.example: str | None = None if own_table else FIRST_EXAMPLE
        self.recipe = Recipe()
        self.own_table = own_table  # kept while an example is open, to come back to
        self.picked: int | None = None  # a position in problem.names
        self.table_version = 0
        self.views: dict[str, str] = {}  # the one that is open, by page
        self.history = History()
        self.messages: tuple[str, ...] = ()
        self.is_introduced = False
        self.awaited: bytes | None = None  # this tab's saved analysis, while its table is lacking
        self.moved: tuple[str, Result] | None = (
            None  # the last setting chosen, and the result before
        )
        self._set_aside: Mapping[str, Any] | None = None  # own settings, during a lesson's
        self._dataset = own_table
        self._example_dataset: Dataset | None = None
        self._table_slots: dict[Hashable, Any] = {}
        self._lasting_slots: dict[Hashable, Any] = {}
        self._shelves: dict[Hashable, StudyShelf] = {}  # by origin, the last used last
        self._lock = threading.RLock()

    @property
    def dataset(self) -> Dataset:
        return self._dataset or self.example_dataset

    @property
    def example_dataset(self) -> Dataset:
        """The last example opened, as it came."""
        # Two threads that load it at once may get two copies, so this workspace keeps its own.
        self._example_dataset = self._example_dataset or load_example(FIRST_EXAMPLE)
        return self._example_dataset

    @property
    def origin(self) -> Origin:
        with self._lock:
            recipe = self.recipe if self.example == GENERATOR else None
            return Origin(self.dataset, self.example, recipe)

    @property
    def choices(self) -> dict[str, Choice]:
        """The columns forced in or out. Each file keeps its own."""
        return self._list_state(self.origin).choices

    def set_choices(self, choices: Choices) -> None:
        self._list_state(self.origin).choices = dict(choices)

    @property
    def cut(self) -> Cut:
        return self.list_of(self.origin)[1]

    @cut.setter
    def cut(self, cut: Cut) -> None:
        state = self._list_state(origin := self.origin)
        state.cut, state.cut_for = cut, origin.key

    def list_of(self, origin: Origin) -> tuple[Choices, Cut]:
        """Under other roles a cut keeps only its size."""
        state = self._list_state(origin)
        fits = state.cut_for == origin.key
        return state.choices, state.cut if fits else replace(state.cut, names=(), among=())

    def analysis(self, result: Result | None = None) -> Analysis | None:
        """Of this result, or of the one on screen, with the final list and the finished studies."""
        if (result := result or self.shown) is None or not len(result.evidence):
            return None
        origin, cut, studies = self.origin, self.cut, []
        if not origin.dataset.error:
            cut = cut.renewed(origin.dataset.problem, result.verdicts)
            self.cut = cut if result is self.shown else self.cut
            studies = self.shelf.finished
        return Analysis(origin, result, dict(self.choices), cut, tuple(studies))

    @property
    def runs(self) -> Runs:
        """Raises InputError where `dataset.error` is set."""
        return self.slot(Runs, lambda: Runs(self.origin, self.history))

    @property
    def replay(self) -> Replay:
        return self.slot(Replay, Replay)

    @property
    def shown(self) -> Result | None:
        """The result on screen. Asking starts no run."""
        if self.dataset.earlier:
            return self._saved_result()
        return None if self.dataset.error else self.runs.shown

    def result(self) -> Result | None:
        """The result to show. Starts a run for the current settings if that is quick."""
        with self._lock:
            if self.dataset.earlier:
                return self._saved_result()
            origin, runs = self.origin, self.runs
        shown = runs.follow(self.settings)
        if shown and (shown.complete or not (runs.running or runs.asking)):
            self.history.record(origin, shown)
        return shown

    def restore(self, run: Run) -> None:
        """Go back to a run's table, roles and settings, with its rounds."""
        with self._lock:
            self.show(run.origin)
            self.set_parameters(run.settings.unusual_parameters)
            if not self.dataset.earlier:
                self.runs.keep(run.result())

    def show(self, origin: Origin) -> None:
        """Open this table with these roles, unless they are open already."""
        if origin.key == self.origin.key:
            return
        if origin.example is None:
            self.open(origin.unloaded().dataset)
            return
        if origin.file_key != self.origin.file_key:
            self.open_example(origin.example, origin.recipe)
        self.open(Origin(self.example_dataset).with_roles(origin.dataset.roles).dataset)

    def change(self, **parameters: Any) -> None:
        with self._lock:
            self.set_parameters({**self.parameters, **parameters})

    def choose(self, name: str, value: Any) -> None:
        """As `change`, for a control that has no "auto" of its own to go back to."""
        with self._lock:
            before = self.shown if self.shown and self.shown.settings == self.settings else None
            self.change(**{name: auto_if_same(self.parameters, name, value)})
            self.moved = (name, before) if before and before.complete else None

    @property
    def moved_in_vain(self) -> tuple[str, Verdicts] | None:
        """The setting that was just moved, if the verdicts are as before."""
        shown = self.shown
        if not (self.moved and shown and shown.complete and shown.settings == self.settings):
            return None
        name, before = self.moved
        is_same = before.settings != shown.settings and np.array_equal(
            before.verdicts.code, shown.verdicts.code
        )
        return (name, shown.verdicts) if is_same else None

    def set_parameters(self, parameters: Mapping[str, Any]) -> None:
        """Replace all settings: those not named go back to their defaults."""
        with self._lock:
            self.settings = make_settings(**parameters)
            self.parameters, self.moved = {**DEFAULTS, **parameters}, None

    def choose_target(self, name: str) -> None:
        dataset = self.dataset.with_target(name)
        # What is known about an example's columns holds for its own target only.
        if self.example and dataset.roles.target == self.example_dataset.roles.target:
            dataset = replace(dataset, truth=self.example_dataset.truth)
        self.open(dataset)

    def pick(self, column: int | None) -> None:
        """Highlight a column. Picking it again lets it go."""
        known = column in range(len(self.dataset.feature_names))
        self.picked = column if known and column != self.picked else None

    def open_example(self, key: str, recipe: Recipe | None = None) -> None:
        recipe = recipe or self.recipe
        dataset = generate(recipe) if key == GENERATOR else load_example(key)
        self._check_room_for(dataset)
        with self._lock:
            self._replace_table(dataset)
            self.example, self.recipe, self._example_dataset = key, recipe, dataset
            self._find_shelf()

    def open_lesson(self, example: str, parameters: Mapping[str, Any]) -> None:
        """A lesson's settings may turn safeguards off, so they last only as long as its table."""
        self.open_example(example)
        self._set_aside = self._set_aside or self.parameters
        self.set_parameters(parameters)

    @property
    def has_lesson_settings(self) -> bool:
        return self._set_aside is not None

    def leave_lesson(self) -> None:
        """Back to the settings from before the lesson's."""
        if self._set_aside:
            self.set_parameters(self._set_aside)
            self._set_aside = None

    def open(self, dataset: Dataset) -> None:
        """Make this the current table: a new one, or the same with other roles or options."""
        self._check_room_for(dataset)
        with self._lock:
            if self.example and dataset.table is not self.example_dataset.table:
                self.example = None
            if self.example is None:
                self.own_table = dataset
            self._replace_table(dataset)
            self._find_shelf()

    def slot(self, key: Hashable, make: Callable[[], T], *, lasting: bool = False) -> T:
        """A page's own state, made on first use.

        It is dropped when the table changes, unless it is `lasting`. If it has a `stop` method,
        that is called when it is dropped.
        """
        with self._lock:
            slots = self._lasting_slots if lasting else self._table_slots
            if key not in slots:
                slots[key] = make()
            return cast(T, slots[key])

    @property
    def shelf(self) -> StudyShelf:
        """Raises InputError where `dataset.error` is set."""
        with self._lock:
            key = self.origin.key
            shelf = self._shelves.pop(key, None) or StudyShelf(self.dataset.problem)
            self._shelves[key] = shelf
            while len(older := list(self._shelves.values())[:-2]) and (
                len(older) > _MOST_OLDER_SHELVES
                or sum(each.problem.features.size for each in older) > _MOST_SHELVED_CELLS
            ):
                del self._shelves[next(iter(self._shelves))]
            return shelf

    def runner(self, key: str) -> StudyRunner[Any]:
        return self.shelf.runner(key)

    def seconds_for(self, wanted: Study[Any], key: str = "") -> float:
        return self.runs.scaled(self.runner(key or wanted.name).seconds_for(wanted))

    def follow(self, wanted: Study[Any], key: str = "", unasked: bool = True) -> StudyRunner[Any]:
        """The study's runner, started if that is quick."""
        runner = self.runner(key or wanted.name)
        runner.follow(wanted, self.seconds_for(wanted, key), unasked)
        return runner

    def options_of(self, kind: type[Study[Any]]) -> dict[str, Any]:
        """What the visitor has set in a study's own controls."""
        return self.slot(("options", kind.name), dict[str, Any], lasting=True)

    def tell(self, *sentences: str) -> None:
        """They stay until dismissed, or until another table is opened."""
        self.messages = sentences

    def take_over(self, other: "Workspace") -> None:
        """Go on from where another is, with nothing in common that can change."""
        self.own_table, self.is_introduced = other.own_table, other.is_introduced
        self.history.add(replace(run) for run in other.history.runs)
        self.show(other.origin)
        self.set_parameters(other.parameters)
        self.set_choices(other.choices)
        self.cut, self.views = other.cut, dict(other.views)

    def stop(self) -> None:
        """End all work, and keep its results so far."""
        with self._lock:
            for slot in (
                *self._table_slots.values(),
                *self._lasting_slots.values(),
                *self._shelves.values(),
            ):
                _stop(slot)

    def close(self) -> None:
        with self._lock:
            for slots in (self._table_slots, self._lasting_slots, self._shelves):
                _empty(slots)

    def _find_shelf(self) -> None:
        """An equal table, made again, takes the Problem that its studies know."""
        if shelf := self._shelves.get(self.origin.key):
            vars(self.dataset)["problem"] = shelf.problem

    def _list_state(self, origin: Origin) -> "_ListState":
        return self.slot((_ListState, origin.file_key), _ListState, lasting=True)

    def _saved_result(self) -> Result | None:
        """No forest can be grown on an earlier reading: the saved rounds are all there is."""
        if run := self.history.rounds_for(self.origin, self.settings):
            return run.result().under(self.settings)
        own = [run for run in self.history.runs if run.origin.key == self.origin.key]
        return own[-1].result() if own else None

    def _check_room_for(self, dataset: Dataset) -> None:
        """It is in memory already, so the question is only whether it may stay."""
        held = [self.dataset, *filter(None, [self.own_table])]
        held += [run.origin.dataset for run in self.history.runs]
        if dataset.table.size > _SMALL_CELLS and all(dataset.table is not d.table for d in held):
            check_room(0, "use a smaller table")

    def _replace_table(self, dataset: Dataset) -> None:
        if dataset.table is not self.dataset.table:
            self.leave_lesson()
            self.tell()
        if dataset is not self.dataset:
            _empty(self._table_slots)
            for shelf in self._shelves.values():
                shelf.stop()
            self._dataset, self.picked, self.moved = dataset, None, None
            self.table_version += 1


def _empty(slots: dict[Hashable, Any]) -> None:
    while slots:
        _stop(slots.popitem()[1])


def _stop(slot: object) -> None:
    if stop := getattr(slot, "stop", None):
        stop()
