"""The Validate page's repeated selections: on resamples and seeds, and on shuffled targets."""

from functools import partial

import numpy as np
import streamlit as st

from boruta_lab.data.names import counted
from boruta_lab.plots.stability import MOST_SHOWN
from boruta_lab.plots.style import AMBER, BLUE, VIOLET
from boruta_lab.studies import stability
from boruta_lab.studies.luck import SHUFFLE_LIMITS, Luck, LuckStudy
from boruta_lab.studies.stability import (
    REPEAT_LIMITS,
    RESAMPLED,
    Repeats,
    Stability,
    StabilityStudy,
)
from pages.parts.shared import text
from pages.parts.shared.live import study_chart, study_panel
from pages.parts.shared.workspace import current_problem, current_workspace
from pages.parts.validate.plan import ask_count


def stability_part() -> None:
    problem, settings = current_problem(), current_workspace().settings
    repeats = ask_count(
        f"The selection is repeated on random {RESAMPLED:.0%} parts of the rows, and with new "
        "seeds. A column to rely on is confirmed nearly every time.",
        StabilityStudy,
        "repeats",
        REPEAT_LIMITS,
    )
    study_panel(StabilityStudy(problem, settings, repeats), _draw_stability)


def _draw_stability(study: StabilityStudy, result: Stability) -> None:
    text.lead(study.conclusion(result))
    text.tiles(
        _index_tile(result.resamples, "resample", BLUE), _index_tile(result.seeds, "seed", AMBER)
    )
    if (ever := len(result.ever_confirmed)) == 0:
        return
    study_chart(study, result, "How often each column is confirmed")
    notes = list(study.notes(result))
    if ever > MOST_SHOWN:
        notes.append(f"The chart shows {MOST_SHOWN} of {ever:,}, above all those that waver.")
    text.notes(notes)
    share = partial(st.column_config.ProgressColumn, format="percent", min_value=0, max_value=1)
    st.dataframe(
        study.table(result).round(2),
        hide_index=True,
        column_config={
            "resamples": share("confirmed on resamples", color=BLUE),
            "seeds": share("confirmed with new seeds", color=AMBER),
        },
    )


def _index_tile(repeats: Repeats, unit: str, colour: str) -> tuple[str, str, str]:
    about = f"Nogueira's index over {counted(len(repeats), unit)}"
    if (index := repeats.index) is None:
        return "–", about, colour
    return f"{index:z.2f}", f"{about}: {stability.grade(index)}", colour


def luck_part() -> None:
    problem, settings = current_problem(), current_workspace().settings
    shuffles = ask_count(
        "The same settings run on a shuffled target, which no column can predict: whatever they "
        "confirm there is luck.",
        LuckStudy,
        "shuffles",
        SHUFFLE_LIMITS,
        5,
    )
    study_panel(LuckStudy(problem, settings, shuffles), _draw_luck)


def _draw_luck(study: LuckStudy, result: Luck) -> None:
    text.lead(study.conclusion(result))
    by_luck = f"{round(np.mean(result.shuffled), 2):,g}" if result.shuffled else "–"
    text.tiles(
        ("–" if result.real is None else f"{result.real:,}", "confirmed on the real target", BLUE),
        (by_luck, "confirmed on a shuffled one, on average", VIOLET),
    )
    study_chart(study, result, "Columns confirmed on shuffled targets and on the real one")
    text.notes(study.notes(result))
