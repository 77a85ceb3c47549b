"""Checks for the lessons' exercises. Results stay in the learner's own notebook."""

from rocpr.exercises._by_hand import ByHand
from rocpr.exercises._checker import check
from rocpr.exercises._function import Function, Mistake
from rocpr.exercises._progress import progress
from rocpr.exercises._result import Outcome, Result

__all__ = ["ByHand", "Function", "Mistake", "Outcome", "Result", "check", "progress"]
