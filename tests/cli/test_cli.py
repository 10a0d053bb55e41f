import io
from argparse import ArgumentParser

import numba
import numpy as np
import pandas as pd
import pytest

from boruta_lab import BorutaSelector, read_table
from boruta_lab.cli import main
from boruta_lab.cli.setting_flags import add_setting_flags, settings_from_flags
from boruta_lab.export.command import flags_for_settings
from boruta_lab.runtime.numba_internals import when_compiling
from boruta_lab.selection.settings import make_settings


@pytest.fixture
def file(tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 3)), columns=["a", "=1+1", "c"])
    table.assign(y=table.a > 0).to_csv(tmp_path / "table.csv", index=False)
    return str(tmp_path / "table.csv")


def test_a_compile_is_announced_once_and_a_compiled_kernel_is_not():
    told, double = [], numba.njit(lambda x: 2 * x)
    with when_compiling(lambda: told.append("first")):
        double(1), double(1.0)
    with when_compiling(lambda: told.append("second")):
        double(2)
    assert told == ["first"]


def test_select_prints_the_selectors_verdicts(file, capsys):
    assert main(["select", file, "--target", "y", "--max-depth", "none", "--perc", "90"]) == 0
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out)).fillna({"direction": ""})
    table = read_table(file)
    selector = BorutaSelector(max_depth=None, perc=90, random_state=0)
    expected = selector.fit(table.drop(columns="y"), table.y).verdicts_
    assert printed.feature.tolist() == ["a", "'=1+1", "c"]
    assert printed.verdict[0] == "confirmed"
    pd.testing.assert_frame_equal(printed.iloc[:, 1:], expected.iloc[:, 1:], check_dtype=False)


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--target", "z"], "z"), (["--target", "y", "--alpha", "2"], "alpha")]
)
def test_bad_input_gets_one_line(file, capsys, flags, cause):
    assert main(["select", file, *flags]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err
    assert err.count("\n") == 1


def test_the_dashboard_refuses_a_missing_file(tmp_path, capsys):
    assert main([str(tmp_path / "gone.csv")]) == 2
    assert "no file" in capsys.readouterr().err


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"method": "r", "look_ahead": True, "correction": "none", "max_depth": None},
        {"fdr": None, "class_weight": {"yes": 2.5}, "rank_target": False, "alpha": 1e-5},
        {"fdr": 0.01, "max_iter": 40, "random_state": 2**60 + 1, "rough_fix": True},
    ],
)
def test_flags_give_the_settings_again(parameters):
    settings, parser = make_settings(**parameters), ArgumentParser()
    add_setting_flags(parser)
    assert settings_from_flags(parser.parse_args(flags_for_settings(settings))) == settings


def test_a_full_disk_is_an_error_in_words(file, capsys, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("sys.stdout.buffer.write", fail)
    assert main(["select", file, "--target", "y"]) == 2
    assert "could not be written: No space left" in capsys.readouterr().err
