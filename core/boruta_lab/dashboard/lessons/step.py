"""What a step is made of. The page arranges these, and knows nothing of any one step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from boruta_lab.plots.style import Figure


@dataclass(frozen=True)
class Control:
    """`again` is a button that counts its presses, and `player` walks through its options."""

    kind: Literal["slider", "choice", "again", "player"]
    name: str  # the keyword under which the step gets its value
    label: str
    default: Any
    options: Sequence[Any] = ()
    help: str | None = None
    when: tuple[str, Any] | None = None  # shown only while that control has this value


@dataclass(frozen=True)
class Question:
    """With no `right` choice, the prediction is made with the step's own control."""

    text: str
    choices: tuple[str, ...]
    right: str | None = None
    why: str = ""

    def reply(self, guess: str) -> str:
        if guess == self.right:
            return f"Right. {self.why}"
        return f"You said “{guess}”. The answer is “{self.right}”. {self.why}"


@dataclass(frozen=True)
class Panel:
    title: str
    figure: Figure
    caption: str = ""


@dataclass(frozen=True)
class Scene:
    """What a step shows for its controls' values, and the table and settings behind it."""

    panels: tuple[Panel, ...]
    sentences: tuple[str, ...]
    example: str  # a key of EXAMPLES
    parameters: Mapping[str, Any]
    lesson: str  # the sentence to remember, which no draw of luck makes untrue
    terms: tuple[str, ...] = ()  # keys of the glossary's TERMS


@dataclass(frozen=True)
class Step:
    title: str
    setting: str  # what the picture is about, read before the question
    question: Question
    controls: tuple[Control, ...]
    teaser: Callable[..., Panel]  # the picture before the prediction, which gives nothing away
    show: Callable[..., Scene]  # both take the controls' values as keywords

    @property
    def defaults(self) -> dict[str, Any]:
        return {control.name: control.default for control in self.controls}


def emptied(panel: Panel, hide: str) -> Panel:
    """The same frame with no result in it. `hide` names the axis that would give it away."""
    nothing = {"type": "scatter", "x": [None], "y": [None], "showlegend": False}
    ask = {"text": "?", "showarrow": False, "font": {"size": 96}, "opacity": 0.2}
    middle = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5}
    layout = panel.figure["layout"] | {"shapes": [], "annotations": [ask | middle]}
    layout[hide] = layout[hide] | {"visible": False}
    return Panel(panel.title, {"data": [nothing], "layout": layout})
