"""How far a result might be from the truth.

`intervals` and `compare` rest on one idea, which `_reach.py` explains. `delong` and `bootstrap` are
the classical methods.
"""

from rocpr.uncertainty._bootstrap import bootstrap
from rocpr.uncertainty._curve import curves_that_fit
from rocpr.uncertainty._delong import delong
from rocpr.uncertainty._estimate import Estimate
from rocpr.uncertainty._intervals import compare, intervals, wilson

__all__ = ["Estimate", "bootstrap", "compare", "curves_that_fit", "delong", "intervals", "wilson"]
