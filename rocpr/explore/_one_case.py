"""Move one positive down a ranking, and see what AUC and AP each charge for it."""

import numpy as np
from matplotlib.figure import Figure

from rocpr import plot
from rocpr._support.display import number
from rocpr.explore._live import Explorer, Scene, slider
from rocpr.language import tr
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.style import FONT, GREEN, POSITIVE, PURPLE, label_axes, marker, pale
from rocpr.ranking import Ranking

_ABOVE, _NEGATIVES = 2, 14  # the cases that stay where they are
_AREAS = {"AUC": ("auc", GREEN, 0.3), "AP": ("average_precision", PURPLE, 0.7)}


def one_case() -> Explorer:
    """One of three positives sinks past the negatives, and each one passed has its price."""
    passed = slider(tr("Negatives passed"), _NEGATIVES, 5)
    rankings = [
        Ranking.from_sequence("P" * _ABOVE + "N" * k + "P" + "N" * (_NEGATIVES - k))
        for k in range(_NEGATIVES + 1)
    ]
    areas = {name: [getattr(r, a) for r in rankings] for name, (a, _, _) in _AREAS.items()}

    def draw(figure: Figure) -> Scene:
        grid = figure.add_gridspec(2, 2, height_ratios=[1, 1.9], width_ratios=[2.1, 1])
        row, chart, left = map(figure.add_subplot, (grid[0, 0], grid[1, 0], grid[:, 1]))
        plot.ranked(Ranking.from_sequence("P" * _ABOVE + "N" * _NEGATIVES), ax=row)
        row.set(ylim=(-0.1, 2.5), xlabel="", xlim=(0, _ABOVE + _NEGATIVES + 0.4))
        (arrow,) = row.plot([], [], "v", ms=9, color=POSITIVE, gid="place")
        box = {"fc": POSITIVE, "ec": "none", "pad": 4}
        look = {"color": "white", "weight": "bold", "ha": "center", "va": "center"}
        tile = row.text(0, 1.95, "P", look, size=FONT + 1, bbox=box)
        key = tr("Highest score on the left. Pale bars: steps not yet taken.")
        label_axes(chart, key, tr("AUC or AP lost\nat this step"))
        chart.set(xlim=row.get_xlim(), xticks=[])
        label_axes(left, tr("Negatives passed"), tr("What is left"))
        left.set(ylim=(0.6, 1.02), xticks=[0, 7, 14])
        bars = {}
        for name, (_, colour, shift) in _AREAS.items():
            x, prices = _ABOVE + np.arange(_NEGATIVES) + shift, -np.diff(areas[name])
            chart.bar(x, prices, 0.38, color=pale(colour))
            bars[name] = chart.bar(x, prices, 0.38, color=colour, gid=name)
            left.plot(areas[name], color=colour, lw=2, gid="curve")
        write(left, "AUC", (8, 0.87), color=GREEN)
        write(left, "AP", (2, 0.8), color=PURPLE)
        points = marker(left)
        points.set_markersize(9)
        write(chart, tr("AP charges most near the top"), (3.2, 0.075), color=PURPLE, ha="left")
        write(chart, tr("AUC charges the same each time"), (16.3, 0.034), color=GREEN, ha="right")

        def move() -> dict[str, str]:
            k = passed.value
            arrow.set_data([_ABOVE + k], [1.25])
            tile.set_x(_ABOVE + k)
            points.set_data([k, k], [values[k] for values in areas.values()])
            for own in bars.values():
                for i, bar in enumerate(own):
                    bar.set_visible(i < k)
            numbers = {name: number(values[k]) for name, values in areas.items()}
            for name, values in areas.items():
                numbers[tr("last price in {name}", name=name)] = (
                    number(values[k - 1] - values[k]) if k else tr("none")
                )
            return numbers

        return Scene([arrow, tile, *bars["AUC"], *bars["AP"], points], move)

    return Explorer(
        tr(
            "A positive sinks along a row of negatives. Bars show what AUC and AP lose at each one."
        ),
        {"passed": passed},
        draw,
        title=tr(
            "One positive sinks past the negatives: AUC and AP put different prices on each step"
        ),
    )
