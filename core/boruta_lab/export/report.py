"""One HTML file that needs no network: the result, its charts, and how it came about."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from html import escape
from importlib.resources import files

import pandas as pd
from plotly.io.json import to_json_plotly

from boruta_lab.data.examples import EXAMPLES
from boruta_lab.data.names import counted
from boruta_lab.data.options import ReadOptions
from boruta_lab.export.analysis import Analysis, versions
from boruta_lab.export.methods import REFERENCE, methods_paragraph
from boruta_lab.export.scripts import command_line
from boruta_lab.export.tables import final_table, setting_table
from boruta_lab.glossary import TERMS
from boruta_lab.plots.gallery import TITLES, result_figures

MOST_ROWS = 5000
_CHARTED = 30
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
)


def report_html(analysis: Analysis) -> str:
    title = escape(f"Boruta on {analysis.dataset.name}")
    sections = {
        "Result": _result(analysis),
        "Charts": _charts(analysis),
        "Methods": _paragraph(methods_paragraph(analysis)) + _paragraph(REFERENCE, "quiet"),
        "Verdicts": _verdicts(analysis),
        "How the data was read": _reading(analysis),
        "Settings": _table(setting_table(analysis)),
        "To run it again": f"<pre>{escape(command_line(analysis))}</pre>",
        "Versions": _facts(versions()),
        "Words": _facts(TERMS),
    }
    body = "".join(f"<h2>{name}</h2>\n{content}\n" for name, content in sections.items())
    own = files("boruta_lab.export")
    scripts = (files("plotly") / "package_data/plotly.min.js", own / "report.js")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{(own / 'report.css').read_text('utf-8')}</style></head>\n"
        f"<body><h1>{title}</h1>\n{body}"
        + "".join(f"<script>{script.read_text('utf-8')}</script>\n" for script in scripts)
        + "</body></html>\n"
    )


def _result(analysis: Analysis) -> str:
    verdicts = analysis.verdicts
    tiles = "".join(
        f'<div class="tile {word}"><b>{count:,}</b> {word}</div>'
        for word, count in verdicts.counts.items()
    )
    best_first = [verdicts.names[c] for c in verdicts.best_first if analysis.selected[c]]
    opening = (
        f"After {counted(verdicts.n_rounds, 'round')}, the final list for the target "
        f"{analysis.dataset.roles.target} holds {counted(len(best_first), 'column')}."
    )
    choices = (
        f"{name}: {choice.wording} by the analyst. {choice.note}"
        for name, choice in analysis.forced.items()
    )
    names = _list(best_first, "names")
    return f'<div class="tiles">{tiles}</div>{_paragraph(opening)}{names}{_list(choices)}'


def _charts(analysis: Analysis) -> str:
    figures = result_figures(analysis.verdicts, analysis.dataset.problem.truth, _CHARTED)
    drawn = "".join(
        f'<figure data-name="{key}" data-figure="{escape(to_json_plotly(figure))}">'
        f"<figcaption>{TITLES[key]}</figcaption></figure>"
        for key, figure in figures.items()
    )
    wide = len(analysis.verdicts.names) > _CHARTED
    scope = f"Charts that name columns show the best {_CHARTED}." if wide else ""
    return f'<div class="charts">{drawn}</div>{_paragraph(scope, "quiet")}'


def _verdicts(analysis: Analysis) -> str:
    table = final_table(analysis).iloc[analysis.verdicts.best_first]
    forced = table["analyst_choice"] != ""
    shown = table[forced | (pd.RangeIndex(len(table)) < MOST_ROWS)]
    columns = ["feature", "verdict", "hits", "rounds", "importance", "reason"]
    columns += ["analyst_choice", "analyst_note"] if forced.any() else []
    rest = len(table) - len(shown)
    more = f"The CSV holds {counted(rest, 'more column')}, of lower rank." if rest else ""
    return _table(shown[columns]) + _paragraph(more, "quiet")


def _reading(analysis: Analysis) -> str:
    origin, dataset = analysis.origin, analysis.dataset
    about = EXAMPLES[origin.example].about if origin.example else ""
    notes = (*dataset.notes, *analysis.result.evidence.notes)
    facts = dict(zip(("file", "target file"), (name for name, _ in origin.files), strict=False))
    given = asdict(origin.recipe) if origin.recipe else {}
    given |= dataset.reading.used.overrides() | asdict(replace(dataset.roles, left_out=()))
    facts |= {
        name: json.dumps(value, ensure_ascii=False, default=ReadOptions.overrides)
        for name, value in given.items()
        if value not in (None, (), "auto")
    }
    left_out = pd.DataFrame(dataset.roles.left_out[:MOST_ROWS], columns=["left out", "why"])
    summary = _paragraph(f"{dataset.reading.summary} {about}")
    return summary + _list(notes) + _facts(facts) + (_table(left_out) if len(left_out) else "")


def _paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def _list(items: Iterable[str], kind: str = "") -> str:
    inside = "".join(f"<li>{escape(item)}</li>" for item in items)
    return f'<ul class="{kind}">{inside}</ul>' if inside else ""


def _facts(facts: Mapping[str, str]) -> str:
    rows = "".join(f"<tr><th>{escape(k)}</th><td>{escape(v)}</td></tr>" for k, v in facts.items())
    return f"<table>{rows}</table>"


def _table(table: pd.DataFrame) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        texts = (f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>\n"

    head = row("th", (name.replace("_", " ") for name in table.columns))
    body = "".join(row("td", cells) for cells in table.itertuples(index=False, name=None))
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
