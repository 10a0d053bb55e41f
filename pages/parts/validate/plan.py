"""The visitor's choices on the Validate page, and what its parts share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from boruta_lab.sampling.folds import FOLDS
from boruta_lab.studies.luck import SHUFFLES
from boruta_lab.studies.stability import RUNS
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.workspace import current_workspace


@dataclass
class Plan:
    folds: int = FOLDS
    repeats: int = RUNS
    shuffles: int = SHUFFLES


def plan() -> Plan:
    return current_workspace().slot("validation plan", Plan, lasting=True)


def store_in_plan(field: str) -> Callable[[Any], None]:
    return lambda value: setattr(plan(), field, value)


def introduce(sentence: str) -> Any:
    """Draws the part's sentence, and returns the place beside it for its one control."""
    words, control = st.columns([4, 1], vertical_alignment="center")
    with words:
        text.plain(sentence)
    return control


def count_input(field: str, least: int, most: int, step: int = 1) -> int:
    value: int = getattr(plan(), field)
    binding = bound(f"validate_{field}", value, store_in_plan(field))
    st.number_input(field.capitalize(), least, most, value, step, **binding)
    return value
