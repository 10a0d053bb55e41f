"""Requests that are refused before Streamlit sees them."""

from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from boruta_lab.errors import InputError
from boruta_lab.runtime.capacity import check_room


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = _with_proxys_port(scope) if scope["type"] == "websocket" else scope
        refusal = None if scope["type"] == "lifespan" else _refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send)


def _with_proxys_port(scope: Scope) -> Scope:
    """nginx's `Host $host` drops the port, which the page's origin still has."""
    headers = MutableHeaders(raw=list(scope["headers"]))
    origin, own_port = urlsplit(headers.get("origin", "")), (scope.get("server") or ("", 80))[1]
    # A browser that comes straight to another port than 80 or 443 always names it.
    if own_port not in (80, 443) and headers.get("host") == origin.netloc.rpartition(":")[0]:
        headers["host"] = origin.netloc
    return {**scope, "headers": headers.raw}


def _refusal(scope: Scope) -> PlainTextResponse | None:
    headers = Headers(scope=scope)
    # Streamlit checks the name for its websocket only, which leaves a page that never loads.
    if not _is_known(headers.get("host", "")):
        return PlainTextResponse(
            "Boruta Lab does not answer to this name. Whoever starts it can add one with --name.",
            403,
        )
    # To judge another site's page, Streamlit would ask the internet for this machine's address.
    origin = headers.get("origin")
    if scope["type"] == "websocket" and origin and not _is_own(origin, headers.get("host")):
        return PlainTextResponse("Another site's page cannot use Boruta Lab.", 403)
    if scope.get("method") == "PUT" and (size := headers.get("content-length", "")).isdecimal():
        try:
            # Only the transfer, which is held twice. The page explains a file too large to read.
            check_room(2 * int(size), "upload a smaller file")
        except InputError as error:
            return PlainTextResponse(str(error), 413)
    return None


def _is_known(host: str) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    known = st.get_option("server.allowedHosts") or ["*"]
    return any(fnmatch(name.lower().rstrip("."), pattern.lower()) for pattern in known)


def _is_own(origin: str, host: str | None) -> bool:
    return urlsplit(origin).netloc == host or origin in st.get_option("server.corsAllowedOrigins")
