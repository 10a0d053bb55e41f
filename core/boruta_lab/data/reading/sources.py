"""From a path, an upload or an archive to bytes."""

import bz2
import gzip
import io
import lzma
import mmap
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from boruta_lab.data.limits import MAX_BYTES, check_bytes, check_unpacked, unpacked_limit
from boruta_lab.data.names import quoted
from boruta_lab.data.reading.formats import ZIP
from boruta_lab.errors import InputError

Source = str | Path | bytes | IO[Any]
Content = bytes | mmap.mmap

_COMPRESSED = {rb"\x1f\x8b": gzip, rb"BZh\d1AY&SY": bz2, rb"\xfd7zXZ\0": lzma}
_CHUNK = 1 << 24


def load(source: Source) -> Content:
    if isinstance(source, str | Path):
        content = _map(Path(source).expanduser())
    else:
        read = source if isinstance(source, bytes) else source.read()
        content = read.encode() if isinstance(read, str) else read
    check_bytes(len(content))
    return content


def stamps_of(sources: Iterable[object]) -> tuple[tuple[int, ...], ...]:
    """Of those that are files on disk."""
    return tuple(_stamp(source) for source in sources if isinstance(source, Path))


def _stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does. Empty if there is none, which `load` will say."""
    try:
        about = path.expanduser().stat()
    except OSError:
        return ()
    return about.st_ino, about.st_size, about.st_mtime_ns, about.st_ctime_ns


def _map(path: Path) -> Content:
    try:
        with path.open("rb") as file:
            if path.stat().st_size:
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            return b"".join(file.read(_CHUNK) for _ in range(MAX_BYTES // _CHUNK + 1))  # a pipe
    except OSError as error:
        raise InputError(
            f"{quoted(path.name)} cannot be opened ({error.strerror}): check the path."
        ) from None


def unpack(content: Content) -> Content:
    """The content of a compressed file or a one-file zip. Anything else comes back as it is."""
    try:
        for signature, library in _COMPRESSED.items():
            if re.match(signature, content[:10]):
                return _decompressed(content, library)
        if content[:4] == ZIP:
            return _unzip(content)
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile):
        raise InputError("The file is damaged, cut short or locked: save it again.") from None
    return content


def _decompressed(content: Content, library: Any) -> bytes:
    # The first pass only measures, so that a file that unpacks to too much costs no memory.
    size, limit = 0, unpacked_limit(len(content))
    with library.open(io.BytesIO(content)) as stream:
        while size <= limit and (chunk := stream.read(_CHUNK)):
            size += len(chunk)
        check_unpacked(size, len(content))
        stream.seek(0)
        return bytes(stream.read(size))


def _unzip(content: Content) -> Content:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(item.file_size for item in archive.infolist()), len(content))
        names = archive.namelist()
        files = [name for name in names if not name.endswith("/") and "__MACOSX" not in name]
        if len(files) != 1 or "[Content_Types].xml" in names:
            return content
        with archive.open(files[0]) as stream:
            return stream.read(archive.getinfo(files[0]).file_size)
