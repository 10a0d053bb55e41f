"""A file with its roles, as the Data page has it."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from boruta_lab.data.dataset import Dataset, TargetFile, open_dataset
from boruta_lab.data.examples import EXAMPLES, generate, load_example, recipe_from
from boruta_lab.data.names import find_name
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.role_keywords import ROLE_KEYWORDS, with_role_keywords
from boruta_lab.errors import InputError

_READING = tuple(each.name for each in fields(ReadOptions))


def open_table(
    file: str | Path | None = None,
    target: str | None = None,
    *,
    target_file: str | Path | None = None,
    example: str | None = None,
    recipe: Mapping[str, Any] | None = None,
    **keywords: Any,
) -> Dataset:
    """Read a file and give each column its role, as the dashboard and the command do.

    Parameters
    ----------
    file : str or Path, optional
        In any format of `read_table`.
    target : str, optional
        The column to explain. A file needs it.
    target_file : str or Path, optional
        A second file that holds the target, joined by identifier.
    example : str, optional
        A built-in table in place of a file, such as "wine".
    recipe : dict, optional
        A generated table in place of a file, such as ``{"rows": 500}``.
    **keywords
        The reading options of `read_table`. The roles `leave_out`, `keep`, `weight`, `group`,
        `order`, `stratum`, `time` and `adjust_for`, each a name, a pattern or a list. `task`,
        `positive`, `without_classes`, `date_parts`, `rows`, and `window` as (column, first, last).

    Returns
    -------
    Dataset
        To be given to `select_columns` or `validate` in place of X and y. Its `table` is the
        DataFrame, and its `notes` say what was guessed.

    Examples
    --------
    >>> table = open_table(example="iris", leave_out="sepal*")
    >>> table.feature_names
    ('petal length (cm)', 'petal width (cm)')
    """
    if unknown := keywords.keys() - {*_READING, *ROLE_KEYWORDS}:
        known = ", ".join((*_READING, *ROLE_KEYWORDS))
        raise InputError(f"Unknown keyword {min(unknown)!r}. Use one of: {known}.")
    if sum(source is not None for source in (file, example, recipe)) != 1:
        raise InputError("Give one of a file, an example and a recipe.")
    options = ReadOptions(**{name: keywords.pop(name) for name in _READING if name in keywords})
    if file is None and (target_file or options.overrides()):
        raise InputError("A built-in table has no file to read: leave the reading options out.")
    if example is not None:
        dataset = load_example(find_name(example, EXAMPLES, "example"))
    elif file is None:
        dataset = generate(recipe_from(recipe))
    elif target is None:
        raise InputError("Name the column to explain: add target=NAME.")
    else:
        second = TargetFile(*named_path(target_file)) if target_file else None
        name, path = named_path(file)
        dataset = open_dataset(path, name, options, target_file=second)
    return with_role_keywords(dataset, target, **keywords)


def named_path(file: str | Path) -> tuple[str, Path]:
    path = Path(file).expanduser().absolute()
    return path.name, path
