"""One list, through choices, saving, exports and the next file."""

import gzip
import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from boruta_lab.analysis.differences import differing_settings
from boruta_lab.analysis.final_list import Choice
from boruta_lab.cli import main
from boruta_lab.dashboard.carrying import carried, open_like_the_last, start_afresh
from boruta_lab.dashboard.keeping import OtherListError, open_analysis, runs_left_behind, saver
from boruta_lab.dashboard.shortening import current_decision, set_size, tick
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.role_keywords import with_role_keywords
from boruta_lab.export.command import command_line
from boruta_lab.export.cut_table import cut_table_bytes
from boruta_lab.export.methods import methods_paragraph
from boruta_lab.export.r_script import r_script, r_table_bytes, r_table_name
from boruta_lab.export.report import report_html
from boruta_lab.export.scripts import python_script
from boruta_lab.export.tables import setting_table
from boruta_lab.plots.journal import JournalFigure
from boruta_lab.studies.stability import StabilityStudy
from tests.made_files import as_csv
from tests.made_workspaces import finished, workspace_on


def month(seed, n_rows=400):
    """`leak` is known only afterwards, and `copy` repeats `size`."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(n_rows, 4)), columns=["size", "age", "rent", "noise"])
    score = 2 * table["size"] + table["age"] + table["rent"] + rng.normal(size=n_rows)
    table["copy"] = table["size"] + rng.normal(0, 0.05, n_rows)
    table["leak"] = score + rng.normal(0, 1, n_rows)
    return table.round(3).assign(outcome=np.where(score > 0, "+ve", "-ve"))


def decided(workspace):
    finished(workspace)
    for _ in range(2):  # the curve, then the list that it proposes
        for study in current_decision(workspace).studies:
            if not (runner := workspace.runner(study.name)).answers(study):
                runner.start(study)
            runner.job.wait()
    return current_decision(workspace)


@pytest.fixture
def january():
    workspace = workspace_on(as_csv(month(1)), "jan.csv")
    workspace.open(workspace.dataset.with_role(["leak"], "left out"))
    return workspace


def test_the_proposed_list_is_in_every_export(january):
    decision = decided(january)
    analysis, names = decision.analysis, set(decision.analysis.selected_names)
    assert len(names) == 3 and {"age", "rent"} < names
    assert decision.sentence.startswith("3 of 5 columns") and "optimistic" not in decision.sentence
    assert set(pd.read_csv(io.BytesIO(cut_table_bytes(analysis)))) == {*names, "outcome"}
    assert "max_features=3" in python_script(analysis)
    assert "--max-features=3" in command_line(analysis)
    assert "shortened to 3" in methods_paragraph(analysis)
    settings = dict(setting_table(analysis).to_numpy())
    assert (settings["left_out"], settings["max_features"]) == ('["leak"]', "3")


def test_a_tick_changes_the_score_and_its_return_leaves_no_trace(january):
    before = decided(january)
    tick(january, "age", False, "")
    after = decided(january)
    assert after.sentence.startswith("2 of 5") and after.sentence.endswith("optimistic.")
    assert after.review.scores.mean[0] < before.review.scores.mean[0] - 0.02
    assert after.listed == before.listed
    tick(january, "age", True, "")
    assert not january.choices and decided(january).sentence == before.sentence


def test_a_note_does_not_outlive_the_choice_that_it_explains(january):
    finished(january)
    tick(january, "age", True, "The auditors ask for it")
    tick(january, "age", False, "The auditors ask for it")
    assert january.choices == {"age": Choice(False)}


def test_a_size_set_by_hand_outlasts_new_settings_and_saving(january):
    set_size(january, decided(january).curve, 2)
    finished(january, max_depth=2)
    names = decided(january).analysis.selected_names
    open_analysis(opened := Workspace(), saver(january, with_data=True)())
    assert len(names) == 2 and opened.analysis(opened.result()).selected_names == names


def test_opening_asks_before_it_replaces_newer_notes(january):
    finished(january)
    tick(january, "age", False, "old")
    saved = saver(january, with_data=False)()
    january.set_choices(newer := {"noise": Choice(True, "new")})
    with pytest.raises(OtherListError, match='"noise"'):
        open_analysis(january, saved)
    open_analysis(january, saved, keep_own_list=True)
    assert january.choices == newer
    open_analysis(january, saved, keep_own_list=False)
    assert january.choices == {"age": Choice(False, "old")}


def test_save_names_the_runs_that_it_cannot_hold(january):
    finished(january)
    january.history.rename(january.history.runs[0], "Before")
    january.open(january.dataset.with_options(january.dataset.options.changed(skip_footer=1)))
    assert [run.name for run in runs_left_behind(january)] == ["Before"]


def test_two_files_of_one_name_and_one_column_of_many_are_told_apart():
    table = month(1).assign(**{f"blank{at}": 0 for at in range(8)})
    finished(workspace := workspace_on(as_csv(table), "same.csv"))
    other = open_dataset(as_csv(table[:300]), "same.csv")
    workspace.open(other.with_role(["rent"], "left out"))
    finished(workspace)
    differing = differing_settings(workspace.history.runs)
    assert "file 2 of this name, 300 rows" in differing.loc["table"].iloc[1]
    assert differing.loc["left_out"].iloc[1] == '"rent", beside 8 in all runs'


def test_the_exact_table_keeps_a_label_that_starts_like_a_formula(january):
    analysis = january.analysis(finished(january))
    assert b"'+ve" in cut_table_bytes(analysis)
    exact = pd.read_csv(io.BytesIO(gzip.decompress(cut_table_bytes(analysis, exact=True))))
    assert exact["outcome"].equals(month(1)["outcome"])


def test_the_report_opens_with_the_decision_and_has_each_finished_study(january):
    decision = decided(january)
    study = StabilityStudy(january.dataset.problem, january.settings, 2)
    (runner := january.runner(study.name)).start(study)
    runner.job.wait()
    report = report_html(january.analysis()).split("<script>")[0]
    parts = [decision.sentence, "Lower in -ve", study.conclusion(runner.latest), "<h2>Methods"]
    parts += ["differs from standard Boruta", "share of 2 resamples"]
    assert sorted(parts, key=report.index) == parts


@pytest.mark.parametrize("as_in_r", [False, True])
def test_a_journals_figure_names_every_confirmed_column_in_full(as_in_r):
    names = [f"a long name that would be cut short on the screen, number {at}" for at in range(40)]
    X = np.random.default_rng(0).normal(size=(200, 1)) + np.random.default_rng(1).random((200, 40))
    table = pd.DataFrame(X, columns=names).assign(target=X[:, 0] > 0.5)
    verdicts = finished(workspace_on(as_csv(table))).verdicts
    layout = JournalFigure(verdicts, 85, as_in_r).figure()["layout"]
    ticks = layout["xaxis" if as_in_r else "yaxis"]["ticktext"]
    assert layout["width"] == 321 and set(names) < {tick.replace("<br>", " ") for tick in ticks}


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R with the package Boruta")
def test_the_r_script_runs(tmp_path):
    table = month(1, 150).assign(kind=["NA?", "b", None] * 50)
    table.loc[::9, "age"] = np.nan
    workspace = workspace_on(as_csv(table))
    analysis = workspace.analysis(finished(workspace))
    (tmp_path / r_table_name(analysis)).write_bytes(r_table_bytes(analysis))
    (tmp_path / "run.R").write_text(r_script(analysis))
    done = subprocess.run(["Rscript", "run.R"], cwd=tmp_path, capture_output=True, text=True)
    if "no package called" in done.stderr:
        pytest.skip("needs R with the package Boruta")
    assert '"size"' in done.stdout, done.stderr


def test_the_next_file_takes_over_roles_and_notes_and_says_what_did_not_fit(january):
    decided(january)
    tick(january, "noise", True, "The auditors ask for it")
    february = month(2).drop(columns="noise").assign(region=np.arange(400) % 3)
    assert open_like_the_last(january, "feb.csv", as_csv(february, sep=";"))
    assert "leak" not in january.dataset.feature_names
    assert january.choices["noise"].note == "The auditors ask for it"
    assert carried(january).sentences[1:] == (
        '"noise" (forced in) is missing now.',
        'New: "region".',
    )
    precedent = carried(january).precedent
    both = precedent.side_by_side(finished(january).verdicts)
    assert both.loc["region", "verdict_before"] == both.loc["noise", "verdict"] == "not a feature"
    assert len(precedent.review_on(january.dataset.problem, january.settings).columns) == 3
    start_afresh(january)
    assert "leak" in january.dataset.feature_names and not january.choices


def test_a_file_of_another_kind_takes_over_nothing(january):
    other = month(2).set_axis([*"abcdef", "outcome"], axis=1)
    assert not open_like_the_last(january, "other.csv", as_csv(other))


def test_like_does_the_same_without_the_dashboard(january, tmp_path, capsys, monkeypatch):
    decided(january)
    tick(january, "noise", True, "The auditors ask for it")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jan.boruta").write_bytes(saver(january, with_data=False)())
    (tmp_path / "feb.csv").write_bytes(as_csv(month(2)))
    assert main(["select", "feb.csv", "--like", "jan.boruta", "--report", "feb.html"]) == 0
    printed = capsys.readouterr()
    table = pd.read_csv(io.StringIO(printed.out), index_col="feature")
    assert "leak" not in table.index and set(table["rounds"]) == {20}
    assert table["selected"].sum() == 4 and table.loc["age", "verdict_before"] == "confirmed"
    assert 'The list from "jan.csv", on these rows: 4 of 5 columns' in printed.err
    assert "The auditors ask for it" in (tmp_path / "feb.html").read_text(encoding="utf-8")
    assert main(["select", "feb.csv", "--target", "outcome", "--report", "feb.csv"]) == 2


def test_like_asks_for_a_class_that_was_not_saved(tmp_path, capsys, monkeypatch):
    table = month(1).assign(outcome=np.resize(["a", "b", "c"], 400))
    workspace = workspace_on(as_csv(table))
    workspace.open(with_role_keywords(workspace.dataset, None, positive="c"))
    finished(workspace)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "feb.csv").write_bytes(as_csv(table[1:]))
    for with_data, flags, status in ((False, [], 2), (False, ["--positive=c"], 0), (True, [], 0)):
        (tmp_path / "jan.boruta").write_bytes(saver(workspace, with_data)())
        assert main(["select", "feb.csv", "--like", "jan.boruta", *flags]) == status
        assert ("add --positive" in capsys.readouterr().err) == bool(status)
