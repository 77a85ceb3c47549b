"""A sheet for each person in a class, from a seed that only the instructor has."""

import hmac
import html
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from rocpr._checking.inputs import warn
from rocpr._support.display import listing
from rocpr.files.saving import csv_bytes, write_files
from rocpr.language import refusal, tr
from rocpr.worksheets import _seeds
from rocpr.worksheets._page import document, page, pages
from rocpr.worksheets._seeds import identity
from rocpr.worksheets._sheet import FIRST_TOPICS, draw_problems, html_stem
from rocpr.worksheets._working import Problem

_LONGEST_NAME = 80  # characters, for which a page's header has room


@dataclass(frozen=True)
class ClassSet:
    """Everyone's sheets and everyone's keys as HTML, every answer as CSV, and the private seed."""

    sheets: str
    keys: str
    answers: str
    seed: str
    _people: int = 0

    def save(self, name: str | os.PathLike[str], *, overwrite: bool = False) -> list[Path]:
        """Write NAME.html, NAME-keys.html and NAME-answers.csv. A taken name gets a number."""
        files = {".html": self.sheets.encode(), "-keys.html": self.keys.encode()}
        files["-answers.csv"] = self.answers.encode("utf-8-sig")  # the mark is for Excel
        return write_files(html_stem(name), files, overwrite=overwrite, once=True)

    def __repr__(self) -> str:
        return f"ClassSet({self._people} sheets)"


def _checked(names: str | Iterable[str | int]) -> list[str]:
    places: dict[str, int] = {}
    checked = []
    # A comma may be part of one name, as in "Lee, Ann". These marks never are.
    names = re.split(r"\r\n|[\n\r、，；;]", names.strip()) if isinstance(names, str) else names
    for place, given in enumerate(names, start=1):
        if not isinstance(given, str | Integral):
            raise refusal(
                "Name {place} is not text: {given!r}. Mend it, or remove it.",
                place=place,
                given=given,
            )
        if not identity(str(given)):
            continue
        name = " ".join(str(given).split())
        if len(name) > _LONGEST_NAME:
            raise refusal(
                "Name {place} has {count} characters. Give one name to a line.",
                place=place,
                count=len(name),
            )
        if (first := places.setdefault(identity(name), place)) != place:
            raise refusal(
                "Names {first} and {place} are both {name!r}. If they are two people, add an "
                "initial or a number to one.",
                first=first,
                place=place,
                name=name,
            )
        checked.append(name)
    if not checked:
        raise refusal("names is empty. Give at least one.")
    return checked


def _answers(sheets: Mapping[str, list[Problem]]) -> str:
    rows = [
        [name, number, problem.title, *pair]
        for name, problems in sheets.items()
        for number, problem in enumerate(problems, start=1)
        for pair in problem.answers.items()
    ]
    return csv_bytes(["name", "problem", "title", "question", "answer"], rows).decode("utf-8-sig")


def _warn_of_twins(sheets: Mapping[str, list[Problem]]) -> None:
    """Warn of people with the same sheet. Drawing again could change someone else's."""
    owners: dict[str, list[str]] = {}
    for name, problems in sheets.items():
        owners.setdefault("".join(problem.task for problem in problems), []).append(name)
    if twins := [name for names in owners.values() if len(names) > 1 for name in names]:
        warn(
            "By chance, {twins} share sheets. Add a topic, or raise count.",
            twins=listing(twins),
        )


def class_set(
    names: str | Iterable[str | int],
    seed: str | int | None = None,
    *,
    topics: Sequence[str] = FIRST_TOPICS,
    count: int = 1,
    ties: bool = False,
) -> ClassSet:
    """A sheet for each name, which depends on that name and the seed, and on no other name."""
    names, seed = _checked(names), _seeds.private(seed)
    secret = _seeds.stretched(seed, b"rocpr class set")
    mark = _seeds.mark(secret)
    own_seeds = {n: hmac.digest(secret, identity(n).encode(), "sha256").hex() for n in names}
    sheets = {name: draw_problems(own, topics, count, ties) for name, own in own_seeds.items()}
    _warn_of_twins(sheets)
    cover = tr(
        "<p>The private seed is <code>{seed}</code></p><p>To add a name later, use it again with "
        "<code>topics = {topics!r}</code>, <code>count = {count}</code> and <code>ties = "
        "{ties}</code>. Anyone who has it can make every key.</p><p>This seed puts <b>{mark}</b> "
        "on every page. Another mark means a mistyped seed.</p>",
        seed=html.escape(seed),
        topics=topics,
        count=count,
        ties=ties,
        mark=mark,
    )
    blank, filled = [], [page(tr("Keep this page to yourself"), "", cover)]
    for name, problems in sheets.items():
        whose = f"<bdi>{html.escape(name)}</bdi>"
        blank.append(pages(whose, problems, key=False, mark=f"{mark} · "))
        filled.append(
            pages(tr("Key for {whose}", whose=whose), problems, key=True, mark=f"{mark} · ")
        )
    return ClassSet(
        document(tr("Worksheets"), "".join(blank)),
        document(tr("Keys"), "".join(filled)),
        _answers(sheets),
        seed,
        len(sheets),
    )
