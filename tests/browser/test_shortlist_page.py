import re
import struct

from playwright.sync_api import expect

from tests.dashboard.test_final_list import month
from tests.made_files import as_csv


def lead(tab):
    return tab.page.locator(".lead")


def test_from_a_leak_to_a_list_and_on_to_the_next_month(visit, tmp_path):
    for name, seed in (("jan", 1), ("feb", 2)):
        (tmp_path / f"{name}.csv").write_bytes(as_csv(month(seed, 800)))
    tab = visit("shortlist")
    tab.upload(tmp_path / "jan.csv")
    tab.sees('"leak" towers over')
    tab.click("Leave out and rerun")
    expect(lead(tab)).to_contain_text(re.compile(r"3 of 5 columns .* AUC 0\.9"))
    tab.sees("5 of 5 folds")
    tab.sees("could stand in")
    assert {"age", "rent"} < set(tab.kept_columns())

    tab.slide("Columns to keep", -2)
    expect(lead(tab)).to_contain_text("1 of 5 columns")
    tab.click("Back to 3")
    expect(lead(tab)).to_contain_text("3 of 5 columns")
    for name in ("age", "rent"):  # faster than the server answers
        tab.page.get_by_label(f"Keep {name}").click()
    expect(lead(tab)).to_contain_text(re.compile("1 of 5 columns.*optimistic"))
    tab.page.get_by_label("Keep rent").click()
    expect(lead(tab)).to_contain_text(re.compile("2 of 5 columns.*optimistic"))
    tab.page.get_by_role("cell", name="rent", exact=True).click()
    tab.sees('Which way does "rent" push?')
    score = re.search(r"AUC [\d.]+", lead(tab).inner_text())[0]
    tab.go("Validate")
    tab.finish(tab.page.get_by_role("button", name="(about"), tab.page.get_by_text("5 of 5 folds"))
    expect(lead(tab)).to_contain_text(re.compile(f"The final list: 2 of 5 columns .*{score}"))

    tab.click("Export")
    tab.page.get_by_role("tab", name="Figure").click()
    picture = tab.download("pixels").path().read_bytes()
    assert struct.unpack(">I", picture[16:20])[0] in (2008, 2009)
    assert picture[37:45] == b"pHYs" + struct.pack(">I", 11811)
    tab.page.get_by_role("dialog").get_by_role("button", name="Close").click()

    tab.go("Shortlist")
    tab.upload(tmp_path / "feb.csv")
    tab.sees('carry over from "jan.csv"')
    tab.page.get_by_role("radio", name="Since the last file").click()
    tab.sees('The list from "jan.csv", on these rows: 2 of 5 columns')
    tab.sees("Place before")
