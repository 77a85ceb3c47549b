"""Checking an answer."""

from dataclasses import replace

from rocpr._support.display import listing
from rocpr.exercises import _progress
from rocpr.exercises._kinds import Exercise
from rocpr.exercises._result import Outcome, Result, untouched
from rocpr.exercises.catalogue import EXERCISES
from rocpr.language import tr


def check(name: str | Exercise, answer: object) -> Result:
    """Judge a value or a function. This reports, and never raises.

    Give the name of one of the course's exercises, or a ByHand or a Function of your own.

    >>> check("precision_by_hand", 0.67)
    ✓ Right.
    """
    exercise = EXERCISES.get(name) if isinstance(name, str) else name
    if not isinstance(exercise, Exercise):
        known = listing(list(EXERCISES), len(EXERCISES))
        own = tr("For one of your own, give the ByHand or the Function itself, with no quotes.")
        words = tr(
            "There is no exercise {name!r}. {own} The course's are {known}.",
            name=name,
            own=own,
            known=known,
        )
        return Result(Outcome.NOT_ATTEMPTED, words)
    if answer is ... or answer is None:
        result = untouched()
    else:
        try:
            result = exercise.judge(answer)
        except Exception as error:  # an answer can be any object at all
            result = Result(Outcome.WRONG, tr("The answer could not be read: {error}", error=error))
    return replace(result, _verdict=_progress.record(_progress.name_of(name), result.outcome))
