"""A table of text that wraps its cells and never reads them as markup."""

import pandas as pd
import streamlit as st

from boruta_lab.plots.marks import MARK_NAMED
from pages.parts.shared import text


def plain_table(table: pd.DataFrame, corner: str, marked: bool = False) -> None:
    """With `marked`, a verdict gets its glyph."""

    def cell(value: str) -> str:
        mark = MARK_NAMED.get(value) if marked else None
        glyph = f' data-glyph="{mark.glyph}" style="--mark: {mark.colour}"' if mark else ""
        return f"<td{glyph}>{text.escape(value)}</td>"

    if len(table):
        head = "".join(f"<th>{text.escape(name)}</th>" for name in (corner, *table.columns))
        rows = "".join(
            f"<tr><td>{text.escape(name)}</td>{''.join(map(cell, values))}</tr>"
            for name, *values in table.itertuples(name=None)
        )
        st.html(
            f'<div class="differences"><table class="verdicts"><tr>{head}</tr>{rows}</table></div>'
        )
