"""The last file's list on the new rows, and the two files' verdicts side by side."""

from functools import partial

from boruta_lab.analysis.precedent import Precedent
from boruta_lab.dashboard.carrying import carried
from boruta_lab.data.names import counted
from boruta_lab.studies.shortlist.review import ListReview, Review
from pages.parts.shared import text
from pages.parts.shared.live import study_panel
from pages.parts.shared.plain_table import plain_table
from pages.parts.shared.workspace import current_problem, current_workspace

_MOST_ROWS = 500


def last_file_view() -> None:
    workspace = current_workspace()
    if (precedent := carried(workspace).precedent) is None or (shown := workspace.shown) is None:
        return
    review = precedent.review_on(current_problem(), shown.settings)
    if review.columns:
        study_panel(review, partial(_draw_score, precedent), key="last_list")
    both = precedent.side_by_side(shown.verdicts)
    changed = both["verdict"] != both["verdict_before"]
    both = both[changed | (both["verdict"] != "rejected")]
    text.heading(
        f"{counted(int(changed.sum()), 'column')} changed verdict",
        "Places run from 1, the strongest. Columns that both files reject are not listed.",
    )
    shown_as = {
        "verdict_before": "Verdict before",
        "verdict": "Verdict now",
        "place_before": "Place before",
        "place": "Place now",
    }
    table = both[list(shown_as)].rename(columns=shown_as).head(_MOST_ROWS)
    plain_table(table.astype("string").fillna(""), "Column", marked=True)


def _draw_score(precedent: Precedent, study: ListReview, review: Review) -> None:
    text.lead(precedent.conclusion(study, review))
