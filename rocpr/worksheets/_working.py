"""A problem, and the parts that problems are made of."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from rocpr import sketch
from rocpr._support.display import html_table
from rocpr.sketch import Point


class Problem(NamedTuple):
    """`task`, `space` and `working` are HTML."""

    title: str
    task: str
    space: str  # where the learner works
    working: str  # the same space, filled in
    answers: Mapping[str, object]
    height: int  # the most millimetres of a page that it takes
    given: str  # the task without its instructions, for a question bank
    asks: "Mapping[str, Answer]"  # each question that a machine could mark


class Answer(NamedTuple):
    name: str
    working: str
    value: Fraction

    @property
    def decimal(self) -> str:
        """The number as a decimal. A half rounds up, as it does by hand."""
        return f"{float(round(self.value + Fraction(1, 10**9), 3)):g}"


def share(name: str, top: int, bottom: int, formula: str = "") -> Answer:
    return Answer(name, f"{formula}{top}/{bottom}", Fraction(int(top), int(bottom)))


def blanks(*answers: Answer) -> str:
    return "".join(f'<p class="blank">{a.name} = {"_" * 22}</p>' for a in answers)


def worked(*answers: Answer) -> str:
    lines = []
    for a in answers:
        steps = f" = {a.working}" if a.working else ""
        sign = "=" if a.value * 1000 % 1 == 0 else "≈"
        lines.append(f"<p>{a.name}{steps} {sign} <b>{a.decimal}</b></p>")
    return "".join(lines)


def values(*answers: Answer) -> dict[str, object]:
    return {answer.name: answer.decimal for answer in answers}


def points_in_words(points: Iterable[Point]) -> str:
    return " ".join(f"({x:.3g}, {y:.3g})" for x, y in points)


def table_pair(header: list[str], rows: list[list[str]], given: int = 0) -> tuple[str, str]:
    """A table with only its first `given` columns filled in, and the whole of it."""
    empty = [row[:given] + [""] * (len(row) - given) for row in rows]
    return html_table(header, empty), html_table(header, rows)


def beside(*parts: str) -> str:
    return f'<div class="beside">{"".join(f"<div>{part}</div>" for part in parts)}</div>'


def grid(
    x: str, y: str, columns: int, rows: int, line: Iterable[Point] = (), dots: Iterable[Point] = ()
) -> str:
    return sketch.square(x, y, sketch.line(line) * bool(line) + sketch.dots(dots), columns, rows)
