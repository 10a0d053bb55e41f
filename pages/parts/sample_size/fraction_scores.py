"""The Sample size page's held-out score per fraction."""

from boruta_lab.studies.fold_scores import FoldScores
from boruta_lab.studies.fraction_scores import FractionScores
from boruta_lab.studies.sample_size import SampleSize
from pages.parts.shared import text
from pages.parts.shared.live import study_chart, study_panel
from pages.parts.shared.workspace import current_problem, current_workspace


def fraction_scores_part(fractions: tuple[float, ...]) -> None:
    """Call it after the sweep's panel."""
    workspace = current_workspace()
    # Beside the sweep, this work would distort the times that the sweep charts.
    sweep = workspace.runner(SampleSize.name).job
    text.heading(
        "How well do those columns predict?",
        "Rows are held out first, and Boruta selects again on each fraction of the rest. Every "
        "model learns from all of the rest, so the scores differ only by their columns.",
    )
    study_panel(
        FractionScores(current_problem(), workspace.settings, fractions),
        _draw_scores,
        unasked=sweep is not None and not sweep.running and not sweep.stopped,
    )


def _draw_scores(study: FractionScores, result: FoldScores) -> None:
    text.plain(study.conclusion(result))
    study_chart(study, result, "Held-out score of the columns confirmed at each sample fraction")
    text.notes(study.notes(result))
