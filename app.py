"""Boruta Lab's dashboard: `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.parts.server import hooks
from pages.parts.server.gate import Gate
from pages.parts.shared.frame import draw_frame

# No icons: Streamlit would fetch a page's icon from Google, to use it in the browser's tab.
PAGES = {
    "explore": "Explore",
    "data": "Data",
    "shortlist": "Shortlist",
    "sample_size": "Sample size",
    "what_if": "What-if",
    "validate": "Validate",
    "learn": "Learn",
}


def main() -> None:
    pages = [
        st.Page(file, title=title, url_path=name)
        for name, title in PAGES.items()
        if (file := Path(__file__).parent / "pages" / f"{name}.py").exists()
    ]
    page = st.navigation(pages, position="top")
    draw_frame(page.url_path or next(iter(PAGES)), page.title)
    page.run()


app = st.App(main, routes=hooks.routes(), lifespan=hooks.lifespan, middleware=[Middleware(Gate)])
