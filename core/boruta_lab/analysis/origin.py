"""Where a table came from: enough to name it, to compare it and to open it again."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from pathlib import Path

from boruta_lab.caching import cached_property
from boruta_lab.data.dataset import Dataset, TargetFile, open_dataset
from boruta_lab.data.examples import GENERATOR, Recipe, generate, load_example
from boruta_lab.data.names import quoted
from boruta_lab.data.options import ReadOptions
from boruta_lab.data.reading.sources import stamps_of
from boruta_lab.data.roles import Roles
from boruta_lab.errors import InputError

Files = tuple[tuple[str, bytes | Path], ...]  # name and content: the table, then any target file


@dataclass(frozen=True, eq=False)
class Origin:
    dataset: Dataset
    example: str | None = None  # None for the visitor's own table
    recipe: Recipe | None = None  # only for the generator

    @property
    def files(self) -> Files:
        dataset = self.dataset
        if dataset.source is None:
            return ()
        both = [(dataset.name, dataset.source), *filter(None, [dataset.target_file])]
        return tuple((_without_folder(name), source) for name, source in both)

    @cached_property
    def file_key(self) -> Hashable:
        """Equal for the same upload or example, however it is read. It keeps no data alive."""
        if self.example is not None:
            return self.example, self.recipe
        return hash(self.dataset.source or id(self.dataset.table))

    @cached_property
    def table_key(self) -> Hashable:
        """Equal for the same cells, whatever their roles."""
        dataset, second = self.dataset, tuple(hash(source) for _, source in self.files[1:])
        if dataset.earlier:
            return self.file_key, second, dataset.earlier.table
        return self.file_key, second, dataset.options, dataset.stamps

    @property
    def key(self) -> Hashable:
        """Equal for the same Problem."""
        earlier = self.dataset.earlier
        return self.table_key, earlier.roles if earlier else self.dataset.roles

    @property
    def stem(self) -> str:
        """A start for the names of exported files."""
        stem = _without_folder(self.dataset.name).split(".")[0]
        return "".join(c if c.isalnum() else "-" for c in stem).strip("-")[:60] or "table"

    def with_roles(self, roles: Roles) -> "Origin":
        dataset = self.dataset
        if roles == dataset.roles:
            return self
        truth = dataset.truth if roles.target == dataset.roles.target else None
        return replace(self, dataset=replace(dataset, truth=truth).with_roles(roles))

    def check_unchanged(self) -> None:
        """A file named on the command line can change on disk while it is open here."""
        dataset = self.dataset
        stamps = stamps_of(source for _, source in self.files)
        was_touched = stamps and stamps != dataset.stamps
        if was_touched and not read_files(self.files, dataset.options).table.equals(dataset.table):
            raise InputError(f"{quoted(dataset.name)} has changed since it was read: upload it.")

    def unloaded(self) -> "Origin":
        """The same, without the Problem that its dataset has cached."""
        return replace(self, dataset=replace(self.dataset))


def example_origin(key: str, recipe: Recipe | None = None) -> Origin:
    if key != GENERATOR:
        return Origin(load_example(key), key)
    recipe = recipe or Recipe()
    return Origin(generate(recipe), key, recipe)


def read_files(files: Files, options: ReadOptions) -> Dataset:
    (name, source), *second = files
    target_file = TargetFile(*second[0]) if second else None
    return open_dataset(source, name, options, target_file=target_file)


def _without_folder(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2].replace("\0", "") or "table"
