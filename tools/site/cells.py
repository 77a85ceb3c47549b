"""A lesson's cells as the HTML of a page in the book."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from nbformat import NotebookNode

from rocpr.exercises.questions import read_question
from rocpr.language import tr
from tools.lessons import Lesson, is_folded, tags
from tools.site import quiz
from tools.site.browser import fields
from tools.site.browser.outputs import as_html
from tools.site.picture import Picture, figure
from tools.site.prose import code, prose
from tools.site.templating import part

_TEACHES_PR = 5


def _folded(summary: str, source: str) -> str:
    return f'<details class="code"><summary>{escape(summary)}</summary>{code(source)}</details>'


def results(cell: NotebookNode) -> str:
    """What a cell printed or displayed, apart from its picture, and from any files' names."""
    outputs = [o for o in cell.outputs if "data" in o or "saves" not in tags(cell)]
    shown = (output.get("data", {"text/plain": output.get("text")}) for output in outputs)
    return as_html(data for data in shown if "text/plain" in data and "image/png" not in data)


def _comments(source: str) -> Iterator[tuple[str, str]]:
    for line in source.splitlines():
        names, _, comment = line.partition("  # ")
        yield from ((name.strip(), comment) for name in names.partition("=")[0].split(","))


def example_of(inputs: NotebookNode, lesson: Lesson) -> dict[str, Any]:
    """What the page needs in order to rework an example."""
    originals: dict[str, Any] = {}
    exec(inputs.source, {}, originals)
    own = [c for c in lesson.cells if c.cell_type == "code" and tags(inputs)[1] in tags(c)][1:]
    figures = [cell.id for cell in own if re.search(r"(?m)^plot\.show", cell.source)]
    cells = {cell.id: cell.source for cell in own if cell.id not in figures}
    drawn = {"curves": inputs.metadata.get("curves", ""), "pr": int(lesson.number) >= _TEACHES_PR}
    return {"originals": originals, "cells": cells, "figures": figures, **drawn}


def _inputs(cell: NotebookNode, lesson: Lesson) -> str:
    example, comments = example_of(cell, lesson), dict(_comments(cell.source))
    boxes = [(k, fields.as_typed(v), comments[k]) for k, v in example["originals"].items()]
    return code(cell.source) + part("inputs", boxes, example)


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
