"""Files that each format's release saved. They are never written again."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from boruta_lab.dashboard import runs
from boruta_lab.dashboard.keeping import open_analysis, saver
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.studies.luck import LuckStudy
from tests.made_workspaces import finished

FIXTURES = Path(__file__).parent / "fixtures"
READ_DIFFERENTLY = {
    "join": 'Its key is "sample_id", and was "g7"',
    "footer": 'It has no column "__unmapped", "__multi"',
    "subtotals": "It has 60 rows × 4 columns, and had 65 × 4",
    "window": 'The window on "day" is read day first',
    "codes": "Read -200 as a code for missing",
    "merged": "A merged cell counts for each row",
    "parquet": "keep the types that the file stores",
    "visits": "the saved verdicts may confirm noise",
}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.boruta")), ids=lambda path: path.stem)
def test_the_saved_verdicts_come_back_and_can_be_saved_again(path, monkeypatch):
    monkeypatch.setattr(runs, "Job", None)
    expected = json.loads((path.parent / "verdicts.json").read_text())[path.stem]
    notes = open_analysis(first := Workspace(), path.read_bytes())
    if path.parent.name == "version-1":
        assert READ_DIFFERENTLY[path.stem] in " ".join(notes)
    open_analysis(inside := Workspace(), saver(first, with_data=True)())
    open_analysis(beside := Workspace(), saver(first, with_data=False)(), first.origin.files)
    for workspace in (first, inside, beside):
        result = workspace.result()
        verdicts = result.verdicts
        confirmed = [verdicts.names[at] for at in verdicts.confirmed.nonzero()[0]]
        found = {
            "rows": result.evidence.n_rows,
            "hits": verdicts.hits.tolist(),
            "confirmed": confirmed,
        }
        assert found == expected
        assert [choice.note for choice in workspace.choices.values()] == ["Known"]


def test_version_3_keeps_its_cut_its_studies_and_its_early_end():
    open_analysis(workspace := Workspace(), (FIXTURES / "version-3/studies.boruta").read_bytes())
    assert workspace.cut.size == 1 and workspace.options_of(LuckStudy) == {"shuffles": 5}
    open_analysis(workspace := Workspace(), (FIXTURES / "version-3/settled.boruta").read_bytes())
    assert workspace.result().ended_early


def test_todays_reading_takes_over_and_the_saved_run_stays():
    open_analysis(workspace := Workspace(), (FIXTURES / "version-1/footer.boruta").read_bytes())
    workspace.open(replace(workspace.dataset, earlier=None))
    assert finished(workspace).evidence.n_rows == 30
    workspace.restore(workspace.history.runs[0])
    assert workspace.result().evidence.n_rows == 28


def test_the_noise_example_of_an_older_file_is_the_table_that_it_was_then():
    saved = (FIXTURES / "version-1-noise.boruta").read_bytes()
    assert not open_analysis(workspace := Workspace(), saved)
    assert workspace.dataset.table.iloc[0, 0] == np.random.default_rng(0).normal()
    assert workspace.example == "unlucky_noise"
