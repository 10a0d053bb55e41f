"""The layout of a saved analysis, as docs/saved-analysis.md describes it.

Files outlive releases. A field may be added only with a default that means what older files meant.
"""

import hashlib
from typing import Any, Literal

import msgspec
import numpy as np
import pandas as pd

from boruta_lab.analysis.final_list import Choice, Cut
from boruta_lab.data.examples import Recipe
from boruta_lab.data.features import has_kind
from boruta_lab.data.options import ReadOptions

FORMAT = "boruta-lab-analysis"
VERSION = 3
SUFFIX = ".boruta"
MANIFEST = "analysis.json"
MOST_FILE_BYTES = 10**9  # what the dashboard takes as an upload
MOST_UNPACKED_BYTES = 2 * 10**9
MOST_MANIFEST_BYTES = 30 * 10**6
POSITIONS, SMALL, SURPRISES = "<i4", "i1", "<f4"

Parameters = dict[str, str | bool | int | float | None]
_DIGESTED_CELLS = 4_000_000  # at a time


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class FileRecord(Record, frozen=True):
    name: str  # a label, never opened
    sha256: str
    inside: bool


class TableRecord(Record, frozen=True):
    name: str
    rows: int
    columns: int
    example: str | None
    recipe: Recipe | None
    files: tuple[FileRecord, ...]  # the table, then any target file
    digest: str | None
    options: ReadOptions
    read_as: ReadOptions  # with the guesses put in, for a release that guesses otherwise


class ProblemRecord(Record, frozen=True):
    roles: dict[str, Any]  # see roles.py
    features: tuple[str, ...]


class EvidenceRecord(Record, frozen=True):
    problem: int
    rows: int
    notes: tuple[str, ...]
    number_type: Literal["<f4", "<f8"]
    shadows: tuple[int, ...]  # how many in each round
    has_kinds: bool
    has_alone: bool = False
    settled_after: int | None = None


class RunRecord(Record, frozen=True):
    number: int
    name: str
    pinned: bool
    stopped: bool
    seconds: float
    settings: Parameters
    evidence: int
    rounds: int  # the first so many of that evidence


class StudyRecord(Record, frozen=True):
    name: str
    settings: Parameters
    options: dict[str, Any]


class SelectionRecord(Record, frozen=True):
    """One that a study made, under the roles on screen."""

    rows: str
    settings: Parameters
    seconds: float
    evidence: int


class Manifest(Record, frozen=True):
    format: str
    version: int
    written_by: dict[str, str]
    table: TableRecord
    problems: tuple[ProblemRecord, ...]  # the first is the one on screen
    settings: Parameters
    evidence: tuple[EvidenceRecord, ...]
    runs: tuple[RunRecord, ...]
    choices: dict[str, Choice]
    cut: Cut = Cut(is_proposed=False)
    studies: tuple[StudyRecord, ...] = ()
    selections: tuple[SelectionRecord, ...] = ()


def data_member(position: int) -> str:
    return f"data/{position}"


def evidence_member(position: int, part: str) -> str:
    return f"evidence/{position}/{part}.bin"


def verdicts_member(position: int) -> str:
    return f"runs/{position}/verdicts.bin"


def table_digest(table: pd.DataFrame) -> str:
    """Equal for equal names and cells, whatever file format or line endings they came in."""
    digest = hashlib.sha256("\0".join(table.columns).encode())
    is_number = has_kind(table, "iufb")
    numbers = np.flatnonzero(is_number)
    step = max(1, _DIGESTED_CELLS // len(table))
    for start in range(0, len(numbers), step):
        block = table.iloc[:, numbers[start : start + step]].to_numpy("<f8", na_value=np.nan)
        digest.update(np.where(np.isnan(block), np.nan, block).tobytes(order="F"))
    for _, column in table.iloc[:, ~is_number].items():
        digest.update("\0".join(column.astype("str").fillna("").tolist()).encode())
    return digest.hexdigest()
