"""Flag a row of cases one at a time, and watch the ROC curve grow."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from rocpr import plot
from rocpr._support.display import count, number
from rocpr.explore._live import Explorer, Scene, slider
from rocpr.explore._views import threshold_name
from rocpr.language import later, refusal, tr
from rocpr.plot.parts import frames, style
from rocpr.plot.parts.cut import RowCut
from rocpr.plot.parts.walk import Walk
from rocpr.ranking import Ranking

_TITLES = {
    False: later(
        "Each positive that the threshold reaches is a step up, and each negative a step right"
    ),
    True: later(
        "Each negative adds a column of area: one cell for each positive that outscores it"
    ),
}


def _veil(ax: Axes) -> Rectangle:
    """It covers the pairs of the negatives that are not flagged yet."""
    veil = Rectangle((1.01, -0.01), 0, 1.02, fc="white", alpha=0.78, clip_on=False, gid="veil")
    ax.add_artist(veil)
    return veil


def walk(ranking: Ranking, *, pairs: bool = False) -> Explorer:
    """The ROC curve, as far as the cases flagged. `pairs` draws it on the grid of pairs."""
    style.require(ranking, Ranking)
    if ranking.weights is not None:
        raise refusal("A walk takes one case at a time, so the ranking cannot have weights.")
    c, last = ranking.counts, len(ranking.thresholds) - 1
    control = slider(tr("Cases reached"), last, 2 * last // 5)
    won = np.append(0, np.cumsum(np.diff(c.fp) * (c.tp[1:] + c.tp[:-1]) / 2))
    positives, negatives = c.tp[-1], c.fp[-1]

    def draw(figure: Figure) -> Scene:
        grid = figure.add_gridspec(3, 2, width_ratios=[1.9, 1], height_ratios=[0.25, 1, 1.1])
        row, below, square = map(figure.add_subplot, (grid[1, 0], grid[2, 0], grid[:, 1]))
        cut = RowCut(plot.ranked(ranking, ax=row))
        row.set_title(tr("Left of the line is predicted positive"), size=style.FONT, loc="left")
        below.set_axis_off()
        sums = [
            below.text(0, y, "", color=colour, size=style.FONT + 2, va="center")
            for y, colour in ((0.6, style.POSITIVE), (0.2, style.NEGATIVE))
        ]
        veils = [_veil(plot.pairs(ranking, ax=square))] if pairs else []
        if not pairs:
            frames.roc_frame(square)
        steps, point = Walk(square, c), style.marker(square)

        def move() -> dict[str, str]:
            i = control.value
            now = c[i]
            cut.move(now.tp + now.fp)
            steps.show(i)
            point.set_data([now.fpr], [now.tpr])
            for veil in veils:
                veil.set_width(now.fpr - 1.01)
            up, right = (
                (tr("rows climbed"), tr("columns filled"))
                if pairs
                else (tr("steps up"), tr("steps right"))
            )
            sums[0].set_text(
                tr(
                    "Positives reached, and {up}: {tp} of {positives}",
                    up=up,
                    tp=now.tp,
                    positives=positives,
                )
            )
            sums[1].set_text(
                tr(
                    "Negatives reached, and {right}: {fp} of {negatives}",
                    right=right,
                    fp=now.fp,
                    negatives=negatives,
                )
            )
            numbers = {tr("threshold"): threshold_name(ranking, i)}
            if not pairs:
                return numbers | {"FPR": number(now.fpr), "TPR": number(now.tpr)}
            return numbers | {
                tr("right pairs so far"): tr(
                    "{part} of {whole}", part=f"{won[i]:.10g}", whole=count(positives * negatives)
                ),
                tr("area so far"): number(won[i] / (positives * negatives)),
            }

        moving: list[Artist] = [*cut.artists, *sums, *veils, *steps.lines, point]
        return Scene(moving, move)

    return Explorer(
        tr("A row of cases cut by a threshold, and the ROC curve as far as that point."),
        {"flagged": control},
        draw,
        title=_TITLES[bool(pairs)],
    )
