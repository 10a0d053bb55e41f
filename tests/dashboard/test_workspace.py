import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from boruta_lab.dashboard.registry import Registry
from boruta_lab.dashboard.study_runner import StudyRunner
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.examples import EXAMPLES, GENERATOR, Recipe, load_example
from boruta_lab.errors import InputError
from boruta_lab.progress import Progress
from boruta_lab.runtime.capacity import Limits
from boruta_lab.selection.phrases import describe
from boruta_lab.selection.settings import make_settings
from tests.made_workspaces import StudyOf


def until_stopped(stop):
    while not stop.cancelled:
        yield Progress("so far", 0, 1)
        threading.Event().wait(0.005)


def busy(workspace, key="study", **options):
    study = workspace.slot(key, StudyRunner, **options)
    study.start(StudyOf(until_stopped))
    return study


def test_a_new_table_stops_and_drops_all_but_lasting_slots():
    workspace = Workspace()
    passing, lasting = busy(workspace), busy(workspace, "lesson", lasting=True)
    workspace.pick(3)
    workspace.open_example("iris")
    assert (passing.running, lasting.running, workspace.picked) == (False, True, None)
    assert workspace.slot("study", StudyRunner) is not passing
    workspace.close()
    assert not lasting.running


def test_a_refused_change_loses_nothing():
    workspace = Workspace()
    workspace.change(perc=90)
    for refused in (
        lambda: workspace.change(alpha=0.7),
        lambda: workspace.open_example("nowhere"),
        lambda: workspace.choose_target("nowhere"),
    ):
        with pytest.raises(InputError):
            refused()
    assert (workspace.settings, workspace.example) == (make_settings(perc=90), "small")


def test_an_upload_is_kept_while_an_example_is_open():
    workspace = Workspace()
    upload = open_dataset(b"a,y\n" + b"1.5,u\n2.5,v\n" * 10, "mine.csv")
    workspace.open(upload)
    assert workspace.example is None
    workspace.open_example("iris")
    assert workspace.own_table is upload


def test_the_truth_holds_for_an_examples_own_target_only():
    workspace = Workspace()
    workspace.choose_target("x7")
    assert (workspace.example, workspace.dataset.problem.truth) == ("small", None)
    workspace.choose_target("target")
    assert workspace.dataset.problem.truth.tolist() == [True] * 4 + [False] * 16


def test_only_idle_workspaces_are_stopped_and_freed():
    now = [0.0]
    registry = Registry(lambda: now[0])
    away, present = "a" * 64, "b" * 64
    study, kept = busy(registry.visit(away)), registry.visit(present)
    now[0] = Limits.idle_minutes * 60
    assert registry.visit(present) is kept
    registry.free_idle()
    assert (away in registry, present in registry, study.running) == (False, True, False)
    with pytest.raises(InputError):
        registry.visit("guessable")


def test_a_study_starts_unasked_only_if_quick_and_only_once():
    study = StudyRunner()
    study.follow(StudyOf(until_stopped, "slow"), 600)
    assert study.job is None
    study.follow(StudyOf(until_stopped, "quick"), 1)
    job = study.job
    study.stop()
    study.follow(StudyOf(until_stopped, "quick"), 1)
    assert study.job is job


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_is_ready_to_run(key):
    problem = load_example(key).problem
    assert (problem.truth is None) == EXAMPLES[key].title.endswith("(real)")


def test_the_made_up_examples_have_the_useful_columns_that_their_titles_name():
    for key, useful in {"small": 4, "mid": 50, "genes": 20, "noise": 0}.items():
        assert load_example(key).problem.truth.nonzero()[0].tolist() == list(range(useful))


def test_the_generator_follows_its_recipe_within_limits():
    workspace = Workspace()
    workspace.open_example(GENERATOR, Recipe(rows=30, informative=1, redundant=0, noise=2))
    assert workspace.dataset.problem.features.shape == (30, 3)
    for recipe in ({"rows": 5}, {"noise": 1.5}, {"rows": 200_000, "noise": 10_000}):
        with pytest.raises(InputError):
            Recipe(**recipe)


def test_a_label_names_the_main_settings_and_the_unusual_ones():
    assert describe(make_settings(max_depth=None, fdr=None)) == (
        "guarded · perc auto · alpha 0.05 · max_depth unlimited · fraction 1 · luck guard off"
    )


def test_a_lessons_settings_do_not_follow_to_another_table():
    workspace = Workspace()
    workspace.change(max_depth=3)
    for example in ("noise", "noise", "small"):
        workspace.open_lesson(example, {"fdr": None})
        assert workspace.settings == make_settings(fdr=None)
    workspace.open_example("iris")
    assert workspace.settings == make_settings(max_depth=3)


def test_another_script_never_sees_a_new_table_under_the_old_ones_name():
    workspace = Workspace()
    workspace.open_example(GENERATOR, Recipe(rows=100))
    replace_table, looks = workspace._replace_table, []

    def look_midway(dataset):
        replace_table(dataset)
        looks.append(pool.submit(lambda: workspace.origin))
        wait(looks, 0.2)

    workspace._replace_table = look_midway
    with ThreadPoolExecutor(1) as pool:
        workspace.open_example(GENERATOR, Recipe(rows=200))
    seen = looks[0].result()
    assert len(seen.dataset.table) == seen.recipe.rows == 200
