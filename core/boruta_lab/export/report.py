"""One HTML file that needs no network: the result, its charts, and how it came about."""

import json
from dataclasses import asdict, replace
from importlib.resources import files

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.io.json import to_json_plotly

from boruta_lab.analysis.analysis import Analysis, versions
from boruta_lab.analysis.origin import Origin
from boruta_lab.data.examples import EXAMPLES
from boruta_lab.data.names import counted
from boruta_lab.data.options import ReadOptions
from boruta_lab.export.command import command_line
from boruta_lab.export.methods import REFERENCE, methods_paragraph
from boruta_lab.export.tables import final_table, setting_table
from boruta_lab.plots.gallery import TITLES, result_figures
from boruta_lab.selection.glossary import TERMS

MOST_ROWS = 5000
_CHARTED = 30
_TEMPLATES = Environment(
    loader=PackageLoader("boruta_lab.export", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def report_html(analysis: Analysis) -> str:
    dataset, verdicts, example = analysis.dataset, analysis.verdicts, analysis.origin.example
    figures = result_figures(verdicts, dataset.problem.truth, _CHARTED)
    return _TEMPLATES.get_template("report.html").render(
        counted=counted,
        dataset=dataset,
        verdicts=verdicts,
        final_list=[verdicts.names[at] for at in verdicts.best_first if analysis.selected[at]],
        choices=[
            f"{name}: {choice.wording} by the analyst. {choice.note}"
            for name, choice in analysis.forced.items()
        ],
        figures={name: to_json_plotly(figure) for name, figure in figures.items()},
        titles=TITLES,
        charted=_CHARTED,
        methods=methods_paragraph(analysis),
        reference=REFERENCE,
        verdict_rows=_verdict_rows(analysis),
        about=EXAMPLES[example].about if example else "",
        notes=(*dataset.notes, *analysis.result.evidence.notes),
        reading=_reading(analysis.origin),
        left_out=pd.DataFrame(dataset.roles.left_out[:MOST_ROWS], columns=["left out", "why"]),
        settings=setting_table(analysis),
        command=command_line(analysis),
        versions=versions(),
        terms=TERMS,
        plotly=(files("plotly") / "package_data/plotly.min.js").read_text("utf-8"),
    )


def _verdict_rows(analysis: Analysis) -> pd.DataFrame:
    table = final_table(analysis).iloc[analysis.verdicts.best_first]
    forced = table["analyst_choice"] != ""
    columns = ["feature", "verdict", "hits", "rounds", "importance", "reason"]
    columns += ["analyst_choice", "analyst_note"] if forced.any() else []
    return table.loc[forced | (pd.RangeIndex(len(table)) < MOST_ROWS), columns]


def _reading(origin: Origin) -> dict[str, str]:
    dataset = origin.dataset
    facts = dict(zip(("file", "target file"), (name for name, _ in origin.files), strict=False))
    given = asdict(origin.recipe) if origin.recipe else {}
    given |= dataset.reading.used.overrides() | asdict(replace(dataset.roles, left_out=()))
    return facts | {
        name: json.dumps(value, ensure_ascii=False, default=ReadOptions.overrides)
        for name, value in given.items()
        if value not in (None, (), "auto")
    }
