"""An earlier analysis, carried over to a new file with the same columns."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from boruta_lab.analysis.final_list import Choices, Cut, final_list
from boruta_lab.data.dataset import Dataset, TargetFile, open_dataset
from boruta_lab.data.names import listed, quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.problem import Problem
from boruta_lab.data.roles import BY_CHOICE, Roles
from boruta_lab.errors import InputError
from boruta_lab.selection.settings import Settings
from boruta_lab.selection.verdicts import SPELLING, Verdicts
from boruta_lab.studies.shortlist.review import ListReview, Review

ABSENT = "not a feature"
_SHARED = 0.6  # of the earlier columns, for a file to count as the same kind
_MOST_NAMED = 30
_ABOUT_ROWS = {
    "task": "the task",
    "positive": "the positive class",
    "without_classes": "the classes left out",
    "window": "the window",
    "date_parts": "the parts of dates",
}


@dataclass(frozen=True, eq=False)
class Precedent:
    """It holds no cell but those that its roles quote."""

    name: str
    options: ReadOptions
    roles: Roles
    features: tuple[str, ...]
    settings: Settings
    choices: Choices
    cut: Cut
    verdicts: Verdicts | None = None
    unknown: tuple[str, ...] = ()  # roles that quote a cell that was not saved

    @property
    def final_names(self) -> list[str]:
        if self.verdicts is None:
            return []
        return [self.features[at] for at in final_list(self.verdicts, self.cut, self.choices)]

    def read(
        self, source: bytes | Path, name: str, target_file: TargetFile | None = None, **told: Any
    ) -> Dataset | None:
        """As the earlier file was read, or else as guessed. None unless it has the same columns."""
        options = self.options if target_file else self.options.without_target_file()
        by_column = ReadOptions(missing=options.missing, guess_missing=options.guess_missing)
        for way in dict.fromkeys([options, replace(options, types=()), by_column]):
            with suppress(InputError):
                dataset = open_dataset(source, name, replace(way, **told), target_file=target_file)
                if self._is_like(dataset):
                    return self._with_types(dataset, told)
        return None

    def _is_like(self, dataset: Dataset) -> bool:
        columns, earlier = set(dataset.table.columns), {*self.features, *self.roles.by_column()}
        shared = sum(dataset.column_of(name) in columns for name in earlier)
        return self.roles.target in columns and shared >= _SHARED * len(earlier)

    def _with_types(self, dataset: Dataset, told: Mapping[str, Any]) -> Dataset:
        types = tuple(each for each in self.options.types if each[0] in dataset.table.columns)
        with suppress(InputError):
            if types and not dataset.options.types and "types" not in told:
                return dataset.with_options(replace(dataset.options, types=types))
        return dataset

    def carried_to(self, dataset: Dataset) -> tuple[Dataset, list[str]]:
        """With the earlier roles, and a sentence for each thing that did not fit."""
        old, misfits = self.roles, list(self._other_columns(dataset))
        if lost := self.options.overrides().keys() - dataset.options.overrides().keys():
            misfits.append(f"It could not be read with the same {', '.join(sorted(lost))}.")
        dataset = dataset.with_roles(self._column_roles(dataset))
        for name, words in _ABOUT_ROWS.items():
            try:
                if (value := getattr(old, name)) != getattr(dataset.roles, name):
                    dataset = dataset.with_roles(replace(dataset.roles, **{name: value}))
            except InputError as error:
                misfits.append(f"Not carried over: {words}. {error}")
        return dataset, misfits

    def _column_roles(self, dataset: Dataset) -> Roles:
        """A column that was left out only as constant, say, is looked at afresh."""
        old, columns = self.roles, set(dataset.table.columns)
        roles = dataset.guessed_roles(old.target, old.rows)
        guessed_then = {name for name, why in old.left_out if why != BY_CHOICE}
        wanted = {name: "feature" for name in self.features if name in roles.by_column()}
        wanted |= {n: role for n, role in old.by_column().items() if n not in guessed_then}
        for name in [*old.order, *wanted]:
            if name in columns and name != old.target:
                roles = roles.assign([name], wanted[name])
        order = tuple(name for name in old.order if name in columns) or roles.order
        return replace(roles, order=order, kept=tuple(n for n in old.kept if n in columns))

    def _other_columns(self, dataset: Dataset) -> Iterator[str]:
        roles, columns = self.roles.by_column(), dataset.table.columns
        earlier = dict.fromkeys([*self.features, *roles])
        gone = [name for name in earlier if dataset.column_of(name) not in columns]
        if plain := [name for name in gone if name not in roles and name not in self.choices]:
            yield f"Missing now: {listed(plain, _MOST_NAMED)}."
        for name in [name for name in gone if name in roles or name in self.choices][:_MOST_NAMED]:
            was = roles.get(name) or self.choices[name].wording
            yield f"{quoted(name)} ({was}) is missing now."
        if new := [name for name in columns if name not in earlier]:
            yield f"New: {listed(new, _MOST_NAMED)}."

    def review_on(self, problem: Problem, settings: Settings) -> ListReview:
        """The earlier list, on the new rows."""
        kept = tuple(problem.names.index(n) for n in self.final_names if n in problem.names)
        return ListReview(problem, settings, kept, against_all=True, weigh_each=False)

    def conclusion(self, study: ListReview, review: Review) -> str:
        gone = [name for name in self.final_names if name not in study.problem.names]
        without = f" That is without {listed(gone)}." * bool(gone)
        return (
            f"The list from {quoted(self.name)}, on these rows: {study.conclusion(review)}{without}"
        )

    def side_by_side(self, verdicts: Verdicts) -> pd.DataFrame:
        """By column, the best now first. Places run from 1, by verdict and then importance."""
        then, now = (_ranked(each) for each in (self.verdicts, verdicts))
        both = now.join(then.add_suffix("_before"), how="outer")
        both = both.sort_values(["place", "place_before"]).rename_axis("feature")
        return both.fillna({"verdict": ABSENT, "verdict_before": ABSENT})


def _ranked(verdicts: Verdicts | None) -> pd.DataFrame:
    order = [] if verdicts is None else verdicts.best_first.tolist()
    rows = {verdicts.names[at]: SPELLING[verdicts.code[at]] for at in order} if verdicts else {}
    table = pd.DataFrame({"verdict": pd.Series(rows, dtype="str")})
    return table.assign(place=pd.array(range(1, len(rows) + 1), "Int64"))
