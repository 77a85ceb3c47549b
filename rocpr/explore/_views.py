"""Panels that follow one operating point, for explorers to combine."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocpr import plot
from rocpr._support.choosing import point_at
from rocpr._support.display import score
from rocpr.confusion import Confusion
from rocpr.language import tr
from rocpr.plot.parts.matrix import MatrixPanel
from rocpr.plot.parts.scores import ScorePanel
from rocpr.plot.parts.style import marker
from rocpr.ranking import Ranking


class View(NamedTuple):
    moving: Sequence[Artist]
    move: Callable[[float, Confusion], None]  # to a threshold and its counts


def threshold_name(ranking: Ranking, point: int) -> str:
    """The threshold, with enough digits that typing it in gives the same counts."""
    thresholds, ends = ranking.thresholds, {0: tr("above all")}
    ends[len(thresholds) - 1] = tr("lowest")
    if point in ends:
        return ends[point]
    for digits in range(6, 18):
        text = score(thresholds[point], digits)
        if point_at(thresholds, float(text), ranking.lower_is_positive) == point:
            break
    return text


def scores_view(ax: Axes, ranking: Ranking) -> View:
    panel = ScorePanel(ax, ranking)
    panel.add_threshold()
    return View(panel.artists, panel.move)


def matrix_view(ax: Axes, highlight: str | None = None) -> View:
    matrix = MatrixPanel(ax, highlight)
    return View(list(matrix.numbers.values()), lambda _, counts: matrix.show(counts))


def roc_view(ax: Axes, ranking: Ranking, *, area: bool = True) -> View:
    point = marker(plot.roc(ranking, ax=ax, area=area))
    return View([point], lambda _, counts: point.set_data([counts.fpr], [counts.tpr]))


def pr_view(ax: Axes, ranking: Ranking, *, area: bool = True) -> View:
    point = marker(plot.pr(ranking, ax=ax, area=area))
    return View([point], lambda _, counts: point.set_data([counts.recall], [counts.precision]))
