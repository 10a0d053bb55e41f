"""The steps in their order, and how far one visitor has come."""

import threading
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from boruta_lab.dashboard.lessons import (
    all_relevant,
    honest_score,
    how_many_rows,
    luck,
    many_rounds,
    one_noise_column,
    one_round,
    shadows,
    the_test,
    where_to_cut,
)
from boruta_lab.dashboard.lessons.step import Control, Scene, Step

_IN_ORDER = (
    where_to_cut,
    one_noise_column,
    shadows,
    one_round,
    many_rounds,
    the_test,
    luck,
    all_relevant,
    how_many_rows,
    honest_score,
)
STEPS: dict[int, Step] = {number: module.STEP for number, module in enumerate(_IN_ORDER, 1)}
LUCK_STEP = 1 + _IN_ORDER.index(luck)
SHORT_ROUTE = tuple(range(1 + _IN_ORDER.index(shadows), LUCK_STEP + 1))  # about ten minutes
SECONDS_A_ROUND = 0.3


@dataclass
class Attempt:
    """One visitor's prediction and controls on one step."""

    step: Step
    values: dict[str, Any]
    guess: str | None = None
    _playing: tuple[Control, float, int] | None = None  # since this time and this value

    @property
    def controls(self) -> list[Control]:
        """Those that apply to the present values."""
        return [
            control
            for control in self.step.controls
            if control.when is None or self.values[control.when[0]] == control.when[1]
        ]

    @property
    def playing(self) -> bool:
        return self._playing is not None

    def scene(self) -> Scene:
        return self.step.show(**self.values)

    def advance(self, control: Control, by: int = 1) -> None:
        """Count up, no further than the control's last option if it has any."""
        value = self.values[control.name] + by
        self.values[control.name] = min(value, control.options[-1]) if control.options else value
        self.pause()

    def play(self, control: Control, now: float) -> None:
        """From the start again, if it is at its end."""
        if self.values[control.name] == control.options[-1]:
            self.values[control.name] = control.options[0]
        self._playing = control, now, self.values[control.name]

    def pause(self) -> None:
        self._playing = None

    def tick(self, now: float) -> None:
        if self._playing:
            control, since, start = self._playing
            reached = start + int((now - since) / SECONDS_A_ROUND)
            self.values[control.name] = min(reached, control.options[-1])
            if reached >= control.options[-1]:
                self.pause()


@dataclass
class Course:
    number: int = 1
    is_short: bool = False
    _attempts: dict[int, Attempt] = field(default_factory=dict)

    @property
    def attempt(self) -> Attempt:
        step = STEPS[self.number]
        return self._attempts.setdefault(self.number, Attempt(step, step.defaults))

    @property
    def route(self) -> tuple[int, ...]:
        return SHORT_ROUTE if self.is_short else tuple(STEPS)

    def take_route(self, is_short: bool) -> None:
        self.is_short = is_short
        self.go(self.number if self.number in self.route else self.route[0])

    def go(self, number: object) -> None:
        """Anything but a step's number, as a link may hold, changes nothing."""
        wanted = next((known for known in STEPS if str(known) == str(number)), self.number)
        if wanted != self.number:
            self.attempt.pause()
            self.number = wanted
        self.is_short &= wanted in SHORT_ROUTE

    def start_over(self) -> None:
        self.number = self.route[0]
        self._attempts.clear()


@cache
def prepare_in_background(number: int) -> None:
    """Grow a step's forests, once, while the step before it is being read."""
    if step := STEPS.get(number):
        threading.Thread(target=step.show, kwargs=step.defaults, daemon=True).start()
