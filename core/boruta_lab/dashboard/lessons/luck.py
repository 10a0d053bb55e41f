"""Step 7: the classic rule confirms pure noise, and the guarded one does not."""

from dataclasses import replace
from typing import Any

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.dashboard.lessons.material import table, verdicts_of
from boruta_lab.dashboard.lessons.step import Control, Panel, Question, Scene, Step
from boruta_lab.data.names import counted
from boruta_lab.plots.history import draw_importance_history, round_history
from boruta_lab.plots.style import VERMILION, VIOLET, Trace, axis, note, numbers
from boruta_lab.selection.verdicts import Verdicts

NOISE = "noise"
ROUNDS = 40
METHODS: dict[str, dict[str, Any]] = {
    "Classic": {"method": "borutapy", "max_iter": ROUNDS},
    # Not centred, so that both pictures are on one scale.
    "Guarded": {
        "perc": 100.0,
        "centre": False,
        "look_ahead": False,
        "score_alone": False,
        "max_iter": ROUNDS,
    },
}
_LESSONS = {
    "Classic": "Luck lasts, and fewer shadows are easier to beat. Now try Guarded.",
    "Guarded": "Guarded, Explore’s default, asks how often luck alone does as well.",
}
_TEASED_ROUNDS = 5
_TOP = 4.2  # the same for both methods, so that the fall shows


def relative_bar(verdicts: Verdicts) -> Floats:
    """In average shadows. Importances add up to 1, so the raw ones swell as columns leave."""
    return np.asarray(verdicts.bar / _average_shadow(verdicts))


def _average_shadow(verdicts: Verdicts) -> Floats:
    """Per round. Where no column leaves, one unit serves all rounds."""
    average = np.nanmean(verdicts.shadow, axis=1)
    return np.asarray(average if verdicts.rule.drops_columns else 0 * average + average.mean())


def tell(verdicts: Verdicts) -> tuple[str, ...]:
    shadows = (~np.isnan(verdicts.shadow)).sum(axis=1)
    bar, confirmed = relative_bar(verdicts), int(verdicts.confirmed.sum())
    early, late = bar[shadows == shadows[0]].mean(), bar[shadows == shadows[-1]].mean()
    if shadows[-1] == shadows[0]:
        course = f"All {shadows[0]} shadows stay, and the bar stays around {early:.1f}."
    else:
        course = (
            f"Rejected columns leave with their shadows: {shadows[0]} shadows become "
            f"{shadows[-1]}. The bar {'falls' if late < early else 'goes'} from {early:.1f} to "
            f"{late:.1f}."
        )
    sentences = [course]
    if verdicts.held_back.any():
        sentences.append(_held_back(verdicts))
    if not confirmed:
        return (*sentences, "Nothing is confirmed, and rightly so.")
    return (*sentences, f"{counted(confirmed, 'column')} of pure noise got confirmed.")


def _luckiest(verdicts: Verdicts) -> tuple[int, Ints]:
    """The best column that is held back, and the rounds in which a shadow reached its mean."""
    column = int(next(at for at in verdicts.best_first if verdicts.held_back[at]))
    return column, np.nonzero(verdicts.shadow >= verdicts.importance[column])[0]


def _held_back(verdicts: Verdicts) -> str:
    column, rounds = _luckiest(verdicts)
    count = len(rounds)
    return (
        f"{verdicts.names[column]} has the hits. But shadows reach its mean "
        f"{counted(count, 'time')} (the rings). With a margin, the risk of "
        f"luck is at most (1 + {count} + √{count}) ÷ {verdicts.n_rounds + 1} = "
        f"{min(1, (1 + count + count**0.5) / (verdicts.n_rounds + 1)):.0%}: over the "
        f"{verdicts.rule.fdr:.0%} allowed."
    )


def _panel(verdicts: Verdicts) -> Panel:
    history, average = round_history(verdicts, verdicts.best_first), _average_shadow(verdicts)
    history = replace(
        history, importance=history.importance / average[:, None], bar=relative_bar(verdicts)
    )
    figure = draw_importance_history(history, linear=True)
    for trace in figure["data"]:
        trace["line"]["width"] = 1 if trace["name"] in ("rejected", "tentative") else 3
    if verdicts.held_back.any():
        figure["data"] += _reached(verdicts, average[0])
    shadows = (~np.isnan(verdicts.shadow)).sum(axis=1)
    figure["layout"]["annotations"] = [
        note(f"{shadows[at]} shadows", x=x, xanchor=side, y=1, yref="paper", yanchor="top")
        for at, x, side in ((0, 1, "left"), (-1, verdicts.n_rounds, "right"))
    ]
    figure["layout"]["xaxis"] |= {"range": [1, ROUNDS], "dtick": 5}
    figure["layout"]["yaxis"] = axis("importance (1 = the average shadow)", range=[0, _TOP])
    return Panel(f"Each line is one of {table(NOISE).n_columns} columns of pure noise", figure)


def _reached(verdicts: Verdicts, unit: float) -> list[Trace]:
    column, rounds = _luckiest(verdicts)
    mean = verdicts.importance[column]
    level = {"x": [1, ROUNDS], "y": [mean / unit] * 2, "line": {"color": VERMILION, "dash": "dot"}}
    rings = {
        "x": (rounds + 1).tolist(),
        "y": numbers(np.minimum(verdicts.shadow[verdicts.shadow >= mean] / unit, 0.98 * _TOP)),
    }
    ring = {"symbol": "circle-open", "size": 12, "color": VIOLET, "line": {"width": 2}}
    return [
        level | {"mode": "lines", "name": f"mean of {verdicts.names[column]}"},
        rings | {"mode": "markers", "name": "a shadow as high", "marker": ring},
    ]


def show(method: str) -> Scene:
    verdicts = verdicts_of(NOISE, METHODS[method])
    return Scene(
        (_panel(verdicts),),
        tell(verdicts),
        NOISE,
        METHODS[method],
        lesson=_LESSONS[method],
    )


STEP = Step(
    title="Luck",
    setting="A new table: nothing but noise. Classic Boruta tests after every round, and throws "
    "out each rejected column with its shadow.",
    question=Question(
        "Will classic Boruta confirm anything?",
        ("Nothing", "Some noise"),
        "Some noise",
        "A column that fits these rows by luck fits them in every round.",
    ),
    controls=(Control("choice", "method", "Method", "Classic", tuple(METHODS)),),
    teaser=lambda method: _panel(
        verdicts_of(NOISE, METHODS[method] | {"max_iter": _TEASED_ROUNDS})
    ),
    show=show,
)
