"""Running each lesson for its pictures, unless an earlier build's are still right."""

import ast
import contextlib
import hashlib
import io
import json
import re
import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import cache
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import matplotlib.pyplot as plt
import nbformat
from tqdm import tqdm

from rocpr import language, plot
from rocpr.course.on_save import strip_widgets
from rocpr.exercises.catalogue import lesson_files
from rocpr.explore import Explorer
from rocpr.locale import notebooks
from tools.lessons import REPOSITORY, Lesson, tags
from tools.site.capture.panels import still_picture
from tools.site.capture.recording import record
from tools.site.picture import Picture

_SAME_ANYWHERE = re.compile(r"explore\.\w+\(\)")
_INGREDIENTS = ["uv.lock", "rocpr/**/*.py", "rocpr/**/*.csv"]
_INGREDIENTS += ["tools/site/capture/*.py", "tools/site/picture.py"]


class Step(NamedTuple):
    cell: str
    code: str
    typed: list[str]  # the sequences that the text before it asks the reader to type


def steps(lesson: Lesson) -> list[Step]:
    return [
        Step(
            lesson.key(cell),
            cell.source,
            re.findall("`([PN()]+)`", before.source) * ("explore." in cell.source),
        )
        for before, cell in pairwise(lesson.cells)
        if cell.cell_type == "code" and "answer" not in tags(cell)
    ]


def run(steps: list[Step]) -> Iterator[tuple[Step, Explorer | str]]:
    """Each explorer, and the alt text of each figure, while that is the current figure."""
    names: dict[str, Any] = {}
    shown: list[str] = []
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as scratch:  # some lessons write files
        for step in steps:
            *statements, last = ast.parse(step.code).body
            value = None
            with (
                contextlib.chdir(scratch),
                contextlib.redirect_stdout(io.StringIO()),
                patch.object(plot, "show", shown.append),
            ):
                exec(compile(ast.Module(statements, []), step.cell, "exec"), names)
                if isinstance(last, ast.Expr):
                    value = eval(ast.unparse(last), names)
                else:
                    exec(ast.unparse(last), names)
            if shown:
                yield step, shown.pop()
                plt.close("all")
            elif isinstance(value, Explorer):
                yield step, value


def _capture(steps: list[Step], folder: Path, fingerprint: str, code: str) -> None:
    language.use(code)
    warnings.filterwarnings("error", "Glyph")  # or the figure would show boxes
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    pictures = {}
    for step, result in run(steps):
        if isinstance(result, Explorer):
            pictures[step.cell] = asdict(record(result, folder.parent, step.cell, step.typed))
        else:
            pictures[step.cell] = asdict(still_picture(plt.gcf(), result, folder.parent, step.cell))
    (folder / f"{fingerprint}.json").write_text(json.dumps(pictures), encoding="ascii")


def _fingerprint(recipe: object) -> str:
    return hashlib.sha256(_ingredients(language.current()) + repr(recipe).encode()).hexdigest()[:16]


@cache
def _ingredients(code: str) -> bytes:
    patterns = [*_INGREDIENTS, f"rocpr/locale/{code}[.-]*"]
    files = [path for pattern in patterns for path in sorted(REPOSITORY.glob(pattern))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()


def _in_parallel(words: str, work: Callable[..., None], jobs: list[tuple[Any, ...]]) -> None:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        running = [pool.submit(work, *job) for job in jobs]
        for job in tqdm(running, f"{words} ({language.current()})", disable=not running):
            job.result()


def _store(content: dict[str, Any], path: Path) -> None:
    notebook = notebooks.run(content)
    strip_widgets(notebook)
    nbformat.write(notebook, path)


def write_notebooks(folder: Path) -> None:
    """With their outputs, which only the English ones have until they are run."""
    folder.mkdir(parents=True, exist_ok=True)
    jobs = []
    for path in lesson_files():
        content, stored = notebooks.read(path), folder / path.name
        content["metadata"]["built_from"] = fingerprint = _fingerprint(content)
        if language.current() == language.ENGLISH:
            shutil.copy(path, stored)
        elif not stored.exists() or fingerprint.encode() not in stored.read_bytes():
            jobs.append((content, stored))
    _in_parallel("Running the lessons", _store, jobs)


def capture(lessons: list[Lesson], figures: Path) -> dict[str, Picture]:
    """The picture of every cell that has one, by the cell's key."""
    first_use: dict[str, str] = {}
    repeats: dict[str, str] = {}
    jobs = []
    for lesson in lessons:
        for step in steps(lesson):
            if _SAME_ANYWHERE.fullmatch(step.code):
                first = first_use.setdefault(step.code, step.cell)
                repeats |= {step.cell: first} if first != step.cell else {}
        own = [step for step in steps(lesson) if step.cell not in repeats]
        jobs.append((own, figures / lesson.number, _fingerprint(own), language.current()))
    indexes = [folder / f"{fingerprint}.json" for _, folder, fingerprint, _ in jobs]
    waiting = [job for job, index in zip(jobs, indexes) if not index.exists()]
    _in_parallel("Drawing the lessons", _capture, waiting)
    pictures = {
        cell: Picture(**fields)
        for index in indexes
        for cell, fields in json.loads(index.read_text(encoding="ascii")).items()
    }
    return pictures | {cell: pictures[first] for cell, first in repeats.items()}
