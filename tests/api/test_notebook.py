from pathlib import Path

import nbformat
from nbclient import execute

NOTEBOOK = Path(__file__).parents[2] / "examples" / "shortlist.ipynb"


def test_the_notebook_goes_from_a_file_to_a_shortlist_with_figures(tmp_path):
    notebook = execute(nbformat.read(NOTEBOOK, as_version=4), cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("AUC 0.9" in output.get("text", "") for output in outputs)
    figures = [each for each in outputs if "application/vnd.plotly.v1+json" in each.get("data", {})]
    assert len(figures) == 2
