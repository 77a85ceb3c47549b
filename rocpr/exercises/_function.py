"""Judging a function that a learner wrote or mended."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from rocpr.exercises import _messages
from rocpr.exercises._answers import (
    Unordered,
    each,
    near,
    pairwise,
    reordered,
    shape,
    shortened,
    shown,
)
from rocpr.exercises._cases import Case
from rocpr.exercises._result import Outcome, Result, untouched, wrong
from rocpr.exercises._running import Run, run, same_code
from rocpr.language import later, refusal, tr

RAISED = later("The function raised an error on this input.")
PRINTED = later("The function prints, but returns nothing. Give the result back with return.")
NO_RETURN = later(
    "The function returns nothing for this input. Is a return missing, or never reached?"
)
DOTS = later("The function still returns the three dots. Replace them with your result.")
CONSTANT = later(
    "The result is the same in every test. Check that it comes from the arguments, and not from "
    "other cells."
)
OVER_ROUNDED = later(
    "The result is rounded too much. Leave it as it is, or keep at least three decimals."
)
WRONG_FORM = later(
    "The result is not in the form that was asked for. Compare it with the expected one."
)
UNEXPLAINED = later("Here is the smallest test that it fails. Work that one through by hand.")
ONLY_WHEN_LONG = later("It passes the short tests, but fails this long one.")

_LONGEST_BY_HAND = 500  # characters of input
_TOLERANCE = 0.00101  # a function may round to three decimals, along the way and at the end
_close = partial(pairwise, partial(near, tolerance=_TOLERANCE))


class Mistake(NamedTuple):
    """A known mistake, and a function that makes it.

    An answer gets the message only if it does as that function does in every test. Where the
    mistake leaves a choice, such as the order within a tie, the function returns `one_of` them.
    """

    message: str
    function: Callable[..., Any]


@dataclass(frozen=True)
class Function:
    """A function to write or, given the `buggy` one that the lesson shows, to mend."""

    reference: Callable[..., Any]
    make_cases: Iterable[Case] | Callable[[], Iterable[Case]]  # the latter keeps importing quick
    mistakes: Sequence[Mistake] = ()
    buggy: Callable[..., Any] | None = None
    curve: bool = False  # its points may be listed from either end, or given as a set

    def __post_init__(self) -> None:
        if not all(isinstance(known, tuple) and callable(known[-1]) for known in self.mistakes):
            raise refusal('Give the mistakes as a list, such as [Mistake("Why", a_function)].')
        if callable(self.make_cases):
            return
        if not self.cases or not all(isinstance(case, dict) for case in self.cases):
            raise refusal('Give the tests as a list of dicts, such as [{"tp": 3, "fp": 1}].')
        for case in self.cases:
            if error := run(self.reference, list(case.values())).error:
                raise refusal(
                    "The exercise's own solution fails on {case}. {error}", case=case, error=error
                )

    @cached_property
    def cases(self) -> list[Case]:
        """The test cases, without repeats, and with the shortest first."""
        given = self.make_cases() if callable(self.make_cases) else self.make_cases
        by_text = {str(case): case for case in given}
        return [by_text[text] for text in sorted(by_text, key=len)]

    @cached_property
    def _expected(self) -> list[Any]:
        return [run(self.reference, list(case.values())).value for case in self.cases]

    def _tidied(self, value: Any) -> Any:
        return _forwards(value) if self.curve else value

    def judge(self, answer: Any) -> Result:
        if not callable(answer):
            return Result(Outcome.WRONG, tr("Pass the function itself, without brackets after it."))
        if self.buggy and same_code(answer, self.buggy):
            return Result(Outcome.NOT_ATTEMPTED, tr("Mend the function and run this cell again."))
        runs = [run(answer, list(case.values())) for case in self.cases]
        if all(r.value is ... and not r.printed for r in runs):
            return untouched()
        for case, expected, got in zip(self.cases, self._expected, runs):
            if not _close(self._tidied(got.value), expected):
                lines = {
                    tr("input"): ", ".join(f"{name}={shown(v)}" for name, v in case.items()),
                    tr("expected"): shown(expected),
                    tr("got"): got.error or shown(got.value),
                }
                if got.line:
                    lines[tr("line")] = got.line
                if got.printed:
                    lines[tr("printed")] = got.printed.strip()[:500]
                return wrong(self._habit(runs) or _symptom(case, got, expected), lines)
        return Result(Outcome.RIGHT, tr("It passed all {count} tests.", count=len(self.cases)))

    def _habit(self, runs: list[Run]) -> str | None:
        """The mistake, if any, that accounts for the results of all the tests."""
        values = [self._tidied(r.value) for r in runs]
        if all(r.value is None and r.printed and not r.error for r in runs):
            return PRINTED
        if not self.curve and all(isinstance(value, Unordered) for value in values):
            return _messages.A_SET
        if len(values) > 1 and all(pairwise(near, value, values[0]) for value in values):
            return CONSTANT
        for message, function in self.mistakes:
            mistaken = (run(function, list(case.values())) for case in self.cases)
            if all(map(self._alike, runs, mistaken)):
                return message
        if _close(each(lambda x: x / 100, values), self._expected):
            return _messages.PERCENTAGE
        if any(pairwise(partial(shortened, decimals=d), values, self._expected) for d in range(3)):
            return OVER_ROUNDED
        if all(map(partial(reordered, _close), values, self._expected)):
            return _messages.WRONG_ORDER
        return None

    def _alike(self, got: Run, mistaken: Run) -> bool:
        if mistaken.value is None:  # some mistakes raise an error, or never reach their return
            return got.value is None and bool(got.error) == bool(mistaken.error)
        return _close(self._tidied(got.value), self._tidied(mistaken.value))


def _symptom(case: Case, got: Run, expected: Any) -> str:
    """A description of what went wrong in one failed test."""
    if got.error:
        return RAISED
    if got.value is None:
        return NO_RETURN
    if got.value is ...:
        return DOTS
    if not isinstance(got.value, list if isinstance(expected, list) else float):
        return WRONG_FORM
    return UNEXPLAINED if len(str(case)) <= _LONGEST_BY_HAND else ONLY_WHEN_LONG


def _forwards(value: Any) -> Any:
    """A curve's points, from the end that is nearer the origin."""
    if not isinstance(value, list) or any(shape(point) != [float, float] for point in value):
        return value
    if isinstance(value, Unordered):
        return sorted(value)
    return value[::-1] if value and sum(value[0]) > sum(value[-1]) else value
