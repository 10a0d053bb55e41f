import io
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.conftest import PUBLIC_TABLES
from tests.made_workspaces import NASTY, as_file, nasty_rows, rows_of, shop_rows

KEEP_SOCKETS = """
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(...given) { super(...given); sockets.push(this); }
    };
"""


def open_tab(tab, title):
    named = {"name": title, "exact": True}
    tab.page.get_by_role("tab", **named).or_(tab.page.get_by_role("radio", **named)).click()


def press(tab, key):
    tab.page.locator(f".st-key-{key} button:visible").click()


def sees_run(tab, number):
    row = tab.page.locator(f".st-key-run_{number}_shown")
    question = tab.page.locator(".st-key-run_question button")  # on a busy machine it asks first
    expect(row.or_(question).first).to_be_visible()
    if not row.count():
        question.click()
    expect(row).to_be_visible()
    tab.settle()


def download(tab, label, folder):
    file = tab.download(label)
    file.save_as(path := folder / file.suggested_filename)
    return path


def table_in(tab, key):
    rows = tab.page.locator(f".st-key-{key} tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(c => c.textContent))")


def verdicts_on_screen(tab):
    rows = tab.until(lambda: table_in(tab, "verdict_rows"))
    return {name: (verdict, hits) for name, verdict, hits, *_ in rows[1:]}


def verdicts_in(content):
    rows = pd.read_csv(io.BytesIO(content)).itertuples()
    return {row.feature: (row.verdict, f"{row.hits} of {row.rounds}") for row in rows}


def test_an_analysts_afternoon(visit, start_server, tmp_path):
    table, telco = tmp_path / "customers.csv", PUBLIC_TABLES / "Telco-Customer-Churn.csv"
    table.write_bytes(telco.read_bytes() if telco.exists() else as_file(shop_rows(600)))
    weak = "gender" if telco.exists() else "noise"
    tab = visit("what_if")
    open_tab(tab, "History")
    sees_run(tab, 1)
    press(tab, "delete_1")
    tab.sees("Every finished run appears here")
    tab.upload(table)
    sees_run(tab, 2)
    tab.slide("alpha", 1)
    sees_run(tab, 3)
    tab.slide("max_depth", -1)
    sees_run(tab, 4)
    for number in (2, 4):
        press(tab, f"pin_{number}")
        expect(tab.page.locator(f".st-key-pin_{number}")).to_contain_text("Pinned")
    tab.type("Name of run 4", "Shallow")
    differences = [
        ["Setting", "Run 2", "4. Shallow"],
        ["max_depth", "5", "4"],
        ["alpha", "0.05", "0.1"],
    ]
    tab.until(lambda: table_in(tab, "differing_settings") == differences)
    changes = table_in(tab, "changed_verdicts")
    tab.go("Shortlist")
    tab.sees("5 of 5 folds")
    tab.choose("Find a column", weak)
    tab.page.get_by_label(f"Keep {weak}").check()
    tab.sees("optimistic")
    tab.type(f"Note on {weak}", "The auditors ask for it")
    tab.until(lambda: not tab.page.locator(".list-rows").evaluate("table => table.edits.length"))
    kept = tab.kept_columns()

    tab.page.reload()
    expect(tab.page.get_by_label(f"Note on {weak}")).to_have_value("The auditors ask for it")
    assert urlsplit(tab.page.url).query == "table=own&alpha=0.1&max_depth=4"
    press(tab, "save_button")
    saved = download(tab, "Download the analysis", tmp_path)
    tab.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    tab.go("Explore")
    before = verdicts_on_screen(tab)

    with start_server(tmp_path) as restarted:
        tab = visit("what_if", address=restarted)
        open_tab(tab, "History")
        sees_run(tab, 1)
        press(tab, "open_button")
        tab.give("saved_analysis", table)
        tab.sees("not a saved analysis")
        tab.give("saved_analysis", saved)
        tab.sees("a table that is not inside it")
        tab.give("saved_tables", table)
        tab.until(lambda: table_in(tab, "differing_settings") == differences)
        assert table_in(tab, "changed_verdicts") == changes
        press(tab, "restore_2")
        expect(tab.page.locator(".st-key-restore_2")).to_contain_text("Shown")
        tab.until(lambda: parse_qs(urlsplit(tab.page.url).query).keys() <= {"table", "view"})
        press(tab, "restore_4")
        expect(tab.page.locator(".st-key-restore_4")).to_contain_text("Shown")
        tab.go("Explore")
        assert verdicts_on_screen(tab) == before

        tab.slide("Round", -1)
        tab.until(
            lambda: all(hits.endswith("of 39") for _, hits in verdicts_on_screen(tab).values())
        )
        on_screen = verdicts_on_screen(tab)
        press(tab, "export_button")
        exported = download(tab, "Verdicts CSV", tmp_path).read_bytes()
        cut = rows_of(download(tab, "Table", tmp_path).read_bytes())
        open_tab(tab, "Python")
        script = download(tab, "Script", tmp_path)
    assert "Traceback" not in (tmp_path / "server.log").read_text()
    assert verdicts_in(exported).items() >= on_screen.items()
    assert b"True,forced in,The auditors ask for it" in exported
    assert set(cut[0][:-1]) == set(kept) > {weak}
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, check=True)
    assert verdicts_in(done.stdout) == verdicts_in(exported)


def test_a_link_opens_the_maps_and_follows_them_through_a_dropped_connection(visit):
    tab = visit("what_if?example=small&fdr=none&n_estimators=30&column=x3&alpha=7")
    tab.sees('alpha, "7", cannot be used')
    tab.sees('Where does "x3" flip?')

    def finished_map():
        counts = np.array(tab.chart("count_map")["data"][0]["z"], dtype=float)
        return None if np.isnan(counts).any() else counts.tolist()

    counts = tab.until(finished_map)
    assert counts[-1][0] > counts[0][-1] == 4
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.page.reload()
    tab.sees('Where does "x3" flip?')
    tab.until(finished_map)
    corner = tab.plot("count_map").locator(".nsewdrag")
    corner.click(position={"x": 10, "y": 10}, force=True)
    tab.until(lambda: "perc=50&alpha=0.4" in tab.page.url)
    tab.until(lambda: tab.tiles()["confirmed"] == f"{counts[-1][0]:.0f}")

    tab.page.evaluate("sockets.at(-1).close()")
    tab.until(lambda: tab.page.evaluate("sockets.length > 1 && sockets.at(-1).readyState === 1"))
    tab.settle()
    open_tab(tab, "max_depth")
    start = tab.page.get_by_role("button", name="Try each depth")
    expect(start.or_(tab.plot("depth_heatmap"))).to_be_visible()
    if start.count():
        start.click()
    tab.sees("at depth 15")
    tab.until(lambda: tab.chart("depth_heatmap")["data"][0]["z"][3][:4] == [1, 1, 1, 1])
    assert tab.tiles()["at depth 5"] == f"{counts[-1][0]:.0f}"

    other = visit(f"?{urlsplit(tab.page.url).query}")
    other.until(lambda: other.tiles().get("confirmed") == f"{counts[-1][0]:.0f}")


def test_the_report_opens_offline_and_saves_its_charts(visit, browser, tmp_path):
    (table := tmp_path / "odd.csv").write_bytes(as_file(nasty_rows()))
    tab = visit()
    tab.upload(table)
    tab.until(lambda: verdicts_on_screen(tab).get(NASTY[1]) == ("confirmed", "40 of 40"))
    press(tab, "export_button")
    report = download(tab, "Report", tmp_path)

    with browser.new_context(offline=True) as context:
        page, faults = context.new_page(), []
        page.on("request", lambda r: r.url.startswith("http") and faults.append(r.url))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(report.as_uri())
        expect(page.locator(".js-plotly-plot")).to_have_count(5)
        expect(page.locator(".first-page")).to_contain_text(NASTY[1])
        for label, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
            with page.expect_download() as started:
                page.get_by_role("button", name=label).first.click()
            assert started.value.path().read_bytes().startswith(start)
    assert not faults
