"""Judging a number, or a few, that a learner worked out by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rocpr.exercises import _messages
from rocpr.exercises._answers import (
    Unordered,
    each,
    near,
    pairwise,
    plain,
    reordered,
    shape,
    shortened,
    shown,
)
from rocpr.exercises._result import Outcome, Result, wrong
from rocpr.language import later, refusal, sentences, tr

TOO_ROUGH = later("One decimal is too few to tell whether that is right. Give at least two.")
PERHAPS_ROUGH = later(
    "If you rounded to one decimal, give at least two. If not, here is a likely cause."
)
UNEXPLAINED = later("Check your working, or open the hint.")


def _right(number: float, exact: float) -> bool:
    leeway = min(0.00501, 0.03 * abs(exact))  # for rounding along the way
    return near(number, exact, leeway) or shortened(number, exact, 2)


def _rough(number: float, exact: float) -> bool:
    return _right(number, exact) or shortened(number, exact, 1)


def _copied(number: float, exact: float) -> bool:
    """Whether the answer is a mistake's result. Unlike in `_right`, near is not enough."""
    return near(number, exact, 1e-6) or any(shortened(number, exact, d) for d in range(2, 7))


def _numbers(value: Any) -> list[float]:
    numbers = plain(value)
    return numbers if isinstance(numbers, list) else [numbers]


@dataclass(frozen=True)
class ByHand:
    """Each number must be right to two decimals. `mistakes` maps a message to its wrong answer."""

    given: str
    expected: Any
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    names: Sequence[str] = ()  # of its numbers, if it has several

    def __post_init__(self) -> None:
        for value in (self.expected, *self.mistakes.values()):
            if not all(isinstance(number, float) for number in _numbers(value)):
                raise refusal(
                    '{value!r} is not a number. Give the task in words, its answer, and then {{"a '
                    'message": the wrong answer that it explains}}.',
                    value=value,
                )
        for message, value in self.mistakes.items():
            if pairwise(_right, plain(value), plain(self.expected)):
                raise refusal(
                    "The mistake {message!r} gives the right answer. Change a number.",
                    message=message,
                )

    def as_data(self) -> dict[str, Any]:
        """All that a page needs in order to judge as `judge` does, with no Python."""
        return {
            "expected": _numbers(self.expected),
            "shown": shown(plain(self.expected)).strip("[]"),
            "mistakes": [
                [tr(message), _numbers(value)] for message, value in self.mistakes.items()
            ],
            "tooRough": tr(TOO_ROUGH),
            "perhapsRough": tr(PERHAPS_ROUGH),
            "unexplained": tr(UNEXPLAINED),
            "percentage": tr(_messages.PERCENTAGE),
            "wrongOrder": tr(_messages.WRONG_ORDER),
        }

    def judge(self, answer: Any) -> Result:
        value, expected = plain(answer), plain(self.expected)
        if isinstance(value, list) and value and all(item is ... for item in value):
            return Result(Outcome.NOT_ATTEMPTED, tr("Replace each ... with a number."))
        if pairwise(_right, value, expected):
            return Result(Outcome.RIGHT)
        lines = {
            tr("given"): tr(self.given),
            tr("expected"): shown(expected),
            tr("got"): shown(value),
        }
        return wrong(self._diagnose(value, expected), lines, folded=True)

    def _diagnose(self, value: Any, expected: Any) -> str:
        if isinstance(value, Unordered) and isinstance(expected, list):
            return _messages.A_SET
        if shape(value) != shape(expected):
            if isinstance(expected, list):
                return tr(
                    "Enter {count} numbers with commas between them, and no quotes. The decimal "
                    "mark is a point.",
                    count=len(expected),
                )
            return tr("Enter one number, with no quotes. The decimal mark is a point.")
        rough = pairwise(_rough, value, expected)
        for agree in (near, _copied):  # rounding can make two mistakes look alike
            fits = [
                m for m, result in self.mistakes.items() if pairwise(agree, value, plain(result))
            ]
            if len(fits) > 1:
                return UNEXPLAINED
            if fits:
                return sentences(map(tr, [PERHAPS_ROUGH, fits[0]])) if rough else fits[0]
        if rough:
            return TOO_ROUGH
        if pairwise(_right, each(lambda x: x / 100, value), expected):
            return _messages.PERCENTAGE
        if reordered(partial(pairwise, _right), value, expected):
            return _messages.WRONG_ORDER
        return UNEXPLAINED
