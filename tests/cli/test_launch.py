import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from boruta_lab.cli import main
from boruta_lab.cli.launch import LOOPBACK, exposure, server_flags
from boruta_lab.errors import InputError
from tests.made_files import as_csv, shops

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_the_whole_app(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        held = set(wheel.namelist())

    def files(folder, root):
        found = (path for path in folder.rglob("*.*") if "__pycache__" not in path.parts)
        return {path.relative_to(root).as_posix() for path in found}

    app = {"app.py", ".streamlit/config.toml", *files(ROOT / "pages", ROOT)}
    wanted = {f"boruta_lab/_app/{name}" for name in app}
    wanted |= files(ROOT / "core/boruta_lab", ROOT / "core")
    assert {name for name in held if ".dist-info/" not in name} == wanted


def test_a_port_in_use_is_one_clear_line(capsys):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--port", str(port)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"boruta-lab: Port {port} is in use")


@pytest.mark.parametrize("flags", [["--tabs", "0"], ["--memory-gb", "nan"], ["--long-runs", "1.5"]])
def test_a_senseless_limit_is_refused(flags, capsys):
    with pytest.raises(SystemExit):
        main(flags)
    assert f"argument {flags[0]}" in capsys.readouterr().err


def test_only_the_names_that_were_given_are_served():
    def values(flags, option):
        return [flag.partition("=")[2] for flag in flags if option in flag]

    own = ["localhost", "127.0.0.1", "::1"]
    default = server_flags(None, LOOPBACK, [])
    assert values(default, "server.address") == [LOOPBACK]
    assert set(values(default, "allowedHosts")) == set(own)
    assert values(server_flags(None, "192.0.2.7", []), "allowedHosts") == ["192.0.2.7", *own]
    assert values(server_flags(None, "0.0.0.0", ["lab.test"]), "allowedHosts") == ["lab.test", *own]
    with pytest.raises(InputError, match="--name"):
        server_flags(None, "0.0.0.0", [])
    assert "all of marks.csv" in exposure("marks.csv")


def test_a_file_opens_with_the_reading_and_role_flags_of_select(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("boruta_lab.cli.launch", lambda table, *_: opened.append(table()))
    (path := tmp_path / "shops.csv").write_bytes(b"1,2,3\n" + as_csv(shops()))
    flags = ["--skip-rows", "1", "--target", "area", "--leave-out", "noise"]
    assert main([str(path), *flags]) == 0
    assert (opened[0].roles.target, opened[0].problem.names) == ("area", ("sales",))
    assert main(flags) == 2
