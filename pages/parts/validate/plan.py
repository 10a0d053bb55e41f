"""What the parts of the Validate page share."""

from typing import Any

import streamlit as st

from boruta_lab.studies.study import Study
from pages.parts.shared import text
from pages.parts.shared.study_options import option, option_binding


def ask_count(
    sentence: str, kind: type[Study[Any]], name: str, limits: tuple[int, int], step: int = 1
) -> int:
    """Draws the part's sentence, and beside it the study's one control."""
    words, control = st.columns([4, 1], vertical_alignment="center")
    with words:
        text.caption(sentence)
    value: int = option(kind, name, getattr(kind, name))
    label = name.removeprefix("n_").capitalize()
    control.number_input(label, *limits, value, step, **option_binding(kind, name, value))
    return value
