"""Figures with sliders. End a notebook cell with one of these calls to display it."""

from rocpr.explore._after_a_test import after_a_test
from rocpr.explore._averages import averages
from rocpr.explore._costs import costs
from rocpr.explore._imbalance import imbalance
from rocpr.explore._live import Explorer
from rocpr.explore._one_case import one_case
from rocpr.explore._oversampling import oversampling
from rocpr.explore._own_file import own_file
from rocpr.explore._people import people
from rocpr.explore._resamples import resamples
from rocpr.explore._sampling import sampling
from rocpr.explore._separation import separation
from rocpr.explore._sequence import sequence
from rocpr.explore._thresholds import counts, curves, metrics, one_vs_rest, pairs, threshold
from rocpr.explore._walk import walk

__all__ = [
    "Explorer",
    "after_a_test",
    "averages",
    "costs",
    "counts",
    "curves",
    "imbalance",
    "metrics",
    "one_case",
    "one_vs_rest",
    "oversampling",
    "own_file",
    "pairs",
    "people",
    "resamples",
    "sampling",
    "separation",
    "sequence",
    "threshold",
    "walk",
]
