"""The charts of single methods in a comparison, each with how to read it."""

from collections.abc import Iterator

from boruta_lab.plots.baseline_bars import draw_bars
from boruta_lab.plots.noise_picks import draw_noise_picks
from boruta_lab.plots.style import Figure
from boruta_lab.studies.baselines.comparison import (
    Comparison,
)

Chart = tuple[str, str, str, Figure]  # key, title, how to read it, figure


def baseline_charts(comparison: Comparison) -> Iterator[Chart]:
    names = comparison.problem.names
    if found := comparison.outcome("top_k"):
        sentence = "K columns are kept whatever their worth."
        if (seeds := len(found.pick.detail.fits)) > 1:
            sentence += f" Whiskers: the standard deviation over {seeds} seeds."
        yield "baseline_top_k", "Top K by importance", sentence, draw_bars(found.pick, names)
    if found := comparison.outcome("noise"):
        sentence = "The pick hangs on one random draw. Hover to see which columns come and go."
        draws = draw_noise_picks(found.pick.detail, found.pick.picked, names)
        yield "baseline_noise", "Above one noise column", sentence, draws
    if found := comparison.outcome("information"):
        sentence = "Each column alone, so blind to pairs."
        if of_noise := found.pick.detail.of_noise:
            sentence += f" With this many rows, noise scores about {of_noise:.2g}."
        yield "baseline_information", found.title, sentence, draw_bars(found.pick, names)
