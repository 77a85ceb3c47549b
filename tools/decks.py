"""The files in slides/. docs/teaching.md describes their form."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from rocpr.language import tr_markdown
from tools.lessons import HEADING, REPOSITORY, Lesson

_SHOWN = re.compile(r"(?m)^[ \t]*\{\{(.*?)\}\}[ \t]*$")
_OPTIONS = {"code", "rewind"}


class Shown(NamedTuple):
    """A lesson's cell, where a slide names it."""

    lesson: Lesson
    cell: NotebookNode
    options: list[str]


class Slide(NamedTuple):
    """Its own words are Markdown."""

    heading: re.Match[str] | None
    body: list[str | Shown]
    notes: list[str | Shown]


def deck_files() -> list[Path]:
    return sorted(REPOSITORY.glob("slides/*.md"))


def pieces_of(text: str) -> list[str]:
    """A deck's own words, with the lines that part them at the odd places."""
    return re.split(r"(?m)^([ \t]*\{\{.*\}\}[ \t]*|---[ \t]*|\?\?\?[ \t]*)$", text)


def read_deck(path: Path, lessons: list[Lesson]) -> list[Slide]:
    cells = {
        f"{lesson.number}/{name}": (lesson, cell)
        for lesson in lessons
        for cell in lesson.cells
        for name in (cell.id, *cell.metadata.get("formerly", []))  # which teachers' decks may name
    }

    def parts(text: str) -> Iterator[str | Shown]:
        shown = []
        for i, piece in enumerate(_SHOWN.split(text)):
            if not i % 2:
                yield from [piece.strip()] * bool(piece.strip())
                continue
            key, *options = piece.split() or [""]
            if key not in cells or not _OPTIONS.issuperset(options):
                near = ", ".join(
                    get_close_matches(
                        key, [k for k in cells if k[:2] == key[:2]] or cells, cutoff=0.3
                    )
                )
                raise ValueError(
                    f"slides/{path.name} has {{{{{piece}}}}}. Name a lesson's cell, perhaps "
                    f"followed by code or rewind. The nearest names are: {near}."
                )
            if cells[key][1] not in shown:
                shown.append(cells[key][1])
                yield Shown(*cells[key], options)

    slides, pieces = [], pieces_of(path.read_text(encoding="utf-8-sig"))
    pieces = [tr_markdown(piece.strip()) for piece in pieces]
    for text in re.split(r"(?m)^---\s*$", "\n".join(pieces)):
        body, *notes = re.split(r"(?m)^\?\?\?\s*$", text.strip())
        heading = HEADING.match(body)
        body = body[heading.end() :] if heading else body
        slides += [Slide(heading, [*parts(body)], [*parts("\n".join(notes))])] * bool(text.strip())
    if not slides:
        raise ValueError(f"slides/{path.name} is empty. Write a slide in it, or delete it.")
    return slides
