"""Where LightGBM does not load, as on macOS, or nothing can be written, as in a container."""

import os
import subprocess
import sys

import numpy as np
import pytest

from boruta_lab import BorutaSelector
from boruta_lab.errors import InputError
from tests.made_files import as_csv, shops


@pytest.fixture
def broken_lightgbm(tmp_path):
    (tmp_path / "lightgbm.py").write_text('raise OSError("Library not loaded: libomp.dylib")')
    return tmp_path


def run(code, folder, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_scores_effects_and_the_report_need_no_lightgbm(broken_lightgbm):
    (broken_lightgbm / "shops.csv").write_bytes(as_csv(shops(150)))
    code = """
from boruta_lab import open_table, validate
from boruta_lab.cli import main
print(validate(open_table("shops.csv", target="sales"), studies=["held_out", "effects"]))
assert not main(["select", "shops.csv", "--target", "sales", "--report", "report.html"])
"""
    assert "R²" in run(code, broken_lightgbm)
    assert "R² 0.9" in (broken_lightgbm / "report.html").read_text(encoding="utf-8")


def test_the_lightgbm_learner_names_the_cure(broken_lightgbm, monkeypatch):
    monkeypatch.syspath_prepend(broken_lightgbm)
    monkeypatch.delitem(sys.modules, "lightgbm", raising=False)
    with pytest.raises(InputError, match="brew install libomp"):
        BorutaSelector("lightgbm").fit(shops()[["area"]], np.arange(60) % 2)


def test_kernels_compile_with_no_folder_to_cache_them_in(tmp_path):
    code = """
import numpy as np
from boruta_lab import BorutaSelector
from boruta_lab.runtime.numba_internals import kernel
def twice(x):
    return 2 * x
print(kernel(twice)(21))
"""
    (tmp_path / "script.py").write_text(code)
    # With only this place to look, and none named, Numba finds no folder.
    assert (
        run("import script", tmp_path, NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator")
        == "42\n"
    )
