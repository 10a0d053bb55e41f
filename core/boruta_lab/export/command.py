"""The command that gives the verdicts on screen. Users' text enters it only as a quoted word."""

import json
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace

from boruta_lab.analysis.analysis import Analysis
from boruta_lab.data.dataset import Dataset, TargetFile
from boruta_lab.data.options import OF_TARGET_FILE, ReadOptions
from boruta_lab.data.role_keywords import role_keywords
from boruta_lab.selection.settings import SETTINGS, Settings
from boruta_lab.setting import flag


def _for_powershell(words: Iterable[str]) -> str:
    """It takes typographic quotes for quotes too, and splits an unquoted flag at a dot."""
    plain = re.compile(r"[\w=-]+", re.ASCII)
    return " ".join(
        w if plain.fullmatch(w) else "'" + re.sub("(['\u2018-\u201b])", r"\1\1", w) + "'"
        for w in words
    )


SHELLS: Mapping[str, Callable[[Iterable[str]], str]] = {
    "bash or zsh": shlex.join,
    "PowerShell": _for_powershell,
}


def command_line(analysis: Analysis, shell: str = "bash or zsh") -> str:
    origin, files = analysis.origin, analysis.origin.files
    dataset = origin.dataset
    if files:
        second = TargetFile(*files[1]) if files[1:] else None
        dataset = replace(dataset, name=files[0][0], target_file=second)
    table = flags_for(dataset)
    if origin.recipe is not None:
        table[0] = f"--recipe={json.dumps(asdict(origin.recipe))}"
    elif origin.example is not None:
        table[0] = f"--example={origin.example}"
    size = [_spelled("max_features", analysis.max_features)] if analysis.max_features else []
    return SHELLS[shell](
        ["boruta-lab", "select", *table, *flags_for_settings(analysis.settings), *size]
    )


def flags_for(dataset: Dataset) -> list[str]:
    """The arguments, FILE first, that give this dataset again."""
    file = f"./{dataset.name}" if dataset.name.startswith("-") else dataset.name
    second = [_spelled("target_file", dataset.target_file.name)] if dataset.target_file else []
    return [file, *_role_flags(dataset), *second, *_reading_flags(dataset.options, "")]


def flags_for_settings(settings: Settings) -> Iterator[str]:
    """Those that are the method's defaults are left out."""
    for name, value in settings.unusual_parameters.items():
        if SETTINGS[name].is_switch and isinstance(value, str):
            yield flag(f"{name}_{value}")
        else:
            text = json.dumps(value) if isinstance(value, dict) else value
            yield _spelled(name, "none" if value is None else text)


def _role_flags(dataset: Dataset) -> Iterator[str]:
    for name, value in role_keywords(dataset).items():
        if name == "window":
            yield from map(_spelled, ("window", "window_from", "window_to"), value)
        elif isinstance(value, list | tuple):
            yield from (_spelled(name.replace("classes", "class"), each) for each in value)
        else:
            yield _spelled(name, value)


def _reading_flags(options: ReadOptions, prefix: str) -> Iterator[str]:
    for name, value in options.overrides().items():
        if name == "target_options":
            yield from _reading_flags(value, OF_TARGET_FILE)
        elif name == "types":
            yield from (_spelled(f"{prefix}type", f"{column}={kind}") for column, kind in value)
        else:
            values = value if name == "missing" else [value]
            yield from (_spelled(prefix + name, each) for each in values)


def _spelled(name: str, value: object) -> str:
    if isinstance(value, bool):
        return flag(name if value else f"no_{name}")
    # With "=", a value such as -200 is not taken for a flag.
    return f"{flag(name)}={'tab' if value == chr(9) else value}"
