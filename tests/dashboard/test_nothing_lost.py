import os
import time

import pytest

from boruta_lab.dashboard.autosave import KEPT_DAYS, Autosave, take_back
from boruta_lab.dashboard.keeping import open_analysis, saver
from boruta_lab.dashboard.links import follow_link, link_for
from boruta_lab.dashboard.registry import Registry
from boruta_lab.dashboard.shortening import tick
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import open_dataset
from boruta_lab.studies import kept_rounds
from boruta_lab.studies.baselines.study import BaselineStudy
from boruta_lab.studies.cross_validation import CrossValidation
from boruta_lab.studies.luck import LuckStudy
from boruta_lab.studies.sample_size import SampleSize
from boruta_lab.studies.shortlist.curve import ShortlistStudy
from boruta_lab.studies.stability import StabilityStudy
from tests.made_workspaces import QUICK, as_file, finished, shop_rows, workspace_on

SHOP, TOKEN = as_file(shop_rows()), "a" * 64


@pytest.fixture
def played(monkeypatch):
    """One entry for each selection that a study plays."""
    calls, play = [], kept_rounds.play_rounds
    monkeypatch.setattr(
        kept_rounds, "play_rounds", lambda *a, **k: calls.append(a[1]) or play(*a, **k)
    )
    return calls


def see_through(workspace, kind, **options):
    study = kind(workspace.dataset.problem, workspace.settings, **options)
    if not (runner := workspace.runner(study.name)).answers(study) or runner.job.stopped:
        runner.start(study)
    runner.job.wait()
    assert runner.job.error is None
    return study.table(runner.latest).drop(columns="seconds", errors="ignore")


def test_one_more_repeat_plays_only_its_own_selections(played):
    workspace = workspace_on(SHOP)
    see_through(workspace, StabilityStudy, repeats=2)
    longer = see_through(workspace, StabilityStudy, repeats=3)
    assert len(played) == 6
    assert longer.equals(see_through(workspace_on(SHOP), StabilityStudy, repeats=3))


def test_studies_share_the_selections_of_their_folds(played):
    see_through(workspace := workspace_on(SHOP), CrossValidation)
    see_through(workspace, ShortlistStudy)
    assert len(played) == 5 + 1


def test_a_sweep_is_there_after_a_look_at_another_table(played):
    see_through(workspace := workspace_on(SHOP), SampleSize, fractions=(0.5,))
    job = workspace.runner("sample_size").job
    workspace.open_example("iris")
    workspace.open(open_dataset(SHOP, "shop.csv"))
    see_through(workspace, SampleSize, fractions=(0.5,))
    assert workspace.runner("sample_size").job is job and len(played) == 2


def test_saved_studies_come_back_with_no_new_selection(played):
    asked = {SampleSize: {"fractions": (0.5,), "repeats": 2}, LuckStudy: {"shuffles": 5}}
    asked |= {ShortlistStudy: {}, BaselineStudy: {"methods": ("guarded", "r")}}
    finished(workspace := workspace_on(SHOP))
    tables = [see_through(workspace, kind, **options) for kind, options in asked.items()]
    played.clear()
    open_analysis(opened := Workspace(), saver(workspace, with_data=True)())
    assert opened.options_of(LuckStudy) == {"shuffles": 5}
    for (kind, options), table in zip(asked.items(), tables, strict=True):
        assert opened.runner(kind.name).job is not None
        assert see_through(opened, kind, **options).equals(table)
    assert not played


def registry_with_work(now, **attributes):
    registry = Registry(lambda: now[0])
    vars(registry).update(attributes)
    workspace = registry.visit(TOKEN)
    workspace.open(open_dataset(SHOP, "shop.csv"))
    finished(workspace, **QUICK)
    tick(workspace, "noise", True, "The auditors ask for it")
    return registry, workspace


def test_one_persons_server_frees_only_a_closed_tab():
    registry, workspace = registry_with_work(now := [0], is_personal=True)
    now[0] = 10**6
    assert registry.free_idle() == 0 and registry.visit(TOKEN) is workspace
    registry.close(TOKEN)
    now[0] *= 2
    assert registry.free_idle() == 1


def test_a_shared_server_says_what_it_freed():
    registry, _ = registry_with_work(now := [0])
    now[0] = 10**6
    registry.free_idle()
    assert 'the table "shop.csv", 1 run' in registry.visit(TOKEN).messages[0]


def test_after_a_restart_the_table_brings_everything_back(tmp_path):
    registry, before = registry_with_work([0], autosave=Autosave(tmp_path))
    registry.save_all()
    (file,) = tmp_path.iterdir()
    assert TOKEN not in file.name and not file.stat().st_mode & 0o077
    restarted = Registry()
    restarted.autosave = Autosave(tmp_path)
    assert restarted.visit("b" * 64).awaited is None
    workspace = restarted.visit(TOKEN, returning=True)
    finished(workspace)
    restarted.save_all()  # the example on screen meanwhile must not replace it
    assert workspace.awaited == file.read_bytes()
    take_back(workspace, (("again.csv", SHOP),))
    assert (workspace.choices, workspace.settings) == (before.choices, before.settings)
    os.utime(file, (0, time.time() - 86_400 * (KEPT_DAYS + 1)))
    restarted.autosave.remove_old()
    assert not file.exists()


def test_a_duplicated_tab_goes_its_own_way():
    registry, original = registry_with_work([0])
    registry.copy("b" * 64, TOKEN)
    copy = registry.visit("b" * 64)
    assert copy.result().complete and copy.choices == original.choices and copy.messages
    copy.open_example("iris")
    assert original.dataset.name == "shop.csv"


def test_a_link_has_the_view_and_the_round_and_says_when_it_meets_another_upload():
    first, second = workspace_on(SHOP), workspace_on(as_file(shop_rows(90)), "other.csv")
    first.views["what_if"] = "history"
    first.replay.of(finished(first))
    first.replay.move(11)
    assert link_for(first, "what_if")["view"] == "history"
    second.tell(*follow_link(second, link_for(first, "explore"), "explore"))
    assert len(second.replay.of(finished(second)).evidence) == 11
    assert '"other.csv"' in second.messages[0]
    second.open_example("iris")
    assert not second.messages


def test_fewer_rounds_end_the_run_that_is_under_way():
    workspace = workspace_on(SHOP, max_iter=5000, n_estimators=2000)
    workspace.result()
    job = workspace.runs.job
    assert len(finished(workspace, max_iter=3).evidence) == 3 and job.stopped
