import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

HOSTILE = "<img src=//example.invalid/a> ![](//example.invalid/b)"


@pytest.fixture
def table(tmp_path):
    """Three classes, set by a number with gaps and a category."""
    rng = np.random.default_rng(0)
    size, colour = rng.normal(size=300), rng.choice(["red", "green", "blue"], 300)
    frame = pd.DataFrame({HOSTILE: size, "colour": colour, "noise": rng.normal(size=300)})
    frame["target"] = pd.qcut(size + 2 * (colour == "green"), 3, ["low", "mid", "high"])
    frame.loc[::20, HOSTILE] = np.nan
    frame.to_csv(tmp_path / "grades.csv", index=False)
    return tmp_path / "grades.csv"


def show(tab, view):
    tab.page.get_by_role("radio", name=view).click()


def toggle(tab, method):
    pill = tab.page.get_by_role("button", name=method, exact=True)
    before = pill.get_attribute("aria-pressed")
    pill.click()
    expect(pill).not_to_have_attribute("aria-pressed", before)
    tab.settle()


def finish(tab, label=""):
    """Wait for a result with this label. On a busy machine, even quick work waits for a click."""
    start = tab.page.get_by_role("button", name=re.compile(r"\(about |\bRun( instead)?$"))
    done = tab.page.get_by_text(re.compile(f"Finished in .*{label}"))
    tab.finish(start, done)


def marks(tab, kind):
    """The (method, column) pairs that the grid marks in this way."""
    chart = tab.chart("baseline_grid")
    methods, columns = (chart["layout"][axis]["ticktext"] for axis in ("yaxis", "xaxis"))
    trace = next(trace for trace in chart["data"] if trace["name"].startswith(kind))
    return {(methods[y], columns[x]) for x, y in zip(trace["x"], trace["y"], strict=True)}


def test_methods_are_compared_with_the_truth_and_the_package_can_be_stopped(visit):
    tab = visit("what_if")
    show(tab, "Other methods")
    finish(tab)
    tab.until(lambda: len(marks(tab, "picked, useful")) >= 25)
    assert {("Guarded", f"x{place} ★") for place in range(4)} <= marks(tab, "picked, useful")
    wrong = [method for method, _ in marks(tab, "picked, but noise")]
    assert (wrong.count("Guarded"), wrong.count("Top K")) == (0, 6)
    for key in ("top_k", "noise", "information"):
        assert tab.chart(f"baseline_{key}")["data"]
    summary = tab.page.get_by_test_id("stDataFrame")
    summary.scroll_into_view_if_needed()
    guarded = summary.locator("tbody tr").first.locator("td")
    tab.until(lambda: guarded.all_text_contents()[:5] == ["Guarded", "4", "4", "0", "0"])
    assert float(guarded.all_text_contents()[6]) > 0.9
    with tab.page.expect_download() as download:
        tab.click("Download every column")
    picks = pd.read_csv(download.value.path())
    assert (picks["Guarded"] == "picked").tolist() == [True] * 4 + [False] * 16

    for method in ("BorutaPy rule", "R rule", "Top K by CV", "BorutaPy package"):
        toggle(tab, method)
    tab.click(re.compile(r"Compare \(about"))
    tab.sees("Now: BorutaPy package")
    tab.click("Stop")
    tab.sees("Stopped after")
    assert ("Guarded", "x0 ★") in marks(tab, "picked, useful")


def test_only_valid_pairs_are_offered_and_shap_shows_how_columns_act(visit, table):
    tab = visit("what_if")
    tab.upload(table)
    tab.sees("300 rows")
    show(tab, "Other methods")
    tab.sees("Mutual information")
    show(tab, "Other importances")
    finish(tab)
    expected = ["Impurity", "Permutation", "SHAP"]
    lists = tab.until(
        lambda: (
            (drawn := tab.chart("rankings")["data"][2:])
            and [(trace["name"], len(trace["y"])) for trace in drawn] == [(n, 3) for n in expected]
            and drawn
        )
    )
    assert [trace["text"][-1] for trace in lists] == ["noise"] * 3

    tab.go("Shortlist")
    tab.sees("5 of 5 folds")
    show(tab, "Effects")
    finish(tab, "guarded")
    tab.choose("Column", "colour")
    tab.choose("Class", "high")
    tab.until(lambda: "high" in str(tab.chart("dependence")["layout"]["yaxis"]["title"]))
    tab.until(
        lambda: tab.chart("dependence")["layout"]["xaxis"].get("ticktext", [0])[-1] == "green"
    )
    assert len(tab.chart("beeswarm")["layout"]["yaxis"]["ticktext"]) == 2

    tab.go("What-if")
    tab.choose("Importance", "SHAP on held-out rows")
    tab.settle()
    tab.choose("Learner", "L1 linear model")
    finish(tab, "learner l1")
    tab.page.get_by_role("combobox", name="Importance").click()
    expect(tab.page.get_by_role("option")).to_have_text(["Coefficients"])
