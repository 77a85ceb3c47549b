"""The kinds of exercise, and how each judges an answer."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

from rocpr.exercises._answers import Run, close, each, plain, run, same_code, shape, shown
from rocpr.exercises._result import Outcome, Result

Case = dict[str, Any]  # a function's arguments, by name
PERCENTAGE = "That is a percentage. Give a fraction between 0 and 1."
PRINTED = "The function prints its result. Use return instead."
NO_RETURN = "The function returns nothing. Is a return missing, or never reached?"
CONSTANT = (
    "The result is the same for every input. Use the arguments, and nothing from other cells."
)
WRONG_ORDER = "Those are the right values, in the wrong order."
TOO_ROUGH = "That is close, but too roughly rounded. Give at least two decimals."
UNTOUCHED = Result(Outcome.NOT_ATTEMPTED, "Replace the ... and run this cell again.")


class Exercise(Protocol):
    def judge(self, answer: Any) -> Result: ...


def _wrong(message: str, lines: Mapping[str, str], *, folded: bool = False) -> Result:
    evidence = "\n".join(f"{name + ':':10}{text}" for name, text in lines.items())
    return Result(Outcome.WRONG, message, evidence, folded)


def _reordered(value: Any, expected: Any) -> bool:
    if not isinstance(expected, list) or shape(value) != shape(expected):
        return False
    ours, theirs = (sorted(each(lambda x: round(x, 3), v)) for v in (value, expected))
    return close(ours, theirs, 0.0051)


@dataclass(frozen=True)
class ByHand:
    """A number or a few, right to two decimals. `mistakes` maps a message to its wrong answer."""

    given: str
    expected: Any
    mistakes: Mapping[str, Any]

    def judge(self, answer: Any) -> Result:
        value, expected = plain(answer), plain(self.expected)
        if isinstance(value, list) and value and all(item is ... for item in value):
            return Result(Outcome.NOT_ATTEMPTED, "Replace each ... with a number.")
        if self._rounds_to(value, expected):
            return Result(Outcome.RIGHT)
        lines = {"given": self.given, "expected": shown(expected), "got": shown(value)}
        return _wrong(self._diagnose(value, expected), lines, folded=True)

    @staticmethod
    def _rounds_to(value: Any, exact: Any) -> bool:
        cut_off = each(lambda x: math.floor(100 * x + 1e-9) / 100, exact)
        return close(value, exact, 0.00501) or close(value, cut_off, 1e-9)

    def _diagnose(self, value: Any, expected: Any) -> str:
        if shape(value) != shape(expected):
            many = isinstance(expected, list)
            wanted = f"{len(expected)} numbers with commas between them" if many else "one number"
            return f"Enter {wanted}, with no quotes. The decimal mark is a point."
        for message, mistaken in self.mistakes.items():
            if any(
                close(value, each(partial(round, ndigits=d), plain(mistaken)), 1e-6)
                for d in range(2, 8)
            ):
                return message
        if self._rounds_to(each(lambda x: x / 100, value), expected):
            return PERCENTAGE
        if _reordered(value, expected):
            return WRONG_ORDER
        if close(value, each(lambda x: round(x, 1), expected), 1e-9):
            return TOO_ROUGH
        return "Check your working, or open the hint."


class Mistake(NamedTuple):
    """A known mistake, and a function that makes it.

    Some can be made in many ways. `explains` then says whether it could account for one wrong
    result, and an answer whose every failure it explains is taken to have made it.
    """

    message: str
    function: Callable[..., Any]
    explains: Callable[[Case, Any], bool] | None = None


@dataclass(frozen=True)
class Function:
    """A function to write or, given the `buggy` one that the lesson shows, to mend."""

    reference: Callable[..., Any]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake]
    buggy: Callable[..., Any] | None = None
    tolerance: float = 0.00051  # a function may round to three decimals
    reversible: bool = False  # a curve may be listed from either end

    def _runs(self, function: Callable[..., Any]) -> list[Run]:
        runs = [run(function, list(case.values())) for case in self.cases]
        return [r._replace(value=_forwards(r.value)) for r in runs] if self.reversible else runs

    def _agree(self, ours: list[Run], theirs: list[Run]) -> list[bool]:
        return [close(a.value, b.value, self.tolerance) for a, b in zip(ours, theirs)]

    def judge(self, answer: Any) -> Result:
        if not callable(answer):
            return Result(Outcome.WRONG, "Pass the function itself, without brackets after it.")
        if self.buggy and same_code(answer, self.buggy):
            return Result(Outcome.NOT_ATTEMPTED, "Mend the function and run this cell again.")
        runs, expected = self._runs(answer), self._runs(self.reference)
        if all(r.value is ... and not r.printed for r in runs):
            return UNTOUCHED
        failed = [i for i, agrees in enumerate(self._agree(runs, expected)) if not agrees]
        if not failed:
            return Result(Outcome.RIGHT, f"It passed all {len(self.cases)} tests.")
        i = min(failed, key=lambda i: len(str(shape(plain(self.cases[i].values())))))
        lines = {
            "input": ", ".join(f"{name}={shown(v)}" for name, v in self.cases[i].items()),
            "expected": shown(expected[i].value),
            "got": runs[i].error or shown(runs[i].value),
        }
        if runs[i].printed:
            lines["printed"] = runs[i].printed.strip()[:500]
        return _wrong(self._diagnose(runs, expected, failed, runs[i]), lines)

    def _diagnose(self, runs: list[Run], expected: list[Run], failed: list[int], first: Run) -> str:
        if first.error:
            return "The function raised an error on this input."
        if first.value is None or first.value is ...:
            return PRINTED if first.printed else NO_RETURN
        for mistake in self.mistakes:
            if all(self._agree(runs, self._runs(mistake.function))):
                return mistake.message
        fractions = [r._replace(value=each(lambda x: x / 100, r.value)) for r in runs]
        if all(self._agree(fractions, expected)):
            return PERCENTAGE
        if all(close(r.value, runs[0].value, 0) for r in runs):
            return CONSTANT
        for message, _, explains in self.mistakes:
            if explains and all(explains(self.cases[i], runs[i].value) for i in failed):
                return message
        if all(_reordered(runs[i].value, expected[i].value) for i in failed):
            return WRONG_ORDER
        return "Here is the smallest test that it fails. Work that one through by hand."


def _forwards(value: Any) -> Any:
    points = isinstance(value, list) and all(shape(point) == [float, float] for point in value)
    return value[::-1] if points and value and sum(value[0]) > 1.999 else value


@dataclass(frozen=True)
class Construction:
    """Build an example. `judge` accepts any that has the property asked for."""

    judge: Callable[[Any], Result]
