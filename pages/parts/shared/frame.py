"""What surrounds every page."""

import streamlit as st

from pages.parts.shared.address import keep_address
from pages.parts.shared.components import WEB
from pages.parts.shared.messages import show_messages
from pages.parts.shared.workspace import connect


def draw_frame(page: str, page_title: str) -> None:
    st.set_page_config(
        f"{page_title} · Boruta Lab",
        str(WEB / "icon.svg"),
        layout="wide",
        initial_sidebar_state=296,
    )
    st.logo(str(WEB / "logo.svg"), icon_image=str(WEB / "icon.svg"), size="large")
    st.html(WEB / "style.css")
    connect()
    keep_address(page)
    show_messages()
