"""Figures. Each drawing function takes `ax`, returns it, and leaves rcParams alone."""

from rocpr.plot import colours
from rocpr.plot._by_threshold import by_threshold
from rocpr.plot._cases import pairs, ranked, scores
from rocpr.plot._curves import pr, roc
from rocpr.plot._intervals import coverage, intervals
from rocpr.plot._matrix import confusion
from rocpr.plot._notebook import note, panels, show
from rocpr.plot._reliability import reliability
from rocpr.plot._working import equal_costs, votes

__all__ = [
    "by_threshold",
    "colours",
    "confusion",
    "coverage",
    "equal_costs",
    "intervals",
    "note",
    "pairs",
    "panels",
    "pr",
    "ranked",
    "reliability",
    "roc",
    "scores",
    "show",
    "votes",
]
