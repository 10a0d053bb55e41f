from pathlib import Path

import pytest

PUBLIC_TABLES = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """No test writes to the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def public_table():
    """The path of a public table by name; the test skips where the tables are absent."""

    def find(name):
        path = PUBLIC_TABLES / name
        if not path.exists():
            pytest.skip(f"{name} is other people's data and is not in ../shared/data")
        return path

    return find
