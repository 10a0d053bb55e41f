import json
import os
import runpy
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.analysis.final_list import Choice
from boruta_lab.cli import main
from boruta_lab.dashboard.keeping import open_analysis, saver
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import TargetFile, open_dataset
from boruta_lab.data.examples import GENERATOR, Recipe
from boruta_lab.data.options import ReadOptions
from boruta_lab.export.borutapy_script import borutapy_script
from boruta_lab.export.command import SHELLS, command_line
from boruta_lab.export.csv_text import csv_bytes
from boruta_lab.export.cut_table import cut_table_bytes
from boruta_lab.export.methods import methods_paragraph
from boruta_lab.export.scripts import python_script
from boruta_lab.selection.table import verdict_table
from tests.made_files import as_csv, trial
from tests.made_workspaces import (
    NASTY,
    analysis_of,
    as_file,
    finished,
    nasty_rows,
    shop_rows,
    workspace_on,
)

SHOP = as_file(shop_rows())


@pytest.fixture
def run_script(tmp_path, monkeypatch):
    """Runs a script in a folder that holds the analysis's files, and gives its variables."""
    monkeypatch.chdir(tmp_path)

    def run(analysis, script):
        for name, content in analysis.origin.files:
            Path(name).write_bytes(content)
        Path("exported.py").write_text(script, encoding="utf-8")
        return runpy.run_path("exported.py")

    return run


@pytest.fixture
def reproduces(run_script, capsysbinary):
    def check(analysis):
        on_screen = csv_bytes(verdict_table(analysis.verdicts, analysis.directions))
        assert run_script(analysis, python_script(analysis))["selected"] == analysis.selected_names
        assert capsysbinary.readouterr().out == on_screen
        assert main(shlex.split(command_line(analysis))[1:]) == 0
        assert capsysbinary.readouterr().out == on_screen

    return check


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"perc": 92.5, "alpha": 0.2, "fdr": None, "correction": "none", "max_depth": None},
        {"sample_frac": 0.5, "random_state": 7, "class_weight": "balanced", "look_ahead": False},
        {"method": "borutapy", "rough_fix": True},
        {"method": "borutapy", "rank_target": "if_heavy_tailed"},
        {"method": "r", "estimator": "extra_trees"},
    ],
)
def test_settings_are_reproduced(reproduces, parameters):
    reproduces(analysis_of(workspace_on(SHOP, **parameters)))


@pytest.mark.parametrize("method", ["guarded", "borutapy"])
def test_an_earlier_round_is_reproduced(reproduces, method):
    workspace = workspace_on(SHOP, method=method, max_iter="auto")
    earlier = Analysis(workspace.origin, finished(workspace).after(6))
    assert earlier.settings.max_iter == 6
    reproduces(earlier)


def test_more_rounds_are_reproduced(reproduces):
    workspace = workspace_on(SHOP)
    first = finished(workspace)
    longer = finished(workspace, max_iter=31)
    assert longer.evidence.rounds[:20] == first.evidence.rounds
    reproduces(Analysis(workspace.origin, longer))


def test_a_stopped_run_is_reproduced(reproduces):
    workspace = workspace_on(SHOP, max_iter=5000, n_estimators=200)
    while workspace.result() is None:
        workspace.runs.job.wait(0.005)
    workspace.runs.stop()
    stopped = workspace.result()
    assert not stopped.complete
    assert workspace.history.runs[-1].stopped
    reproduces(Analysis(workspace.origin, stopped))


def test_options_roles_and_a_target_file_are_reproduced(reproduces):
    rows = shop_rows()
    labels = as_file([["customer_id", "outcome"], *([r[0], r[-1]] for r in rows[:0:-1])])
    dataset = open_dataset(
        as_file([["Shop export"], *(row[:-1] for row in rows)], "\t"),
        "-my shop.tsv",
        ReadOptions(separator="\t", skip_rows=1, missing=("-999",), types={"code": "category"}),
        target_file=TargetFile("labels.csv", labels),
    )
    roles = replace(
        dataset.roles.assign(["shop"], "stratum").assign(["day"], "time order"),
        positive="loyalist",
        without_classes=("lingers",),
        window=("day", "2021-01-10", ""),
        date_parts=True,
    )
    workspace = workspace_on(SHOP)
    workspace.open(dataset.with_roles(roles))
    reproduces(analysis_of(workspace))


@pytest.mark.parametrize("example", ["wine", GENERATOR])
def test_examples_are_reproduced(reproduces, example):
    workspace = workspace_on(SHOP)
    workspace.open_example(example, Recipe(rows=150, noise=3, seed=5))
    reproduces(analysis_of(workspace))
    workspace.choose_target(workspace.dataset.problem.names[0])
    reproduces(analysis_of(workspace))


def test_names_stay_data_in_a_real_shell_and_interpreter(tmp_path):
    name = "a'b\"$(touch made)\nimport os.csv"
    workspace = workspace_on(as_file(nasty_rows()), name)
    dataset = workspace.dataset
    roles = dataset.roles.assign(NASTY[3:5], "left out").assign(NASTY[5:], "stratum")
    workspace.open(dataset.with_roles(roles))
    workspace.choices[NASTY[2]] = Choice(False, "two\nlines'''\nraise SystemExit(4)")
    analysis = analysis_of(workspace)
    (tmp_path / name).write_bytes(dataset.source)
    (tmp_path / "exported.py").write_text(python_script(analysis), encoding="utf-8")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in ([sys.executable, "exported.py"], ["bash", "-c", command_line(analysis)]):
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | path, capture_output=True)
        assert done.stdout == csv_bytes(verdict_table(analysis.verdicts, analysis.directions)), (
            done.stderr
        )
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("plain", [True, False])
def test_the_borutapy_script_finds_the_signal(run_script, plain):
    rows = nasty_rows()
    if not plain:
        rows = [rows[0], *([r[0], f"{r[1]} kg", *r[2:]] for r in rows[1:])]
    analysis = analysis_of(
        workspace_on(as_file(rows), max_iter=9, n_estimators=10, sample_frac=0.9)
    )
    script = borutapy_script(analysis)
    assert ("boruta_lab" not in script) == plain
    made = run_script(analysis, script)
    assert made["X"].columns.tolist() == list(analysis.verdicts.names)
    assert NASTY[1] in made["X"].columns[made["boruta"].support_]


def test_the_borutapy_script_prints_no_tentative_column_as_confirmed(run_script, capsys):
    analysis = analysis_of(workspace_on(SHOP, max_iter=3, n_estimators=10))
    made = run_script(analysis, borutapy_script(analysis))
    assert made["boruta"].support_weak_.any()
    assert "Confirmed: []" in capsys.readouterr().out


def test_a_script_is_a_dozen_lines_on_the_top_level_names():
    script = python_script(analysis_of(workspace_on(SHOP, perc=95)))
    assert len([line for line in script.splitlines() if line]) <= 12
    assert "boruta_lab." not in script


def test_a_script_that_the_first_release_exported_still_runs(run_script):
    script = (Path(__file__).parent / "fixtures/exported-by-0.1.0.txt").read_text(encoding="utf-8")
    made = run_script(analysis_of(workspace_on(SHOP)), script)
    assert made["verdicts"]["verdict"].tolist() == ["confirmed"] * 2 + ["rejected"] * 3
    assert made["selected"] == ["size", "code", "shop"]


def test_a_follow_up_time_covariates_and_two_strata_are_reproduced(reproduces):
    table = trial().assign(site=np.arange(300) % 3, arm=np.arange(300) % 2)
    dataset = open_dataset(as_csv(table), "trial.csv", target="status")
    workspace = workspace_on(SHOP)
    workspace.open(dataset.with_role(["age"], "adjust for").with_role(["site", "arm"], "stratum"))
    reproduces(analysis := analysis_of(workspace))
    assert 'adjusted for "age"' in methods_paragraph(analysis)
    assert cut_table_bytes(analysis).startswith(b"dose,age,time,status\n")
    open_analysis(opened := Workspace(), saver(workspace, with_data=True)())
    assert opened.dataset.roles == workspace.dataset.roles


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
def test_names_stay_data_in_powershell(tmp_path):
    words = [*NASTY, "it’s", "--perc=99.5", "a,b", "$HOME", "@all", "1e3", "007", "-x:y", ""]
    echo = [sys.executable, "-c", "import sys, json; print(json.dumps(sys.argv[1:]))"]
    (tmp_path / "run.ps1").write_text(f"& {SHELLS['PowerShell']([*echo, *words])}", "utf-8")
    done = subprocess.run(["pwsh", "-NoProfile", "run.ps1"], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout) == words


def test_powershell_gets_its_own_quotes():
    assert (
        SHELLS["PowerShell"](["select", "it's $5", "--perc=9.5"])
        == "select 'it''s $5' '--perc=9.5'"
    )
