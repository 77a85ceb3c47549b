"""The order in which cases are laid out in a row."""

import numpy as np

from rocpr._support.frozen import Array
from rocpr._support.sorting import keys_of
from rocpr.ranking import Ranking


def row_order(ranking: Ranking) -> Array:
    """The row numbers from the best score to the worst. In a tie, the positives come first."""
    return np.lexsort((~ranking.y_true, keys_of(ranking.y_score, ranking.lower_is_positive)))
