"""Questions that are answered with a click, and exercises that take a typed answer."""

import ast
import json
import re
from html import escape

from nbformat import NotebookNode

from rocpr.exercises import ByHand
from rocpr.exercises.catalogue import EXERCISES
from rocpr.exercises.questions import Question
from rocpr.exercises.verdicts import checked_in
from rocpr.language import later, tr
from tools.site.prose import code, phrase


def options(question: Question, cell: NotebookNode) -> str:
    """A plain list, which the page's script turns into buttons."""
    items = "".join(
        f'<li{" data-right" * (letter == question.right)}><span class="option"><b>{letter}.</b> '
        f'{phrase(text)}</span><span class="reason" hidden>{phrase(question.reasons[letter])}'
        "</span></li>"
        for letter, text in question.options.items()
    )
    name = cell.id.rpartition("-")[2]  # browsers have stored their passes under this
    return f'<div class="question" data-name="{name}"><ul class="options">{items}</ul></div>'


def by_hand(stub: NotebookNode) -> ByHand | None:
    exercise = EXERCISES.get(checked_in(stub.source)[0])
    return exercise if isinstance(exercise, ByHand) else None


def without_python(solution: str, stub: NotebookNode) -> str:
    """A by-hand exercise's solution, with its line of Python turned into sums and their results."""
    if not (exercise := by_hand(stub)):
        return solution
    words, code, end = re.split("```(?:python)?", solution)
    value = ast.parse(code.partition("=")[2].strip(), mode="eval").body
    sums = value.elts if isinstance(value, ast.Tuple) else [value]
    results = []
    for label, term, number in zip(exercise.names or [""], sums, exercise.as_data()["expected"]):
        working = ast.unparse(term).replace("*", "×").replace("-", "−").replace(" / ", "/")
        rounded = float(f"{number:.3g}")
        sign = "=" if rounded == round(number, 9) else "≈"
        working = "" if isinstance(term, ast.Constant) else f"{working} {sign} "
        results.append(f"{tr(label)}{' = ' * bool(label)}{working}{rounded:g}")
    answer = "; ".join(results)
    return words + tr("**Answer:** {answer}", answer=answer) + end


def answer_form(stub: NotebookNode) -> str:
    """A box for each number. Empty if the exercise needs Python."""
    if not (exercise := by_hand(stub)):
        return ""
    boxes = "".join(
        f'<label><span>{escape(label)}</span><input autocomplete="off" spellcheck="false"></label>'
        for label in map(tr, exercise.names or [later("Your answer")])
    )
    on_paper = tr("Work it out on paper, and compare with the solution.")
    return (
        f'<form class="by-hand" data-name="{checked_in(stub.source)[0]}" hidden '
        f'data-definition="{escape(json.dumps(exercise.as_data()))}">'
        f'<div class="boxes">{boxes}<button class="primary">{tr("Check")}</button></div></form>'
        f"<noscript><p>{on_paper}</p></noscript>"
    )


def editor(stub: NotebookNode) -> str:
    """The stub without the lines that call the checker, which the page does for itself."""
    name, variable = re.findall(r'check\("(\w+)", (\w+)\)', stub.source)[0]
    source = re.sub(r"(?m)^(from rocpr import exercises|exercises\.check.*)$\n*", "", stub.source)
    attributes = f'class="in-python" data-name="{name}" data-variable="{variable}"'
    return f"<div {attributes}>{code(source.strip())}</div>"
