import zipfile

from playwright.sync_api import expect

from tests.browser.conftest import free_port, server_process
from tests.made_files import as_csv, shops


def test_a_tab_has_its_work_back_after_a_restart_and_a_copy_goes_its_own_way(visit, tmp_path):
    (table := tmp_path / "shops.csv").write_bytes(as_csv(shops(200)))
    own = {"port": free_port(), "XDG_STATE_HOME": str(tmp_path)}
    with server_process(tmp_path, **own) as (address, _):
        tab = visit("", address)
        tab.sees("rounds on")
        tab.upload(table)
        tab.sees("on 200 rows")
        tab.until(lambda: any(b"shops.csv" in kept for kept in manifests(tmp_path)))
        with tab.page.expect_popup() as duplicated:  # it copies the tab's storage too
            tab.page.evaluate("() => { window.open(location.href) }")
        expect(duplicated.value.get_by_text("This tab is a copy")).to_be_visible()
        duplicated.value.close()
    with server_process(tmp_path, **own):
        tab.sees('Give "shops.csv" again')
        tab.give("awaited_tables", table)
        tab.sees("on 200 rows")
        tab.page.close()


def manifests(folder):
    for file in folder.glob("boruta-lab/tabs/*.boruta"):
        with zipfile.ZipFile(file) as saved:
            assert not any(name.startswith("data/") for name in saved.namelist())
            yield saved.read("analysis.json")
