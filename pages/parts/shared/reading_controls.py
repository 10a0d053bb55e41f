"""A control for each guess about how a file is read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from boruta_lab.data.options import ReadOptions, split_codes
from boruta_lab.data.reading.encodings import ENCODINGS
from boruta_lab.data.reading.files import Reading
from boruta_lab.data.reading.formats import STORED
from boruta_lab.data.reading.separators import SEPARATORS
from pages.parts.shared.bound import bound, show_refusal

_WIDTH = 190
# A question about the encoding names the choices by their codes.
_ENCODINGS = {code: name + f" ({code})" * code.startswith("cp") for code, name in ENCODINGS.items()}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", _ENCODINGS | {"mac_roman": "Mac Roman"}),
    "separator": ("Separator", SEPARATORS),
    "decimal": ("Decimal mark", {".": "point: 1,234.5", ",": "comma: 1.234,5"}),
    "day_first": ("Date order", {True: "day first", False: "month first"}),
    "header_rows": ("Header rows", {0: "none", 1: "1", 2: "2", 3: "3", 4: "4"}),
}
_COUNTS = {
    "skip_rows": ("Rows above the header", "Titles and export details."),
    "skip_footer": ("Rows below the data", "Totals and remarks. 0 keeps subtotals too."),
}
_SWITCHES = {
    "transpose": "Samples are in columns",
    "quotes": "Quotes enclose cells",
    "guess_missing": "Unmistakable codes are missing",
}
_NOT_FOR = {
    "excel": {"encoding", "separator", "quotes"},
    **{name: {"encoding", "separator", "quotes", "header_rows", *_COUNTS} for name in STORED},
}


def reading_controls(
    key: str,
    options: ReadOptions,
    reading: Reading | None,
    sheets: Sequence[str],
    store: Callable[[ReadOptions], object],
) -> None:
    """`reading` is None for a file that could not be read yet."""
    used = reading.used if reading else options
    hidden = _NOT_FOR.get(str(reading.format if reading else "excel" * bool(sheets)), set())

    def change(name: str, value: Any) -> None:
        store(options.changed(**{name: value}))

    def binding(name: str) -> dict[str, Any]:
        return bound(f"{key}_{name}", getattr(options, name), partial(change, name))

    with st.container(horizontal=True, gap="xsmall"):
        if len(sheets) > 1:
            sheet = used.sheet if used.sheet in sheets else None
            st.selectbox(
                "Sheet",
                sheets,
                None if sheet is None else sheets.index(sheet),
                placeholder="Choose a sheet",
                width=_WIDTH,
                **bound(f"{key}_sheet", sheet, partial(change, "sheet")),
            )
        for name, (label, names) in _CHOICES.items():
            if name not in hidden:
                given, guess = getattr(options, name), getattr(used, name)
                guess_or_choice(label, f"{key}_{name}", names, given, guess, partial(change, name))
        for name, (label, about) in _COUNTS.items():
            if name not in hidden:
                _count(label, about, getattr(options, name), getattr(used, name), binding(name))
        codes = "; ".join(options.missing)
        st.text_input(
            "Codes for missing",
            codes,
            placeholder="such as -77, refused",
            help="Separate them with commas, or with semicolons if one holds a comma. They apply "
            "to every column, and the notes count the cells of each.",
            width=_WIDTH,
            **bound(
                f"{key}_missing",
                codes,
                lambda typed: change("missing", split_codes(typed, used.decimal)),
            ),
        )
    with st.container(horizontal=True, gap="xsmall"):
        for name, label in _SWITCHES.items():
            if name not in hidden:
                st.toggle(label, getattr(options, name), **binding(name))
    show_refusal(
        *(f"{key}_{name}" for name in ("sheet", *_CHOICES, *_COUNTS, "missing", *_SWITCHES))
    )


def guess_or_choice(
    label: str,
    key: str,
    names: dict[Any, str],
    given: Any,
    guess: Any,
    store: Callable[[Any], object],
) -> None:
    """A box whose first entry is the guess, for which `store` gets None."""
    automatic = _guessed(names.get(guess, guess) if given is None else None)
    values = {automatic: None} | {text: value for value, text in names.items()}
    chosen = automatic if given is None else names.get(given, str(given))
    values.setdefault(chosen, given)
    texts = list(values)
    binding = bound(key, chosen, lambda text: store(values.get(text)))
    st.selectbox(label, texts, texts.index(chosen), width=_WIDTH, **binding)


def _count(label: str, about: str, given: int | None, guess: Any, binding: dict[str, Any]) -> None:
    # Only a number box whose default is empty can be emptied again.
    st.session_state.setdefault(binding["key"], given)
    st.number_input(
        label,
        min_value=0,
        max_value=1_000_000,
        value=None,
        step=1,
        placeholder=_guessed(guess if given is None else None),
        help=f"{about} Empty the box to go back to Auto.",
        width=_WIDTH,
        **binding,
    )


def _guessed(guess: object) -> str:
    return "Auto" if guess is None else f"Auto ({guess})"
