"""The task and the classes."""

from collections.abc import Callable

import streamlit as st

from boruta_lab.data.dataset import Dataset
from boruta_lab.data.limits import MAX_CLASSES
from boruta_lab.data.names import quoted
from boruta_lab.data.target_kinds import KINDS, TimeToEvent
from boruta_lab.data.targets import TaskGuess, class_sizes, guess_task
from pages.parts.shared import text
from pages.parts.shared.bound import bound, show_refusal
from pages.parts.shared.table_changes import set_roles
from pages.parts.shared.workspace import current_workspace

_CLASSES_SHOWN = 8
_NONE = "(not set)"


def task_controls(dataset: Dataset) -> None:
    roles, slot = dataset.roles, current_workspace().slot
    target = dataset.table[roles.target]
    guess = slot("task guess", lambda: guess_task(target))
    if roles.time:
        guess = TaskGuess(TimeToEvent.task, f"{quoted(roles.time)} is the follow-up time.")
    task = roles.task if dataset.error else dataset.problem.task
    task = guess.task if task == "auto" else task

    def set_task(chosen: str) -> None:
        set_roles(
            task="auto" if chosen == guess.task else chosen, positive=None, without_classes=()
        )

    tasks = list(KINDS)
    st.radio(
        "Task",
        tasks,
        tasks.index(task),
        format_func=str.capitalize,
        horizontal=True,
        label_visibility="collapsed",
        **bound("task", task, set_task),
    )
    text.caption(f"Guessed {guess.task}. {guess.reason}")
    if task == "classification" and not dataset.needs_target:
        _classes(dataset, slot("class sizes", lambda: class_sizes(target)))
    elif task == TimeToEvent.task:
        _event(dataset, slot("class sizes", lambda: class_sizes(target)))
    show_refusal("task", "positive", "without_classes")


def _classes(dataset: Dataset, sizes: dict[str, int]) -> None:
    roles, labels = dataset.roles, list(sizes)[: 10 * MAX_CLASSES]
    counts = [f"{quoted(label)}: {sizes[label]:,}" for label in labels[:_CLASSES_SHOWN]]
    text.caption(f"Rows per class. {', '.join(counts)}{' …' * (len(sizes) > len(counts))}")
    with st.container(horizontal=True, gap="xsmall"):
        one_or_none(
            "Positive class",
            "positive",
            labels,
            roles.positive,
            lambda label: set_roles(positive=label),
            "This class is set against all the others.",
        )
        gone = [label for label in roles.without_classes if label in labels]
        st.multiselect(
            "Classes to leave out",
            labels,
            gone,
            placeholder=_NONE,
            **bound("without_classes", gone, lambda chosen: set_roles(without_classes=chosen)),
        )


def _event(dataset: Dataset, sizes: dict[str, int]) -> None:
    one_or_none(
        "The value that means an event",
        "positive",
        list(sizes)[:MAX_CLASSES],
        dataset.roles.positive,
        lambda label: set_roles(positive=label),
        "All other rows count as censored. Until you set it, it is guessed: see the notes above.",
    )


def one_or_none(
    label: str,
    key: str,
    choices: list[str],
    chosen: str | None,
    store: Callable[[str | None], None],
    about: str,
) -> None:
    value = chosen or _NONE
    options = list(dict.fromkeys([_NONE, *choices, value]))
    binding = bound(key, value, lambda picked: store(None if picked == _NONE else picked))
    st.selectbox(label, options, options.index(value), help=about, **binding)
