"""ROC and PR curves as plain SVG, for paper and for pages. It needs only numpy."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from rocpr._support import display
from rocpr._support.frozen import Array
from rocpr.confusion import Confusion
from rocpr.language import tr
from rocpr.ranking import Ranking
from rocpr.uncertainty import curves_that_fit

Point = tuple[float, float]
Heights = Callable[[Array, Array], Array]  # from TP and FP at each threshold, to y along GRID
GRID = np.union1d(np.linspace(0, 1, 201), np.geomspace(1e-6, 0.099, 200))  # fine enough to zoom in
_COLOURS = ("#222222", "#009E73", "#AA4499", "#B07D00", "#332288")
LIMIT = "#C1272D"
_DASHES = ("none", "8 3", "2 2", "10 3 2 3")


class View(NamedTuple):
    """What to mark on the curves, and how much of the ROC curve to show."""

    points: Mapping[str, tuple[str, Confusion]] = {}  # by ranking: its rule, and what that gave
    last_fpr: float = 1
    limit: float | None = None  # on the FPR


def roc_heights(tp: Array, fp: Array) -> Array:
    return np.asarray(np.interp(GRID, fp / fp[-1], tp / tp[-1]))


def pr_heights(tp: Array, fp: Array) -> Array:
    reached = np.searchsorted(tp / tp[-1], GRID.clip(min=1e-9))
    return np.asarray(tp[reached] / (tp[reached] + fp[reached]))


def band_edges(ranking: Ranking, heights: Heights, level: float) -> tuple[Array, Array]:
    """At each x of GRID on its own, the interval for the curve's height."""
    c, fitting = ranking.counts, curves_that_fit(ranking, level)
    curves = [heights(c.tp, c.fp), *(heights(y * c.tp[-1], x * c.fp[-1]) for x, y in fitting)]
    return np.min(curves, axis=0), np.max(curves, axis=0)


def _places(points: Iterable[Point] | Array) -> list[str]:
    """The points as SVG coordinates. Neighbours that fall on one spot are given once."""
    spots = (np.reshape(list(points), (-1, 2)) * [200, -200] + [50, 210]).round(1)
    moved = np.diff(spots, axis=0, prepend=-1).any(axis=1)
    return [f"{x:g},{y:g}" for x, y in spots[moved].tolist()]


def _pen(number: int) -> str:
    colour, dashes = _COLOURS[number % 5], _DASHES[number % 4]
    return f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-dasharray="{dashes}"'


def line(points: Iterable[Point] | Array, pen: str = _pen(0)) -> str:
    return f'<polyline points="{" ".join(_places(points))}" {pen}/>'


def dots(points: Iterable[Point], look: str = 'r="3.5"') -> str:
    return "".join(
        '<circle cx="{}" cy="{}" {}/>'.format(*p.split(","), look) for p in _places(points)
    )


def square(
    x: str, y: str, marks: str = "", columns: int = 5, rows: int = 5, last: float = 1
) -> str:
    """A unit square, ruled into columns and rows, that holds `marks`. x is numbered to `last`."""
    parts = []
    for share in np.linspace(0, 1, columns + 1):
        across = f"{50 + 200 * share:.1f}"
        parts.append(f'<path d="M{across} 10v200" stroke="#aaa" stroke-width=".6"/>')
        tick = f"{share:g}" if last == 1 else f"{100 * share * last:g}%"
        parts.append(f'<text x="{across}" y="227">{tick}</text>')
    for share in np.linspace(0, 1, rows + 1):
        up = f"{210 - 200 * share:.1f}"
        parts.append(f'<path d="M50 {up}h200" stroke="#aaa" stroke-width=".6"/>')
        parts.append(f'<text x="44" y="{up}" dy="4" text-anchor="end">{share:g}</text>')
    name = tr("A grid of {y} against {x}", y=y, x=x)
    return (
        f'<svg viewBox="0 0 270 250" width="300" role="img" '
        f'aria-label="{name}" font-size="12" text-anchor="middle" '
        f'style="max-width:100%;background:white">{"".join(parts)}{marks}'
        f'<text x="150" y="245">{x}</text>'
        f'<text transform="translate(11 110) rotate(-90)">{y}</text></svg>'
    )


def _zoomed(x: Array, y: Array, last: float) -> Array:
    """A rising curve as far as `last`, stretched across the square."""
    return np.asarray(
        np.c_[np.r_[x[x <= last] / last, 1], np.r_[y[x <= last], np.interp(last, x, y)]]
    )


def curves(
    rankings: Mapping[str, Ranking],
    view: View | None = None,
    *,
    bands: bool = False,
    with_pr: bool = True,
) -> str:
    """HTML: the ROC curves and the PR curves over their lines of chance, and a key."""
    chance, (points, last, limit) = 'stroke="#6B6B6B" stroke-dasharray="4 3"', view or View()
    roc, pr, key, on_roc, on_pr = line([(0, 0), (1, last)], chance), "", "", "", ""
    if limit:
        roc += line([(limit / last, 0), (limit / last, 1)], f'stroke="{LIMIT}" stroke-width="1.5"')
    for number, (name, (given, r)) in enumerate(
        zip(display.names(list(rankings)), rankings.items())
    ):
        c, pen, colour = r.counts, _pen(number), _COLOURS[number % 5]
        if bands:
            shade = f'fill="{colour}" fill-opacity=".16"'
            low, high = (_zoomed(GRID, edge, last) for edge in band_edges(r, roc_heights, 0.95))
            roc += line(np.r_[low, high[::-1]], shade)
            low, high = (np.c_[GRID, edge] for edge in band_edges(r, pr_heights, 0.95))
            pr += line(np.r_[low, high[::-1]], shade)
        roc += line(_zoomed(c.fpr, c.tpr, last), pen)
        pr += line([(0, c[0].prevalence), (1, c[0].prevalence)], chance)
        pr += line(np.c_[c.recall.repeat(2)[1:-1], c.precision[1:].repeat(2)], pen)
        swatch, words = f'<path d="M2 6h30" {pen}/>', name
        if not bands:  # a report has them in a table
            auc, ap = display.number(r.auc), display.number(r.average_precision)
            words = f"{name}: " * bool(name) + f"AUC {auc}" + f", AP {ap}" * with_pr
        if given in points:
            (rule, at), look = (
                points[given],
                f'r="4.5" fill="#F0E442" stroke="{colour}" stroke-width="2.5"',
            )
            on_roc += dots([(at.fpr / last, at.tpr)], look)
            on_pr += dots([(at.recall, at.precision)], look) if at.tp + at.fp else ""
            swatch, words = f'{swatch}<circle cx="17" cy="6" {look}/>', rule or words
        key += '<div><svg width="34" height="12" aria-hidden="true" style="background:white">'
        key += f"{swatch}</svg> {display.escape(words)}</div>"
    x, y = tr("False positive rate (FPR)"), tr("True positive rate (TPR)")
    left = square(x, y, roc + on_roc, last=last)
    right = square(tr("Recall (TPR)"), tr("Precision"), pr + on_pr) * with_pr
    return f'<div class="sketch">{left} {right}{key}</div>'
