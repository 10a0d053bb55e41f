"""What the server does besides running pages."""

import asyncio
import gc
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from importlib.resources import files

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Route

from boruta_lab.dashboard.registry import TOKEN_LENGTH, WORKSPACES
from boruta_lab.dashboard.workspace import FIRST_EXAMPLE
from boruta_lab.data.examples import load_example
from boruta_lab.runtime.capacity import LIMITS, use_one_allocator
from boruta_lab.runtime.threads import hold_libraries_to_one_thread
from boruta_lab.selection.settings import make_settings
from boruta_lab.selection.warm_up import compiling_on_two_cores, warm_up
from boruta_lab.studies.shortlist.review import ListReview
from boruta_lab.studies.study import run_study
from pages.parts.server.session_cleanup import clean_up_sessions, keep_saving

PLOTLY_JS = f"plotly-{version('plotly')}.min.js"  # relative to any page


def routes() -> list[Route]:
    base = _base_path()

    def plotly_js(_: Request) -> Response:
        # Compressing it for each visitor would take longer than sending it.
        headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}
        return FileResponse(str(files("plotly") / "package_data/plotly.min.js"), headers=headers)

    def first_page(request: Request) -> Response:
        # Streamlit serves its first page at the root only.
        return RedirectResponse(f"{base}/?{request.url.query}".rstrip("?"))

    async def tab_closed(request: Request) -> Response:
        if request.headers.get("content-length") == str(TOKEN_LENGTH):
            WORKSPACES.close((await request.body()).decode(errors="replace"))
        return Response(status_code=204)

    return [
        Route(f"{base}/{PLOTLY_JS}", plotly_js),
        Route(f"{base}/explore", first_page),
        Route(f"{base}/tab-closed", tab_closed, methods=["POST"]),
    ]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    hold_libraries_to_one_thread()
    use_one_allocator()
    LIMITS.is_serving = True
    MultiPartParser.spool_max_size = sys.maxsize  # an upload then never touches the disk
    # A kernel takes a millisecond, and would then wait five for each page that is being drawn.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # the libraries stay for good, and need not be searched at each collection
    threading.Thread(target=_warm, daemon=True).start()
    chores = [asyncio.create_task(chore()) for chore in (clean_up_sessions, keep_saving)]
    print(f"Boruta Lab is at {_own_address()} (Ctrl+C stops it).", flush=True)
    if not st.get_option("server.headless"):
        threading.Timer(0.3, webbrowser.open, (_own_address(),)).start()
    yield
    for chore in chores:
        chore.cancel()
    WORKSPACES.save_all()
    WORKSPACES.free_idle(0)


def _own_address() -> str:
    name = str(st.get_option("browser.serverAddress"))
    name = "127.0.0.1" if name == "localhost" else f"[{name}]" if ":" in name else name
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{name}:{st.get_option('server.port')}{_base_path()}"


def _base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _warm() -> None:
    if WORKSPACES.opening_table is None:
        load_example(FIRST_EXAMPLE)
    with compiling_on_two_cores():
        warm_up()
    run_study(
        ListReview(load_example(FIRST_EXAMPLE).problem, make_settings(), (0,), weigh_each=False)
    )
