"""A download that is made only when it is asked for."""

from collections.abc import Callable
from mimetypes import guess_type
from typing import Literal

import streamlit as st


def download(
    label: str,
    make: Callable[[], bytes | str],
    file_name: str,
    kind: Literal["primary", "secondary"] = "secondary",
    refusal: str | None = None,
) -> None:
    """`make` runs on another thread, without the session. A `refusal` disables the button."""
    st.download_button(
        label,
        make,
        file_name,
        guess_type(file_name)[0] or "application/octet-stream",
        key=f"download {label} {file_name}",
        help=refusal,
        disabled=refusal is not None,
        on_click="ignore",
        type=kind,
        icon=":material/download:",
    )
