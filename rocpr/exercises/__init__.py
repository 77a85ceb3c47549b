"""Checks for the lessons' exercises. Results stay in this kernel's memory and go nowhere else."""

from rocpr.exercises._checker import check, progress
from rocpr.exercises._result import Outcome, Result

__all__ = ["Outcome", "Result", "check", "progress"]
