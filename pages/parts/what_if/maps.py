"""The maps over perc and alpha, and over max_depth."""

from functools import partial

import streamlit as st

from boruta_lab.analysis.history import settings_shown
from boruta_lab.analysis.result import Result
from boruta_lab.data.names import quoted
from boruta_lab.learners.catalogue import entry_for
from boruta_lab.plots.heatmap import heatmap_caption
from boruta_lab.plots.rule_map import draw_count_map, draw_verdict_map
from boruta_lab.plots.study_figures import depth_heatmap
from boruta_lab.selection.phrases import setting_value
from boruta_lab.studies.fractions import DepthSweep, Sweep
from boruta_lab.studies.rule_map import (
    RuleMap,
    RuleMapStudy,
    flips,
)
from pages.parts.shared import text
from pages.parts.shared.bound import show_refusal
from pages.parts.shared.chart import live_chart
from pages.parts.shared.column_picker import column_picker
from pages.parts.shared.direction import picked_direction
from pages.parts.shared.live import study_panel
from pages.parts.shared.run_status import is_running
from pages.parts.shared.verdict_list import verdict_counts
from pages.parts.shared.workspace import current_problem, current_workspace

_WAITING = "The map follows as soon as the run has ended."
_PATIENCE = 0.4  # seconds; a map that is done within them is drawn once, whole


def rule_map_panel() -> None:
    workspace, problem = current_workspace(), current_problem()
    result = workspace.result()
    if result is None:
        text.caption(_WAITING)
        return
    running = is_running()
    settings = result.settings if running else settings_shown(result)
    study = RuleMapStudy(problem, settings, result.verdicts.perc, earlier=result.evidence)
    if running and not workspace.runner(study.name).answers(study):
        text.caption(_WAITING)
        return
    if settings.rule.drops_columns:
        text.caption("Under this method perc and alpha steer the forests, so each cell is a run.")
    study_panel(study, partial(_draw_rule_map, result), patience=_PATIENCE)


def _draw_rule_map(result: Result, study: RuleMapStudy, rule_map: RuleMap) -> None:
    workspace, verdicts = current_workspace(), result.verdicts
    perc, alpha = verdicts.perc, result.settings.rule.alpha
    here = rule_map.cell_of(perc, alpha)

    def move_to(cell: int) -> None:
        row, place = divmod(int(cell), len(rule_map.percs))
        current_workspace().change(perc=rule_map.percs[place], alpha=rule_map.alphas[row])
        st.rerun()  # the whole page, for the sidebar

    text.lead(study.conclusion(rule_map))
    with st.container(horizontal=True, vertical_alignment="center", key="counts"):
        verdict_counts(verdicts, current_problem().truth)
        column_picker(verdicts.best_first[:300].tolist())
    show_refusal("find")
    left, right = st.columns(2)
    with left.container(gap=None):
        text.heading(
            "How many columns are confirmed?",
            "The frame marks your settings. Click a cell to take its own.",
        )
        figure = draw_count_map(rule_map, here)
        live_chart(
            figure, "count_map", about="Columns confirmed by perc and alpha", on_pick=move_to
        )
        if result.settings.rule.fdr:
            text.caption("The luck guard holds noise back even where perc and alpha would pass it.")
    column = rule_map.most_changeable if workspace.picked is None else workspace.picked
    with right.container(gap=None):
        why = "No column changes more on this map. Find another above." * (workspace.picked is None)
        title = f"Where does {quoted(verdicts.names[column])} flip?"
        text.heading(title, why or "Its verdict at each setting.")
        figure = draw_verdict_map(rule_map, column, here)
        live_chart(figure, "flip_map", about="One column's verdicts", on_pick=move_to)
        text.plain(" ".join(flips(rule_map, column, perc, alpha)))
    picked_direction()


def depth_panel() -> None:
    workspace, problem = current_workspace(), current_problem()
    if not entry_for(workspace.settings.forest.estimator).has_trees:
        text.notice("This learner has no trees, so max_depth changes nothing.")
        return
    study_panel(DepthSweep(problem, workspace.settings), _draw_depths)


def _draw_depths(study: DepthSweep, sweep: Sweep) -> None:
    workspace = current_workspace()
    share = sweep.share_confirmed(study.settings.rule)
    steps = [setting_value("max_depth", depth) for depth in sweep.values]
    text.lead(study.conclusion(sweep))
    text.caption(heatmap_caption("with trees of that depth", len(sweep.names)))
    live_chart(
        depth_heatmap(study, sweep, workspace.picked),
        "depth_heatmap",
        about="Confirmed columns at each max_depth",
        view=(workspace.table_version, sweep.values),
        on_pick=lambda column: current_workspace().pick(column),
    )
    counts = zip(steps, share.sum(axis=1), strict=True)
    text.tiles(*((f"{n:,.0f}", f"at depth {step}", "") for step, n in counts if n >= 0))
    picked_direction()
