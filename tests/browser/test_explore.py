import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.examples import load_example
from boruta_lab.plots.binomial import coin_test, draw_coin_test
from boruta_lab.plots.importance import draw_boxes, importance_boxes
from boruta_lab.progress import finish
from boruta_lab.selection.rounds import play_rounds, select
from boruta_lab.selection.rules import judge
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.fractions import sweep_steps

HOSTILE = ["![x](http://127.0.0.1:9/x)", "<b>a</b>", "$x$", "=1+1", "shadow_max", "%{x} `"]


def own_table(path, names):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(600, len(names))).round(3), columns=names)
    signal = table.to_numpy()[:, :3] @ [2.0, 1.0, 0.4] + rng.normal(size=600)
    table.assign(y=np.where(signal > 0, "yes", "no")).to_csv(path, index=False)
    return path


@pytest.fixture
def bank(public_table, tmp_path):
    try:
        return public_table("bank.csv")
    except pytest.skip.Exception:
        return own_table(tmp_path / "bank.csv", list("abcdefgh"))


def counts(tab):
    words = {label.split()[0]: value for label, value in tab.tiles().items()}
    verdicts = ("confirmed", "tentative", "rejected")
    return {word: int(words.get(word, "-1").replace(",", "")) for word in verdicts}


def drawn(figure):
    parts = ("x", "y", "customdata", "lowerfence", "q1", "median", "q3", "upperfence")
    return [[trace.get(part) for part in parts] for trace in figure["data"]]


def shows(tab, verdicts):
    """Waits until both main charts and the counts hold the numbers of a run made here."""
    boxes, coin = draw_boxes(importance_boxes(verdicts)), draw_coin_test(coin_test(verdicts))
    tab.until(lambda: drawn(tab.chart("importance")) == drawn(boxes))
    tab.until(lambda: drawn(tab.chart("binomial")) == drawn(coin))
    tab.until(lambda: counts(tab) == verdicts.counts)


def run_if_asked(tab, label, done):
    """On a busy machine a quick run is rightly estimated to be slow."""
    button = tab.page.get_by_role("button", name=label).filter(has_text="play_arrow")
    expect(button.or_(tab.page.get_by_text(done)).first).to_be_visible()
    if button.count():
        button.click()


def test_an_upload_follows_all_four_controls_in_every_chart(visit, bank):
    tab = visit()
    tab.sees("more rounds")
    tab.upload(bank)
    problem = open_dataset(bank, bank.name).problem
    shows(tab, select(problem, make_settings()))

    tab.slider("perc").press("End")
    tab.slider("perc").press("Home")
    chosen = {"perc": 10}
    shows(tab, select(problem, make_settings(**chosen)))
    for label, steps, change, phrase in [
        ("alpha", -1, {"alpha": 0.03}, "alpha 0.03"),
        ("max_depth", -1, {"max_depth": 4}, "max_depth 4"),
        ("sample fraction", -1, {"sample_frac": 0.95}, "fraction 0.95"),
    ]:
        tab.slide(label, steps)
        run_if_asked(tab, "Run", phrase)
        chosen |= change
        settings = make_settings(**chosen)
        verdicts = select(problem, settings)
        shows(tab, verdicts)

    def last_hits():
        lines = [trace for trace in tab.chart("hit_history")["data"] if "customdata" in trace]
        points = [zip(t["x"], t["customdata"], t["y"], strict=True) for t in lines]
        return {column: hits for line in points for x, column, hits in line if x == 40}

    tab.page.get_by_text("Over the rounds", exact=True).click()
    tab.until(lambda: last_hits() == dict(enumerate(verdicts.hits.tolist())))

    tab.go("Sample size")
    tab.type("Fractions to try", "0.1, 30%")
    run_if_asked(tab, "Run the sweep", "Finished in")
    sweep = finish(sweep_steps(problem, settings, (0.1, 0.3, 1.0)))
    share = sweep.share_confirmed(settings.rule).tolist()
    start = tab.page.get_by_role("button", name="Run the sweep")
    tab.until(
        lambda: (
            start.click()
            if start.count()
            else tab.chart("fraction_heatmap")["data"][0]["z"] == share
        )
    )


def test_it_opens_on_a_result_that_can_be_picked_zoomed_replayed_and_saved(visit):
    tab = visit("explore")
    page = tab.page
    settings = make_settings()
    evidence = finish(play_rounds(load_example("small").problem, settings))
    shows(tab, judge(evidence, settings.rule))
    assert tab.tiles()["★ useful found"] == "4 of 4"
    for key in ("importance", "binomial"):
        expect(tab.plot(key)).to_be_in_viewport(ratio=1)

    area = tab.plot("importance").locator(".nsewdrag").bounding_box()
    x, y = area["x"] + area["width"] / 2, area["y"] + 9
    page.mouse.move(x, y)
    page.mouse.down()
    # As when a run's next round arrives in the middle of a click.
    tab.plot("importance").evaluate("plot => Plotly.redraw(plot)")
    page.mouse.up()
    expect(page.locator(".picked .hit")).to_have_count(40)
    expect(page.locator(".verdicts tbody tr").first).to_have_attribute("aria-selected", "true")
    tab.until(lambda: tab.chart("binomial")["layout"]["annotations"][-1].get("name") == "picked")

    def x_range():
        return tab.chart("importance")["layout"]["xaxis"]["range"]

    whole = x_range()
    page.mouse.move(area["x"] + 40, area["y"] + 100)
    page.mouse.down()
    page.mouse.move(area["x"] + 250, area["y"] + 102, steps=4)
    page.mouse.up()
    tab.until(lambda: x_range() != whole)
    zoomed = x_range()
    tab.plot("importance").evaluate("plot => plot.dataset.same = 'yes'")
    tab.slide("Round", -1)
    tab.sees("hits in 39 rounds")
    expect(page.locator(".picked .hit")).to_have_count(39)
    tab.click("20 more rounds")
    tab.sees("hits in 60 rounds")
    assert x_range() == zoomed
    expect(tab.plot("importance")).to_have_attribute("data-same", "yes")

    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        tab.plot("binomial").hover()
        with page.expect_download() as saved:
            tab.plot("binomial").get_by_label(f"Download as {kind}").click()
        assert saved.value.path().read_bytes().startswith(start)

    tab.click("Replay")
    tab.click("Pause")
    expect(page.get_by_role("button", name="Replay")).to_be_visible()
    expect(page.get_by_text("hits in 60 rounds")).to_have_count(0)


def test_a_long_run_outlives_a_nudge_a_page_switch_and_a_reload(visit):
    tab = visit()
    tab.choose("Table", "Mid")
    tab.sees("5,000 rows × 100 columns")
    tab.sees("more rounds")
    tab.page.get_by_text("More settings").click()
    tab.type("Rounds", 5000)
    tab.sees("need new forests")
    tab.page.locator(".st-key-run_question button").click()
    tab.sees("of 5000")
    tab.slide("max_depth", 1)
    tab.sees("The run under way goes on")
    tab.go("Sample size")
    tab.sees("Run the sweep")
    tab.go("Explore")
    tab.page.reload()
    tab.sees("The run under way goes on")
    tab.slide("max_depth", -1)
    expect(tab.page.get_by_text("need new forests")).to_have_count(0)
    tab.click("Stop")
    tab.sees("Continue")
    assert sum(counts(tab).values()) == 100


def test_names_stay_text_a_bad_file_loses_nothing_and_others_see_none_of_it(visit, tmp_path):
    tab = visit(dark=True)
    tab.upload(own_table(tmp_path / "<i>odd.csv", HOSTILE))
    names = tab.page.locator(".verdicts td:first-child")
    tab.until(lambda: sorted(names.all_inner_texts()) == sorted(HOSTILE))
    ticks = tab.plot("importance").locator(".ytick")
    tab.until(lambda: set(HOSTILE[1:]) <= set(ticks.all_text_contents()))
    assert tab.chart("importance")["layout"]["paper_bgcolor"] == "#11161c"
    names.filter(has_text="![x]").click()
    expect(tab.page.locator(".picked b")).to_have_text(HOSTILE[0])

    (tmp_path / "empty.csv").write_text("\n")
    tab.upload(tmp_path / "empty.csv")
    expect(tab.page.locator(".notice.error")).to_be_visible()
    assert sorted(names.all_inner_texts()) == sorted(HOSTILE)

    token = tab.page.evaluate("sessionStorage.getItem('boruta-lab-token')")
    assert token not in tab.page.url
    visit().sees("1,000 rows × 20 columns")


def test_the_command_opens_a_file_from_another_folder(visit, start_server, tmp_path):
    own_table(tmp_path / "mine.csv", list("abcd"))
    with start_server(tmp_path, "mine.csv") as address:
        tab = visit("sample_size", address)
        tab.sees("600 rows × 4 columns")
        expect(tab.page).to_have_title("Sample size · Boruta Lab")
        tab.page.close()
    assert "is at http://127.0.0.1" in (tmp_path / "server.log").read_text()
