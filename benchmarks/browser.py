"""Times the dashboard in Chromium: `python -m benchmarks.browser [PART ...]`.

The parts are start, repaint, pages and watching, and, only when named, large, which needs 4 GB of
memory. A repaint runs from the slider's message leaving the browser to the last change of a chart
in view.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

from playwright.sync_api import expect, sync_playwright

from benchmarks.measuring import Gauge, parquet_table, print_table
from boruta_lab.selection.warm_up import warm_up
from tests.browser.conftest import free_port, server_process, wait_for_port
from tests.browser.dashboard import PATIENCE, Dashboard

BARE_PAGE = """
import plotly.graph_objects as go
import streamlit as st

alpha = st.slider("alpha", 0, 10, 5)
for number, place in enumerate(st.columns(3)):
    place.plotly_chart(go.Figure(go.Bar(y=[i + alpha for i in range(20)])), key=str(number))
"""
STOPWATCH = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {
  window.sent ??= performance.now();
  send.call(this, message);
};
window.watchCharts = () => new MutationObserver((changes) => {
  const plots = new Set(changes.map(({ target }) => target.closest?.(".js-plotly-plot")));
  if ([...plots].some((plot) => plot?.getBoundingClientRect().top < innerHeight))
    window.painted = performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["d", "transform"] });
"""
CHART = ".js-plotly-plot .main-svg"
# What shows that a page has its first result.
PAGES = {
    "Data": "[data-testid=stDataFrame] canvas",
    "Shortlist": CHART,
    "Sample size": f".st-key-fraction_heatmap {CHART}",
    "What-if": f".st-key-count_map {CHART}",
    "Validate": f".st-key-fold_scores {CHART}",
    "Learn": f".st-key-learn_picture {CHART}",
}
LARGE_TABLES = ((75_000, 5_000), (1_000_000, 50), (100, 50_000))


class Bench:
    def __init__(self, browser, folder):
        self._browser, self.folder = browser, folder

    @contextmanager
    def tab(self, address):
        page = self._browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(STOPWATCH)
        page.goto(address)
        yield Dashboard(page)
        page.close()

    @contextmanager
    def dashboard(self, *arguments):
        with (
            server_process(self.folder, *arguments) as (address, process),
            Gauge(process) as self.gauge,
            self.tab(address) as tab,
        ):
            yield tab

    @contextmanager
    def bare_page(self):
        port = free_port()
        (self.folder / "bare.py").write_text(BARE_PAGE)
        flags = f"--server.port {port} --server.address 127.0.0.1 --server.headless true"
        command = f"-m streamlit run bare.py {flags} --browser.gatherUsageStats false"
        bare = subprocess.Popen(
            [sys.executable, *command.split()], cwd=self.folder, stdout=DEVNULL, stderr=DEVNULL
        )
        try:
            wait_for_port(port, bare)
            with self.tab(f"http://127.0.0.1:{port}") as tab:
                yield tab
        finally:
            bare.kill()


def await_element(tab, selector):
    """Checked at every frame: Playwright's own waits look ever more seldom."""
    tab.page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def await_text(tab, pattern, within="[data-testid=stMain]"):
    find = "([p, s]) => document.querySelector(s)?.textContent.match(new RegExp(p))"
    return tab.page.wait_for_function(find, arg=[pattern, within], polling=50).json_value()


def await_bare_charts(tab):
    tab.page.wait_for_function("document.querySelectorAll('.js-plotly-plot .bars').length == 3")


def await_result(tab):
    await_text(tab, "more rounds")
    await_element(tab, f".st-key-importance {CHART}")
    await_element(tab, f".st-key-binomial {CHART}")


def start(bench):
    def seconds(serving, shown):
        began = time.monotonic()
        with serving() as tab:
            shown(tab)
            return time.monotonic() - began

    pairs = [
        (seconds(bench.bare_page, await_bare_charts), seconds(bench.dashboard, await_result))
        for _ in range(2)
    ]
    bare, ours = map(min, zip(*pairs, strict=True))
    print_table(
        ("Command to first result", "Seconds", "× bare"),
        [("Bare page", f"{bare:.1f}", ""), ("Explore", f"{ours:.1f}", f"{ours / bare:.1f}")],
    )


def repaint_milliseconds(tab, label, keys=("Home", "End")):
    times = []
    tab.page.wait_for_timeout(1000)
    tab.page.evaluate("window.watching ??= [watchCharts()]")
    for key in keys * 3:
        tab.page.evaluate("window.sent = window.painted = undefined")
        tab.slider(label).press(key)
        tab.page.wait_for_function("performance.now() - window.painted > 250", polling=50)
        times.append(tab.page.evaluate("painted - sent"))
    return median(times)


def repaint(bench):
    with bench.bare_page() as tab:
        await_bare_charts(tab)
        times = {"Bare page": (bare := repaint_milliseconds(tab, "alpha"))}
    with bench.dashboard() as tab:
        await_result(tab)
        for label in ("alpha", "perc"):
            times[f"{label}, 20 columns"] = repaint_milliseconds(tab, label)
        tab.choose("Table", "Generator")
        tab.type("Rows", 100)
        tab.sees("on 100 rows")
        tab.type("Noise columns", 4996)
        tab.sees("of 5,000 columns")
        tab.click("back to auto")
        await_result(tab)
        for label in ("alpha", "perc"):
            times[f"{label}, 5,000 columns"] = repaint_milliseconds(tab, label)
    rows = [(name, f"{ms:.0f}", f"{ms / bare:.1f}") for name, ms in times.items()]
    print_table(("Repaint", "Milliseconds", "× bare"), rows)


def pages(bench):
    rows = []
    with bench.dashboard() as tab:
        await_result(tab)
        for title, result in PAGES.items():
            tab.page.wait_for_timeout(1000)
            tab.page.evaluate("for (const e of document.querySelectorAll('.main-svg')) e.old = 1")
            began = time.monotonic()
            tab.go(title)
            fresh = "selector => [...document.querySelectorAll(selector)].some(each => !each.old)"
            tab.page.wait_for_function(fresh, arg=result, polling=50)
            first = time.monotonic() - began
            tab.settle()
            expect(tab.page.get_by_role("button", name="Stop")).to_have_count(0)
            rows.append((title, f"{first:.1f}", f"{time.monotonic() - began:.1f}"))
    print_table(("First visit to a page, on *small*", "First result, s", "At rest, s"), rows)


def long_run_seconds(tab, seed, away=0.0):
    tab.type("Seed", seed)
    question = tab.page.locator(".st-key-run_question button")
    expect(question.or_(tab.page.get_by_role("button", name="Stop")).first).to_be_visible()
    if question.count():
        question.click()
        expect(question).to_have_count(0)
    if away:
        address = tab.page.url
        tab.page.goto("about:blank")
        time.sleep(away)
        tab.page.goto(address)
    done = await_text(tab, f"more rounds.*seed {seed} .*rounds on .*? in ([\\d.]+) s")
    return float(done[1])


def watching(bench):
    with bench.dashboard() as tab:
        await_result(tab)
        tab.choose("Table", "Mid")
        await_text(tab, "more rounds.*on 5,000 rows")
        tab.page.get_by_text("More settings").click()
        tab.type("Trees", 2000)
        tab.sees(re.compile("trees 2000|need new forests"))
        if tab.page.get_by_role("button", name="Stop").count():
            tab.click("Stop")
        watched = long_run_seconds(tab, 1)
        unwatched = long_run_seconds(tab, 2, away=watched)
    print_table(
        ("*mid*, 2,000 trees", "Seconds", "Slower by"),
        [
            ("Tab closed", unwatched, ""),
            ("Watched", watched, f"{watched / unwatched - 1:.0%}"),
        ],
    )


def large_table(bench, rows, columns):
    file = parquet_table(rows, columns, bench.folder / "large.parquet")
    began = time.monotonic()
    with bench.dashboard(str(file)) as tab:
        await_element(tab, ".st-key-run_progress")
        opened = time.monotonic() - began
        await_element(tab, CHART)
        picture = time.monotonic() - began
        await_element(tab, f".st-key-importance {CHART}")
        first_round = time.monotonic() - began
        await_text(tab, "more rounds")
        verdicts = time.monotonic() - began
        answer = answer_seconds(tab)
        tab.click("more rounds")
        stop = stop_seconds(tab, bench.gauge.process)
        beyond = bench.gauge.peak_megabytes / 1e3 - 4e-9 * rows * columns
    file.unlink()
    times = (f"{seconds:.1f}" for seconds in (opened, picture, first_round, verdicts, answer))
    return f"{rows:,} × {columns:,}", *times, stop, f"{beyond:.2f}"


def answer_seconds(tab):
    began = time.monotonic()
    tab.slider("alpha").press("End")
    await_text(tab, "alpha 0.4")
    return time.monotonic() - began


def stop_seconds(tab, process):
    """Until the page offers to continue, and until the server's cores are free."""
    tab.click("Stop")
    began = time.monotonic()
    await_text(tab, "Continue")
    shown = time.monotonic() - began
    while process.cpu_percent(0.1) > 30:
        pass
    return f"{shown:.2f} / {time.monotonic() - began - 0.1:.2f}"


def large(bench):
    titles = (
        "Parquet, default settings",
        "Open, s",
        "First picture, s",
        "First round, s",
        "Verdicts, s",
        "alpha, s",
        "Stop: page / cores, s",
        "Server's peak beyond the table, GB",
    )
    print_table(titles, [large_table(bench, *shape) for shape in LARGE_TABLES])


def in_chromium(parts):
    warm_up()
    expect.set_options(timeout=PATIENCE * 1000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for part in parts:
            part(Bench(browser, Path(folder)))


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (start, repaint, pages, watching, large)}
    in_chromium(PARTS[name] for name in sys.argv[1:] or list(PARTS)[:-1])
