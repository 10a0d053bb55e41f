import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect


def ask(tab, question, key):
    """Open a question and see its study through. A busy machine asks before it starts."""
    tab.page.get_by_text(question, exact=True).click()
    finish(tab, key)


def finish(tab, key):
    status = tab.page.locator(f".st-key-{key}_status")
    start = status.get_by_role("button", name="(about")
    tab.finish(start, tab.page.locator(f".st-key-{key}_caption").get_by_text("Finished in"))


def drawn(tab, key, part, condition):
    """The first trace's `part`, once it meets the condition."""
    tab.until(lambda: condition(tab.chart(key)["data"][0][part]))
    return tab.chart(key)["data"][0][part]


def test_the_three_questions_on_an_uploaded_table(visit, tmp_path):
    rng = np.random.default_rng(0)
    height, age, *noise = rng.normal(size=(5, 300))
    marked_up = "![](/x)<b>inches"
    columns = {"height": height, marked_up: height / 2.54 + rng.normal(0, 0.05, 300), "age": age}
    table = pd.DataFrame(columns | dict(zip("uvw", noise, strict=True)))
    table["target"] = np.where(height + age > 0, "yes", "no")
    table.to_csv(tmp_path / "people.csv", index=False)
    tab = visit("validate")
    tab.upload(tmp_path / "people.csv")
    tab.sees("300 rows × 6 columns")

    finish(tab, "held_out")
    tab.sees("5 of 5 folds")
    label, auc = next(tile for tile in tab.tiles().items() if tile[0].endswith("· confirmed"))
    assert float(auc) > 0.95
    assert float(re.search(r"Gini ([\d.]+)", label)[1]) == pytest.approx(2 * float(auc) - 1, 0.003)

    ask(tab, "Is it stable?", "stability")
    tab.sees("Nogueira's index over 10 seeds")
    drawn(tab, "stability", "y", lambda shares: shares[:3] == [1, 1, 1])

    ask(tab, "What would luck give?", "luck")
    tab.sees("The real target confirms 3 columns")
    assert drawn(tab, "luck", "y", lambda shuffles: sum(shuffles) == 20)[0] >= 15

    tab.go("Shortlist")
    ask(tab, "Alike columns", "redundancy")
    tab.sees("The 3 confirmed columns form 2 groups")
    expect(tab.plot("redundancy")).to_contain_text(marked_up)


def test_a_stopped_study_keeps_its_result_and_the_label_of_its_settings(visit):
    tab = visit("validate")
    tab.page.get_by_text("What would luck give?").click()
    tab.type("Shuffles", 1000)
    tab.click("Shuffle the target")
    tab.sees(re.compile(r"about [\d.]+ (s|min) left"))
    expect(tab.page.get_by_text("Shown with earlier choices")).to_have_count(0)
    tab.sees("The real target confirms 4 columns")
    tab.click("Stop")
    tab.sees("Stopped after")
    tab.slide("max_depth", -1)
    tab.sees(re.compile("Shown with earlier choices: .*max_depth 5"))
    drawn(tab, "luck", "y", lambda shuffles: 0 < sum(shuffles) < 1000)


def test_the_sample_size_page_scores_each_fraction_beside_all_and_the_true_columns(visit):
    tab = visit("sample_size")
    tab.type("Fractions to try", "0.01")
    tab.sees("How well do those columns predict?")
    finish(tab, "sample_size")
    finish(tab, "fraction_scores")
    drawn(tab, "fraction_scores", "x", lambda fractions: fractions == [0.01, 1])
    tab.sees("3 of 3 folds")
    drawn(tab, "fraction_scores", "y", lambda scores: scores[1] and scores[1] > 0.9 > scores[0])
    names = [trace["name"].split(" (")[0] for trace in tab.chart("fraction_scores")["data"]]
    assert names == ["confirmed", "all columns", "true columns"]
