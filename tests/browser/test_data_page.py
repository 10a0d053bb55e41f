from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests import made_files as made

HOSTILE = ["![x](http://127.0.0.1:9/x)", "<b>a</b>", "$x$", "=1+1", "shadow_max"]
ROWS = 60


def as_file(name, content):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "text/csv", "buffer": content}


def survey():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(1, 9, (ROWS, 3)).round(2), columns=["gene_a", "gene_b", "w"])
    table.loc[:4, "gene_b"] = -200
    return table.assign(
        ref=[f"K{n}" for n in range(ROWS)],
        day=pd.date_range("2024-01-01", periods=ROWS),
        grade=rng.permutation(np.arange(ROWS) % 6 + 3),
    )


def open_tab(tab, name):
    tab.page.get_by_role("tab", name=name).click()


def test_a_file_is_explained_and_each_guess_can_be_changed(visit):
    tab = visit("data")
    tab.sees("What was done")
    text = survey().to_csv(index=False, sep=";", decimal=",")
    tab.upload(as_file("survey.csv", f"A survey\n{text}"))
    tab.sees("separated by semicolon, decimal comma")
    tab.sees('Left out (identifier): "ref".')
    tab.sees("60 rows × 4 columns, 6 classes.")

    tab.choose("Positive class", "8")
    tab.sees("60 rows × 4 columns, 2 classes.")
    tab.page.get_by_text("Regression", exact=True).click()
    tab.sees("60 rows × 4 columns, regression.")

    tab.type("Find columns", "gene_*")
    expect(tab.page.get_by_placeholder("Set for 2 columns").first).to_be_enabled()
    tab.choose("Role for all found", "left out")
    tab.sees('Left out (your choice): "gene_a", "gene_b".')

    tab.click("Read -200 as missing")
    expect(tab.page.get_by_text("may be a code for missing")).to_have_count(0)
    tab.sees("60 rows × 2 columns, regression.")

    open_tab(tab, "Rows")
    tab.choose("Keep the rows in a window of", "day")
    tab.page.get_by_role("textbox", name="To", exact=True).fill("2024-01-31")
    tab.page.keyboard.press("Enter")
    tab.sees("31 rows × 2 columns, regression.")

    open_tab(tab, "Target file")
    labels = "ref,ill\n" + "".join(f"K{n},{'yes' if n % 3 else 'no'}\n" for n in range(ROWS))
    second = tab.page.get_by_role("tabpanel").locator("input[type=file]")
    second.set_input_files(as_file("labels.csv", labels))
    tab.sees("31 rows × 3 columns, 2 classes.")


def test_a_refused_file_waits_and_names_stay_text(visit):
    tab = visit("data")
    tab.sees("What was done")
    table = pd.DataFrame(dict.fromkeys(HOSTILE, 1) | {"x": np.arange(ROWS) % 7})
    table["y"] = HOSTILE[:2] * (ROWS // 2)
    tab.upload(as_file("odd.csv", table.to_csv(index=False)))
    tab.sees("Left out (constant): " + ", ".join(f'"{name}"' for name in HOSTILE))
    tab.sees('"<b>a</b>": 30')
    assert tab.page.locator("b:text-is('a'), .katex, img[src*=':9/']").count() == 0

    rows = "".join(f'{n % 7},"{n % 2}\n' if n == 3 else f"{n % 7},{n % 2}\n" for n in range(20))
    tab.upload(as_file("quote.csv", f"y,x\n{rows}"))
    tab.sees("Line 5 opens a quotation mark")
    tab.sees("60 rows × 1 column, 2 classes.")
    tab.click("Read it another way")
    tab.page.get_by_test_id("stPopoverBody").get_by_text("Quotes enclose cells").click()
    tab.sees("20 rows × 2 columns, read as UTF-8")
    expect(tab.page.get_by_text("Line 5 opens")).to_have_count(0)


def test_found_groups_can_be_overruled_and_both_pages_tell_the_same(visit):
    tab = visit("data")
    tab.sees("What was done")
    table = made.visits()
    table["copy"] = table["outcome"]
    table = pd.concat([table, table.iloc[:9]])
    tab.upload(as_file("visits.csv", made.as_csv(table)))
    tab.sees('the same stem in "take": the 189 rows count as 30 independent groups')
    open_tab(tab, "Rows")
    tab.sees("9 repeated rows, which a run leaves out")
    tab.sees('nearly given away by "copy"')

    tab.go("Explore")
    tab.sees('nearly given away by "copy"')
    tab.click("Leave it out")
    tab.sees("189 rows × 8 columns, 2 classes. 30 groups.")
    tab.until(lambda: tab.tiles().get("confirmed") == "0")

    tab.go("Data")
    open_tab(tab, "Rows")
    tab.page.get_by_text("Independent", exact=True).click()
    tab.sees("Nothing was looked for")
    tab.choose("Target", "m0")
    tab.sees("189 rows × 8 columns, regression.")
    tab.choose("Target", "outcome")
    tab.sees("189 rows × 8 columns, 2 classes.")
    tab.sees('Left out (your choice): "copy".')


def test_sheets_start_afresh_and_a_turn_waits_for_its_target_file(visit):
    tab = visit("data")
    tab.sees("What was done")
    counts = made.counts().reset_index()
    counts.iloc[-1, 1:] = 0
    book = made.as_workbook(Shops=made.rows_of(made.shops(200)), Genes=made.rows_of(counts))
    tab.upload(as_file("book.xlsx", book))
    tab.sees("200 rows × 2 columns, regression.")
    open_tab(tab, "Reading")
    tab.type("Rows below the data", 5)
    tab.sees("195 rows × 2 columns")
    tab.type("Rows below the data", "")
    tab.sees("200 rows × 2 columns")
    tab.type("Rows below the data", 7)
    tab.sees("193 rows × 2 columns")
    tab.choose("Sheet", "Genes")
    tab.sees('25 rows × 31 columns, read from the sheet "Genes"')
    tab.type("Codes for missing", "-77, refused")
    tab.sees('"-77" in 0 cells, "refused" in 0 cells')
    tab.page.get_by_text("Samples are in columns").click()
    tab.sees('The guess, "g24", will not do')

    open_tab(tab, "Target file")
    draft = made.labels().assign(state=np.arange(30) * 0.7)
    labels = made.as_workbook(Draft=made.rows_of(draft), Final=made.rows_of(made.labels()))
    second = tab.page.get_by_role("tabpanel").locator("input[type=file]")
    second.set_input_files(as_file("labels.xlsx", labels))
    tab.sees('on "sample_id" = its "specimen": 30 of 30 rows found a match')
    tab.sees("30 rows × 24 columns, regression.")
    tab.choose("Sheet", "Final")
    tab.sees("30 rows × 24 columns, 2 classes.")


def test_an_analysis_of_an_earlier_reading_shows_its_verdicts(visit):
    tab = visit()
    tab.click("Open")
    saved = Path(__file__).parents[1] / "analysis/fixtures/version-1/footer.boruta"
    tab.page.get_by_role("dialog").locator("input[type=file]").set_input_files(saved)
    tab.sees('from when "footer.tsv" was read differently')
    tab.until(lambda: tab.tiles().get("confirmed") == "4")
    tab.click("Use today's reading")
    tab.sees("30 rows × 25 columns, 2 classes.")
