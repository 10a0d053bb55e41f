"""What the Shortlist page's controls do to a workspace's final list."""

from typing import Any

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.decision import Decision, curve_of, review_of
from boruta_lab.analysis.final_list import Choice, Cut, after_tick, unforced_list
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.studies.shortlist.curve import Curve, ShortlistStudy
from boruta_lab.studies.shortlist.review import ListReview
from boruta_lab.studies.study import Study

_PATIENCE = 25.0  # seconds: the curve is what the page is for, so it starts unasked for longer


def current_decision(workspace: Workspace) -> Decision | None:
    """Starts the studies that the list on screen lacks, if they are quick."""
    if (shown := workspace.shown) is None or not len(shown.evidence):
        return None
    curve, studies = None, []
    if not workspace.dataset.error and shown.verdicts.confirmed.any():
        studies.append(study := curve_of(Analysis(workspace.origin, shown)))
        runner = workspace.runner(study.name)
        runner.follow(study, workspace.seconds_for(study), patience=_PATIENCE)
        if curve := runner.latest if runner.answers(study) else None:
            _follow_curve(workspace, curve)
    if (analysis := workspace.analysis()) is None:
        return None
    review = None
    is_settled = not (workspace.cut.is_proposed and is_deciding(workspace, ShortlistStudy))
    if not workspace.dataset.error and analysis.final and (is_settled or analysis.is_hand_made):
        reviewer = workspace.follow(wanted := review_of(analysis, against_all=curve is None))
        review = reviewer.latest if reviewer.answers(wanted) else None
        return Decision(analysis, curve, review, (*studies, wanted))
    return Decision(analysis, curve, review, tuple(studies))


def is_deciding(workspace: Workspace, *kinds: type[Study[Any]]) -> bool:
    return any(
        workspace.runner(kind.name).running for kind in kinds or (ShortlistStudy, ListReview)
    )


def _follow_curve(workspace: Workspace, curve: Curve) -> None:
    """A finished curve sets the size, unless the analyst has."""
    if workspace.cut.is_proposed and curve.is_complete:
        set_size(workspace, curve, None)
    elif not (cut := workspace.cut).is_of(
        curve.lists.order, names := workspace.dataset.feature_names
    ):
        workspace.cut = cut.by(curve.lists, names)


def set_size(workspace: Workspace, curve: Curve, size: int | None) -> None:
    """None goes back to the proposed size."""
    wanted = size or curve.proposed
    cut = Cut(wanted if wanted < curve.sizes[-1] else None, is_proposed=size is None)
    workspace.cut = cut.by(curve.lists, workspace.dataset.feature_names)


def tick(workspace: Workspace, name: str, keep: bool, note: str) -> None:
    if (analysis := workspace.analysis()) is None or name not in analysis.verdicts.names:
        return
    is_unforced = analysis.verdicts.names.index(name) in unforced_list(
        analysis.verdicts, analysis.cut
    )
    choices = after_tick(workspace.choices, name, Choice(keep, note.strip()), is_unforced)
    workspace.set_choices(choices)
