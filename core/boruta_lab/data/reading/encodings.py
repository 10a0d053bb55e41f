"""From a text file's bytes to UTF-8."""

import codecs
import re
from contextlib import suppress
from itertools import islice

import pyarrow as pa

from boruta_lab.data.names import quoted
from boruta_lab.data.reading.formats import NOT_A_TABLE
from boruta_lab.data.reading.sources import Content
from boruta_lab.errors import InputError

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp932": "Shift-JIS",
    "gb18030": "GBK",
    "cp949": "Korean",
    "big5": "Big5",
}
_USUAL, *_OTHERS = list(ENCODINGS)[2:]
# Only these say anything of the encoding, and among a table's numbers a detector loses them.
_TELLING_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff@\[-`{-~]{0,40}")
_SIGNS = "°£€µ²³½¼¾±§©®™–—‘’“”…×·«»‰\xa0".encode(_USUAL)
_MOST_WORDS = 5_000
_MIXED_SCRIPTS = re.compile("[A-Za-z]{2}[\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]{2}")
_CLEAR_LEAD, _LEAST_CONFIDENCE = 1.8, 0.007
_USUAL_FAVOUR = 1.3  # names from several western languages fit no language well


def as_utf8(content: Content, encoding: str | None) -> tuple[Content, str]:
    """The text and the encoding it had. UTF-8 is not copied: the parser reads it from disk."""
    if encoding is None and _is_utf8(content):
        return content, "utf_8"
    encoding = encoding or _wide_encoding(content[:4096]) or _code_page(content)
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


def _wide_encoding(start: bytes) -> str | None:
    import chardet

    if b"\0" not in start:
        return None
    found = codecs.lookup(chardet.detect(start)["encoding"] or "ascii").name.replace("-", "_")
    if not found.startswith(("utf_16", "utf_32")):
        raise InputError(f"{NOT_A_TABLE} If it is text, choose its encoding.")
    return found


def _code_page(content: Content) -> str:
    """Raises InputError, with the readings to choose from, where two are about as likely."""
    import chardet

    found = islice(_TELLING_WORD.finditer(content), _MOST_WORDS)
    words = b" ".join(dict.fromkeys(word[0] for word in found))
    if words.translate(None, _SIGNS).isascii():
        return _USUAL
    readings: dict[str, tuple[str, float]] = {}  # by text, as two code pages may agree on it
    for guess in chardet.detect_all(
        (words + b" ") * (1 + 500 // len(words)),
        include_encodings=[_USUAL, *_OTHERS],
        ignore_threshold=True,
    ):
        with suppress(ValueError, LookupError):
            name = codecs.lookup(guess["encoding"] or "").name
            name = _USUAL if words.decode(name) == words.decode(_USUAL, "replace") else name
            if not _MIXED_SCRIPTS.search(text := words.decode(name)) or guess["confidence"] > 0.1:
                favour = _USUAL_FAVOUR if name == _USUAL else 1
                readings.setdefault(text, (name, favour * guess["confidence"]))
    ranked = sorted(readings.values(), key=lambda reading: -reading[1])
    (best, confidence), (_, next_best), *_ = *ranked, ("", 0.0), ("", 0.0)
    lead = 1 if best == _USUAL else _CLEAR_LEAD
    if confidence >= max(lead * next_best, _LEAST_CONFIDENCE * (1 if best == _USUAL else 3)):
        return best
    texts = {words.decode(name, "replace"): name for name in reversed([_USUAL, *_OTHERS])}
    offers = [
        f"{quoted(text[:24])} ({name})" for text, name in texts.items() if "\ufffd" not in text
    ]
    raise InputError(
        f"The file is not UTF-8, and its words could be {', '.join(offers[::-1]) or 'anything'}: "
        "choose its encoding (encoding)."
    )
