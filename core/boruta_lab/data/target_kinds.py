"""The kinds of target. Each knows all that depends on it, so that nothing else tests the task."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Floats, Ints, Mask
from boruta_lab.data import band_targets, metrics
from boruta_lab.data.band_targets import BandRows, BandTargets
from boruta_lab.data.covariates import fitted, overlap_weights
from boruta_lab.data.features import as_numbers
from boruta_lab.data.limits import MAX_CLASSES
from boruta_lab.data.names import folded, quoted
from boruta_lab.data.spellings import NO, YES
from boruta_lab.data.survival import log_rank_scores
from boruta_lab.data.targets import class_codes
from boruta_lab.errors import InputError

_BANDS = 10  # a number is stratified by its deciles
_HEAVY_TAILS = 9.0  # the kurtosis of an exponential distribution; a normal one has 3


class EffectScale(NamedTuple):
    outputs: tuple[str, ...]  # what a model's outputs stand for
    unit: str  # what an effect is a change in, once an output is named
    factor: float = 1.0  # from the model's scale to the target's


@dataclass(frozen=True)
class TargetKind(ABC):
    """`response` is what a learner is fitted to: positions in `classes`, or numbers if none."""

    task: ClassVar[str]
    classes: tuple[str, ...] = ()

    @classmethod
    @abstractmethod
    def encode(cls, target: pd.Series, name: str) -> tuple[Array, Self]:
        """The response, from a column with no gaps. Raises InputError if it cannot be learnt."""

    @property
    def summary(self) -> str:
        return self.task

    @property
    def n_outputs(self) -> int:
        """The models that a learner with one output needs."""
        return 1

    @abstractmethod
    def strata(self, response: Array, given: Ints | None) -> Ints:
        """Per row: labels that a sample keeps in proportion, with any that the user gave."""

    @abstractmethod
    def unit_strata(self, response: Array, units: Ints) -> Ints:
        """The same per unit of rows, for folds."""

    def must_appear(self, response: Array) -> Ints:
        """Per row: labels of which no sample may lose one."""
        return np.zeros(len(response), np.int64)

    def is_heavy_tailed(self, response: Array) -> bool:
        return False

    def adjusted(
        self, response: Array, weights: Floats | None, basis: Floats
    ) -> tuple[Array, Floats | None]:
        """A response and weights of which the covariates, in `basis`, explain nothing."""
        return response - fitted(basis, response, weights), weights

    def response_of(self, outcome: Floats) -> Array:
        """For a kind whose response is made from several columns, and depends on the other rows."""
        raise NotImplementedError

    @abstractmethod
    def metric(self, response: Array) -> metrics.Metric: ...

    @abstractmethod
    def is_given_away(self, response: Array, order: Ints) -> Mask:
        """Per column of `order`: do its rows, so sorted, nearly settle the target?"""

    @abstractmethod
    def by_band(self, rows: BandRows, side: metrics.Side, name: str) -> BandTargets:
        """The target in each band of a column."""

    @abstractmethod
    def effect_scale(self, response: Array, given: Array, name: str, log_odds: bool) -> EffectScale:
        """How to read the effects in a model that was fitted to `given` for this response."""


class Classes(TargetKind):
    task = "classification"

    @classmethod
    def encode(cls, target: pd.Series, name: str) -> tuple[Array, Self]:
        codes, classes = class_codes(target)
        if len(classes) == 1:
            raise InputError(
                f"The target {quoted(name)} has only one class, {quoted(classes[0])}: "
                "choose a target that varies."
            )
        cure = "choose another target" if as_numbers(target) is None else "choose regression"
        if len(classes) == len(target):
            raise InputError(
                f"The target {quoted(name)} differs in every row, like an identifier, so it has "
                f"no classes to learn: {cure}."
            )
        if len(classes) > MAX_CLASSES:
            raise InputError(
                f"The target {quoted(name)} has {len(classes):,} classes and the limit is "
                f"{MAX_CLASSES}: merge the rare ones or {cure}."
            )
        return codes, cls(classes)

    @property
    def summary(self) -> str:
        return f"{len(self.classes)} classes"

    @property
    def n_outputs(self) -> int:
        return len(self.classes) if len(self.classes) > 2 else 1

    def strata(self, response: Array, given: Ints | None) -> Ints:
        return response if given is None else response + (response.max() + 1) * given.astype(int)

    def unit_strata(self, response: Array, units: Ints) -> Ints:
        """Each unit's rarest class."""
        rarity = np.argsort(np.argsort(np.bincount(response)))
        return pd.Series(rarity[response]).groupby(units).min().to_numpy()

    def must_appear(self, response: Array) -> Ints:
        return response

    def adjusted(
        self, response: Array, weights: Floats | None, basis: Floats
    ) -> tuple[Array, Floats | None]:
        return response, overlap_weights(basis, response, weights)

    def metric(self, response: Array) -> metrics.Metric:
        return metrics.AUC if len(self.classes) == 2 else metrics.MEAN_AUC

    def is_given_away(self, response: Array, order: Ints) -> Mask:
        shares = np.bincount(response) / len(response)
        by_chance = (1 - (shares**2).sum()) * len(response)
        # Even a perfect column changes class once between each two classes.
        changes = (np.diff(response[order], axis=0) != 0).sum(axis=0) - (shares > 0).sum() + 1
        enough_of_the_rarer_class = by_chance >= 10
        return np.asarray((changes < 0.1 * by_chance) & enough_of_the_rarer_class)

    def by_band(self, rows: BandRows, side: metrics.Side, name: str) -> BandTargets:
        """Of the second of two classes, or of the one that the bands tell apart best."""
        shown, count = 1, len(self.classes)
        if count > 2:
            cells = np.bincount(
                rows.band * count + side.target, rows.weights, count * len(rows.worth)
            )
            cells = cells.reshape(-1, count)
            expected = np.outer(cells.sum(axis=1), cells.sum(axis=0)) / cells.sum() + 1e-9
            shown = int(((cells - expected) ** 2 / expected).sum(axis=0).argmax())
        label = self.classes[shown]
        says_little = label.isdigit() or folded(label) in {*YES, *NO}
        label = f"{name} = {label}" if says_little else label
        return band_targets.shares(rows, side.target == shown, label)

    def effect_scale(self, response: Array, given: Array, name: str, log_odds: bool) -> EffectScale:
        seen = tuple(self.classes[position] for position in np.unique(response))
        unit = "log odds of" if log_odds else "probability of"
        return EffectScale(seen[1:] if len(seen) == 2 else seen, unit)


class Amount(TargetKind):
    task = "regression"

    @classmethod
    def encode(cls, target: pd.Series, name: str) -> tuple[Array, Self]:
        numbers = as_numbers(target)
        if numbers is None:
            numbers = pd.to_numeric(target.astype("str"), errors="coerce").to_numpy(np.float64)
            if not np.isfinite(numbers).all():
                raise InputError(
                    f"Regression needs numbers, but the target {quoted(name)} holds "
                    f"{quoted(target[~np.isfinite(numbers)].iloc[0])}: choose classification."
                )
        if numbers.min() == numbers.max():
            raise InputError(
                f"The target {quoted(name)} is {numbers[0]:g} in every row: choose one that varies."
            )
        return numbers, cls()

    def strata(self, response: Array, given: Ints | None) -> Ints:
        deciles = np.argsort(np.argsort(response, kind="stable")) * _BANDS // len(response)
        return deciles if given is None else given

    def unit_strata(self, response: Array, units: Ints) -> Ints:
        """The band of each unit's mean."""
        means = np.bincount(units, response) / np.bincount(units)
        bands = min(_BANDS, max(1, len(means) // _BANDS))
        return np.argsort(np.argsort(means)) * bands // len(means)

    def is_heavy_tailed(self, response: Array) -> bool:
        scaled = response / (np.abs(response).max() or 1)
        squares = (scaled - scaled.mean()) ** 2
        return bool((squares**2).mean() > _HEAVY_TAILS * squares.mean() ** 2)

    def metric(self, response: Array) -> metrics.Metric:
        return metrics.RANK_R_SQUARED if self.is_heavy_tailed(response) else metrics.R_SQUARED

    def is_given_away(self, response: Array, order: Ints) -> Mask:
        ranks = pd.Series(response).rank().to_numpy()
        unlike = (np.diff(ranks[order], axis=0) ** 2).mean(axis=0)
        return np.asarray(unlike < 0.03 * 2 * ranks.var())

    def by_band(self, rows: BandRows, side: metrics.Side, name: str) -> BandTargets:
        return band_targets.means(rows, side.target, name)

    def effect_scale(self, response: Array, given: Array, name: str, log_odds: bool) -> EffectScale:
        return EffectScale((name,), "predicted", float(np.ptp(response) / (np.ptp(given) or 1)))


class TimeToEvent(Amount):
    """The response is the log-rank score, which the censoring alone does not move."""

    task = "survival"

    @classmethod
    def encode(cls, target: pd.Series, name: str) -> tuple[Array, Self]:
        raise InputError(
            f"Survival needs the follow-up time of {quoted(name)}: give a column the role "
            '"follow-up" (--time).'
        )

    @property
    def summary(self) -> str:
        return "time to an event"

    def response_of(self, outcome: Floats) -> Array:
        return log_rank_scores(outcome)

    def is_heavy_tailed(self, response: Array) -> bool:
        return False  # rare events are the signal

    def metric(self, response: Array) -> metrics.Metric:
        return metrics.C_INDEX

    def by_band(self, rows: BandRows, side: metrics.Side, name: str) -> BandTargets:
        assert side.outcome is not None
        return band_targets.risks(rows, side.target, side.outcome[:, 1])

    def effect_scale(self, response: Array, given: Array, name: str, log_odds: bool) -> EffectScale:
        return (
            super().effect_scale(response, given, name, log_odds)._replace(unit="excess events of")
        )


KINDS: Mapping[str, type[TargetKind]] = {kind.task: kind for kind in (Classes, Amount, TimeToEvent)}
TASKS = ("auto", *KINDS)


def class_position(classes: tuple[str, ...], label: object) -> int:
    spellings = [str(label)]
    if isinstance(label, int | float | np.number):
        spellings += [f"{label:g}", str(float(label)), *([str(label == 1)] * (label in (0, 1)))]
    for spelling in spellings:
        if spelling in classes:
            return classes.index(spelling)
    raise InputError(f"class_weight names {label!r}, which is not a class of the target.")
