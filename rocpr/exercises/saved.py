"""Exercise results, read from saved notebooks. Nothing is run."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from rocpr.exercises import verdicts
from rocpr.exercises._result import Outcome
from rocpr.exercises.catalogue import EXERCISES, lesson_files
from rocpr.exercises.verdicts import Verdict
from rocpr.language import refusal
from rocpr.locale.notebooks import source_of

USUAL_FOLDER = "my-course"
_DOTS = re.compile(r"(?m)^[^#\n]*(=|return) \.\.\.")
_OWN = re.compile(r"(?m)^(\w+) *= *(?:\w+\.)*(?:ByHand|Function)\(")
_WORST_FIRST = [Outcome.NOT_ATTEMPTED, Outcome.WRONG, Outcome.NOT_RUN, Outcome.RIGHT]
# Notebooks of versions 1 and 2 hold a verdict only as these words. They are stored data.
_STORED_WORDS = {
    "○ Not attempted.": Outcome.NOT_ATTEMPTED,
    "✓ Right.": Outcome.RIGHT,
    "✗ Wrong.": Outcome.WRONG,
}


class Notebook(NamedTuple):
    path: Path
    saved_at: float
    content: dict[str, Any]
    verdicts: set[Verdict]
    results: dict[str, Outcome]


def stamp_of(content: dict[str, Any]) -> dict[str, Any]:
    """What rocpr keeps in a notebook's metadata. Those of version 1 have nothing."""
    return dict(content.get("metadata", {}).get("rocpr", {}))


def _answers(content: dict[str, Any]) -> Iterator[tuple[list[str], str, dict[str, Any]]]:
    """Each answer cell's exercises, its digest, and the cell."""
    for cell in (cell for cell in content["cells"] if cell.get("cell_type") == "code"):
        source, name = source_of(cell), cell.get("id", "")  # in case its check is mistyped
        named = [name.removeprefix("answer-").replace("-", "_")] * name.startswith("answer-")
        if names := list(dict.fromkeys([*named, *verdicts.checked_in(source)])):
            yield names, verdicts.digest(source), cell


def _shown(outputs: list[dict[str, Any]]) -> Iterator[Outcome]:
    """The outcomes shown by errors, and by the outputs of versions 1 and 2."""
    for output in outputs:
        if "rocpr" not in output.get("metadata", {}):
            text = "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))
            yield from map(_STORED_WORDS.__getitem__, re.findall("|".join(_STORED_WORDS), text))
        # A missing import, or a stop by hand, says nothing about the answer. Both are stored text.
        stopped = output.get("ename") in (None, "KeyboardInterrupt")
        if not stopped and "'exercises'" not in output["evalue"]:
            yield Outcome.WRONG


def verdicts_in(content: dict[str, Any], known: set[Verdict]) -> set[Verdict]:
    """The verdicts on a notebook's exercises: those that it holds, and those already known."""
    answers = [(names, answer, c.get("outputs", [])) for names, answer, c in _answers(content)]
    lines = [o.get("metadata", {}).get("rocpr") for _, _, outputs in answers for o in outputs]
    found = known.union(verdicts.from_lines([*stamp_of(content).get("verdicts", []), *lines]))
    # An output may be older than its cell's text, so it is believed only if nothing else is known.
    judged = {verdict.exercise for verdict in found if verdict.outcome != Outcome.NOT_ATTEMPTED}
    for names, answer, outputs in answers:
        shown = zip(names[::-1], list(_shown(outputs))[::-1])  # a cell displays its last value
        found |= {Verdict(name, answer, outcome) for name, outcome in shown if name not in judged}
    exercises = {name for names, _, _ in answers for name in names}
    return {verdict for verdict in found if verdict.exercise in exercises}


@cache
def _blank_answers() -> set[str]:
    lessons = (json.loads(path.read_bytes()) for path in lesson_files())
    return {answer for lesson in lessons for _, answer, _ in _answers(lesson)}


def definitions(content: dict[str, Any]) -> str:
    """The digest of the cells that define a teacher's own exercises."""
    return verdicts.digest("\n".join(filter(_OWN.search, map(source_of, content["cells"]))))


def _results(content: dict[str, Any], known: set[Verdict]) -> Iterator[tuple[str, Outcome]]:
    code = "\n".join(map(source_of, content["cells"]))
    own = set(_OWN.findall(code) if "ByHand(" in code or "Function(" in code else ())
    times: Counter[str] = Counter()
    for names, answer, cell in _answers(content):
        for name in (name for name in names if name in EXERCISES or name in own):
            is_blank = _DOTS.search(source_of(cell)) if name in own else answer in _blank_answers()
            outcomes = [v.outcome for v in known if (v.exercise, v.answer) == (name, answer)]
            times[name] += name in own  # a teacher may use one variable for several exercises
            key = f"{name}-{times[name]}" if times[name] > 1 else name
            unjudged = Outcome.NOT_ATTEMPTED if is_blank else Outcome.NOT_RUN
            yield from ((key, outcome) for outcome in outcomes or [unjudged])


def best(results: Iterable[tuple[str, Outcome]]) -> dict[str, Outcome]:
    """Each exercise's best outcome, so that a pass anywhere counts. They keep their order."""
    found: dict[str, Outcome] = {}
    for name, outcome in results:
        found[name] = max(outcome, found.get(name, outcome), key=_WORST_FIRST.index)
    return found


def results_of(notebooks: Iterable[Notebook]) -> dict[str, Outcome]:
    return best(result for notebook in notebooks for result in notebook.results.items())


def parse(path: Path, text: bytes, logged: set[Verdict], saved_at: float = 0) -> Notebook:
    try:
        content = json.loads(text)
        known = verdicts_in(content, logged)
        return Notebook(path, saved_at, content, known, best(_results(content, known)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise refusal("is damaged, or is not a notebook") from None


def read(path: Path) -> Notebook:
    """One saved notebook. If it cannot be read, the ValueError says why."""
    try:
        return parse(path, path.read_bytes(), verdicts.logged(path.parent), path.stat().st_mtime)
    except OSError as error:
        raise refusal("cannot be opened ({strerror})", strerror=error.strerror) from None


def read_folder(folder: Path) -> list[Notebook]:
    """The folder's notebooks, without any that cannot be read."""
    notebooks = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        with suppress(ValueError):
            notebooks.append(read(path))
    return notebooks
