import io
import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from boruta_lab.analysis.final_list import Choice
from boruta_lab.analysis.saved import layout as saved_format
from boruta_lab.analysis.saved.table import OtherTableError
from boruta_lab.dashboard import runs
from boruta_lab.dashboard.keeping import open_analysis, saver
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import TargetFile, open_dataset
from boruta_lab.data.examples import GENERATOR, Recipe
from boruta_lab.errors import InputError
from boruta_lab.selection.table import verdict_table
from tests.made_workspaces import as_file, finished, shop_rows, workspace_on

SHOP = as_file(shop_rows())
FIXTURES = Path(__file__).parent / "fixtures"


def afternoon():
    """Four runs under two methods and two sets of roles, with a pin, a name and a choice."""
    workspace = workspace_on(SHOP)
    finished(workspace, method="borutapy")
    workspace.history.pin(workspace.history.runs[0])
    workspace.history.rename(workspace.history.runs[0], "Textbook")
    roles = replace(
        workspace.dataset.roles,
        positive="loyalist",
        without_classes=("lingers",),
        window=("day", *sorted(row[4] for row in shop_rows()[1:])[2::155]),
    )
    workspace.open(workspace.dataset.with_roles(roles))
    finished(workspace, method="guarded")
    finished(workspace, max_iter=25)
    finished(workspace, perc=90, max_iter=22)
    workspace.choices["shop"] = Choice(True, "Asked for by sales")
    return workspace


@pytest.fixture(scope="module")
def original():
    return afternoon()


@pytest.fixture(scope="module")
def saved(original):
    return saver(original, with_data=True)()


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(content, path, value):
    members = members_of(content)
    part = manifest = json.loads(members["analysis.json"])
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    return packed(members | {"analysis.json": json.dumps(manifest)})


def refusal(content, files=()):
    workspace = Workspace()
    with pytest.raises(InputError) as error:
        open_analysis(workspace, content, files)
    assert (workspace.example, workspace.history.runs, workspace.choices) == ("small", (), {})
    return str(error.value)


@pytest.mark.parametrize("with_data", [True, False])
def test_everything_comes_back_with_no_new_forest(original, with_data, monkeypatch):
    monkeypatch.setattr(runs, "Job", None)
    opened = Workspace()
    files = () if with_data else (("renamed.csv", SHOP),)
    assert open_analysis(opened, saver(original, with_data)(), files) == ()
    assert (opened.settings, opened.dataset.roles) == (original.settings, original.dataset.roles)
    assert opened.choices == original.choices
    assert verdict_table(opened.result().verdicts).equals(verdict_table(original.result().verdicts))
    for before, after in zip(original.history.runs, opened.history.runs, strict=True):
        assert (after.title, after.pinned) == (before.title, before.pinned)
        opened.restore(after)
        assert verdict_table(opened.result().verdicts).equals(
            verdict_table(before.result().verdicts)
        )


def test_runs_share_their_rounds_in_the_file(saved):
    assert sum(name.endswith("real.bin") for name in members_of(saved)) == 2


def test_a_reopened_run_continues_as_the_original_would(saved):
    opened = Workspace()
    open_analysis(opened, saved)
    continued = finished(opened, max_iter=30).evidence
    np.testing.assert_array_equal(continued.real, finished(afternoon(), max_iter=30).evidence.real)


def test_without_the_data_it_holds_no_cell(original):
    members = members_of(saver(original, with_data=False)())
    everything = b"".join(members.values())
    cells = {cell for row in shop_rows()[1:] for cell in row if len(cell) > 5}
    assert not [cell for cell in cells if cell.encode() in everything]
    assert b"loyalist" in members_of(saver(original, with_data=True)())["data/0"]


def test_the_same_cells_in_another_spelling_are_the_same_table(original):
    opened = workspace_on(as_file(shop_rows(), ";").replace(b"\r\n", b"\n"))
    open_analysis(opened, saver(original, with_data=False)())
    assert len(opened.history.runs) == 4


@pytest.mark.parametrize("other", [SHOP.replace(b"branch1", b"branch2", 1), SHOP[:2000], b"\0\1"])
def test_another_table_is_refused(original, other):
    message = refusal(saver(original, with_data=False)(), (("shop.csv", other),))
    assert 'belongs to another table that is not inside it: "shop.csv", with 160 rows' in message


def test_a_target_file_is_saved_and_asked_for():
    rows = shop_rows()
    table = ("shop.csv", as_file(row[:-1] for row in rows))
    labels = TargetFile("labels.csv", as_file([row[0], row[-1]] for row in rows))
    workspace = workspace_on(SHOP)
    workspace.open(open_dataset(table[1], table[0], target_file=labels))
    code = finished(workspace).verdicts.code
    with pytest.raises(OtherTableError, match=r"labels\.csv"):
        open_analysis(Workspace(), saver(workspace, False)(), (table,))
    for with_data, files in ((True, ()), (False, (labels, table))):
        open_analysis(opened := Workspace(), saver(workspace, with_data)(), files)
        assert opened.result().verdicts.code.tolist() == code.tolist()


def test_an_example_needs_no_data():
    workspace = workspace_on(SHOP)
    workspace.open_example(GENERATOR, Recipe(rows=120, noise=2))
    hits = finished(workspace).verdicts.hits
    open_analysis(opened := Workspace(), saver(workspace, False)())
    assert (opened.example, opened.recipe) == (GENERATOR, workspace.recipe)
    assert opened.result().verdicts.hits.tolist() == hits.tolist()
    assert opened.dataset.problem.truth.sum() == 4


def test_a_stopped_run_reopens_where_it_stopped(monkeypatch):
    workspace = workspace_on(SHOP, max_iter=5000, n_estimators=200)
    while workspace.result() is None:
        workspace.runs.job.wait(0.005)
    workspace.runs.stop()
    monkeypatch.setattr(runs, "Job", None)
    open_analysis(opened := Workspace(), saver(workspace, True)())
    assert len(opened.result().evidence) == len(workspace.result().evidence) < 5000


def test_the_saved_guesses_hold_where_a_release_guesses_otherwise(original, saved):
    open_analysis(opened := Workspace(), edited(saved, ["table", "options", "skip_rows"], 3))
    assert opened.dataset.table.equals(original.dataset.table)


def test_a_newer_file_is_refused(saved):
    assert "update Boruta Lab" in refusal(edited(saved, ["version"], saved_format.VERSION + 1))


@pytest.mark.parametrize(
    "content", [b"", SHOP, packed({"a": "b"}), packed({"analysis.json": "[]"})]
)
def test_other_files_are_refused(content):
    assert "not a saved analysis" in refusal(content)


def test_an_oversized_file_is_refused_unread(saved, monkeypatch):
    padded = packed(members_of(saved) | {"more": bytes(2 * 10**6)})
    monkeypatch.setattr(saved_format, "MOST_UNPACKED_BYTES", 10**6)
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    assert "too large" in refusal(padded)


def test_a_path_in_the_file_is_only_a_label(saved, tmp_path):
    (tmp_path / "shop.csv").write_bytes(SHOP)
    named = edited(saved, ["table", "files", 0, "name"], str(tmp_path / "shop.csv"))
    assert "not inside it" in refusal(edited(named, ["table", "files", 0, "inside"], False))


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("evidence/0/real.bin", lambda content: content[:-4]),
        ("evidence/1/real.bin", lambda content: content[:-8] + b"\xff" * 8),
        ("evidence/0/shadow.bin", lambda content: b"\xff" * len(content)),
        ("evidence/1/shadow_of.bin", lambda content: b"\x7f" * len(content)),
        ("evidence/1/kinds.bin", lambda content: b"\xff" * len(content)),
        ("data/0", lambda content: content.replace(b"007", b"008", 1)),
        ("analysis.json", lambda content: content[:-9]),
        ("analysis.json", lambda content: b"[" * 100_000),
    ],
)
def test_a_damaged_member_is_refused(saved, member, change):
    members = members_of(saved)
    assert "damaged" in refusal(packed(members | {member: change(members[member])}))


def test_damaged_bytes_are_refused_or_harmless(original, saved):
    assert "cut short" in refusal(saved[: len(saved) // 2])
    assert "unknown way" in refusal(packed(members_of(saved), zipfile.ZIP_BZIP2))
    chance = random.Random(0)
    for _ in range(40):
        content = bytearray(saved)
        content[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        try:
            open_analysis(opened := Workspace(), bytes(content))
        except InputError:
            continue
        assert opened.result().verdicts.hits.tolist() == original.result().verdicts.hits.tolist()


def test_any_wrong_value_is_refused_or_harmless(saved):
    def paths(part, path=()):
        steps = {dict: lambda: part, list: lambda: range(min(2, len(part)))}.get(type(part), tuple)
        for step in steps():
            yield (*path, step)
            yield from paths(part[step], (*path, step))

    wrong = [None, -1, 10**30, 0.5, float("nan"), "x", "\ud800", [], [[]], {}, {"row": 10**6}, True]
    every = list(paths(json.loads(members_of(saved)["analysis.json"])))
    chance, refused = random.Random(0), 0
    for path in chance.sample(every, 80):
        try:
            open_analysis(opened := Workspace(), edited(saved, path, chance.choice(wrong)))
        except InputError:
            refused += 1
        else:
            assert all(len(verdict_table(run.result().verdicts)) for run in opened.history.runs)
    assert refused > 55


def test_version_1_still_opens(monkeypatch):
    """These files are never written again: every later release must open them."""
    monkeypatch.setattr(runs, "Job", None)
    open_analysis(opened := Workspace(), (FIXTURES / "version-1.boruta").read_bytes())
    without_data = (FIXTURES / "version-1-without-data.boruta").read_bytes()
    open_analysis(again := Workspace(), without_data, opened.origin.files)
    for workspace in (opened, again):
        first, *_ = history = workspace.history.runs
        assert [len(run.evidence) for run in history[1:]] == [20, 25, 22]
        assert (first.name, first.pinned, first.settings.rule.method) == (
            "Textbook",
            True,
            "borutapy",
        )
        assert workspace.choices == {"shop": Choice(True, "Asked for by sales")}
        assert (workspace.dataset.roles.positive, workspace.settings.rule.perc) == ("loyalist", 90)
        table = verdict_table(workspace.result().verdicts)
        assert table["feature"][table["verdict"] == "confirmed"].tolist() == ["size", "code"]
