"""Users' text on a page. Streamlit reads most strings as Markdown, which can fetch an image."""

import html
import re
from collections.abc import Iterable
from typing import Literal

import streamlit as st


def code(value: object) -> str:
    """A name for use inside Markdown, such as a label: a code span is the only safe place."""
    line = " ".join(str(value).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}"


def escape(value: object) -> str:
    """Text for use inside `st.html`."""
    return html.escape(str(value))


def plain(sentence: str) -> None:
    st.html(f'<p class="plain">{escape(sentence)}</p>')


def lead(sentence: str) -> None:
    """A conclusion, at the top of what it sums up."""
    st.html(f'<p class="lead" role="status">{escape(sentence)}</p>')


def caption(sentence: str) -> None:
    st.html(f'<p class="plain quiet">{escape(sentence)}</p>')


def heading(title: str, sentence: str = "") -> None:
    """The title of a chart or a section, and how to read it."""
    below = f'<p class="plain quiet">{escape(sentence)}</p>' if sentence else ""
    st.html(f'<div class="heading"><h4>{escape(title)}</h4>{below}</div>')


def notice(sentence: str, kind: Literal["info", "warning", "error"] = "info") -> None:
    role = "status" if kind == "info" else "alert"
    st.html(f'<div class="notice {kind}" role="{role}">{escape(sentence)}</div>')


def error(sentence: object) -> None:
    notice(str(sentence), "error")


def notes(sentences: Iterable[str]) -> None:
    if items := "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences):
        st.html(f'<ul class="notes quiet">{items}</ul>')


def tiles(*cells: tuple[str, str, str]) -> None:
    """A row of headline numbers, each as (value, label, colour or "")."""
    drawn = "".join(
        f'<div class="tile" style="--tile: {escape(colour) or "transparent"}">'
        f"<b>{escape(value)}</b> <span>{escape(label)}</span></div>"
        for value, label, colour in cells
    )
    st.html(f'<div class="tiles">{drawn}</div>')
