"""The verdicts, the rounds and the list of names, as text and as workbooks."""

import gzip
import json
import textwrap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict

import numpy as np
import pandas as pd

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.arrays import Array
from boruta_lab.data.options import ReadOptions
from boruta_lab.export.csv_text import as_text, csv_bytes, for_spreadsheets
from boruta_lab.export.workbook import check_sheets, workbook_bytes
from boruta_lab.runtime.capacity import check_room
from boruta_lab.selection.phrases import setting_value
from boruta_lab.selection.table import verdict_table

_ROWS_AT_ONCE, _MOST_PLAIN_ROWS = 100_000, 10**6
_PLAIN_BYTES, _GZIPPED_BYTES = 90, 22  # a row
_LONGEST_CELL = 32_000
_VERDICT_FIELDS = 13
NAME_LISTS: Mapping[str, Callable[[list[str]], str]] = {
    "One per line": lambda names: "\n".join(as_text(" ".join(name.split())) for name in names),
    "Python": repr,
    "R": lambda names: f"c({json.dumps(names, ensure_ascii=False)[1:-1]})",
}


def final_table(analysis: Analysis) -> pd.DataFrame:
    """The verdict table, then whether each column is in the final list and on whose word."""
    choices = [analysis.choices.get(name) for name in analysis.verdicts.names]
    return verdict_table(analysis.verdicts, analysis.directions).assign(
        selected=analysis.selected,
        analyst_choice=[choice.wording if choice else "" for choice in choices],
        analyst_note=[choice.note if choice else "" for choice in choices],
    )


def round_tables(analysis: Analysis) -> Iterator[pd.DataFrame]:
    """One row per round and column in play, some rounds at a time.

    `importance` is on the scale of `bar`.
    """
    verdicts, names = analysis.verdicts, np.array(analysis.verdicts.names, dtype=object)
    step = max(1, _ROWS_AT_ONCE // len(names))
    for first in range(0, verdicts.n_rounds, step):
        own, columns = np.nonzero(~np.isnan(verdicts.real[first : first + step]))
        rounds, hits = first + own, verdicts.hit[first : first + step]
        so_far = verdicts.hit[:first].sum(axis=0) + hits.cumsum(axis=0)
        yield pd.DataFrame(
            {
                "round": rounds + 1,
                "feature": names[columns],
                "importance": verdicts.real[rounds, columns],
                "bar": verdicts.bar[rounds],
                "hit": hits[own, columns].astype(int),
                "hits_so_far": so_far[own, columns],
                "raw_importance": analysis.result.evidence.real[rounds, columns],
            }
        )


def round_csv_suffix(analysis: Analysis) -> str:
    """More rows than a spreadsheet holds are gzipped."""
    return ".csv.gz" if analysis.verdicts.real.size > _MOST_PLAIN_ROWS else ".csv"


def check_round_csv(analysis: Analysis) -> None:
    if (n_rows := analysis.verdicts.real.size) > _ROWS_AT_ONCE:
        per_row = _PLAIN_BYTES if n_rows <= _MOST_PLAIN_ROWS else _GZIPPED_BYTES
        check_room(2 * n_rows * per_row, "go back to an earlier round")


def round_csv(analysis: Analysis) -> bytes:
    check_round_csv(analysis)
    parts = (csv_bytes(table, header=not at) for at, table in enumerate(round_tables(analysis)))
    if round_csv_suffix(analysis) == ".csv":
        return for_spreadsheets(b"".join(parts))
    return b"".join(gzip.compress(part, compresslevel=1, mtime=0) for part in parts)


def check_verdict_workbook(analysis: Analysis) -> None:
    """Raises InputError, at no cost, where `verdict_workbook` would."""
    check_sheets([(len(analysis.verdicts.names), _VERDICT_FIELDS)])


def verdict_workbook(analysis: Analysis) -> bytes:
    check_verdict_workbook(analysis)
    return workbook_bytes({"Verdicts": final_table(analysis), "Settings": setting_table(analysis)})


def check_round_workbook(analysis: Analysis) -> None:
    """Raises InputError, at no cost, where `round_workbook` would."""
    rounds, columns = analysis.verdicts.real.shape
    check_sheets([(columns, rounds + 1)] * 3 + [(rounds, 3)])


def round_workbook(analysis: Analysis) -> bytes:
    """Columns × rounds on each sheet: a row for each pair would outgrow Excel."""
    check_round_workbook(analysis)
    verdicts = analysis.verdicts
    rounds = np.arange(1, verdicts.n_rounds + 1)

    def by_round(values: Array) -> pd.DataFrame:
        index = pd.Index(verdicts.names, name="feature")
        return pd.DataFrame(values.T, index, [f"round {n}" for n in rounds]).reset_index()

    best_shadow = np.nanmax(verdicts.shadow, axis=1)
    return workbook_bytes(
        {
            "Importance": by_round(verdicts.real),
            "Hits": by_round(np.where(np.isnan(verdicts.real), np.nan, verdicts.hit)),
            "Bar": pd.DataFrame({"round": rounds, "bar": verdicts.bar, "best_shadow": best_shadow}),
            "Raw importance": by_round(analysis.result.evidence.real),
            "Settings": setting_table(analysis),
        }
    )


def as_words(value: object) -> str:
    """A role or a reading option, short enough for a workbook's cell."""
    if isinstance(value, str):
        return value
    text = json.dumps(value, ensure_ascii=False, default=ReadOptions.overrides)
    return textwrap.shorten(text, _LONGEST_CELL) if len(text) > _LONGEST_CELL else text


def setting_table(analysis: Analysis) -> pd.DataFrame:
    """The table, its reading, its roles and filters, and every setting."""
    dataset, roles = analysis.dataset, analysis.dataset.roles
    values = {"table": dataset.name, "target": roles.target}
    told = (
        dataset.options.overrides() | asdict(roles) | {"left_out": [n for n, _ in roles.left_out]}
    )
    values |= {name: as_words(value) for name, value in told.items() if value and value != "auto"}
    values |= {name: setting_value(name, v) for name, v in analysis.settings.parameters.items()}
    if analysis.settings.rule.perc == "auto":
        values["perc"] = f"auto ({analysis.verdicts.perc:g})"
    values["max_features"] = str(analysis.max_features or "all confirmed")
    return pd.DataFrame({"setting": list(values), "value": list(values.values())})
