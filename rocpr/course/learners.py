"""Each person's results, from their notebooks and the site's files of results."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from rocpr._support.display import listing
from rocpr.course import copies
from rocpr.course.entries import Entry
from rocpr.course.owners import Person, could_be_work
from rocpr.exercises import Outcome, saved, verdicts
from rocpr.exercises.catalogue import EXERCISES, LESSONS
from rocpr.language import refusal, tr

Results = list[tuple[str, Outcome]]
_MADE_BY_LESSONS = (".csv", ".html", ".png", ".svg", ".txt", ".xml", ".xlsx")


@dataclass
class Learner:
    name: str
    results: dict[str, Outcome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    lessons: set[int] = field(default_factory=set)  # those for which there is a readable notebook
    opened: set[int] = field(default_factory=set)
    own: dict[str, dict[str, Outcome]] = field(default_factory=dict)  # a teacher's, by title

    def outcomes(self, lesson: int) -> list[Outcome]:
        return [self.results.get(name, Outcome.NOT_ATTEMPTED) for name in LESSONS[lesson]]

    def add(self, results: Results, *, opened: bool) -> None:
        self.results = saved.best([*self.results.items(), *results])
        lessons = {n for n, own in LESSONS.items() if own.keys() & dict(results).keys()}
        self.lessons |= lessons
        self.opened |= lessons if opened else set()


def _from_site(content: bytes) -> Results:
    try:
        stored = json.loads(content)
        tried, done = stored["tried"], (LESSONS.get(int(x[:2]), {}) for x in stored.get("done", ()))
        results = dict.fromkeys((name for own in done for name in own), Outcome.NOT_ATTEMPTED)
        results |= dict.fromkeys(stored["code"], Outcome.NOT_RUN)
        results |= dict.fromkeys(tried, Outcome.WRONG)
        return list((results | dict.fromkeys(stored["passed"], Outcome.RIGHT)).items())
    except (ValueError, LookupError, TypeError, RecursionError):
        raise refusal("is damaged, or is not a file of results") from None


def _beneath(entries: Iterable[Entry], person: Person) -> Iterator[Entry]:
    for entry in (e for e in entries if not any(e is stray for stray in person.strays)):
        yield from _beneath(entry.inside, person)
        yield entry


def _learner(person: Person, titles: Counter[tuple[str, str]]) -> Learner:
    one, found, sources = Learner(person.name), list(_beneath(person.entries, person)), []
    logs = {entry.path.parent: entry for entry in found if entry.path.name == verdicts.LOG}

    @cache
    def logged(folder: Path) -> set[verdicts.Verdict]:
        return verdicts.in_log(logs[folder].read() if folder in logs else b"")

    for entry in found:
        try:
            if entry.problem:
                raise ValueError(entry.problem)
            if entry.is_folder or not could_be_work(entry):
                continue
            if ".ipynb" not in entry.path.name.lower():
                one.add(_from_site(entry.read()), opened=True)
                one.lessons |= set(LESSONS)
                sources.append((entry.path, "site"))
                continue
            book = saved.parse(entry.path, entry.read(), logged(entry.path.parent))
        except ValueError as error:
            one.notes.append(
                tr("{path} {problem}, and is left out.", path=entry.path, problem=error)
            )
            continue
        tried = set(book.results.values()) - {Outcome.NOT_ATTEMPTED}
        used = bool(tried) or copies.was_saved_by_jupyter(book) or not copies.is_untouched(book)
        one.add([*book.results.items()], opened=used)
        if book.results and not copies.KEPT.search(entry.path.name):
            sources.append((entry.path, next(iter(book.results))))
        if own := [result for result in book.results.items() if result[0] not in EXERCISES]:
            key, title = saved.definitions(book.content), Path(copies.lesson_of(book)).stem
            one.own[key] = saved.best([*one.own.get(key, {}).items(), *own])
            titles[key, own[0][0] if title == person.name else title] += 1
    others = [e.path for e in found if not could_be_work(e) and e.path.name != verdicts.LOG]
    others += [e.path for e in found if e.path.suffix == ".zip" and not e.inside and not e.problem]
    others = [path for path in others if not (one.results and path.suffix in _MADE_BY_LESSONS)]
    others += [entry.path for entry in person.strays]
    one.notes += _notes(one, [] if person.by_platform else sources, others)
    return one


def _notes(one: Learner, sources: list[tuple[Path, str]], others: list[Path]) -> Iterator[str]:
    """Notes on files that did not count, and on files that may be several people's."""
    times, own_name = Counter(work for _, work in sources), rf"\d\d_|rocpr|{re.escape(one.name)}"
    doubtful = [
        f"{path.parent.name}/{path.name}"
        for path, work in sources
        if times[work] > 1
        or (work in (*EXERCISES, "site") and not re.search(own_name, path.name, re.IGNORECASE))
    ]
    if doubtful and len(sources) > 1:
        yield tr(
            "{name} counts {files} as one learner's. If they are not, give each learner a folder.",
            name=one.name,
            files=listing(doubtful),
        )
    if others:
        files = listing([path.name for path in others])
        yield tr("{name}: {files} did not count.", name=one.name, files=files)
    if not one.results:
        yield tr("{name} has no notebook or results.", name=one.name)


def read_learners(people: Sequence[Person]) -> list[Learner]:
    """Each person's results. A teacher's notebook gets the title that most copies have."""
    titles: Counter[tuple[str, str]] = Counter()
    learners = [_learner(person, titles) for person in people]
    title_of = dict(sorted(titles, key=lambda pair: (-len(pair[1]), titles[pair], pair[1])))
    for one in learners:
        one.own = {title_of[key]: results for key, results in one.own.items()}
    return learners
