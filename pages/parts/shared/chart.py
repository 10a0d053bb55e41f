"""A Plotly chart that updates in place: no flicker, and the zoom stays."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from plotly.io.json import to_json_plotly

from boruta_lab.plots.style import INK, PAPER, Figure
from pages.parts.server.hooks import PLOTLY_JS
from pages.parts.shared.components import component


def live_chart(
    figure: Figure,
    key: str,
    *,
    about: str = "",
    view: object = "",
    on_pick: Callable[[Any], object] | None = None,
) -> None:
    """The zoom is reset when `view` changes. `on_pick` gets the `customdata` of a clicked point.

    `key` also names the downloaded picture, and `about` is read out by screen readers.
    """

    def picked() -> None:
        if on_pick and (value := st.session_state[key].get("picked")) is not None:
            on_pick(value)

    data = {
        "figure": to_json_plotly(figure),
        "height": figure["layout"]["height"],
        "name": key,
        "about": about,
        "view": f"view {view}",
        "pickable": on_pick is not None,
        "colours": {"ink": INK, "paper": PAPER},
        "script": PLOTLY_JS,
    }
    component("chart")(key=key, data=data, on_picked_change=picked)
