import http.client
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from benchmarks.classroom import Lesson, hold_class
from benchmarks.measuring import parquet_table
from tests.browser.conftest import free_port, server_process, wait_for_port
from tests.made_files import as_csv, shops

NGINX_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


def status(address, path, method="GET", **headers):
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        return response.status


def test_other_names_and_other_sites_are_refused(server):
    stream = "/_stcore/stream"
    assert status(server, "/") == status(server, "/", Host="localhost") == 200
    assert status(server, stream, Origin=server, **HANDSHAKE) == 101
    assert status(server, "/", Host="other.test") == 403
    assert status(server, stream, Host="other.test", **HANDSHAKE) == 403
    assert status(server, stream, Origin="http://localhost:1", **HANDSHAKE) == 403


def test_an_upload_past_the_memory_limit_is_refused_before_it_is_sent(server):
    assert status(server, "/_stcore/upload_file/a/b", "PUT", **{"Content-Length": 10**14}) == 413


def test_a_fresh_server_opens_a_browser_follows_a_deep_link_and_says_when_it_is_full(
    visit, tmp_path
):
    opened, script = tmp_path / "opened", tmp_path / "browser"
    script.write_text(f"#!/bin/sh\necho \"$1\" > '{opened}'\n")
    script.chmod(0o755)
    desktop = {"BROWSER": str(script), "STREAMLIT_SERVER_HEADLESS": "false"}
    with server_process(tmp_path, "--tabs", "1", **desktop) as (address, process):
        tab = visit("data", address)
        tab.sees("What was done")
        assert tab.page.get_by_test_id("stTopNavLink").count() == 7
        assert tab.until(lambda: opened.exists() and opened.read_text().strip()) == address
        assert address in (tmp_path / "server.log").read_text()
        sockets = psutil.Process(process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        late = visit("", address)
        late.sees("The server is full")
        for each in (tab, late):  # before the server goes, in the middle of their downloads
            each.page.close()


def test_a_slow_first_round_is_preceded_by_a_first_look(visit, tmp_path):
    tab = visit("?n_estimators=100000")
    tab.sees("Stop")
    tab.upload(parquet_table(60_000, 30, tmp_path / "tall.parquet"))
    tab.sees("A first look, from 20,000 of the rows")
    best = tab.chart("first_look")["layout"]["yaxis"]["ticktext"][:10]
    assert set(best) == {f"x{number}" for number in range(10)}
    tab.sees("in all")
    tab.click("Stop")
    tab.sees("These settings need new forests")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory differently")
def test_a_small_class_works_beside_a_large_run_and_leaves_nothing_behind(tmp_path):
    lesson = Lesson(
        pupils=3, moves=2, pause=0.05, large=(100_000, 200), idle_seconds=4, patience=90
    )
    report = hold_class(lesson, tmp_path)
    assert report.errors == []
    assert (report.saw_own, report.saw_others) == (4, 0)
    assert len(report.quick_runs) == len(report.repaints) == 3
    before, peak, after = report.megabytes
    assert after - before < 0.4 * (peak - before)


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")
def test_behind_nginx_as_the_docs_set_it_up(visit, server, tmp_path):
    docs = (Path(__file__).parents[2] / "docs" / "serving.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", docs, re.S)[1]
    location = location.replace("http://127.0.0.1:8501", server)
    site = f"listen 127.0.0.1:{(port := free_port())}; {location}"
    folders = "".join(f"{use}_temp_path {tmp_path};" for use in NGINX_FOLDERS)
    (setup := tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
        f"http {{ access_log off; {folders} server {{ {site} }} }}"
    )
    (table := tmp_path / "shops.csv").write_bytes(as_csv(shops(70_000)))  # past nginx's own limit
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", setup]) as nginx:
        try:
            assert wait_for_port(port, nginx)
            tab = visit("data", f"http://127.0.0.1:{port}")
            tab.sees("What was done")
            tab.upload(table)
            tab.sees("70,000 rows")
            tab.page.close()
        finally:
            nginx.terminate()
