"""A student's walk through Learn, and a teacher's links."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from boruta_lab.dashboard.lessons.course import STEPS


def arrive(tab, number):
    expect(tab.page.get_by_role("heading", name=STEPS[number].title, exact=True)).to_be_visible()
    expect(tab.page).to_have_url(re.compile(rf"step={number}\b"))


def predict(tab, number, choice=None):
    arrive(tab, number)
    question = STEPS[number].question
    button = tab.page.locator(".st-key-learn_question").get_by_role(
        "button", name=choice or question.right or question.choices[0], exact=True
    )
    expect(button).to_be_visible()
    expect(tab.page.locator(".findings")).to_have_count(0)
    button.click()
    tells(tab, number)


def tells(tab, number, **values):
    """The page says what the step says for these values."""
    scene = STEPS[number].show(**STEPS[number].defaults | values)
    expect(tab.page.locator(".findings p")).to_have_text(list(scene.sentences))
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(len(scene.panels))
    tab.settle()


def fits_the_window(tab):
    main = tab.page.get_by_test_id("stMain")
    tab.until(lambda: main.evaluate("main => main.scrollHeight <= main.clientHeight"))


def switch(tab, option):
    tab.page.get_by_role("radio", name=option, exact=True).click()


def press(tab, label):
    tab.page.locator(".st-key-learn_controls").get_by_role("button", name=label).click()


def test_a_student_walks_all_ten_steps(visit):
    tab = visit("learn")

    def go_on(number):
        fits_the_window(tab)
        tab.click("Next")
        predict(tab, number)

    predict(tab, 1)
    tab.slide("Columns to keep", -1)
    tells(tab, 1, k=9)
    tab.click("Next")
    predict(tab, 2, "The same")
    tab.sees("The answer is “Different ones”")
    press(tab, "Draw again")
    tells(tab, 2, draw=2)
    switch(tab, "binary")
    tells(tab, 2, draw=2, noise="binary")
    go_on(3)
    tab.sees("Right.")
    press(tab, "Shuffle")
    tells(tab, 3, shuffle=1)
    go_on(4)
    tab.slide("perc", -1)
    tells(tab, 4, perc=95)

    go_on(5)
    press(tab, "Step")
    tells(tab, 5, rounds=2)
    press(tab, "20 more")
    tells(tab, 5, rounds=22)
    press(tab, "Play")
    expect(tab.page.locator(".findings")).not_to_contain_text("After 22 rounds")
    press(tab, "Pause")
    expect(tab.page.locator(".st-key-learn_play")).to_contain_text("Play")

    go_on(6)
    tab.slide("alpha", -1)
    tells(tab, 6, alpha=0.01)
    tab.slide("Rounds", -1)
    tells(tab, 6, alpha=0.01, rounds=11)
    go_on(7)
    switch(tab, "Guarded")
    tells(tab, 7, method="Guarded")
    go_on(8)
    switch(tab, "A pair")
    tab.slide("max_depth", 1)
    tells(tab, 8, case="A pair", depth=2)
    switch(tab, "Many values")
    switch(tab, "Centred")
    tells(tab, 8, case="Many values", scale="Centred")
    go_on(9)
    tab.slide("Sample fraction", 1)
    tells(tab, 9, fraction=0.2)
    go_on(10)
    press(tab, "Deal new folds")
    tells(tab, 10, deal=1)
    fits_the_window(tab)

    tab.click("Back")
    tells(tab, 9, fraction=0.2)
    switch(tab, "1")
    tells(tab, 1, k=9)
    tab.page.go_back()
    tells(tab, 9, fraction=0.2)


def test_a_link_opens_a_step_in_the_presenter_view(visit):
    tab = visit("learn?step=6&view=presenter", dark=True)
    predict(tab, 6)
    fits_the_window(tab)
    expect(tab.page.get_by_test_id("stHeader")).to_be_hidden()
    expect(tab.page.get_by_role("button", name="Open this in Explore")).to_have_count(0)
    size = "words => parseFloat(getComputedStyle(words).fontSize)"
    large = tab.page.locator(".moral").evaluate(size)
    tab.click("Leave presenter view")
    expect(tab.page.get_by_test_id("stHeader")).to_be_visible()
    tells(tab, 6)
    assert tab.page.locator(".moral").evaluate(size) < 0.85 * large


def test_only_open_in_explore_changes_explore_and_it_keeps_the_upload(visit, tmp_path):
    values = np.random.default_rng(0).normal(size=(200, 3))
    own = pd.DataFrame(values, columns=["a", "b", "c"]).assign(target=(values[:, 0] > 0) * 1)
    own.to_csv(tmp_path / "mine.csv", index=False)
    tab = visit()
    tab.upload(tmp_path / "mine.csv")
    tab.sees("200 rows × 3 columns")

    tab.go("Learn")
    switch(tab, "8")
    predict(tab, 8)
    tab.go("Explore")
    tab.sees("200 rows × 3 columns")

    tab.go("Learn")
    tells(tab, 8)
    tab.click("Open this in Explore")
    tab.sees("three exact copies of it and six of noise")
    tab.sees("perc 100")
    tab.until(lambda: tab.tiles().get("confirmed") == "4")
    tab.choose("Table", "Yours: mine.csv")
    tab.sees("200 rows × 3 columns")
