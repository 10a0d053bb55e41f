"""Everything that a result can be handed on as."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.data.names import counted
from boruta_lab.errors import InputError
from boruta_lab.export import tables
from boruta_lab.export.borutapy_script import borutapy_script
from boruta_lab.export.command import SHELLS, command_line
from boruta_lab.export.csv_text import csv_bytes, for_spreadsheets
from boruta_lab.export.cut_table import cut_suffix, cut_table_bytes, has_non_features
from boruta_lab.export.methods import methods_paragraph
from boruta_lab.export.r_script import r_script, r_table_bytes, r_table_name
from boruta_lab.export.report import report_html
from boruta_lab.export.scripts import python_script
from boruta_lab.selection.phrases import describe
from pages.parts.shared import text
from pages.parts.shared.export.button import download
from pages.parts.shared.export.figure import figure_panel
from pages.parts.shared.run_status import is_running
from pages.parts.shared.workspace import current_workspace

_CODE_HEIGHT = 260


def export_panel(analysis: Analysis) -> None:
    forced = f", after {counted(len(analysis.forced), 'choice')} of yours" * bool(analysis.forced)
    which = ", the shortlist" if analysis.max_features else ", all that are confirmed"
    settings = describe(analysis.settings, ("max_iter",))
    text.caption(
        f"{counted(int(analysis.selected.sum()), 'column')} in the final list{which}{forced} · "
        f"{counted(analysis.verdicts.n_rounds, 'round')} · {settings}"
    )
    if is_running():
        text.notice("A run is under way: these are the rounds so far.", "warning")
    elif analysis.result.settings != current_workspace().settings:
        text.notice("This is the result on screen. The newest settings have not run.", "warning")
    panels = {
        "Files": _files,
        "Names": _names,
        "Figure": figure_panel,
        "Python": _python,
        "Command line": _command,
        "BorutaPy": _borutapy,
        "R": _r,
        "Methods": _methods,
    }
    if analysis.dataset.earlier:
        text.caption("The report, the scripts and the table need a run on today's reading.")
        panels = {"Files": _verdict_files, "Names": _names}
    tabs = st.tabs(list(panels), key="export_tab", on_change="rerun")
    for tab, draw in zip(tabs, panels.values(), strict=True):
        if tab.open:
            with tab:
                draw(analysis)


def _files(analysis: Analysis) -> None:
    stem = analysis.origin.stem
    with _row("Report", "The list on one page, then your studies and the methods."):
        download("Report", partial(report_html, analysis), f"{stem}-report.html", "primary")
    _verdict_files(analysis)
    with _row("The table, cut down", "The final list and the target."):
        about = "Identifiers, weights, groups, the time order, and what was left out."
        others = has_non_features(analysis.dataset) and st.checkbox("With non-features", help=about)
        suffixes = {cut_suffix(analysis.dataset, exact): exact for exact in (True, False)}
        for suffix, exact in reversed(suffixes.items()):
            cut = partial(cut_table_bytes, analysis, others, exact)
            download("For pandas and R" if exact else "Table", cut, f"{stem}-selected{suffix}")
    if len(suffixes) > 1:
        text.caption(
            "Table is safe in a spreadsheet: text that starts like a formula, such as +ve, gets an "
            "apostrophe. The other keeps every cell as uploaded, and is gzipped."
        )


def _verdict_files(analysis: Analysis) -> None:
    stem = analysis.origin.stem

    def verdict_csv() -> bytes:
        return for_spreadsheets(csv_bytes(tables.final_table(analysis)))

    with _row("Verdicts", "One row per column, with the reason and your choices."):
        download("Verdicts CSV", verdict_csv, f"{stem}-verdicts.csv")
        book = partial(tables.verdict_workbook, analysis)
        refusal = _refusal(tables.check_verdict_workbook, analysis)
        download("Verdicts Excel", book, f"{stem}-verdicts.xlsx", refusal=refusal)
    with _row("Rounds", "Every importance, bar and hit."):
        name, refusal = (
            f"{stem}-rounds{tables.round_csv_suffix(analysis)}",
            _refusal(tables.check_round_csv, analysis),
        )
        download("Rounds CSV", partial(tables.round_csv, analysis), name, refusal=refusal)
        book = partial(tables.round_workbook, analysis)
        refusal = _refusal(tables.check_round_workbook, analysis)
        download("Rounds Excel", book, f"{stem}-rounds.xlsx", refusal=refusal)


def _row(title: str, sentence: str) -> st.delta_generator.DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with row:
        text.heading(title, sentence)
    return row


def _refusal(check: Callable[[Analysis], None], analysis: Analysis) -> str | None:
    try:
        check(analysis)
    except InputError as error:
        return str(error)
    return None


def _names(analysis: Analysis) -> None:
    if not analysis.selected.any():
        text.notice("No column is confirmed or forced in, so the list is empty.")
        return
    forms = list(tables.NAME_LISTS)
    form = st.segmented_control("Form", forms, default=forms[0], required=True)
    _code(tables.NAME_LISTS[form](analysis.selected_names))
    text.notes(f"{name}: {choice.wording} by you." for name, choice in analysis.forced.items())


def _python(analysis: Analysis) -> None:
    script = python_script(analysis)
    with _row("Python script", "Gives exactly these verdicts."):
        download("Script", lambda: script, f"{analysis.origin.stem}-select.py", "primary")
    _code(script, "python")


def _command(analysis: Analysis) -> None:
    where = " in the table's folder" if analysis.origin.files else " anywhere"
    text.heading("Command line", f"Prints exactly these verdicts. Run it{where}.")
    shell = st.segmented_control("Shell", list(SHELLS), default=next(iter(SHELLS)), required=True)
    _code(command_line(analysis, shell))
    if analysis.forced:
        text.caption("Your choices change no verdict, so the command leaves them out.")


def _borutapy(analysis: Analysis) -> None:
    script = borutapy_script(analysis)
    with _row("BorutaPy script", "The nearest plain run. Its verdicts can differ."):
        download("BorutaPy script", lambda: script, f"{analysis.origin.stem}-borutapy.py")
    _code(script, "python")


def _r(analysis: Analysis) -> None:
    script = r_script(analysis)
    with _row("R script", "For the R package, with the table that it reads. Verdicts can differ."):
        download("R script", lambda: script, f"{analysis.origin.stem}-boruta.R")
        download("Its table", partial(r_table_bytes, analysis), r_table_name(analysis))
    _code(script, "r")


def _methods(analysis: Analysis) -> None:
    text.heading("Methods", "For a paper. The report adds the reference.")
    _code(methods_paragraph(analysis))


def _code(code: str, language: str | None = None) -> None:
    is_long = code.count("\n") > 10 or len(code) > 2000
    st.code(code, language, wrap_lines=not language, height=_CODE_HEIGHT if is_long else "content")
