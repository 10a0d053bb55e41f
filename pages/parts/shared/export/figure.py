"""The importance chart, for a journal."""

import streamlit as st
from plotly.io.json import to_json_plotly

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.plots.journal import JournalFigure
from pages.parts.server.hooks import PLOTLY_JS
from pages.parts.shared.components import component

_RESOLUTIONS = (150, 300, 600, 1200)


def figure_panel(analysis: Analysis) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        tip = "A journal's single column is about 85 mm, and its page about 170."
        width = st.number_input("Width, mm", 60, 400, 170, 5, help=tip, width=130)
        dpi = st.selectbox("Dots per inch", _RESOLUTIONS, 1, width=130)
        as_in_r = st.toggle("R’s layout", help="Upright boxes in rising order, in R’s colours.")
    figure = JournalFigure(analysis.verdicts, width, as_in_r)
    data = {
        "figure": to_json_plotly(figure.figure()),
        "dpi": dpi,
        "name": f"{analysis.origin.stem}-figure",
        "script": PLOTLY_JS,
    }
    component("journal_figure")(key="journal_figure", data=data)
    st.code(figure.caption, None, wrap_lines=True)
