"""A target from a second file: its keys and its reading. One that cannot be joined yet waits."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from boruta_lab.data.dataset import Dataset, TargetFile
from boruta_lab.data.names import quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.files import Reading, read_target_file, sheets_of
from boruta_lab.data.reading.joining import key_names
from boruta_lab.errors import InputError
from pages.parts.shared import text
from pages.parts.shared.bound import attempt, show_refusal
from pages.parts.shared.reading_controls import guess_or_choice, reading_controls
from pages.parts.shared.uploader import uploader
from pages.parts.shared.workspace import current_workspace


@dataclass(frozen=True)
class _Waiting:
    file: TargetFile
    options: ReadOptions
    reason: str
    reading: Reading | None
    sheets: tuple[str, ...]


def _waiting() -> list[_Waiting]:
    """One target file or none. It goes when the table changes."""
    return current_workspace().slot(_Waiting, list[_Waiting])


def _join(file: TargetFile, options: ReadOptions | None = None) -> None:
    workspace = current_workspace()
    dataset = workspace.dataset
    options = options or dataset.options.without_target_file()
    try:
        workspace.open(dataset.with_target_file(file, options))
    except InputError as error:
        reading = None
        with suppress(InputError):
            reading = read_target_file(file.source, options, dataset.table)
        _waiting()[:] = [_Waiting(file, options, str(error), reading, sheets_of(file.source))]


def _remove() -> None:
    workspace = current_workspace()
    _waiting().clear()
    if workspace.dataset.target_file:
        workspace.open(workspace.dataset.with_target_file(None))


def target_file_controls(dataset: Dataset) -> None:
    if waiting := next(iter(_waiting()), None):
        file, options, reading, used = waiting.file, waiting.options, waiting.reading, ReadOptions()
        sheets = waiting.sheets
        text.error(waiting.reason)
        text.caption(f"{quoted(file.name)} is not joined this way. Your table is unchanged.")
    elif dataset.target_file:
        file, options, reading = (
            dataset.target_file,
            dataset.options,
            dataset.reading.target_reading,
        )
        used, sheets = dataset.reading.used, reading.sheets if reading else ()
        text.caption(f"The target comes from {quoted(file.name)}. {reading and reading.summary}")
    else:
        label = "A second file that holds the target and an identifier for each row"
        uploader("join", label, lambda name, content: _join(TargetFile(name, content)))
        show_refusal("join")
        return
    store = partial(_join, file)
    _keys(dataset, options, used, reading, store)
    reading_controls(
        "target_reading",
        options.target_options or ReadOptions(),
        reading,
        sheets,
        lambda own: store(replace(options, target_options=own, target_key=None)),
    )
    st.button("Remove the target file", on_click=attempt, args=("join", _remove))
    show_refusal("join")


def _keys(
    dataset: Dataset,
    options: ReadOptions,
    used: ReadOptions,
    reading: Reading | None,
    store: Callable[[ReadOptions], None],
) -> None:
    own = dataset.table.drop(columns=list(dataset.reading.joined))
    boxes = {
        "join_on": ("Key in the table", key_names(own)),
        "target_key": ("Key in the target file", key_names(reading.table) if reading else []),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for name, (label, keys) in boxes.items():
            guess_or_choice(
                label,
                name,
                {key: key for key in keys},
                getattr(options, name),
                getattr(used, name),
                partial(lambda name, key: store(replace(options, **{name: key})), name),
            )
