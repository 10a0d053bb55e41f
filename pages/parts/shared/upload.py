"""An upload that cannot be used yet waits beside the current table, which stays as it was."""

from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from boruta_lab.analysis.saved.table import OtherTableError
from boruta_lab.dashboard.autosave import take_back
from boruta_lab.dashboard.carrying import open_like_the_last
from boruta_lab.data.dataset import Dataset, open_dataset
from boruta_lab.data.names import quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.files import sheets_of
from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import NoRoomError
from pages.parts.shared import text
from pages.parts.shared.bound import bound, show_refusal
from pages.parts.shared.reading_controls import reading_controls
from pages.parts.shared.workspace import current_workspace

_MOST_TARGETS_LISTED = 400


@dataclass(frozen=True)
class _Waiting:
    name: str
    content: bytes
    options: ReadOptions
    reason: str
    dataset: Dataset | None  # read, but with no usable target yet
    sheets: tuple[str, ...]


def _waiting() -> list[_Waiting]:
    """One upload or none. It goes when the table changes."""
    return current_workspace().slot(_Waiting, list[_Waiting])


def take_upload(name: str, content: bytes, options: ReadOptions | None = None) -> None:
    dataset, is_first_try, options = None, options is None, options or ReadOptions()
    try:
        if is_first_try and current_workspace().awaited:
            with suppress(OtherTableError):
                return take_back(current_workspace(), ((name, content),))
        if is_first_try and open_like_the_last(current_workspace(), name, content):
            return None
        dataset = open_dataset(content, name, options)
        # Whoever chose a sheet or a turn wants these cells, and is then asked for a target.
        is_meant = dataset.needs_target and (options.sheet or options.transpose)
        current_workspace().open(dataset if is_meant else dataset.checked())
    except NoRoomError:
        raise  # to keep it waiting would hold the very memory that is short
    except InputError as error:
        sheets = dataset.reading.sheets if dataset else sheets_of(content)
        _waiting()[:] = [_Waiting(name, content, options, str(error), dataset, sheets)]


def waiting_upload() -> None:
    for upload in _waiting()[:1]:
        with st.container(border=True, gap="xsmall", key="waiting_upload"):
            text.error(upload.reason)
            _remedies(upload)


def _remedies(upload: _Waiting) -> None:
    dataset = upload.dataset
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        text.caption(f"{quoted(upload.name)} is not open. Your table and results are unchanged.")
        if dataset:
            names = dataset.table.columns.tolist()
            st.selectbox(
                "Column to explain",
                names[-_MOST_TARGETS_LISTED:],
                None,
                placeholder="Choose another target",
                label_visibility="collapsed",
                accept_new_options=len(names) > _MOST_TARGETS_LISTED,
                width=220,
                **bound(
                    "waiting_target",
                    None,
                    lambda name: current_workspace().open(dataset.with_target(name)),
                ),
            )
        with st.popover("Read it another way"), st.container(width=600):
            reading_controls(
                "waiting",
                upload.options,
                dataset.reading if dataset else None,
                upload.sheets,
                lambda options: take_upload(upload.name, upload.content, options),
            )
        st.button("Dismiss", on_click=lambda: _waiting().clear())
    show_refusal("waiting_target")
