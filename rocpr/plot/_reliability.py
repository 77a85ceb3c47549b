"""The reliability diagram: do the scores mean what they say?"""

from numbers import Integral

import numpy as np
from matplotlib.axes import Axes

from rocpr._checking import inputs
from rocpr._support.frozen import Array
from rocpr.language import refusal, tr
from rocpr.plot import _curves
from rocpr.plot.parts import frames, style
from rocpr.plot.parts.legend import legend


def _bin_of(scores: Array, bins: int) -> Array:
    """A score on an edge goes in the bin above, even one that was rounded to just under it."""
    rounding = np.finfo(scores.dtype).eps if scores.dtype.kind == "f" else 0
    return np.searchsorted(np.arange(1, bins) / bins - max(rounding / 2, 1e-15), scores, "right")


def _equal_bin_of(scores: Array, weights: Array, bins: int) -> Array:
    """Equal scores stay together, in the bin in which their middle falls."""
    _, group = np.unique(scores, return_inverse=True)
    sizes = np.bincount(group, weights)
    middles = (sizes.cumsum() - sizes / 2) / sizes.sum()
    return np.asarray(_bin_of(middles, bins)[group])


def reliability(
    value: _curves.Models,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    bins: int = 10,
    equal_counts: bool = False,
) -> Axes:
    """The share of positives against the mean score, in bins of equal width.

    A larger dot holds more cases. Calibrated scores follow the diagonal. `equal_counts` gives each
    bin the same number of cases instead, which helps when most scores are near 0.
    """
    inputs.check_flag("equal_counts", equal_counts)
    if not isinstance(bins, Integral) or not 1 <= bins <= 1000:
        raise refusal("bins must be a whole number from 1 to 1,000, not {bins!r}.", bins=bins)
    named = _curves.rankings(value, label, "scores")
    fix = tr("A reliability diagram needs the probability of the positive class.")
    for _, r in named:
        if r.lower_is_positive:
            raise refusal("This ranking has lower_is_positive. {fix}", fix=fix)
        outside = np.abs(r.y_score - 0.5) > 0.5 + inputs.rounding_of(r.y_score)
        inputs.refuse_rows(outside, r.y_score, "y_score", tr("a value outside 0 to 1"), fix)
    ax = _curves.curve_axes(ax, len(named))
    frames.unit_square(ax, tr("Mean score"), tr("Share that are positive"))
    ax.plot([0, 1], [0, 1], color=style.GREY, lw=1, ls="--")
    for name, r in named:
        weights = np.ones(len(r.y_true)) if r.weights is None else r.weights
        place = (
            _equal_bin_of(r.y_score, weights, bins) if equal_counts else _bin_of(r.y_score, bins)
        )
        size, scores, positives = (
            np.bincount(place, weights * v) for v in (1, r.y_score.clip(0, 1), r.y_true)
        )
        used = size > 0
        x, y = scores[used] / size[used], positives[used] / size[used]
        colour = _curves.draw(ax, x, y, name, area="", fill=False, steps=False)
        ax.scatter(x, y, s=15 + 300 * size[used] / size.sum(), color=colour, clip_on=False)
    legend(ax)
    return ax
