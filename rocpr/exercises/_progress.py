"""A lesson's table of results, kept in step with the answers above it."""

import os
import sys
import time
from pathlib import Path
from typing import Any

from rocpr._support.display import listing
from rocpr.exercises import saved, verdicts
from rocpr.exercises._result import Outcome
from rocpr.exercises.catalogue import EXERCISES, LESSONS
from rocpr.exercises.verdicts import Verdict
from rocpr.files.table import Table
from rocpr.language import refusal, tr

_SHELL: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
_FOLDER = Path.cwd() if hasattr(_SHELL, "kernel") else None  # the notebook's
_latest: dict[str, tuple[Outcome, float]] = {}  # since this kernel started, each with its time
_checked_by_this_cell: set[str] = set()
_on_show: set[int] = set()  # the lessons whose table this kernel has displayed


def _results() -> dict[str, Outcome]:
    """Each exercise's outcome: as saved, or as this kernel has checked it since."""
    notebooks = saved.read_folder(_FOLDER) if _FOLDER else []
    name = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    own = [notebook for notebook in notebooks if notebook.path.name == name] or notebooks
    results = saved.results_of(own)
    for exercise, (outcome, when) in _latest.items():
        if all(notebook.saved_at < when for notebook in own if exercise in notebook.results):
            results[exercise] = outcome
    copies = saved.results_of(notebook for notebook in notebooks if notebook not in own)
    return saved.best([*results.items(), *copies.items()])


class _Results(Table):
    _lesson: int

    def _shown(self) -> tuple[list[str], list[list[str]], str]:
        """The table in the reader's language. Its data stay English, for programs."""
        _, rows, size = super()._shown()
        header = [tr("exercise"), tr("name"), tr("result")]
        return header, [[*row[:2], tr(row[2])] for row in rows], size

    def _ipython_display_(self) -> None:
        _on_show.add(self._lesson)
        self._publish(update=False)

    def _publish(self, *, update: bool) -> None:
        data = {"text/plain": repr(self), "text/html": self._repr_html_()}
        name = f"rocpr progress {self._lesson}"
        sys.modules["IPython.display"].display(data, raw=True, display_id=name, update=update)


def _table(lesson: int) -> _Results:
    names, known = list(LESSONS[lesson]), _results()
    outcomes = [known.get(name, Outcome.NOT_ATTEMPTED).value for name in names]
    table = _Results({"exercise": range(1, len(names) + 1), "name": names, "result": outcomes})
    vars(table).update(_lesson=lesson)
    return table


def progress(lesson: int) -> Table:
    """The outcome of each of a lesson's exercises. A pass in any copy of the lesson counts.

    In a notebook, the table follows each answer that is checked after it is displayed.
    """
    if lesson not in LESSONS:
        known = listing(list(LESSONS), len(LESSONS))
        raise refusal(
            "The lessons with exercises are {known}, not {lesson!r}.", known=known, lesson=lesson
        )
    return _table(lesson)


def _running_cell() -> str:
    return str(_SHELL.get_parent()["content"].get("code", "")) if _FOLDER else ""


def name_of(exercise: object) -> str:
    """The exercise's name. A teacher's own goes by the variable that holds it."""
    if isinstance(exercise, str):
        return exercise
    named = verdicts.checked_in(_running_cell())
    return next((name for name in named if _SHELL.user_ns.get(name) is exercise), "")


def record(name: str, outcome: Outcome) -> str:
    """Keep an outcome, and return its line in the log."""
    source = _running_cell()
    verdict = Verdict(name, verdicts.digest(source), outcome)
    if _FOLDER and name in verdicts.checked_in(source):
        verdicts.log(_FOLDER, verdict)
        if outcome == Outcome.WRONG:  # perhaps for want of another cell
            passed = verdict._replace(outcome=Outcome.RIGHT) in verdicts.logged(_FOLDER)
            outcome = Outcome.RIGHT if passed else outcome
    _latest[name] = outcome, time.time()
    _checked_by_this_cell.add(name)
    return verdicts.line_of(verdict)


def _after_cell(run: Any) -> None:
    """Record an answer that raised an error as wrong, and update the tables on show."""
    if run is not None and not run.success and not isinstance(run.error_in_exec, KeyboardInterrupt):
        for name in set(verdicts.checked_in(run.info.raw_cell)) - _checked_by_this_cell:
            if name in EXERCISES:
                record(name, Outcome.WRONG)
    for lesson in _on_show:
        if _checked_by_this_cell & LESSONS[lesson].keys():
            _table(lesson)._publish(update=True)
    _checked_by_this_cell.clear()


if _SHELL:
    _SHELL.events.register("post_run_cell", _after_cell)
