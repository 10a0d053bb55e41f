"""Small files and workspaces for the tests."""

import csv
import io
from dataclasses import dataclass

import numpy as np

from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.examples import load_example
from boruta_lab.selection.settings import make_settings

QUICK = {"n_estimators": 20, "max_iter": 20}
NASTY = [
    "=cmd|' /C calc'!A0",
    "</script><img src=x onerror=alert(1)>",
    "'''); raise SystemExit(3) #",
    '"""$(touch made) `touch made` {imports} \\',
    "-minus *",
    "größe 😀",
]


def shop_rows(n_rows=160):
    """A header and rows of text. `size` and `code` decide `outcome`."""
    rng = np.random.default_rng(0)
    size, noise = rng.normal(size=(2, n_rows))
    code = rng.integers(3, size=n_rows)
    outcome = np.digitize(size + code - 1 + rng.normal(0, 0.3, n_rows), [-0.6, 0.6])
    days = np.datetime64("2021-01-01") + rng.permutation(2 * n_rows)[:n_rows]
    rows = [
        [
            f"person-{row:04d}",
            f"{size[row]:.3f}",
            ("007", "008", "009")[code[row]],
            f"{noise[row]:.2f}" if row % 17 else "-999",
            str(days[row]),
            f"branch{row % 4}",
            ("leaves", "lingers", "loyalist")[outcome[row]],
        ]
        for row in range(n_rows)
    ]
    return [["customer_id", "size", "code", "noise", "day", "shop", "outcome"], *rows]


def nasty_rows():
    return [[*NASTY, "@target"], *shop_rows()[1:]]


def as_file(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def rows_of(content, separator=","):
    return list(
        csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator)
    )


def workspace_on(content, name="shop.csv", **parameters):
    workspace = Workspace()
    workspace.open(open_dataset(content, name))
    workspace.set_parameters(QUICK | parameters)
    return workspace


def finished(workspace, **changes):
    workspace.change(**changes)
    workspace.result()
    if workspace.runs.asking:
        workspace.runs.start(workspace.settings)
    if job := workspace.runs.job:
        job.wait()
    result = workspace.result()
    assert result.complete and result.settings == workspace.settings
    return result


def analysis_of(workspace):
    return workspace.analysis(finished(workspace))


@dataclass(frozen=True)
class StudyOf:
    """Any work, as far as a StudyRunner needs a study."""

    steps: object
    cache_key: object = "request"
    problem = load_example("iris").problem
    settings = make_settings()
