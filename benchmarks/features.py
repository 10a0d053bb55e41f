"""Times every study, export and lesson in Chromium: `python -m benchmarks.features`.

Each table gets a fresh server. A time runs from the click until the finished result is on the page,
or the file has arrived.
"""

import time
from statistics import median

import pandas as pd

from benchmarks.browser import CHART, await_result, await_text, in_chromium
from benchmarks.measuring import print_table
from benchmarks.scenarios import reference
from boruta_lab.dashboard.lessons.course import STEPS

TABLES = {"1,200 × 20": (1200, 20, 2, 2, 42), "8,000 × 60": (8000, 60, 10, 5, 11)}
# A study's title and key, its page, and the view that shows it.
STUDIES = (
    ("Fraction sweep", "sample_size", "Sample size", None),
    ("Score per fraction", "fraction_scores", "Sample size", None),
    ("perc × alpha map", "rule_map", "What-if", None),
    ("Depth sweep", "depths", "What-if", "max_depth"),
    ("Eight methods, scored", "baselines", "What-if", "Other methods"),
    ("Three rankings", "rankings", "What-if", "Other importances"),
    ("Cross-validation", "held_out", "Validate", None),
    ("Stability", "stability", "Validate", "Is it stable?"),
    ("Luck", "luck", "Validate", "What would luck give?"),
    ("Shortlist, five folds", "shortlist", "Shortlist", None),
    ("SHAP effects", "effects", "Shortlist", "Effects"),
    ("Alike columns", "redundancy", "Shortlist", "Alike columns"),
)
DOWNLOADS = ("Report", "Verdicts CSV", "Verdicts Excel", "Rounds CSV", "Rounds Excel", "Table")
SEE_THROUGH = """key => {
  const status = document.querySelector(`.st-key-${key}_status`);
  const start = status?.querySelector(`.st-key-${key}_start button`);
  if (start && window.started != key) { window.started = key; start.click(); }
  return document.querySelector(`.st-key-${key}_caption`)?.textContent.includes("Finished in");
}"""


class Laps(dict):
    def time(self, title, action, *arguments):
        began = time.monotonic()
        result = action(*arguments)
        self[title] = f"{time.monotonic() - began:.1f}"
        return result


def upload(tab, file, rows):
    tab.upload(file)
    await_text(tab, f"more rounds.* rounds on {rows:,} rows")


def study(tab, key, page, view):
    if not tab.page.title().startswith(page):
        tab.go(page)
    if view:
        tab.page.get_by_role("radio", name=view, exact=True).click()
    tab.page.wait_for_function(SEE_THROUGH, arg=key, polling=50, timeout=600_000)


def download(tab, label):
    return tab.download(label).path()  # waits for the whole file


def open_dialog(tab, name):
    for close in tab.page.get_by_role("dialog").get_by_role("button", name="Close").all():
        close.click()
    tab.page.locator(f".st-key-{name}_button button:visible").click()
    tab.page.get_by_role("dialog").wait_for()
    tab.settle()


def open_saved(tab, file):
    tab.give("saved_analysis", file)
    await_text(tab, "Opened the analysis", "body")


def analysts_features(bench, shape):
    case, file, laps = reference(*shape), bench.folder / "mine.csv", Laps()
    pd.DataFrame(case.X).add_prefix("x").assign(target=case.y).to_csv(file, index=False)
    with bench.dashboard() as tab:
        await_result(tab)
        laps.time("Upload to verdicts", upload, tab, file, len(case.y))
        open_dialog(tab, "export")
        for label in DOWNLOADS:
            laps.time(f"Export: {label}", download, tab, label)
        open_dialog(tab, "save")
        tab.page.get_by_text("Put the data inside").click()
        tab.sees("then has the whole table")
        saved = laps.time("Save, with the data", download, tab, "Download the analysis")
        open_dialog(tab, "open")
        laps.time("Open", open_saved, tab, saved)
        for title, *place in STUDIES:
            laps.time(title, study, tab, *place)
        laps["Server's peak, MB"] = f"{bench.gauge.peak_megabytes:,.0f}"
    return laps


def lesson_seconds(bench):
    """From answering a step's question to its picture."""
    with bench.dashboard() as tab:
        await_result(tab)
        tab.go("Learn")
        for number, step in STEPS.items():
            tab.page.get_by_role("heading", name=step.title, exact=True).wait_for()
            answer = tab.page.locator(".st-key-learn_question").get_by_role(
                "button", name=step.question.choices[0], exact=True
            )
            answer.wait_for()
            tab.settle()
            began = time.monotonic()
            answer.click()
            shown = "chart => document.querySelector('.findings') && document.querySelector(chart)"
            tab.page.wait_for_function(shown, arg=CHART)
            yield time.monotonic() - began
            if number < len(STEPS):
                tab.click("Next")


def features(bench):
    timed = [analysts_features(bench, shape) for shape in TABLES.values()]
    rows = [(title, *(laps[title] for laps in timed)) for title in timed[0]]
    print_table(("Seconds, with default settings", *TABLES), rows)
    steps = list(lesson_seconds(bench))
    times = f"{median(steps):.2f}", f"{max(steps):.2f}"
    print_table(("Learn", "Median step, s", "Slowest, s"), [("Answer to picture", *times)])


if __name__ == "__main__":
    in_chromium([features])
