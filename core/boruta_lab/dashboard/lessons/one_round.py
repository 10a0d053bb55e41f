"""Step 4: a column scores a hit when it beats the bar that the shadows set."""

import numpy as np

from boruta_lab.arrays import Mask
from boruta_lab.dashboard.lessons.material import SMALL, TEXTBOOK, textbook_verdicts, truth_of
from boruta_lab.dashboard.lessons.phrases import picks_in_words
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.plots.ranked_bars import RankedBars, Yardstick, draw_ranked_bars
from boruta_lab.selection.settings import SETTINGS
from boruta_lab.selection.verdicts import Verdicts

_HEADROOM = 2.2  # the chart's top, over the best shadow
_TITLE = "One forest, grown on 20 columns and their 20 shadows"


def tell(verdicts: Verdicts, truth: Mask) -> tuple[str, ...]:
    bar, shadow = verdicts.bar[0], verdicts.shadow[0]
    place = f"above {(shadow < bar).sum()} of the {len(shadow)} shadows"
    if verdicts.perc == 100:
        place = "the best shadow"
    return (
        f"At perc {verdicts.perc:g} the bar is {place}.",
        f"A hit goes to {picks_in_words(verdicts.hit[0], truth)}.",
    )


def _panel(verdicts: Verdicts, with_shadows: bool = True) -> Panel:
    order, truth = verdicts.best_first, truth_of(SMALL)
    names = [verdicts.names[column] for column in order]
    shadow = np.sort(verdicts.shadow[0])[::-1]
    top = _HEADROOM * float(shadow[0])
    if not with_shadows:
        plain = RankedBars(names, verdicts.real[0, order], truth[order], None, ("useful", "noise"))
        hidden = Yardstick("shadows: ?", shadow * np.nan, None)
        return Panel(_TITLE, draw_ranked_bars(plain, yardstick=hidden, top=top))
    hit = verdicts.hit[0, order]
    bars = RankedBars(names, verdicts.real[0, order], hit, truth[order], ("hit", "no hit"))
    shadows = Yardstick("shadows", shadow, float(verdicts.bar[0]), "the bar")
    return Panel(_TITLE, draw_ranked_bars(bars, yardstick=shadows, top=top))


def show(perc: float) -> Scene:
    parameters = {**TEXTBOOK, "perc": perc, "max_iter": 1}
    verdicts = textbook_verdicts(parameters)
    return Scene(
        (_panel(verdicts),),
        tell(verdicts, truth_of(SMALL)),
        SMALL,
        parameters,
        lesson="One hit may be luck, and a lower bar lets more luck through.",
        terms=("bar",),
    )


STEP = Step(
    title="One round",
    setting="Grow one forest on the columns and their shadows together. The best shadow sets the "
    "bar, and a column above the bar scores a hit.",
    question=Question(
        "Can a noise column beat even the best shadow?",
        ("Yes", "No"),
        "Yes",
        "Noise can be as lucky as any shadow.",
    ),
    controls=(
        Control(
            "slider",
            "perc",
            "perc: the height of the bar",
            100,
            range(50, 101, 5),
            SETTINGS["perc"].help,
        ),
    ),
    teaser=lambda perc: _panel(textbook_verdicts({**TEXTBOOK, "max_iter": 1}), False),
    show=show,
)
