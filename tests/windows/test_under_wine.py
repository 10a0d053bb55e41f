"""The installed wheel in Windows' CPython. `make test-windows` sets it up."""

import io
import os
import shutil
import subprocess

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import free_port, wait_for_port
from tests.browser.dashboard import PATIENCE, Dashboard
from tests.made_files import as_csv, shops

PYTHON = os.environ.get("WINDOWS_PYTHON")
MAIN = "import sys; from boruta_lab.cli import main; sys.exit(main())"
pytestmark = pytest.mark.skipif(not PYTHON, reason="run it with make test-windows")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "läden.csv").write_bytes(as_csv(shops(200).rename(columns={"area": "plocha ň"})))
    return tmp_path


def start(folder, code, *arguments):
    """Under Wine, Python starts only if its output is a pipe."""
    return subprocess.Popen(
        ["wine", PYTHON, "-c", code, *arguments],
        cwd=folder,
        env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def output(folder, code, *arguments):
    process = start(folder, code, *arguments)
    printed, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors.decode(errors="replace")
    return printed.decode().strip()


def test_the_selector(folder):
    code = """
import sys, numpy as np
from boruta_lab import BorutaSelector
X = np.random.default_rng(0).normal(size=(300, 8))
print(sys.platform, BorutaSelector(random_state=0).fit(X, X[:, 0] * X[:, 1] > 0).get_support(True))
"""
    assert output(folder, code) == "win32 [0 1]"


def test_the_command(folder):
    printed = output(folder, MAIN, "select", "läden.csv", "--target", "sales", "--report", "r.html")
    verdicts = pd.read_csv(io.StringIO(printed), index_col="feature").verdict
    assert verdicts["plocha ň"] == "confirmed"
    assert "plocha ň" in (folder / "r.html").read_text(encoding="utf-8")


def test_a_worker_loads_libraries_and_ends_on_stop(folder):
    code = """
import threading, time
from boruta_lab.progress import CancelledError, CancelToken
from boruta_lab.runtime import workers
def median():
    import scipy.stats, sklearn.ensemble
    return scipy.stats.norm.ppf(0.5)
token = CancelToken(interactive=True)
print(workers.call(token, median))
threading.Timer(1, token.cancel).start()
try:
    workers.call(token, time.sleep, 1000)
except CancelledError:
    print("stopped")
"""
    assert output(folder, code).split() == ["0.0", "stopped"]


@pytest.fixture
def tab(folder):
    server = start(folder, MAIN, "--port", str(port := free_port()))
    try:
        assert wait_for_port(port, server)
        expect.set_options(timeout=PATIENCE * 1000)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            page.goto(f"http://127.0.0.1:{port}")
            yield Dashboard(page)
    finally:
        server.kill()
        assert b"Traceback" not in (log := server.communicate()[1]), log.decode(errors="replace")


def test_the_dashboard_from_upload_to_report(tab, folder):
    tab.sees("confirmed")
    tab.upload(folder / "läden.csv")
    tab.sees("plocha ň")
    tab.go("Shortlist")
    assert "plocha ň" in tab.until(tab.kept_columns)
    tab.click("Export")
    assert "plocha ň" in tab.download("Report").path().read_text(encoding="utf-8")
