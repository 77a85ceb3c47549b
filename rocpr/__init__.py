"""Evaluate classifiers: the confusion matrix, ROC, AUC and precision-recall."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from rocpr import language as language
from rocpr.confusion import Confusion
from rocpr.files.reading import read_table
from rocpr.files.table import Table
from rocpr.multiclass import MulticlassConfusion, MulticlassRanking
from rocpr.ranking import Ranking
from rocpr.reporting import Report, report
from rocpr.uncertainty import Estimate, bootstrap, compare, delong, intervals, wilson

if TYPE_CHECKING:
    from rocpr import datasets as datasets
    from rocpr import exercises as exercises
    from rocpr import explore as explore
    from rocpr import export as export
    from rocpr import plot as plot
    from rocpr import worksheets as worksheets

__all__ = [
    "Confusion",
    "Estimate",
    "MulticlassConfusion",
    "MulticlassRanking",
    "Ranking",
    "Report",
    "Table",
    "bootstrap",
    "compare",
    "delong",
    "intervals",
    "read_table",
    "report",
    "wilson",
]

_ON_DEMAND = ("datasets", "exercises", "explore", "export", "plot", "worksheets")


def __getattr__(name: str) -> ModuleType:
    # matplotlib and ipywidgets are slow to load, so they wait until they are asked for.
    if name in _ON_DEMAND:
        return import_module(f"rocpr.{name}")
    raise AttributeError(f"module 'rocpr' has no attribute {name!r}")
