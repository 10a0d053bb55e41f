"""Every use of what Streamlit does not document. pyproject.toml bounds its version for this."""

from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState


def empty_expired_sessions(earlier: set[Any]) -> set[Any]:
    """Returns the sessions that are left.

    Streamlit drops an expired session only when another tab closes, and its main loop holds on
    to the last one even then. A session's callbacks and fragments hold the visitor's table.
    """
    manager: Any = runtime.get_instance()._session_mgr
    manager._session_storage._cache.expire()
    left = {info.session for info in manager.list_sessions()}
    for session in earlier - left:
        session.shutdown()
        session._session_state = SessionState()
        session._fragment_storage.clear()
    return left


def release_upload(file_id: str) -> None:
    """Streamlit would keep every file that a tab has uploaded, for as long as the tab is open."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]
