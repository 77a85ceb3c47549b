"""The files in slides/. docs/teaching.md describes their form."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from nbformat import NotebookNode

from rocpr.language import PARAGRAPH, tr_markdown, translation
from tools.lessons import HEADING, REPOSITORY, Lesson

_SHOWN = re.compile(r"(?m)^[ \t]*\{\{(.*?)\}\}[ \t]*$")
_OPTIONS = {"code", "rewind"}
_NOTES = r"[ \t]*[?？]{3,}[ \t]*"
_PICTURE = re.compile(r"!\[(.*?)\]\((?!https?:)(.*?)\)")
Cells = dict[str, tuple[Lesson, NotebookNode]]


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


def is_the_courses(deck: Path) -> bool:
    """Only these have their words in the catalogue. Any other deck is a teacher's own."""
    return deck.stem == "90_minutes" or (REPOSITORY / f"notebooks/{deck.stem}.ipynb").exists()


def pieces_of(text: str) -> list[str]:
    """A deck's own words, with the lines that part them at the odd places."""
    return re.split(rf"(?m)^([ \t]*\{{\{{.*\}}\}}[ \t]*|---[ \t]*|{_NOTES})$", text)


def _with_picture(found: re.Match[str], folder: Path) -> str:
    """The picture goes inside the page, so that a deck stays one file."""
    path = folder / unquote(found[2].strip("<>"))
    if not path.is_file():
        raise ValueError(f"there is no picture {path}.")
    content = base64.b64encode(path.read_bytes()).decode()
    source = f"data:{mimetypes.guess_type(path)[0]};base64,{content}"
    return f'<img class="own" alt="{escape(found[1])}" src="{source}">'


def _parts(text: str, cells: Cells, folder: Path) -> Iterator[str | Shown]:
    shown = []
    for i, piece in enumerate(_SHOWN.split(text)):
        if not i % 2:
            words = _PICTURE.sub(partial(_with_picture, folder=folder), piece.strip())
            yield from [words] * bool(words)
            continue
        key, *options = piece.split() or [""]
        if key not in cells or not _OPTIONS.issuperset(options):
            near = get_close_matches(
                key, [k for k in cells if k[:2] == key[:2]] or cells, cutoff=0.3
            )
            raise ValueError(
                f"it has {{{{{piece}}}}}. Name a lesson's cell, perhaps followed by code or "
                f"rewind. The nearest names are: {', '.join(near)}."
            )
        if cells[key][1] not in shown:
            shown.append(cells[key][1])
            yield Shown(*cells[key], options)


def _slide(text: str, cells: Cells, folder: Path) -> Slide:
    words, *notes = re.split(f"(?m)^{_NOTES}$", text.strip())
    heading = HEADING.match(words)
    body = [*_parts(words[heading.end() if heading else 0 :], cells, folder)]
    outputs = (o for part in body if isinstance(part, Shown) for o in part.cell.get("outputs", []))
    if sum("image/png" in output.get("data", {}) for output in outputs) > 1:
        raise ValueError("it has two figures. Put --- before the second.")
    return Slide(heading, body, [*_parts("\n".join(notes), cells, folder)])


def _texts(path: Path) -> list[str]:
    """Each slide's, in English."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"slides/{path.name} is not UTF-8. Save it again as UTF-8.") from None
    if not (texts := list(filter(str.strip, re.split(r"(?m)^---\s*$", text)))):
        raise ValueError(f"slides/{path.name} is empty. Write a slide in it, or delete it.")
    return texts


def left_in_english(path: Path) -> Iterator[int]:
    """The slides that have English words which the current language's catalogue lacks."""
    for number, text in enumerate(_texts(path), start=1):
        own = (p for piece in pieces_of(text)[::2] for p in PARAGRAPH.findall(piece.strip()))
        if any(p.isascii() and re.search("[a-z] [a-z]", p) and not translation(p) for p in own):
            yield number


def read_deck(path: Path, lessons: list[Lesson]) -> list[Slide]:
    cells = {
        f"{lesson.number}/{name}": (lesson, cell)
        for lesson in lessons
        for cell in lesson.cells
        for name in (cell.id, *cell.metadata.get("formerly", []))  # which teachers' decks may name
    }
    slides = []
    for number, text in enumerate(_texts(path), start=1):
        translated = "\n".join(tr_markdown(piece.strip()) for piece in pieces_of(text))
        try:
            slides.append(_slide(translated, cells, path.parent))
        except ValueError as error:
            raise ValueError(f"slides/{path.name}, slide {number}: {error}") from None
    return slides
