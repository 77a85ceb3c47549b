"""Whose work is whose. docs/api.md gives the rule."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rocpr.course.copies import KEPT
from rocpr.course.entries import Entry
from rocpr.exercises.catalogue import lesson_files
from rocpr.exercises.saved import USUAL_FOLDER

_MOODLE = re.compile(r"(.+?)_assignsubmission_")
_CANVAS = re.compile(r"(.*?)(?:LATE_)?(anon_\w{5}|(?<![^_])\d+)_(\d+(?=_)|(?:text|link)\.html$)")
_OWN_NAMES = {
    USUAL_FOLDER,
    "uploads",
    "rocpr-results.json",
    *(path.name for path in lesson_files()),
}


class Person(NamedTuple):
    name: str
    entries: list[Entry]
    strays: Sequence[Entry] = ()  # folders that lie among one learner's lessons
    by_platform: bool = False  # which vouches that the work is one person's


def could_be_work(entry: Entry) -> bool:
    return entry.is_folder or entry.path.name.lower().endswith((".ipynb", ".json", ".ipynb.txt"))


def _is_the_courses(entry: Entry) -> bool:
    return KEPT.sub("", entry.path.name) in _OWN_NAMES


def _platform_names(entries: list[Entry]) -> list[str | None]:
    """Each entry's person, if its name is in Moodle's or Canvas's pattern.

    Canvas's pattern could be chance, so it needs several people, and no file's id twice.
    """
    canvas = [_CANVAS.match(entry.path.name) for entry in entries]
    ids = [found[3] for found in canvas if found and found[3].isdigit()]
    names = [found and found[1] + found[2] for found in canvas]
    if len(set(ids)) == len(ids) and len(set(names) - {None}) > 1:
        return names
    return [found and found[1] for found in (_MOODLE.match(entry.path.name) for entry in entries)]


def _unwrapped(entry: Entry) -> Entry:
    work = list(filter(could_be_work, entry.inside))
    wraps = len(work) == 1 and work[0].is_folder and not _is_the_courses(work[0])
    return _unwrapped(work[0]) if wraps and not _MOODLE.match(work[0].path.name) else entry


def _spread(entries: list[Entry]) -> Iterator[Entry]:
    """The entries, with each platform's download replaced by the submissions in it."""
    for entry, person in zip(entries, _platform_names(entries)):
        inside = [] if person else _unwrapped(entry).inside
        yield from inside if any(_platform_names(inside)) else [entry]


def _names(entries: list[Entry]) -> list[str]:
    """A name for each entry, with as much of its path as it takes to tell them apart."""
    paths = [os.path.abspath(entry.path) for entry in entries]
    stems = [re.sub(r"(?i)(\.(json|ipynb|txt|zip))+$", "", path) for path in paths]
    times = Counter(stems)
    parts = [Path(s if times[s] == 1 else path).parts for s, path in zip(stems, paths)]
    names = [own[-1] for own in parts]
    for depth in range(2, max(map(len, parts), default=0) + 1):
        times = Counter(names)
        names = [n if times[n] == 1 else "/".join(own[-depth:]) for n, own in zip(names, parts)]
    return names


def one_learner(entry: Entry) -> Person:
    strays = [e for e in entry.inside if e.is_folder and not _is_the_courses(e)]
    return Person(_names([entry])[0], [entry], strays)


def people_in(given: list[Entry]) -> list[Person]:
    """The people whose work was given, each with their entries."""
    if len(given) == 1:
        inner = _unwrapped(given[0])
        work = list(filter(could_be_work, inner.inside))
        if not work or 2 * sum(map(_is_the_courses, work)) > len(work):
            return [one_learner(inner)]
        given = inner.inside
    entries, people = list(_spread(given)), dict[str, Person]()
    for entry, known, name in zip(entries, _platform_names(entries), _names(entries)):
        name = known or name
        people.setdefault(name, Person(name, [], by_platform=bool(known))).entries.append(entry)
    return list(people.values())
