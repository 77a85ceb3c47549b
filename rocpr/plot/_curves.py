"""ROC and precision-recall curves."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias, cast

import numpy as np
from matplotlib.axes import Axes

from rocpr import sketch
from rocpr._checking import inputs
from rocpr._support.display import number
from rocpr._support.frozen import Array
from rocpr.confusion import Confusion
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassRanking, ScoreAverage
from rocpr.plot import _marks, _overlays
from rocpr.plot.parts import frames, style
from rocpr.plot.parts.classes import class_rankings
from rocpr.plot.parts.legend import FITS_INSIDE, enter, legend
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.style import AREA
from rocpr.plot.parts.text import short_names
from rocpr.plot.parts.walk import Walk
from rocpr.ranking import Ranking

Curve: TypeAlias = Ranking | ScoreAverage
Models: TypeAlias = Curve | MulticlassRanking | Mapping[str, Curve] | Sequence[Curve]

MAX_CURVES = 20  # there are this many combinations of colour and dashes
_MAX_DOTS = 41


def thin(x: Array, y: Array, strips: int = 800) -> tuple[Array, Array]:
    """Keep the first, last, lowest and highest point of each thin strip. x must not decrease."""
    if len(x) <= 4 * strips:
        return x, y
    edges = np.unique([*np.searchsorted(x, np.linspace(x[0], x[-1], strips)), len(x)])
    keep = np.unique(
        [(a, b - 1, a + y[a:b].argmin(), a + y[a:b].argmax()) for a, b in pairwise(edges)]
    )
    return x[keep], y[keep]


def _named(value: Models, label: str | None) -> list[tuple[str | None, Curve]]:
    named: list[tuple[str | None, Curve]]
    if isinstance(value, MulticlassRanking):
        named = list(class_rankings(value).items())
    elif isinstance(value, Mapping):
        named = [("None" if name is None else name, model) for name, model in value.items()]
    elif isinstance(value, list | tuple):
        named = [(tr("model {i}", i=i), model) for i, model in enumerate(value, start=1)]
    else:
        named = [(label, value)]  # type: ignore[list-item]  # checked just below
    for _, model in named:
        style.require(model, Ranking, ScoreAverage)
    if not 1 <= len(named) <= MAX_CURVES:
        raise refusal(
            "One figure takes 1 to {max_curves} curves, not {count:,}. Pick some, or draw an "
            "average such as .macro or .micro.",
            max_curves=MAX_CURVES,
            count=len(named),
        )
    return named


def curve_axes(ax: Axes | None, curves: int) -> Axes:
    """Axes with room for the legend of this many curves."""
    return style.axes(ax, 7.4, max(3.9, 0.22 * curves)) if curves > FITS_INSIDE else style.axes(ax)


def draw(ax: Axes, x: Array, y: Array, name: str | None, area: str, fill: bool, steps: bool) -> str:
    """Draw one curve in the next free style, and return its colour."""
    look = style.model_style(sum(line.get_gid() == "curve" for line in ax.lines))
    x, y = thin(x, y)
    drawstyle = "steps-pre" if steps else "default"
    (line,) = ax.plot(x, y, drawstyle=drawstyle, zorder=3, gid="curve", **look)
    if name is not None or area:
        enter(line, name, area)
    if fill:
        ax.fill_between(
            x, y, step="pre" if steps else None, color=AREA, alpha=0.7, lw=0, gid="area"
        )
    return str(look["color"])


def _ranking(model: Curve, feature: str) -> Ranking:
    if not isinstance(model, Ranking):
        raise refusal(
            "A mean of several curves has no {feature}. Use one class, or .micro.", feature=feature
        )
    return model


def rankings(value: Models, label: str | None, feature: str) -> list[tuple[str | None, Ranking]]:
    return [(name, _ranking(model, feature)) for name, model in _named(value, label)]


def _roc_points(named: Mapping[str, Any], ax: Axes | None) -> Axes:
    for c in named.values():
        style.require(c, Confusion)
        if np.ndim(c.tp) or np.isnan(c.balanced_accuracy):
            raise refusal("A point needs a single matrix, with positives and negatives in it.")
    ax = style.axes(ax)
    frames.roc_frame(ax)
    points = [(c.fpr, c.tpr) for c in named.values()]
    style.marker(ax).set_data(*zip(*points))
    for name, (x, y) in zip(short_names(list(named)), points):
        words = write(ax, name, (x, y), ha="right" if x > 0.7 else "left")
        words.set(anncoords="offset points", position=(-11 if x > 0.7 else 11, 0))
    frames.name_diagonal(ax)
    return ax


def roc(
    value: Models | Confusion | Mapping[str, Confusion],
    *,
    ax: Axes | None = None,
    label: str | None = None,
    threshold: float | None = None,
    area: bool = True,
    fill: bool = False,
    band: float = False,
    hull: bool = False,
    cost_ratio: float | None = None,
    walk: bool = False,
    thresholds: Sequence[float] | bool = False,
    strips: bool = False,
    max_fpr: float | None = None,
) -> Axes:
    """The ROC curve of a ranking, of several (a list, or a dict by name), or of each class.

    `threshold` marks an operating point, `area` puts the AUC in the legend, `fill` shades it.
    `band` adds a pointwise band at that level (True means 0.95). `hull` adds the convex
    hull. `cost_ratio`, the cost of a miss in false alarms, adds the cheapest iso-cost line.

    To show the working: `walk` colours each step by its class, `thresholds` writes them (all, or
    those listed) at their points, `strips` cuts the area into strips with their heights, and
    `max_fpr` shades the partial AUC. A dict of Confusions is drawn as named points.
    """
    if isinstance(value, Confusion):
        value = {label or "": value}
    if isinstance(value, Mapping) and any(isinstance(c, Confusion) for c in value.values()):
        return _roc_points(value, ax)
    named = _named(cast(Models, value), label)
    if max_fpr is not None:
        max_fpr = inputs.check_between("max_fpr", max_fpr, 0, 1, ends="(]")
    if cost_ratio is not None:
        inputs.check_between("cost_ratio", cost_ratio, 0, np.inf)
    ax = curve_axes(ax, len(named))
    frames.roc_frame(ax)
    for name, model in named:
        rates = model.counts if isinstance(model, Ranking) else model
        auc = f"AUC {number(model.auc)}" if area else ""
        colour = draw(ax, rates.fpr, rates.tpr, name, auc, fill or strips, steps=False)
        if walk:
            Walk(ax, _ranking(model, "walk").counts).show(len(rates.fpr))
        if strips:
            _marks.slices(ax, rates.fpr, rates.tpr[:-1], rates.tpr[1:])
        if max_fpr is not None:
            _marks.partial_area(ax, _ranking(model, "partial area"), max_fpr)
        if isinstance(model, Ranking) and len(model.thresholds) <= _MAX_DOTS:
            ax.plot(rates.fpr, rates.tpr, "o", ms=4, color=colour, zorder=3)
        if threshold is not None:
            point = _ranking(model, "threshold").at(threshold)
            style.marker(ax).set_data([point.fpr], [point.tpr])
        if band:
            _overlays.band(ax, _ranking(model, "band"), sketch.roc_heights, band, colour)
    if hull:
        lines = [_overlays.hull(ax, _ranking(model, "hull")) for _, model in named]
        enter(lines[0], tr("convex hull"))
    if cost_ratio is not None:
        lines = [_overlays.cheapest_line(ax, _ranking(m, "costs"), cost_ratio) for _, m in named]
        enter(lines[0], tr("iso-cost line"))
    if strips:  # the diagonal would run through their heights
        frames.hide_chance(ax)
    elif thresholds is False and max_fpr is None and cost_ratio is None:  # those need the room
        frames.name_diagonal(ax)
    legend(ax, "lower right" if min(model.auc for _, model in named) > 0.55 else "best")
    for _, model in named if thresholds is not False else ():
        _marks.thresholds(ax, _ranking(model, "thresholds"), thresholds)
    return ax


def _pr_points(ranking: Ranking, interpolate: bool) -> tuple[Array, Array]:
    c = ranking.counts
    tp, flagged = c.tp, c.tp + c.fp
    if interpolate:  # add operating points in between, as if each tie were broken evenly
        finer = np.union1d(flagged, np.interp(np.linspace(0, tp[-1], 600), tp, flagged))
        tp, flagged = np.interp(finer, flagged, tp), finer
    precision = tp[1:] / flagged[1:]
    # Precision is undefined with nothing flagged, so the curve starts level with its first point.
    return tp / tp[-1], np.append(precision[0], precision)


def pr(
    value: Models,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    threshold: float | None = None,
    area: bool = True,
    fill: bool = False,
    band: float = False,
    interpolate: bool = False,
    rectangles: bool = False,
) -> Axes:
    """Precision against recall, over a dashed line at the prevalence. Options are as for `roc`.

    The curve is drawn in steps, whose area is the average precision. `interpolate` draws the
    true path between the points instead, whose area is `interpolated_pr_area`. `rectangles` cuts
    the average precision into its rectangles, with their heights.
    """
    if rectangles and interpolate:
        raise refusal("The rectangles lie under the steps. Leave out interpolate=.")
    named = rankings(value, label, "PR curve")
    ax = curve_axes(ax, len(named))
    frames.pr_frame(ax)
    prevalences = [r.counts[0].prevalence for _, r in named]
    for (name, r), prevalence in zip(named, prevalences):
        size = r.interpolated_pr_area if interpolate else r.average_precision
        text = f"{tr('area') if interpolate else 'AP'} {number(size)}" if area else ""
        colour = draw(
            ax, *_pr_points(r, interpolate), name, text, fill or rectangles, steps=not interpolate
        )
        if rectangles:
            _marks.slices(ax, r.counts.recall, r.counts.precision[1:], r.counts.precision[1:])
        frames.pr_baseline(ax, prevalence, colour)
        if len(r.thresholds) <= _MAX_DOTS:
            ax.plot(r.counts.recall, r.counts.precision, "o", ms=4, color=colour, zorder=3)
        if threshold is not None:
            point = r.at(threshold)
            style.marker(ax).set_data([point.recall], [point.precision])
        if band:
            heights = _overlays.pr_interpolated_heights if interpolate else sketch.pr_heights
            _overlays.band(ax, r, heights, band, colour)
    (frames.hide_chance if rectangles else frames.name_baseline)(ax)
    room_below = min(prevalences) > 0.35 and min(r.auc for _, r in named) > 0.5
    legend(ax, "lower left" if room_below else "best")
    return ax
