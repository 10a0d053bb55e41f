import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from boruta_lab.runtime.capacity import LIMITS
from pages.parts.server import session_cleanup, streamlit_internals


class Table:
    def __call__(self):
        pass


@pytest.fixture
def runtime(tmp_path, monkeypatch):
    """Streamlit's real one, so that a change to its private parts fails here."""
    (tmp_path / "app.py").touch()
    monkeypatch.setattr(Runtime, "_instance", None)
    return Runtime(
        RuntimeConfig(
            script_path=str(tmp_path / "app.py"),
            media_file_storage=MemoryMediaFileStorage("/media"),
            uploaded_file_manager=MemoryUploadedFileManager("/upload"),
            session_storage=MemorySessionStorage(ttl_seconds=0.01),
        )
    )


def run_apart(coroutine):
    """The browser tests keep an event loop running on the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_an_expired_session_lets_go_of_its_table(runtime):
    async def visit_and_leave():
        await runtime.start()
        identifier = runtime.connect_session(Mock(), {})
        (session,) = streamlit_internals.empty_expired_sessions(set())
        in_state, in_fragment = Table(), Table()
        session.session_state["table"] = in_state
        session._fragment_storage.register("fragment", in_fragment)
        held = weakref.ref(in_state), weakref.ref(in_fragment)
        del in_state, in_fragment
        runtime.disconnect_session(identifier)
        await asyncio.sleep(0.05)
        assert streamlit_internals.empty_expired_sessions({session}) == set()
        gc.collect()
        assert [table() for table in held] == [None, None]
        runtime.stop()
        await runtime.stopped

    run_apart(visit_and_leave())


def test_a_released_upload_is_gone(monkeypatch):
    files = MemoryUploadedFileManager("/upload")
    files.add_file("tab", UploadedFileRec("one", "a.csv", "text/csv", b"cells"))
    context = Mock(
        spec=["session_id", "uploaded_file_mgr"], session_id="tab", uploaded_file_mgr=files
    )
    assert {"session_id", "uploaded_file_mgr"} <= ScriptRunContext.__annotations__.keys()
    monkeypatch.setattr(streamlit_internals, "get_script_run_ctx", lambda: context)
    streamlit_internals.release_upload("one")
    assert files.get_files("tab", ["one"]) == []


def test_an_error_is_logged_and_the_clean_up_goes_on(monkeypatch, caplog):
    freeing = Mock(side_effect=[ValueError("odd"), None, KeyboardInterrupt])
    monkeypatch.setattr(LIMITS, "idle_minutes", 1e-4)
    monkeypatch.setattr(session_cleanup, "empty_expired_sessions", Mock(side_effect=AttributeError))
    monkeypatch.setattr(session_cleanup, "_free_idle_work", freeing)
    with pytest.raises(KeyboardInterrupt):
        run_apart(session_cleanup.clean_up_sessions())
    assert freeing.call_count == 3
    assert [record.exc_info[0] for record in caplog.records][:2] == [AttributeError, ValueError]
