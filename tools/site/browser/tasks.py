"""What a lesson's page can ask for. Each task takes plain values, and returns some."""

import json
import re
import sys
import traceback
from collections.abc import Callable
from html import escape
from types import ModuleType
from typing import Any

import rocpr
from rocpr import Ranking, Table, exercises, sketch
from rocpr.examples import Refusal
from rocpr.language import later, refusal, sentences, tr
from tools.site.browser import fields, own_file
from tools.site.browser.outputs import CELL, as_html, run

_LONGEST_SEQUENCE = 200
_ADVICE = {
    SyntaxError: later("Check that line's brackets, colons and quotes. They must be half-width."),
    IndentationError: later("Lines that belong together must be indented alike."),
    NameError: later("A name is mistyped, or has not been given a value yet."),
}


def _where(error: BaseException, source: str) -> str:
    """The learner's own line, and the error in a few words."""
    frames = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == CELL]
    number = error.lineno if isinstance(error, SyntaxError) else [None, *frames][-1]
    words = traceback.format_exception_only(error)[-1].strip()[:300]
    lines = source.splitlines()
    if not number or number > len(lines):
        return words
    line = lines[number - 1].strip()
    return tr("Line {number}: {line}", number=number, line=line) + f"\n{words}"


def check(exercise: str, variable: str, source: str) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__"}
    try:
        printed = as_html(run(source, names))
    except (Exception, SystemExit) as error:
        advice = [tr(words) for kind, words in _ADVICE.items() if type(error) is kind]
        stopped = sentences([tr("Python stopped at an error."), *advice])
        result = exercises.Result(exercises.Outcome.WRONG, stopped, _where(error, source))
        return {"outcome": result.outcome, "html": result._repr_html_()}
    if variable not in names:
        raise refusal(
            "Keep the name {variable}, which is how the checker finds your answer.",
            variable=variable,
        )
    result = exercises.check(exercise, names[variable])
    return {"outcome": result.outcome, "html": printed + result._repr_html_()}


def _pictures(shown: Any, labels: dict[str, str], pr: bool) -> str:
    """Rankings as plain curves, a matrix as its table, and a tuple's parts in turn."""
    if isinstance(shown, tuple):
        return "".join(_pictures(part, labels, pr) for part in shown)
    if not isinstance(shown, Ranking | dict):
        return as_html([{"text/html": shown._repr_html_()}])
    rankings = {"": shown} if isinstance(shown, Ranking) else shown
    return sketch.curves({labels.get(name, name): r for name, r in rankings.items()}, with_pr=pr)


def rework(
    originals: dict[str, Any],
    typed: dict[str, str],
    labels: dict[str, str],
    working: str,
    curves: str,
    pr: bool,
) -> dict[str, Any]:
    """How each box was read, and then the results or else the box at fault and why."""
    names, read = {}, {}
    for name, like in originals.items():
        try:
            read[name] = names[name] = fields.read(typed[name], like)
        except ValueError as error:
            return {"read": read, "boxes": [name], "fault": str(error)}
    try:
        html = as_html(run(working, names))
    except Refusal as error:
        boxes = [name for name in re.findall(r"`(\w+)`", error.marked) if name in labels]
        fault = re.sub(r"`(\w+)`", lambda m: f"“{labels.get(m[1], m[1])}”", error.marked)
        return {"read": read, "boxes": boxes, "fault": fault}
    if curves:  # which may be named after boxes, unless they are named after the reader's classes
        html += _pictures(eval(curves, names), {} if "classes" in labels else labels, pr)
    return {"read": read, "html": html}


def step_through(letters: str) -> dict[str, Any]:
    """A picture and a row of numbers for each operating point."""
    ranking, steps = Ranking.from_sequence(fields.read(letters, "")), []
    if len(ranking.y_true) > _LONGEST_SEQUENCE:
        raise refusal(
            "Type at most {longest_sequence} letters.", longest_sequence=_LONGEST_SEQUENCE
        )
    for c in ranking.counts:
        row = {tr("predicted positive"): c.tp + c.fp, "TP": c.tp, "FP": c.fp, "FPR": c.fpr}
        row |= {tr("recall"): c.recall, tr("precision"): c.precision}
        numbers = Table({name: [x if x == x else tr("undefined")] for name, x in row.items()})
        steps.append(
            numbers._repr_html_() + sketch.curves({"": ranking}, sketch.View({"": ("", c)}))
        )
    return {"steps": steps}


_TASKS: list[Callable[..., dict[str, Any]]] = [check, rework, step_through]
_TASKS += [own_file.look, own_file.make_report]


def serve(task: str, arguments: str) -> str:
    """The worker's one way in. Both the arguments and the answer are JSON."""
    try:
        return json.dumps({t.__name__: t for t in _TASKS}[task](**json.loads(arguments)))
    except (ValueError, OSError, MemoryError) as error:
        return json.dumps({"refusal": escape(str(error) or repr(error))})


if sys.platform == "emscripten":  # examples import it for their figures, which are not drawn here
    sys.modules["rocpr.plot"] = vars(rocpr)["plot"] = ModuleType("plot")
