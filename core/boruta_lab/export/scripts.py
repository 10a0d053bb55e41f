"""A script that gives the verdicts on screen.

Users' text enters it only as a literal, never in a comment.
"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from boruta_lab.analysis.analysis import Analysis, versions
from boruta_lab.analysis.origin import Origin
from boruta_lab.data.role_keywords import role_keywords

_SCRIPT = '''\
"""Prints the dashboard's verdicts as CSV. Written for Boruta Lab {version}."""

import sys

from boruta_lab import open_table, select_columns

{loading}
result = {selecting}
print(result.to_csv(), end="")
{choices}selected = result.final_list({forced})
print("Final list:", selected, file=sys.stderr)
'''


def python_script(analysis: Analysis) -> str:
    notes = {
        keyword: {name: each.note for name, each in analysis.forced.items() if each.keep == keep}
        for keyword, keep in (("forced_in", True), ("forced_out", False))
    }
    choices = [
        f"{keyword} = {names!r}  # name: note\n" for keyword, names in notes.items() if names
    ]
    arguments = [f"{keyword}={keyword}" for keyword, names in notes.items() if names]
    arguments += [f"max_features={analysis.max_features}"] * bool(analysis.max_features)
    return _SCRIPT.format(
        version=versions()["boruta-lab"],
        loading=table_code(analysis.origin),
        selecting=call("select_columns", analysis.settings.unusual_parameters, "table"),
        choices="".join(choices),
        forced=", ".join(arguments),
    )


def table_code(origin: Origin) -> str:
    """The statement that leaves the table, with its roles, in `table`."""
    keywords = role_keywords(origin.dataset)
    if origin.recipe is not None:
        return "table = " + call("open_table", {"recipe": asdict(origin.recipe)} | keywords)
    if origin.example is not None:
        return "table = " + call("open_table", {"example": origin.example} | keywords)
    first, *second = (name for name, _ in origin.files)
    keywords |= {"target_file": second[0]} if second else {}
    keywords |= origin.dataset.options.overrides()
    if own := keywords.get("target_options"):
        keywords["target_options"] = own.overrides()
    opening = call("open_table", keywords, repr(first))
    return f"# Run this in the table's folder, or put its path here.\ntable = {opening}"


def call(function: str, keywords: Mapping[str, Any], *first: str) -> str:
    """`first` is code for the positional arguments."""
    arguments = [*first, *(f"{name}={value!r}" for name, value in keywords.items())]
    if len(line := f"{function}({', '.join(arguments)})") <= 72:
        return line
    return f"{function}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
