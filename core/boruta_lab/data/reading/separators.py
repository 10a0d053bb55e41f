"""Which character separates the cells."""

import re
from collections import Counter
from typing import NamedTuple

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "spaces"}
_QUOTED = re.compile(r'"[^"]{0,20000}"')
_DECLARED = re.compile(r'"?sep=([\t;|,])"?\s*')
_COMMA_BY_WORD = re.compile(r"\D,|,\D")


class _Fit(NamedTuple):
    separator: str
    agrees: list[bool]  # per line: has it the usual number of cells?

    @property
    def share(self) -> float:
        return sum(self.agrees) / len(self.agrees)


def guess_separator(head: list[str]) -> str:
    """The one that gives most lines the same width. Rarer marks go first: 1,5;2,5 is two cells."""
    if declared := _DECLARED.fullmatch(head[0]):
        return declared[1]
    text = _QUOTED.sub("q", "".join(head))
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    fits = [fit for mark in "\t;|," if (fit := _fit(mark, lines))]
    good = [fit for fit in fits if fit.share >= 0.5]
    # Counting words is slow, and spaces are rarely in the running.
    if not good or (good[0].agrees[0] is False and not _COMMA_BY_WORD.search(lines[-1])):
        spaces = _fit(" ", lines)
        good += [spaces] if spaces and spaces.share >= 0.8 else []
    if not good:
        return max(fits, key=lambda fit: fit.share).separator if fits else ","
    best = good[0]
    for rival in good[1:]:
        # A mark that every row holds but the header lacks is part of the values.
        first = best.agrees.index(True)
        if first and rival.share > best.share and all(rival.agrees[first - 1 : first + 1]):
            best = rival
    return best.separator


def _fit(separator: str, lines: list[str]) -> _Fit | None:
    if separator == " ":
        counts = [len(line.split()) - 1 for line in lines]
    else:
        counts = [line.count(separator) for line in lines]
    usual = Counter(count for count in counts if count).most_common(1)
    return _Fit(separator, [count == usual[0][0] for count in counts]) if usual else None
