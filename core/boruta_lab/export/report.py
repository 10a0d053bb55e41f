"""One HTML file that needs no network: the result, its charts, and how it came about."""

from dataclasses import asdict, replace
from importlib.resources import files

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.io.json import to_json_plotly

from boruta_lab.analysis.analysis import Analysis, versions
from boruta_lab.analysis.decision import Decision, curve_of, decide
from boruta_lab.analysis.origin import Origin
from boruta_lab.arrays import Floats
from boruta_lab.data.examples import EXAMPLES
from boruta_lab.data.names import counted
from boruta_lab.export.command import SHELLS, command_line
from boruta_lab.export.methods import REFERENCE, methods_paragraph
from boruta_lab.export.report_studies import study_sections
from boruta_lab.export.tables import as_words, final_table, setting_table
from boruta_lab.plots.gallery import TITLES, result_figures
from boruta_lab.plots.size_curve import draw_size_curve
from boruta_lab.selection.explanations import level_sentence
from boruta_lab.selection.glossary import TERMS
from boruta_lab.studies.scoring import metric_for
from boruta_lab.studies.stability import StabilityStudy

MOST_ROWS = 5000
_CHARTED = 30
_PATIENCE = 20.0
_TEMPLATES = Environment(
    loader=PackageLoader("boruta_lab.export", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def report_html(analysis: Analysis, most_seconds: float = _PATIENCE) -> str:
    """A shortlist curve that the analysis lacks is worked out, within `most_seconds`."""
    dataset, verdicts, example = analysis.dataset, analysis.verdicts, analysis.origin.example
    decision = decide(analysis, most_seconds)
    curve, (repeats, stability) = decision.curve, _stability(decision)
    return _TEMPLATES.get_template("report.html").render(
        counted=counted,
        as_json=to_json_plotly,
        dataset=dataset,
        verdicts=verdicts,
        sentence=decision.sentence,
        metric=metric_for(dataset.problem),
        kept=decision.table(analysis.final[:MOST_ROWS]),
        left_off=decision.table(analysis.left_off[:MOST_ROWS]),
        curve=curve and draw_size_curve(curve, analysis.cut.size, 260),
        curve_notes=curve_of(analysis).notes(curve) if curve else (),
        choices=[
            f"{name}: {choice.wording} by the analyst. {choice.note}"
            for name, choice in analysis.forced.items()
        ],
        figures=result_figures(verdicts, dataset.problem.truth, _CHARTED),
        titles=TITLES,
        level=level_sentence(verdicts),
        charted=_CHARTED,
        studies=study_sections(analysis),
        methods=methods_paragraph(analysis),
        reference=REFERENCE,
        verdict_rows=_verdict_rows(analysis, stability),
        repeats=repeats,
        about=EXAMPLES[example].about if example else "",
        notes=(*dataset.notes, *analysis.result.notes),
        reading=_reading(analysis.origin),
        left_out=pd.DataFrame(dataset.roles.left_out[:MOST_ROWS], columns=["left out", "why"]),
        settings=setting_table(analysis),
        commands={shell: command_line(analysis, shell) for shell in SHELLS},
        versions=versions(),
        terms=TERMS,
        plotly=(files("plotly") / "package_data/plotly.min.js").read_text("utf-8"),
    )


def _stability(decision: Decision) -> tuple[str, Floats | None]:
    """Per column, the share of repeats that confirm it; and what those repeats were."""
    for study, result in decision.analysis.studies:
        if isinstance(study, StabilityStudy) and study.settings == decision.analysis.settings:
            return counted(len(result.resamples), "resample"), result.resamples.share
    if curve := decision.curve:
        return counted(len(curve.confirmed), "training fold"), curve.stability
    return "", None


def _verdict_rows(analysis: Analysis, stability: Floats | None) -> pd.DataFrame:
    table = final_table(analysis)
    if stability is not None:
        table["stability"] = [f"{share:.0%}" for share in stability]
    table = table.sort_values("importance", ascending=False, kind="stable")
    forced = table["analyst_choice"] != ""
    columns = ["feature", "verdict", "hits", "rounds", "importance", "direction"]
    columns += [*table.columns.intersection(["stability"]), "reason"]
    columns += ["analyst_choice", "analyst_note"] if forced.any() else []
    return table.loc[forced | (pd.RangeIndex(len(table)) < MOST_ROWS), columns]


def _reading(origin: Origin) -> dict[str, str]:
    dataset = origin.dataset
    facts = dict(zip(("file", "target file"), (name for name, _ in origin.files), strict=False))
    given = asdict(origin.recipe) if origin.recipe else {}
    given |= dataset.reading.used.overrides() | asdict(replace(dataset.roles, left_out=()))
    return facts | {
        name: as_words(value) for name, value in given.items() if value not in (None, (), "auto")
    }
