from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from streamlit.runtime.scriptrunner import StopException

from pages.parts.shared import uploader as module


def test_an_upload_outlives_a_run_that_is_cut_short(monkeypatch):
    file = SimpleNamespace(file_id="1", name="mine.csv", size=3, getvalue=lambda: b"a,b")
    held, taken = {"upload-0": file}, []
    monkeypatch.setattr(module.st, "session_state", {})
    monkeypatch.setattr(module.st, "file_uploader", lambda _, key: held.get(key))
    monkeypatch.setattr(module.st, "spinner", nullcontext)
    monkeypatch.setattr(module.st, "rerun", lambda: None)
    monkeypatch.setattr(module, "release_upload", lambda _: held.clear())

    def interrupted(*_):
        raise StopException

    with pytest.raises(StopException):
        module.uploader("upload", "Upload", interrupted)
    for _ in range(2):
        module.uploader("upload", "Upload", lambda *upload: taken.append(upload))
    assert taken == [("mine.csv", b"a,b")]
    assert not held
