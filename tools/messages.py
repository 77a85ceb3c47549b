"""Every piece of English that a learner can meet, found in the source."""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rocpr.exercises import ByHand, Function
from rocpr.exercises.catalogue import LESSONS
from rocpr.language import PARAGRAPH
from rocpr.locale.notebooks import data_in, passages, source_of
from tools import pages
from tools.decks import deck_files, is_the_courses, pieces_of
from tools.lessons import REPOSITORY

_IN_TEMPLATE = re.compile(r"""\btr\(("(?:[^"\\]|\\.)*")""")
_NOT_WORDS = re.compile(r"</?details>|</?a\b.*?>|<!-- (jupyter|web|(given|from): .*?) -->")


class Message(NamedTuple):
    english: str
    place: str
    kind: str  # "markdown", "code" (in a lesson) or "text"
    context: str | None = None


def _in_markdown(text: str, place: str) -> Iterator[Message]:
    for paragraph in PARAGRAPH.findall(text.strip()):
        if re.search("[a-z]", _NOT_WORDS.sub("", paragraph)):
            yield Message(paragraph, place, "markdown")


def _in_notebook(path: Path) -> Iterator[Message]:
    cells = json.loads(path.read_bytes())["cells"]
    data = data_in(cells)
    for cell in cells:
        place = f"notebooks/{path.name}#{cell['id']}"
        if cell["cell_type"] == "code":
            for passage in sorted(passages(source_of(cell), data), key=lambda p: p.start):
                yield Message(passage.text, place, "code", path.stem)
        else:
            yield from _in_markdown(source_of(cell), place)


def _in_python(source: str) -> Iterator[str]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        marked = re.fullmatch(
            r"(language\.|inputs\.)?(tr|later|refusal|warn)", ast.unparse(call.func)
        )
        if marked and isinstance(call.args[0], ast.Constant):
            yield str(call.args[0].value)


def _in_exercise(exercise: object) -> list[str]:
    """These are translated when a verdict is given, so their definitions need no marks."""
    if isinstance(exercise, ByHand):
        return [exercise.given, *exercise.names, *exercise.mistakes]
    return [known.message for known in exercise.mistakes] if isinstance(exercise, Function) else []


def _in_file(path: Path) -> Iterator[Message]:
    text, place = path.read_text(encoding="utf-8-sig"), path.relative_to(REPOSITORY).as_posix()
    if path.suffix == ".md":
        pieces = pieces_of(text)[::2] if path.parent.name == "slides" else [text]
        return (message for piece in pieces for message in _in_markdown(piece, place))
    found = (
        _in_python(text) if path.suffix == ".py" else map(json.loads, _IN_TEMPLATE.findall(text))
    )
    return (Message(english, place, "text") for english in found)


def _everywhere() -> Iterator[Message]:
    for path in sorted(REPOSITORY.glob("notebooks/*.ipynb")):
        yield from _in_notebook(path)
    for number, exercises in LESSONS.items():
        place = f"rocpr/exercises/_lesson{number:02}.py"
        for exercise in exercises.values():
            yield from (Message(english, place, "text") for english in _in_exercise(exercise))
    patterns = "rocpr/**/*.py", "tools/site/**/*.py", "tools/site/templates/*"
    sources = [path for pattern in patterns for path in sorted(REPOSITORY.glob(pattern))]
    for path in [*filter(is_the_courses, deck_files()), *pages.TRANSLATED, *sources]:
        yield from _in_file(path)


def messages() -> list[Message]:
    """Each once, in the order in which it first occurs."""
    found: dict[tuple[str | None, str], Message] = {}
    for message in _everywhere():
        if re.search("[a-z]", message.english):
            key = message.context, message.english
            found[key] = message if message.kind == "text" else found.get(key, message)
    return list(found.values())
