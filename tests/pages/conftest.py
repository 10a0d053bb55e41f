"""Pages without a browser: AppTest runs them on a real workspace, and charts are recorded."""

import json
import secrets
import sys
from pathlib import Path

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from boruta_lab.dashboard.registry import WORKSPACES
from pages.parts.shared import components

PAGES = Path(__file__).parents[2] / "pages"


class Visitor:
    def __init__(self, charts):
        self._token, self.charts = secrets.token_hex(32), charts
        self.workspace = WORKSPACES.visit(self._token)
        self.workspace.set_parameters({"n_estimators": 20, "max_iter": 20})

    def open(self, page, **state):
        self.app = AppTest.from_file(PAGES / f"{page}.py", default_timeout=90)
        self._state = {"workspace_token": self._token, **state}
        return self.run()

    def run(self):
        for name, value in self._state.items():
            self.app.session_state[name] = value
        self.charts.clear()
        self.app.run()
        assert not self.app.exception
        return self

    def widget(self, kind, label):
        return next(each for each in self.app.get(kind) if label in each.label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def finish_run(self):
        if self.workspace.runs.asking:
            self.workspace.runs.start(self.workspace.settings)
        if job := self.workspace.runs.job:
            job.wait()
        return self.run()

    def finish_study(self, name):
        """On a busy machine a quick study is rightly estimated to be slow, and asks."""
        for button in self.app.button:
            if button.key == f"{name}_start":
                button.click()
                self.run()
        self.workspace.runner(name).job.wait()
        return self.run()

    @property
    def text(self):
        return " ".join(each.proto.body for each in self.app.get("html"))


@pytest.fixture
def visitor(monkeypatch):
    charts = {}

    def record(key=None, data=None, **_):
        if isinstance(data, dict) and "figure" in data:
            charts[key] = json.loads(data["figure"])
        return {}

    monkeypatch.setattr(st.components.v2, "component", lambda *_, **__: record)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a page replaces it
    components.component.cache_clear()
    yield Visitor(charts)
    components.component.cache_clear()
    WORKSPACES.free_idle(0)
