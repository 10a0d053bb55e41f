"""Drives one tab of the dashboard as a user would."""

import re
import time

from playwright.sync_api import expect

PATIENCE = 90  # seconds; the first run may have to compile on a busy machine


class Dashboard:
    def __init__(self, page):
        self.page = page

    def until(self, condition):
        """Wait for `condition()` to be true, and return it."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, self.page.locator("body").inner_text()
            self.page.wait_for_timeout(50)
        return value

    def finish(self, start, done):
        """On a busy machine even quick work asks first. No offer is clicked twice."""
        click_new = """(buttons, seen) => {
            const offer = buttons.find(button => !seen.includes(button.innerText));
            offer?.click();
            return offer ? [offer.innerText] : [];
        }"""
        seen = []
        self.until(lambda: seen.extend(start.evaluate_all(click_new, seen)) or done.count())

    def settle(self):
        """Wait for the script's end. A background job may still be running."""
        app = self.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-script-state", "notRunning")

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def go(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        expect(self.page).to_have_title(re.compile(f"^{title}"))

    def click(self, label):
        self.page.get_by_role("button", name=label).first.click()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=re.compile(label)).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()

    def type(self, label, text):
        box = (
            self.page.get_by_label(label)
            .and_(self.page.locator("input:not([type=checkbox])"))
            .first
        )
        box.fill(str(text))
        box.press("Enter")

    def slider(self, label):
        return self.page.get_by_role("slider", name=re.compile(label)).first

    def slide(self, label, steps):
        """Move a slider by this many stops, to the left if negative."""
        slider = self.slider(label)
        slider.focus()
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")

    def upload(self, path):
        self.give("table_picker", path)

    def give(self, uploader, path):
        self.page.locator(f".st-key-{uploader} input[type=file]").set_input_files(path)

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=re.compile(f"{label}$")).first.click()
        return started.value

    def plot(self, key):
        return self.page.locator(f".st-key-{key} .js-plotly-plot")

    def chart(self, key):
        """What a live chart has drawn: its `data` and its `layout`."""
        read = """key => {
            const plot = document.querySelector(`.st-key-${key} .js-plotly-plot`);
            plot?.scrollIntoView({block: "nearest"});
            return plot?.data && {data: plot.data, layout: plot.layout};
        }"""
        return self.until(lambda: self.page.evaluate(read, key))

    def kept_columns(self):
        ticked = self.page.locator(".list-rows tr:not(.left-off) td:nth-child(2)")
        return ticked.all_inner_texts()

    def tiles(self):
        """The headline numbers, by their labels."""
        pairs = self.page.locator(".tile").evaluate_all(
            "tiles => tiles.map(tile => [tile.children[1].innerText, tile.children[0].innerText])"
        )
        return dict(pairs)
