"""The charts of single methods in a comparison, each with how to read it."""

from collections.abc import Iterator

from boruta_lab.plots.baseline_bars import draw_bars
from boruta_lab.plots.baseline_overlap import draw_overlap
from boruta_lab.plots.k_curve import draw_k_curve
from boruta_lab.plots.noise_picks import draw_noise_picks
from boruta_lab.plots.style import Figure
from boruta_lab.studies.baselines.comparison import (
    Comparison,
)
from boruta_lab.studies.scoring import metric_for

Chart = tuple[str, str, str, Figure]  # key, title, how to read it, figure


def baseline_charts(comparison: Comparison) -> Iterator[Chart]:
    names = comparison.problem.names
    if len(comparison.outcomes) > 1:
        sentence = "Of the columns that either method picks, the share that both pick."
        yield "baseline_overlap", "Overlap", sentence, draw_overlap(comparison)
    if found := comparison.outcome("package") or comparison.outcome("borutapy"):
        sentence = (
            "1 is confirmed, then come the tentative columns, then the rejected by importance."
        )
        title = f"ranking_ of the {found.title}"
        yield "baseline_ranking", title, sentence, draw_bars(found.pick, names)
    if found := comparison.outcome("top_k"):
        sentence = "K columns are kept whatever their worth."
        if (seeds := len(found.pick.detail.fits)) > 1:
            sentence += f" Whiskers: the standard deviation over {seeds} seeds."
        yield "baseline_top_k", "Top K by importance", sentence, draw_bars(found.pick, names)
    if found := comparison.outcome("top_k_cv"):
        sentence = "The smallest K whose score is within one standard error of the best."
        curve = draw_k_curve(found.pick.detail, metric_for(comparison.problem).name)
        yield "baseline_k_curve", "Choosing K by cross-validation", sentence, curve
    if found := comparison.outcome("noise"):
        sentence = "The pick hangs on one random draw. Hover to see which columns come and go."
        draws = draw_noise_picks(found.pick.detail, found.pick.picked, names)
        yield "baseline_noise", "Above one noise column", sentence, draws
    if found := comparison.outcome("information"):
        sentence = "Each column alone, so blind to pairs."
        if of_noise := found.pick.detail.of_noise:
            sentence += f" With this many rows, noise scores about {of_noise:.2g}."
        yield "baseline_information", found.title, sentence, draw_bars(found.pick, names)
