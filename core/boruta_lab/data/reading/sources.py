"""From a path, an upload or an archive to bytes, and from those to UTF-8."""

import gzip
import io
import mmap
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any, Literal

import pyarrow as pa

from boruta_lab.data.limits import MAX_BYTES, check_bytes, check_unpacked, unpacked_limit
from boruta_lab.data.names import quoted
from boruta_lab.errors import InputError

Source = str | Path | bytes | IO[Any]
Content = bytes | mmap.mmap
Format = Literal["text", "excel", "parquet"]

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp932": "Shift-JIS",
    "gb18030": "GBK",
}
_CANDIDATES = [*ENCODINGS, "utf_16_le", "utf_16_be"]
_ZIP, _GZIP, OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_CHUNK = 1 << 24
NOT_A_TABLE = "The file is not a table: save it as CSV, Excel or Parquet."


def load(source: Source) -> Content:
    if isinstance(source, str | Path):
        content = _map(Path(source).expanduser())
    else:
        read = source if isinstance(source, bytes) else source.read()
        content = read.encode() if isinstance(read, str) else read
    check_bytes(len(content))
    return content


def stamp(path: Path) -> tuple[int, ...]:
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
    """The content of a gzip file or a one-file zip. Anything else comes back as it is."""
    try:
        if content[:2] == _GZIP:
            return _gunzip(content)
        if content[:4] == _ZIP:
            return _unzip(content)
    except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile):
        raise InputError("The file is damaged, cut short or locked: save it again.") from None
    return content


def _gunzip(content: Content) -> bytes:
    # The first pass only measures, so that a file that unpacks to too much costs no memory.
    size, limit = 0, unpacked_limit(len(content))
    with gzip.open(io.BytesIO(content)) as stream:
        while size <= limit and (chunk := stream.read(_CHUNK)):
            size += len(chunk)
        check_unpacked(size, len(content))
        stream.seek(0)
        return stream.read(size)


def _unzip(content: Content) -> Content:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(item.file_size for item in archive.infolist()), len(content))
        names = archive.namelist()
        if "[Content_Types].xml" in names:
            return content
        files = [name for name in names if not name.endswith("/") and "__MACOSX" not in name]
        if len(files) != 1:
            raise InputError(NOT_A_TABLE)
        with archive.open(files[0]) as stream:
            return stream.read(archive.getinfo(files[0]).file_size)


def format_of(content: Content) -> Format:
    """Told from the first bytes, since a file's name is often wrong."""
    if content[:4] in (_ZIP, OLD_EXCEL):
        return "excel"
    return "parquet" if content[:5] == b"PAR1\x15" else "text"


def as_utf8(content: Content, encoding: str | None) -> tuple[Content, str]:
    """The text and the encoding it had. UTF-8 is not copied: the parser reads it from disk."""
    if encoding is None and _is_utf8(content):
        return content, "utf_8"
    if encoding is None:
        from charset_normalizer import from_bytes

        match = from_bytes(bytes(content), cp_isolation=_CANDIDATES, threshold=0.9).best()
        if match is None:
            raise InputError(f"{NOT_A_TABLE} If it is text, choose its encoding.")
        encoding = match.encoding
    try:
        return bytes(content).decode(encoding).encode(), encoding
    except (LookupError, ValueError):
        raise InputError(
            f"The file cannot be read as {quoted(encoding)} text: choose another encoding."
        ) from None


def _is_utf8(content: Content) -> bool:
    ends = pa.array([0, len(content)], pa.int64()).buffers()[1]
    try:
        pa.LargeStringArray.from_buffers(1, ends, pa.py_buffer(content)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return b"\0" not in content[:4]  # as in UTF-16 with no byte-order mark
