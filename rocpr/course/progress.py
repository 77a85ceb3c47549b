"""The `rocpr progress` command: exercise results, for one learner or for a class."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from rocpr._support.display import gap, text_table
from rocpr.course import copies, from_site, owners
from rocpr.exercises import Outcome, saved
from rocpr.exercises.catalogue import EXERCISES, LESSONS, lesson_files
from rocpr.files.saving import csv_bytes, stem_of, write_files
from rocpr.language import later, tr, width

NO_PROOF = later("This reports what was saved. It is no proof of who did the work.")
_KEY = later(
    "2/3   right answers, of all the lesson's exercises\n*     tried: an answer is wrong, or was "
    "typed and not run\n-     never opened and saved\n?     no notebook"
)


class Learner(NamedTuple):
    name: str
    results: dict[str, Outcome]
    notes: list[str]
    lessons: list[int]  # those for which there is a readable notebook
    opened: list[int]
    own: dict[str, dict[str, Outcome]]  # a teacher's own exercises, by their notebook's title

    def outcomes(self, lesson: int) -> list[Outcome]:
        return [self.results.get(name, Outcome.NOT_ATTEMPTED) for name in LESSONS[lesson]]


def _lessons_with(exercises: Iterable[str]) -> list[int]:
    present = set(exercises)
    return [number for number, own in LESSONS.items() if present & own.keys()]


def _title(notebook: saved.Notebook, learners: Sequence[Path]) -> str:
    """Its name or, where that is its learner's, the name of its first exercise."""
    stem = Path(copies.lesson_of(notebook)).stem
    return next(iter(notebook.results), stem) if notebook.path in learners else stem


def _titles(notebooks: Iterable[saved.Notebook], learners: Sequence[Path]) -> dict[str, str]:
    """Notebooks that define the same exercises share a title, since learners rename their files."""
    named = [(saved.definitions(n.content), _title(n, learners)) for n in notebooks]
    times = Counter(named)
    return dict(sorted(named, key=lambda pair: (-len(pair[1]), times[pair], pair[1])))


def _own(notebooks: list[saved.Notebook], titles: dict[str, str]) -> dict[str, dict[str, Outcome]]:
    found: dict[str, list[tuple[str, Outcome]]] = {}
    for notebook in notebooks:
        if own := [result for result in notebook.results.items() if result[0] not in EXERCISES]:
            found.setdefault(titles[saved.definitions(notebook.content)], []).extend(own)
    return {name: saved.best(own) for name, own in found.items()}


def _learner(name: str, place: Path, held: saved.Held, titles: dict[str, str]) -> Learner:
    """From a folder, which may hold notebooks and the site's files of results, or one of either."""
    folders, (notebooks, damaged) = saved.folders_in(place), held
    in_browser, site_files = list[tuple[str, Outcome]](), list[Path]()
    for path in (file for folder in folders for file in from_site.files_in(folder)):
        if (found := from_site.read(path)) is not None:
            in_browser, site_files = [*in_browser, *found], [*site_files, path]
        elif path == place or "rocpr" in path.name:
            damaged[path] = tr("is damaged, or is not a file of results")
    notes = [
        tr("{path} {problem}, and is left out.", path=path, problem=problem)
        for path, problem in damaged.items()
    ]
    notes += owners.combined(name, notebooks, site_files)
    used = (n for n in notebooks if copies.was_saved_by_jupyter(n) or not copies.is_untouched(n))
    results = saved.best([*saved.results_of(notebooks).items(), *in_browser])
    tried = [name for name, outcome in results.items() if outcome != Outcome.NOT_ATTEMPTED]
    opened = _lessons_with([*tried, *dict(in_browser), *saved.results_of(used)])
    lessons = list(LESSONS) if site_files else _lessons_with(results)
    if lessons and (absent := [str(number) for number in LESSONS if number not in lessons]):
        notes.append(
            tr(
                "{name} has no readable notebook for lesson {absent}.",
                name=name,
                absent=", ".join(absent),
            )
        )
    notes += owners.unread(name, folders, found_work=bool(notebooks or lessons or damaged))
    return Learner(name, results, notes, lessons, opened, _own(notebooks, titles))


def _names(folders: Sequence[Path]) -> list[str]:
    """Each folder's name. Where two share one, they get as much of their paths as it takes."""
    paths = [os.path.abspath(folder) for folder in folders]
    stems = [re.sub(r"\.(json|ipynb)$", "", path) for path in paths]
    times = Counter(stems)
    parts = [Path(s if times[s] == 1 else path).parts for s, path in zip(stems, paths)]
    names = [own[-1] for own in parts]
    for depth in range(2, max(map(len, parts), default=0) + 1):
        times = Counter(names)
        names = [n if times[n] == 1 else "/".join(own[-depth:]) for n, own in zip(names, parts)]
    return names


def read_learners(folders: Sequence[Path]) -> list[Learner]:
    folders = list({os.path.abspath(folder): folder for folder in folders}.values())
    held = [saved.read_folders(*saved.folders_in(place)) for place in folders]
    titles = _titles((n for notebooks, _ in held for n in notebooks), folders)
    return [_learner(*one, titles) for one in zip(_names(folders), folders, held)]


def _in_words(outcomes: list[Outcome]) -> str:
    line = tr("{right} of {count} right", right=outcomes.count(Outcome.RIGHT), count=len(outcomes))
    for kind in (Outcome.WRONG, Outcome.NOT_RUN):
        if found := [str(i) for i, outcome in enumerate(outcomes, start=1) if outcome == kind]:
            line += tr("; {kind}: exercise {found}", kind=tr(kind), found=", ".join(found))
    return line


def course_table(one: Learner) -> str:
    """A line for each lesson."""
    titles, lines = {lesson.name[:2]: lesson.stem for lesson in lesson_files()}, {}
    for number in LESSONS:
        absent = tr("not opened") if number in one.lessons else tr("no notebook")
        words = _in_words(one.outcomes(number)) if number in one.opened else absent
        lines[titles.get(f"{number:02}", str(number))] = words
    lines |= {
        tr("{name} (extra)", name=name): _in_words([*own.values()]) for name, own in one.own.items()
    }
    longest = max(map(width, lines))
    return "\n".join(f"{title}{gap(title, longest)}  {words}" for title, words in lines.items())


def _share(outcomes: list[Outcome]) -> str:
    stuck = Outcome.WRONG in outcomes or Outcome.NOT_RUN in outcomes
    return f"{outcomes.count(Outcome.RIGHT)}/{len(outcomes)}{'*' if stuck else ' '}"


def class_table(learners: Sequence[Learner]) -> str:
    """A line for each learner, with the exercises that are right in each lesson."""
    extra = sorted({name for one in learners for name in one.own})
    sizes = [max(len(one.own.get(name, ())) for one in learners) for name in extra]
    rows = []
    for one in learners:
        cells = [
            _share(one.outcomes(n)) if n in one.opened else "-  " if n in one.lessons else "?  "
            for n in LESSONS
        ]
        cells += [_share([*one.own[n].values()]) if n in one.own else "?  " for n in extra]
        every = [
            *map(one.results.get, EXERCISES),
            *(o for x in one.own.values() for o in x.values()),
        ]
        rows.append(
            [one.name, *cells, f"{every.count(Outcome.RIGHT)}/{len(EXERCISES) + sum(sizes)}"]
        )
    table = text_table(
        [tr("learner"), *(f"{number:02} " for number in LESSONS), *extra, tr("all")], rows
    )
    return f"{table}\n\n{tr(_KEY)}"


def save_csv(learners: Sequence[Learner], path: Path) -> Path:
    rows = []
    for one in learners:
        ours = {str(n): dict(zip(LESSONS[n], one.outcomes(n))) for n in one.lessons}
        for lesson, results in [*ours.items(), *one.own.items()]:
            rows += [[one.name, lesson, *r, i] for i, r in enumerate(results.items(), start=1)]
    content = csv_bytes(["learner", "lesson", "exercise", "result", "number"], rows)
    return write_files(stem_of(path, [".csv"], unwritable=[".xlsx"]), {".csv": content})[0]
