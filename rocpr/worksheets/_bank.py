"""Questions for a learning platform to mark: the worksheets' problems, or the lessons' own."""

import base64
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from numbers import Integral
from pathlib import Path
from random import Random

from rocpr._checking.inputs import check_flag, warn
from rocpr.exercises.catalogue import lesson_files
from rocpr.exercises.questions import read_question
from rocpr.files.saving import stem_of, write_files
from rocpr.language import refusal, tr
from rocpr.locale import notebooks
from rocpr.locale.notebooks import source_of
from rocpr.worksheets import _formats, _seeds
from rocpr.worksheets._formats import Choice, Item, Kinds
from rocpr.worksheets._problems import WRITERS
from rocpr.worksheets._sheet import FIRST_TOPICS, checked_topics
from rocpr.worksheets._working import worked

_TOLERANCE = 0.005
_MAX_VARIANTS = 500


@dataclass(frozen=True, repr=False)
class QuestionBank:
    """Questions by their kind. `seed` is the private seed, which is in none of the files."""

    title: str
    kinds: Kinds = field(hash=False)
    seed: str | None = None

    def save(self, name: str | os.PathLike[str], *, overwrite: bool = False) -> list[Path]:
        """Write NAME.xml for Moodle, and NAME.zip for Canvas."""
        files = {".xml": _formats.moodle(self.title, self.kinds)}
        if find_spec("text2qti"):
            files[".zip"] = _formats.canvas(self.title, self.kinds, draw_one=bool(self.seed))
        else:
            warn(
                "Only Moodle's file was written. For Canvas's, start the course with `uv run "
                "--extra canvas rocpr start`, or pip install text2qti."
            )
        stem = stem_of(name, [".xml", ".zip"], unwritable=())
        return write_files(stem, files, overwrite=overwrite, once=True)

    def __repr__(self) -> str:
        return f"QuestionBank({sum(map(len, self.kinds.values()))} questions)"


def _plain(html: str) -> str:
    """The HTML on one line, and with nothing that needs our styles."""
    html = re.sub("<svg.*?</svg>", "", " ".join(html.split()))
    return html.replace("<table>", '<table border="1" cellpadding="5">')


def _variants(topic: str, random: Random, count: int, ties: bool) -> tuple[str, list[Item]]:
    items: dict[str, Item] = {}
    title = ""
    while len(items) < count:
        if not (problem := WRITERS[topic](random, ties)):
            continue
        asks = list(problem.asks.items())
        question, answer = asks.pop(len(items) % len(asks))
        if any(abs(other.value - answer.value) <= 2 * _TOLERANCE for _, other in asks):
            continue  # a mix-up of two measures would earn the mark
        form = tr(
            "Give a decimal to three places, not a percentage. Within {tolerance} is right.",
            tolerance=_TOLERANCE,
        )
        text, title = _plain(f"{problem.given}<p><b>{question}</b> {form}</p>"), problem.title
        # The interval's working is for two models, and its question gives only one.
        working = worked(answer) if topic == "interval" else problem.working
        value, name = round(float(answer.value), 4), f"{title} {len(items) + 1}"
        items.setdefault(problem.given, Item(name, text, _plain(working), value, _TOLERANCE))
    return title, list(items.values())


def question_bank(
    seed: str | int | None = None,
    *,
    topics: Sequence[str] = FIRST_TOPICS,
    variants: int = 30,
    ties: bool = False,
) -> QuestionBank:
    """So many different questions on each topic, each with one number for its answer."""
    if not isinstance(variants, Integral) or not 1 <= variants <= _MAX_VARIANTS:
        raise refusal(
            "variants must be a whole number from 1 to {max_variants}, not {variants!r}.",
            max_variants=_MAX_VARIANTS,
            variants=variants,
        )
    check_flag("ties", ties)
    topics, seed = checked_topics(topics), _seeds.private(seed)
    secret = _seeds.stretched(seed, b"rocpr question bank").hex()
    kinds = dict(_variants(t, Random(f"{secret} {t}"), variants, ties) for t in topics)
    return QuestionBank(
        tr("Evaluating classifiers, {mark}", mark=_seeds.mark(secret.encode())), kinds, seed
    )


def _html(markdown: str) -> str:
    import mistune

    markdown = re.sub(r"(?m)<!--.*?-->|^#+ .*", "", markdown)
    return _plain(str(mistune.html(re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown))))


def _asked_in(path: Path, number: int) -> Iterator[Item]:
    content = notebooks.read(path)
    tags = [cell["metadata"].get("tags", []) for cell in content["cells"]]
    asking = [i for i, own in enumerate(tags) if "question" in own]
    drawn = [i for i in asking if "figure" in tags[i]]
    cells = content["cells"]
    if drawn and not cells[drawn[0] - 1]["outputs"]:  # only the English figures are stored
        cells[: drawn[-1]] = notebooks.run(content | {"cells": cells[: drawn[-1]]})["cells"]
    for place, i in enumerate(asking, start=1):
        q = read_question(source_of(cells[i]))
        choices = [
            Choice(_html(f"**{k}.** {text}"), _html(q.reasons[k]), k == q.right)
            for k, text in q.options.items()
        ]
        item = Item(f"{number}.{place}", _html(q.asked), choices=choices)
        for output in cells[i - 1]["outputs"] if i in drawn else ():
            if png := output.get("data", {}).get("image/png"):
                alt = output["metadata"]["image/png"]["alt"]
                item = item._replace(picture=base64.b64decode("".join(png)), alt=alt)
        yield item


def lesson_questions(lessons: Sequence[int] | None = None) -> QuestionBank:
    """The lessons' multiple-choice questions. Their answers are public, so they suit practice."""
    asked = {int(p.name[:2]): p for p in lesson_files() if b'"question"' in p.read_bytes()}
    chosen = list(asked) if lessons is None else lessons
    if not isinstance(chosen, list | tuple | range) or not chosen or not {*chosen} <= {*asked}:
        raise refusal(
            "lessons must list some of {asked}, not {lessons!r}.",
            asked=list(asked),
            lessons=lessons,
        )
    titles = (source_of(notebooks.read(asked[n])["cells"][0]).splitlines()[0] for n in chosen)
    kinds = {t.removeprefix("# "): [*_asked_in(asked[n], n)] for t, n in zip(titles, chosen)}
    return QuestionBank(tr("Evaluating classifiers, for practice"), kinds)
