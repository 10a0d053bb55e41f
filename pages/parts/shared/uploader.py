"""An upload field that hands its file over and is then empty again."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from boruta_lab.runtime.capacity import check_room, give_back_memory
from pages.parts.server.streamlit_internals import release_upload
from pages.parts.shared.bound import attempt

_READING_BYTES_PER_BYTE = 3


def uploader(name: str, label: str, take: Callable[[str, bytes], object], **look: Any) -> None:
    """`take` gets the name and the bytes. If it raises InputError, `show_refusal(name)` tells why.

    Not a callback: a click may cut the script short, and the next run must find the file again.
    """
    taken = st.session_state.setdefault(f"{name}#", 0)
    if not (file := st.file_uploader(label, key=f"{name}-{taken}", **look)):
        return

    def read() -> None:
        check_room(_READING_BYTES_PER_BYTE * file.size, "upload a smaller file")
        take(file.name, file.getvalue())

    with st.spinner("Reading the file"):
        attempt(name, read)
    st.session_state[f"{name}#"] = taken + 1  # a fresh widget takes the same file again
    release_upload(file.file_id)
    if f"{name}!" in st.session_state:
        give_back_memory()
    st.rerun()
