"""One sheet and its key, from a seed that is printed on both."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from random import Random

from rocpr._checking.inputs import check_flag
from rocpr._support.display import listing
from rocpr.files.saving import stem_of, write_files
from rocpr.language import refusal, tr
from rocpr.worksheets._page import document, pages
from rocpr.worksheets._problems import WRITERS
from rocpr.worksheets._working import Problem

TOPICS = tuple(WRITERS)
FIRST_TOPICS = TOPICS[:5]  # those of lessons 1 to 5
_MAX_COUNT = 20


def html_stem(name: str | os.PathLike[str]) -> Path:
    return stem_of(name, [".html"], unwritable=(".doc", ".docx", ".odt", ".pdf", ".tex"))


def checked_topics(topics: Sequence[str]) -> list[str]:
    topics = [topics] if isinstance(topics, str) else list(dict.fromkeys(topics))
    if not topics or any(topic not in TOPICS for topic in topics):
        raise refusal(
            "topics must be some of {topics}, not {other!r}.", topics=listing(TOPICS), other=topics
        )
    return topics


def draw_problems(seed: object, topics: Sequence[str], count: int, ties: bool) -> list[Problem]:
    topics = checked_topics(topics)
    if not isinstance(count, Integral) or not 1 <= count <= _MAX_COUNT:
        raise refusal(
            "count must be a whole number from 1 to {max_count}, not {count!r}.",
            max_count=_MAX_COUNT,
            count=count,
        )
    check_flag("ties", ties)
    problems = []
    for topic in topics:
        random = Random(f"{seed} {topic}")  # its own stream, so that other topics do not change it
        fresh: list[Problem] = []
        while len(fresh) < count:
            if (problem := WRITERS[topic](random, ties)) and problem not in fresh:
                fresh.append(problem)
        problems += fresh
    return problems


@dataclass(frozen=True)
class Worksheet:
    """Two self-contained HTML pages."""

    sheet: str
    key: str

    def save(self, name: str | os.PathLike[str], *, overwrite: bool = False) -> list[Path]:
        """Write NAME.html and NAME-key.html. A name that is taken gets a number."""
        files = {".html": self.sheet.encode(), "-key.html": self.key.encode()}
        return write_files(html_stem(name), files, overwrite=overwrite, once=True)

    def __repr__(self) -> str:
        return f"Worksheet({self.sheet.count('<section>')} problems)"


def make(
    seed: int, *, topics: Sequence[str] = FIRST_TOPICS, count: int = 1, ties: bool = False
) -> Worksheet:
    """`count` problems on each topic. The same arguments always give the same pages."""
    if not isinstance(seed, Integral):
        raise refusal("seed must be a whole number, not {seed!r}.", seed=seed)
    problems = draw_problems(seed, topics, count, ties)
    title = tr("Worksheet {seed}", seed=seed) + (tr(", with ties") if ties else "")
    return Worksheet(
        document(
            title,
            pages(tr("{title}. Name: {line}", title=title, line="_" * 22), problems, key=False),
        ),
        document(
            tr("{title}: key", title=title),
            pages(tr("{title}: key", title=title), problems, key=True),
        ),
    )
