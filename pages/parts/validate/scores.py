"""The Validate page's held-out scores: the honest ones, and the demonstration of a mistake."""

from functools import partial

import numpy as np
import streamlit as st

from boruta_lab.data.metrics import AUC, gini
from boruta_lab.plots.fold_scores import COLOURS
from boruta_lab.studies import leak
from boruta_lab.studies.cross_validation import FOLD_LIMITS, CrossValidation
from boruta_lab.studies.fold_scores import FoldScores
from boruta_lab.studies.leak import Leak
from pages.parts.shared import text
from pages.parts.shared.bound import bound
from pages.parts.shared.live import study_chart, study_panel
from pages.parts.shared.workspace import current_problem, current_workspace
from pages.parts.validate.plan import count_input, introduce, plan, store_in_plan


def cross_validation_part() -> None:
    problem, settings = current_problem(), current_workspace().settings
    with introduce(
        "Boruta selects afresh inside each fold, and a model of the chosen columns is scored on "
        "rows that neither of them saw."
    ):
        folds = count_input("folds", *FOLD_LIMITS)
    study_panel(CrossValidation(problem, settings, folds), _draw_cross_validation)


def _draw_cross_validation(study: CrossValidation, result: FoldScores) -> None:
    text.tiles(*(_score_tile(result, choice) for choice in range(len(result.choices))))
    text.notice(study.conclusion(result))
    study_chart(
        study, result, "Held-out scores of all, confirmed, and confirmed plus tentative columns"
    )
    text.notes(study.notes(result))


def _score_tile(result: FoldScores, choice: int) -> tuple[str, str, str]:
    mean, spread, name = result.mean[choice], result.spread[choice], result.choices[choice]
    if np.isnan(mean):
        return "–", name, COLOURS[choice]
    about = (
        f"{result.metric.name} " if np.isnan(spread) else f"± {spread:.3f} {result.metric.name} "
    )
    if result.metric is AUC:
        about += f"(Gini {gini(mean):z.3f}) "
    return f"{mean:z.3f}", f"{about}· {name}", COLOURS[choice]


def leak_part() -> None:
    settings, own = current_workspace().settings, plan().leak_on_own_table
    with introduce(
        f"A demonstration, not a result: the best {leak.MOST_KEPT} columns are chosen on all rows "
        "and cross-validated afterwards, so the test rows helped to choose them."
    ):
        binding = bound("leak_on_own_table", own, store_in_plan("leak_on_own_table"))
        st.toggle("On this table", own, help="Off: on 60 × 2,000 of pure noise.", **binding)
    problem = current_problem() if own else leak.wide_noise()
    where = "On this table." if own else "On 60 rows × 2,000 columns of noise."
    key = "leak_on_table" if own else "leak_on_noise"
    study_panel(Leak(problem, settings), partial(_draw_leak, where), key=key)


def _draw_leak(where: str, study: Leak, result: FoldScores) -> None:
    text.notice(f"{where} {study.conclusion(result)}")
    study_chart(
        study, result, "The score when selecting before cross-validation, beside the honest one"
    )
    text.notes(study.notes(result))
