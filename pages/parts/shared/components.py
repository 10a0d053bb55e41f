"""The scripts and styles in web/."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

WEB = Path(__file__).parent / "web"


@cache
def component(name: str) -> ComponentRenderer:
    """web/NAME.js as a component. It is styled by web/style.css."""
    script = (WEB / f"{name}.js").read_text(encoding="utf-8")
    return st.components.v2.component(name, js=script, isolate_styles=False)
