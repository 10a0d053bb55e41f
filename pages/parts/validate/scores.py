"""The Validate page's held-out scores."""

from dataclasses import replace

import numpy as np

from boruta_lab.data.metrics import AUC, gini
from boruta_lab.plots.fold_scores import COLOURS
from boruta_lab.studies.cross_validation import CrossValidation
from boruta_lab.studies.fold_scores import FOLD_LIMITS, FoldScores
from pages.parts.shared import text
from pages.parts.shared.live import study_chart, study_panel
from pages.parts.shared.workspace import current_problem, current_workspace
from pages.parts.validate.plan import ask_count


def cross_validation_part() -> None:
    problem, settings = current_problem(), current_workspace().settings
    folds = ask_count(
        "Boruta selects afresh inside each fold, and a model of the chosen columns is scored on "
        "rows that neither of them saw.",
        CrossValidation,
        "n_folds",
        FOLD_LIMITS,
    )
    study = CrossValidation(problem, settings, folds)
    if analysis := current_workspace().analysis():
        hand_made = tuple(sorted(analysis.final)) if analysis.is_hand_made else None
        study = replace(study, max_features=analysis.max_features, hand_made=hand_made)
    study_panel(study, _draw_cross_validation)


def _draw_cross_validation(study: CrossValidation, result: FoldScores) -> None:
    text.lead(study.conclusion(result))
    text.tiles(*(_score_tile(result, choice) for choice in range(len(result.choices))))
    study_chart(study, result, "Held-out scores of each choice of columns")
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
