"""Boruta feature selection: fast, visible and guarded against luck."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boruta_lab.api.runs import open_analysis, select_columns
    from boruta_lab.api.shortlists import shortlist
    from boruta_lab.api.tables import open_table
    from boruta_lab.api.validation import sweep_fractions, validate
    from boruta_lab.data.reading.files import read_table
    from boruta_lab.selector import BorutaSelector

__all__ = [
    "BorutaSelector",
    "open_analysis",
    "open_table",
    "read_table",
    "select_columns",
    "shortlist",
    "sweep_fractions",
    "validate",
]

_HOMES = {
    "BorutaSelector": "boruta_lab.selector",
    "open_analysis": "boruta_lab.api.runs",
    "open_table": "boruta_lab.api.tables",
    "read_table": "boruta_lab.data.reading.files",
    "select_columns": "boruta_lab.api.runs",
    "shortlist": "boruta_lab.api.shortlists",
    "sweep_fractions": "boruta_lab.api.validation",
    "validate": "boruta_lab.api.validation",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use: importing scikit-learn takes longer than most selections.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
