"""Both classes along the score axis: positives above a line, and negatives below it.

The best score is on the left, as in a ranked list. So the four cells lie as they do in the matrix.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from rocpr._support.frozen import Array
from rocpr.confusion import Confusion
from rocpr.language import tr
from rocpr.plot.parts.cut import Cut
from rocpr.plot.parts.style import FONT, INK, NEGATIVE, POSITIVE, label_axes, pale
from rocpr.plot.parts.text import literal, short_names
from rocpr.ranking import Ranking

_MAX_DOTS, _BARS = 40, 32
Flagger = Callable[[Any], None]  # colours in so many of a class's cases, from the best score down


def class_axis(ax: Axes, reach: float, positive: object = None) -> None:
    label_axes(ax, tr("Score"), "")
    ax.set_ylim(-reach, reach)
    ax.axhline(0, color=INK, lw=0.8)
    named = f"\n({short_names([positive], 14)[0]})" if isinstance(positive, str) else ""
    names = [tr("positives") + named, tr("negatives")]
    ax.set_yticks([reach / 2, -reach / 2], names, rotation=90, va="center", ma="center")
    literal(*ax.get_yticklabels())
    ax.tick_params(axis="y", length=0, labelsize=FONT)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x + 0:.8g}"))


def _tallest_bar(places: Array, amounts: Array) -> float:
    return float(np.histogram(places, _BARS, weights=amounts)[0].max() / amounts.sum())


def _squeeze_long_tail(ax: Axes, scores: Array, amounts: Array) -> None:
    """Where a few huge scores would push the rest into one bar, make the axis logarithmic."""
    sizes = np.abs(scores[scores != 0])
    if not len(sizes) or not 1 < sizes.max() < 1e100 or np.ptp(scores) < sizes.max() / 2:
        return
    tallest = _tallest_bar(scores, amounts)
    unit = 10 ** np.floor(np.log10(max(np.quantile(sizes, 0.25), sizes.max() * 1e-12)))
    if tallest < 0.5 or _tallest_bar(np.arcsinh(scores / unit), amounts) > 0.7 * tallest:
        return
    ax.set_xscale("asinh", linear_width=unit)  # like a logarithm, but it takes 0 and less
    decades = np.log10(sizes.max() / unit)
    powers = unit * 10 ** np.arange(1, decades + 0.5, -(-decades // 4))
    ticks = [t for t in (*-powers, 0, *powers) if t == 0 or scores.min() < t / 3 < scores.max()]
    ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlabel(tr("Score (log scale)"))


class ScorePanel:
    """A few cases as dots, or more as histograms, each scaled to its own class.

    With a threshold, the flagged cases are in full colour and the rest are pale. So even a bar
    that the line runs through shows how much of it is flagged.
    """

    def __init__(self, ax: Axes, ranking: Ranking, *, edge_at: float | None = None) -> None:
        self._ax, self._ranking = ax, ranking
        self.artists: list[Artist] = []
        counts, scores = ranking.counts, ranking.thresholds[1:].astype(float)
        finite = np.isfinite(scores)
        scores = scores.clip(-1e300, 1e300)
        amounts = np.diff(counts.tp), np.diff(counts.fp)  # of each class, at each distinct score
        dots = len(ranking.y_true) <= _MAX_DOTS and ranking.weights is None
        class_axis(ax, 1, ranking.positive)
        if not dots and finite.any():
            _squeeze_long_tail(ax, scores[finite], np.add(*amounts)[finite])
        scale: Any = ax.xaxis.get_transform()
        self._to_score = scale.inverted().transform
        places = scale.transform(scores)
        low, high = (places[finite].min(), places[finite].max()) if finite.any() else (0, 1)
        gap = max((high - low) * 0.06, abs(high) * 1e-9) if high > low else max(abs(high) / 2, 0.5)
        places = places.clip(low - gap / 2, high + gap / 2)  # infinite scores sit at the edges
        ax.set_xlim(*self._to_score([low - 3.6 * gap, high + 3.6 * gap]))  # room for cell names
        ax.xaxis.set_inverted(not ranking.lower_is_positive)

        self._tallest = 0.0
        self._flaggers: list[Flagger] = []
        for own, sign, colour in zip(amounts, (1, -1), (POSITIVE, NEGATIVE)):
            if dots:
                x = np.repeat(places, own)
                flagger = self._dots(x, np.floor((x - low) / gap), sign, colour)
            else:
                width = max(np.ptp(places), gap / 2) / _BARS
                anchor = places.min() if edge_at is None else scale.transform([edge_at])[0]
                flagger = self._bars(places, own, anchor, width, sign, colour)
            self._flaggers.append(flagger)
        reach = 1.3 * self._tallest
        ax.set_ylim(-reach, reach)
        ax.set_yticks([reach / 2, -reach / 2], [t.get_text() for t in ax.get_yticklabels()])

    def _dots(self, x: Array, stack: Array, sign: int, colour: str) -> Flagger:
        """Draw a mark for each case, stacking those that would overlap."""
        y = sign * np.array([1 + np.sum(stack[i + 1 :] == s) for i, s in enumerate(stack)])
        self._tallest = max(self._tallest, np.abs(y).max(), 3)
        style: dict[str, Any] = {"marker": "^" if sign > 0 else "o", "ls": "", "ms": 10}
        self._ax.plot(x, y, mfc=pale(colour), mec=colour, **style)
        (flagged,) = self._ax.plot(x, y, color=colour, gid="flagged", **style)
        self.artists.append(flagged)
        return lambda count: flagged.set_data(x[:count], y[:count])

    def _bars(
        self, places: Array, amounts: Array, anchor: float, width: float, sign: int, colour: str
    ) -> Flagger:
        """Draw bars with an edge at `anchor`. A score on an edge goes to the flagged side."""
        way = -1 if self._ranking.lower_is_positive else 1
        anchor = np.clip(anchor, places.min() - width / 2, places.max() + width / 2)
        bar = np.floor(way * (places - anchor) / width).astype(int)
        heights = np.bincount(bar.max() - bar, amounts)  # from the best score down
        edges = self._to_score(anchor + way * width * np.arange(bar.max() + 1, bar.min() - 1, -1))
        before, total = heights.cumsum() - heights, heights.sum()
        self._tallest = max(self._tallest, heights.max() / total)
        self._ax.stairs(sign * heights / total, edges, fill=True, color=pale(colour))
        flagged = self._ax.stairs(sign * heights / total, edges, fill=True, color=colour)
        flagged.set_gid("flagged")
        self.artists.append(flagged)
        return lambda count: flagged.set_data(sign * (count - before).clip(0, heights) / total)

    def add_threshold(self) -> None:
        """A line that cuts the classes into the four cells, and stays clear of their names."""
        for y, va, left, right in ((0.98, "top", "TP", "FN"), (0.02, "bottom", "FP", "TN")):
            for x, ha, name in ((0.01, "left", left), (0.99, "right", right)):
                style = {"ha": ha, "va": va, "size": FONT, "weight": "bold"}
                self._ax.text(x, y, name, style, transform=self._ax.transAxes)
        self._ax.set_xlabel(tr("{axis}; shaded is predicted positive", axis=self._ax.get_xlabel()))
        self._cut = Cut(self._ax, inset=0.11)
        self.artists += self._cut.artists

    def move(self, threshold: float, counts: Confusion) -> None:
        self._cut.move(threshold)
        for flag, count in zip(self._flaggers, (counts.tp, counts.fp)):
            flag(count)
