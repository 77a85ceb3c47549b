"""A lesson's cells as the HTML of a page in the book."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

from nbformat import NotebookNode

from rocpr.exercises.questions import read_question
from rocpr.language import tr
from tools.lessons import Lesson, is_folded, tags
from tools.site import quiz
from tools.site.boxes import BOXES
from tools.site.browser import fields
from tools.site.browser.outputs import as_html
from tools.site.picture import Picture, figure
from tools.site.prose import code, prose
from tools.site.templating import part

_TEACHES_PR = 5
_LINES_OPEN_ON_A_PHONE = 3


def _folded(summary: str, source: str, attributes: str = 'class="code"') -> str:
    return f"<details {attributes}><summary>{escape(summary)}</summary>{code(source)}</details>"


def results(cell: NotebookNode) -> str:
    """What a cell printed or displayed, apart from its picture, and from any files' names."""
    outputs = [o for o in cell.outputs if "data" in o or "saves" not in tags(cell)]
    shown = (output.get("data", {"text/plain": output.get("text")}) for output in outputs)
    return as_html(data for data in shown if "text/plain" in data and "image/png" not in data)


def example_of(inputs: NotebookNode, lesson: Lesson) -> dict[str, Any]:
    """What the page needs in order to rework an example."""
    originals: dict[str, Any] = {}
    exec(inputs.source, {}, originals)
    own = _cells_of(inputs, lesson)
    return {
        "originals": originals,
        "labels": {name: tr(BOXES[name][0]) if name in BOXES else name for name in originals},
        "working": next(c.source for c in own if not re.search(r"(?m)^plot\.show", c.source)),
        "curves": inputs.metadata.get("curves", ""),
        "pr": int(lesson.number) >= _TEACHES_PR,
    }


def _cells_of(inputs: NotebookNode, lesson: Lesson) -> list[NotebookNode]:
    return [c for c in lesson.cells if c.cell_type == "code" and tags(inputs)[1] in tags(c)][1:]


def _inputs(cell: NotebookNode, lesson: Lesson) -> str:
    example = example_of(cell, lesson)
    boxes = [
        (name, fields.as_typed(value), tr(BOXES[name][1]) if name in BOXES else "")
        for name, value in example["originals"].items()
    ]
    return code(cell.source) + part(
        "inputs", boxes, example, [c.id for c in _cells_of(cell, lesson)]
    )


def _python(cell: NotebookNode, lesson: Lesson, picture: Picture | None) -> str:
    if "answer" in tags(cell):
        return quiz.answer_form(cell) or quiz.editor(cell)
    if "inputs" in tags(cell) and "own-file" not in tags(cell):
        return _inputs(cell, lesson)
    outputs = f'<div class="outputs">{results(cell)}</div>'
    if picture:
        summary = (
            tr("Python for this explorer") if picture.controls else tr("Python for this figure")
        )
        typing = part("sequence") if picture.lacks_typing else ""
        return figure(picture) + typing + _folded(summary, cell.source) + outputs
    if cell.id == "imports":
        return _folded(tr("Python: the imports"), cell.source) + outputs
    if is_folded(cell):
        comment = cell.source.splitlines()[0].removeprefix("# ")
        return _folded(f"Python: {comment[0].lower()}{comment[1:]}", cell.source) + outputs
    if (lines := len(cell.source.splitlines())) > _LINES_OPEN_ON_A_PHONE:
        summary = tr("Python: {lines} lines", lines=lines)
        return _folded(summary, cell.source, 'class="code long" open') + outputs
    return f'<div class="code">{code(cell.source)}</div>{outputs}'


def _question(cell: NotebookNode) -> str:
    question = read_question(cell.source)
    answer = prose(cell.source[cell.source.index("<details>") :])
    return prose(question.asked) + quiz.options(question, cell) + answer


def cells_html(lesson: Lesson, pictures: Mapping[str, Picture]) -> dict[str, str]:
    """By their ids."""
    html = {}
    for before, cell in zip([lesson.cells[0], *lesson.cells], lesson.cells):
        if cell.cell_type == "code":
            html[cell.id] = _python(cell, lesson, pictures.get(lesson.key(cell)))
        elif "question" in tags(cell):
            html[cell.id] = _question(cell)
        elif "solution" in tags(cell):
            html[cell.id] = prose(quiz.without_python(cell.source, before))
        else:
            html[cell.id] = prose(cell.source) + part("own_file") * ("file-form" in tags(cell))
    return html
