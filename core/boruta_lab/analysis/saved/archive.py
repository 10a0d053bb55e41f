"""A saved file as untrusted input: its manifest, and its members at their stated sizes."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import numpy as np

from boruta_lab.analysis.saved import layout
from boruta_lab.arrays import Array
from boruta_lab.data.limits import unpacked_limit
from boruta_lab.errors import InputError

_NOT_OURS = f"This is not a saved analysis, or it is cut short: choose a {layout.SUFFIX} file."
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_BROKEN_CONTENT = (ValueError, TypeError, LookupError, OverflowError, msgspec.MsgspecError)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (*_BROKEN_ZIP, *_BROKEN_CONTENT) as error:
        cause = f" {error}"[:300] if isinstance(error, InputError | msgspec.ValidationError) else ""
        raise InputError(f"The saved analysis is damaged: use another copy of it.{cause}") from None


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


class SavedArchive:
    """Members are read into memory by names made here. Nothing is unpacked to disk."""

    def __init__(self, content: bytes) -> None:
        _check_size("The file", len(content), layout.MOST_FILE_BYTES)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
            manifest_size = self._zip.getinfo(layout.MANIFEST).file_size
        except (*_BROKEN_ZIP, *_BROKEN_CONTENT):
            raise InputError(_NOT_OURS) from None
        most = min(layout.MOST_UNPACKED_BYTES, unpacked_limit(len(content)))
        _check_size("Unpacked, it", sum(item.file_size for item in self._zip.infolist()), most)
        _check_size("Its list of contents", manifest_size, layout.MOST_MANIFEST_BYTES)
        with refusing_damage():
            given = msgspec.json.decode(self.member(layout.MANIFEST))
        require(isinstance(given, dict) and given.get("format") == layout.FORMAT, _NOT_OURS)
        if isinstance(version := given.get("version"), int) and version > layout.VERSION:
            raise InputError(
                "A newer Boruta Lab saved this analysis, in a format past version "
                f"{layout.VERSION}: update Boruta Lab to open it."
            )
        with refusing_damage():
            self.manifest = msgspec.convert(given, layout.Manifest)
            require(self.manifest.version >= 1, "Its version is unknown.")

    def member(self, name: str) -> bytes:
        item = self._zip.getinfo(name)
        # The other methods unpack a whole block, of any size, however little is asked for.
        plain = item.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(plain, "It is packed in an unknown way.")
        with self._zip.open(item) as stream:
            return stream.read(item.file_size)

    def array(self, name: str, kind: str, count: int) -> Array:
        fits = self._zip.getinfo(name).file_size == count * np.dtype(kind).itemsize
        require(fits, f"{name} has the wrong length.")
        return np.frombuffer(self.member(name), kind, count)


def _check_size(what: str, size: int, most: int) -> None:
    if size > most:
        raise InputError(
            f"The saved analysis is too large. {what} holds {size / 1e6:,.0f} MB, and the limit "
            f"is {most / 1e6:,.0f} MB: save it without the data, or with fewer runs."
        )
