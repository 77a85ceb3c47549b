"""Exercise results as tables, for one learner or for a class."""

from collections.abc import Sequence
from pathlib import Path

from rocpr._support.display import gap, text_table
from rocpr.course.learners import Learner
from rocpr.exercises import Outcome
from rocpr.exercises.catalogue import EXERCISES, LESSONS, lesson_files
from rocpr.files.saving import csv_bytes, stem_of, write_files
from rocpr.language import later, tr, width

NO_PROOF = later("This reports what was saved. It is no proof of who did the work.")
_KEY = later(
    "2/3   right answers, of all the lesson's exercises\n*     tried: an answer is wrong, or was "
    "typed and not run\n-     never opened and saved\n?     no notebook"
)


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
        ours = {str(n): dict(zip(LESSONS[n], one.outcomes(n))) for n in sorted(one.lessons)}
        for lesson, results in [*ours.items(), *one.own.items()]:
            rows += [[one.name, lesson, *r, i] for i, r in enumerate(results.items(), start=1)]
    content = csv_bytes(["learner", "lesson", "exercise", "result", "number"], rows)
    return write_files(stem_of(path, [".csv"], unwritable=[".xlsx"]), {".csv": content})[0]
