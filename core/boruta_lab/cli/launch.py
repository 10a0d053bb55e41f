"""Starts the dashboard."""

import errno
import runpy
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_state_path

from boruta_lab.errors import InputError

if TYPE_CHECKING:
    from boruta_lab.data.dataset import Dataset

LOOPBACK = "127.0.0.1"
_OWN_NAMES = ("localhost", LOOPBACK, "::1")
_EVERY_INTERFACE = ("0.0.0.0", "::")


def app_file() -> Path:
    here = Path(__file__).resolve().parents[1]
    in_wheel = here / "_app" / "app.py"
    return in_wheel if in_wheel.exists() else here.parents[1] / "app.py"


def launch(
    open_table: Callable[[], "Dataset | None"] = lambda: None,
    port: int | None = None,
    host: str = LOOPBACK,
    names: Sequence[str] = (),
    autosave: bool = True,
) -> None:
    """Serve until interrupted. Raises InputError, before serving, if it cannot."""
    flags = server_flags(port, host, names)
    _check_can_listen(host, port)
    from boruta_lab.dashboard.autosave import Autosave
    from boruta_lab.dashboard.registry import WORKSPACES

    WORKSPACES.is_personal = host in _OWN_NAMES and not names
    if WORKSPACES.is_personal and autosave:
        WORKSPACES.autosave = Autosave(user_state_path("boruta-lab", appauthor=False) / "tabs")
    table = WORKSPACES.opening_table = open_table()
    if not WORKSPACES.is_personal:
        print(exposure(table.name if table else None), file=sys.stderr)

    # Streamlit reads the .streamlit folder beside the script, whatever the working folder.
    sys.argv = ["streamlit", "run", str(app_file()), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def server_flags(port: int | None, host: str, names: Sequence[str]) -> list[str]:
    """Every start names its address, so that no setting of Streamlit's opens it unasked."""
    typed = [*names] if host in _EVERY_INTERFACE else [*names, host]
    if not typed or not host:
        raise InputError("Say which name or address visitors will type: add --name NAME.")
    flags = [f"--server.address={host}", f"--browser.serverAddress={typed[0]}"]
    flags += [f"--server.allowedHosts={name}" for name in dict.fromkeys([*typed, *_OWN_NAMES])]
    return flags if port is None else [*flags, f"--server.port={port}"]


def exposure(file: str | None) -> str:
    shown = f" Every visitor can see and download all of {file}." if file else ""
    return (
        "Whoever can reach this address can use the dashboard, with no password "
        f"and no encryption.{shown}"
    )


def _check_can_listen(host: str, port: int | None) -> None:
    if port is not None and not 0 < port < 2**16:
        raise InputError(f"A port is a number from 1 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            state = "in use" if error.errno == errno.EADDRINUSE else "reserved"
            raise InputError(
                f"Port {port} is {state}: give another, or leave --port out to take a free one."
            ) from None
        raise InputError(f"{host} is not an address of this machine: check --host.") from None
