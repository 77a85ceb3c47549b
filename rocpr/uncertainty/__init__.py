"""How far a result might be from the truth. docs/intervals.md gives the formulas.

`intervals` and `compare` get a measure's variance from the influence of each row (`_influence.py`)
and from how the rows were sampled (`_design.py`). `delong` and `bootstrap` are the classical ways.
"""

from rocpr.uncertainty._bootstrap import bootstrap
from rocpr.uncertainty._compare import compare
from rocpr.uncertainty._curve import curves_that_fit
from rocpr.uncertainty._delong import delong
from rocpr.uncertainty._design import Design
from rocpr.uncertainty._estimate import Estimate, complement
from rocpr.uncertainty._intervals import intervals
from rocpr.uncertainty._shares import loosest_within, wilson

__all__ = [
    "Design",
    "Estimate",
    "bootstrap",
    "compare",
    "complement",
    "curves_that_fit",
    "delong",
    "intervals",
    "loosest_within",
    "wilson",
]
