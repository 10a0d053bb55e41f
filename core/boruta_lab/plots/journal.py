"""The importance chart at a printed width, with every confirmed column named in full."""

import textwrap
from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.names import counted
from boruta_lab.plots import style
from boruta_lab.plots.importance import SHADOW_ROWS, Boxes, box_trace, importance_boxes
from boruta_lab.plots.marks import MARKS, axis_title
from boruta_lab.plots.scale import fitting_scale
from boruta_lab.plots.style import Figure, label
from boruta_lab.selection.glossary import TERMS
from boruta_lab.selection.verdicts import SURPRISE, Verdicts

PIXELS_PER_MM = 96 / 25.4
MOST_COLUMNS = 1000
_OTHERS_SHOWN = 10
_FONT = 10.7  # pixels, or 8 points
_LETTER_WIDTH = 0.62  # of the font's size, at the most
_R_COLOURS = ("#00cd00", "#ffd700", "#ffd700", "#ff0000", "#0000ff")  # MARKS, then the shadows
_R_SHADOWS = ("shadowMax", "shadowMean", "shadowMin")


@dataclass(frozen=True)
class JournalFigure:
    verdicts: Verdicts
    width_mm: float = 170
    as_in_r: bool = False  # upright boxes in rising order, in the R package's colours

    @property
    def columns(self) -> Ints:
        count = int((~self.verdicts.rejected).sum()) + _OTHERS_SHOWN
        return self.verdicts.best_first[: min(count, MOST_COLUMNS)]

    @property
    def caption(self) -> str:
        verdicts, shown = self.verdicts, len(self.columns)
        colours = (
            "Green is confirmed, yellow tentative and red rejected; blue boxes are the shadows."
            if self.as_in_r
            else "Blue is confirmed, orange or amber tentative and grey rejected; violet boxes are "
            "the shadows."
        )
        sentences = [
            f"Boruta on {counted(len(verdicts.names), 'feature')}, of which "
            f"{verdicts.counts['confirmed']:,} were confirmed.",
            f"The {shown:,} best are shown." * (shown < len(verdicts.names)),
            f"Each box has the median, quartiles and range of a feature's {verdicts.measure} over "
            f"{counted(verdicts.n_rounds, 'round')}.",
            f"Surprise: {TERMS['surprise']}" * (verdicts.measure == SURPRISE),
            colours,
            f"The dashed line is the median bar, at percentile {verdicts.perc:g} of the shadows.",
        ]
        return " ".join(filter(None, sentences))

    def figure(self) -> Figure:
        boxes, width = importance_boxes(self.verdicts, self.columns), self.width_mm * PIXELS_PER_MM
        five, names, marks = self._rows(boxes)
        scale = fitting_scale(boxes.boxes, boxes.shadow_boxes[:, 2])
        colours = _R_COLOURS if self.as_in_r else (*(m.colour for m in MARKS), style.VIOLET)
        traces = [
            box_trace(five[rows], rows, colour, scale, upright=self.as_in_r)
            for mark, colour in enumerate(colours)
            if len(rows := np.flatnonzero(marks == mark))
        ]
        values = scale.axis(
            boxes.measure if width < 450 or self.as_in_r else axis_title(boxes.measure)
        )
        bar = style.upright(scale.place(boxes.bar_box[[2]])[0], width=1)
        if self.as_in_r:
            font = min(_FONT, (width - 70) / len(names) / 1.15)
            room = _LETTER_WIDTH * font * max(map(len, names)) + 14
            ticks = [label(name, len(name)) for name in names]
            along = style.named_ticks(ticks, range=[-0.6, len(names) - 0.4], tickangle=-90)
            bar |= {
                "y0": bar["x0"],
                "y1": bar["x0"],
                "yref": "y",
                "x0": 0,
                "x1": 1,
                "xref": "paper",
            }
            layout = {"xaxis": along | {"tickfont": {"size": font}}, "yaxis": values}
            height, margin = max(0.5 * width, 280) + room, {"l": 44, "b": room}
        else:
            letters = int(0.45 * width / (_LETTER_WIDTH * _FONT))
            lines = [textwrap.wrap(name, letters) or [""] for name in names]
            ticks = ["<br>".join(label(line, letters) for line in own) for own in lines]
            along = style.named_ticks(ticks, range=[len(names) - 0.4, -0.6], ticklabelstandoff=3)
            layout = {"xaxis": values, "yaxis": along}
            height = 1.35 * _FONT * max(map(len, lines)) * len(names) + 60
            margin = {"l": 20, "b": 40}
        return style.figure(
            traces,
            round(height),
            width=round(width),
            font={"color": "#000", "size": _FONT, "family": "Arial, Helvetica, sans-serif"},
            margin=margin | {"r": 10, "t": 8},
            paper_bgcolor="#fff",
            plot_bgcolor="#fff",
            shapes=[bar | {"line": bar["line"] | {"color": "#000"}}],
            showlegend=False,
            **layout,
        )

    def _rows(self, boxes: Boxes) -> tuple[np.ndarray, list[str], Ints]:
        """The columns' boxes and the shadows', in the order in which they are drawn."""
        five = np.vstack([boxes.boxes, boxes.shadow_boxes])
        names = [*boxes.names, *(_R_SHADOWS if self.as_in_r else SHADOW_ROWS)]
        marks = np.append(boxes.marks, [len(MARKS)] * len(SHADOW_ROWS))
        order = np.argsort(five[:, 2], kind="stable") if self.as_in_r else np.arange(len(five))
        return five[order], [" ".join(names[at].split()) for at in order], marks[order]
