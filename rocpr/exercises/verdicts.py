"""What the checker has said of each answer.

A verdict belongs to the answer's text, so it lasts as long as that text does, whatever becomes of
the cell's output. The kernel logs each one beside the notebook, and saving copies them into it.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rocpr.exercises._result import Outcome

LOG = ".rocpr-verdicts"
_CHECK = re.compile(r"""^[^#\n]*\b(?:check|exercises\.\w+)\(\s*["']?(\w+)["']?\s*,""", re.M)
_NO_PART_OF_AN_ANSWER = re.compile(r'#.*|^(from \S+ )?import .*|^ +""".*"""$', re.MULTILINE)


class Verdict(NamedTuple):
    exercise: str
    answer: str  # the digest of its cell
    outcome: Outcome


@lru_cache(4096)  # a class's notebooks share most of their cells
def checked_in(source: str) -> list[str]:
    """The exercises that a cell's code checks."""
    return _CHECK.findall(source)


@lru_cache(4096)
def digest(source: str) -> str:
    """A short name for a cell's code, whatever its comments, imports and blank lines."""
    lines = filter(None, map(str.rstrip, _NO_PART_OF_AN_ANSWER.sub("", source).splitlines()))
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


def line_of(verdict: Verdict) -> str:
    return " ".join(verdict)


def from_lines(lines: Iterable[Any]) -> Iterator[Verdict]:
    for line in lines:
        with suppress(ValueError):  # one that is damaged takes no others with it
            exercise, answer, outcome = str(line).split(" ", 2)
            yield Verdict(exercise, answer, Outcome(outcome))


def in_log(content: bytes) -> set[Verdict]:
    return set(from_lines(content.decode(errors="replace").splitlines()))


def logged(folder: Path) -> set[Verdict]:
    with suppress(OSError):
        return in_log((folder / LOG).read_bytes())
    return set()


def log(folder: Path, verdict: Verdict) -> None:
    if verdict.outcome != Outcome.NOT_ATTEMPTED and verdict not in logged(folder):
        # In a folder that cannot be written to, the notebook cannot be saved either.
        with suppress(OSError), (folder / LOG).open("a", encoding="utf-8") as file:
            file.write(f"{line_of(verdict)}\n")
