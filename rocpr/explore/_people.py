"""A thousand people take one test. Make the illness rarer, and count who is flagged."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from rocpr._support.display import number
from rocpr.confusion import Confusion
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import tr
from rocpr.plot.parts.style import FONT, INK, NEGATIVE, POSITIVE, label_axes, marker, pale

_PEOPLE, _ROWS = 1000, 20
_COLUMNS = 25, 45  # enough for the most who are ever flagged, and the most who are not


class _Crowd:
    """The ill and then the well, a column at a time, with their numbers written above."""

    def __init__(self, ax: Axes, columns: int, title: str, flagged: bool) -> None:
        ax.set(xlim=(-0.7, columns), ylim=(_ROWS - 0.3, -3))
        ax.set_axis_off()
        ax.set_title(title, size=FONT + 1, loc="left")
        self.dots: list[Line2D] = []
        self.counts: list[Text] = []
        for x, shape, colour in ((-0.5, "^", POSITIVE), (9, "o", NEGATIVE)):
            fill = colour if flagged else pale(colour, 0.45)
            self.dots += ax.plot([], [], shape, ms=6.5 if shape == "^" else 5.5, color=fill, mew=0)
            self.counts.append(ax.text(x, -1.4, "", color=colour, size=FONT + 2, weight="bold"))

    def show(self, ill: int, well: int) -> None:
        x, y = np.divmod(np.arange(ill + well), _ROWS)
        self.dots[0].set_data(x[:ill], y[:ill])
        self.dots[1].set_data(x[ill:], y[ill:])
        self.counts[0].set_text(tr("{ill} ill", ill=ill))
        self.counts[1].set_text(tr("{well} well", well=well))


def _counts(percent: int) -> Confusion:
    ill = _PEOPLE * percent // 100
    well = _PEOPLE - ill
    return Confusion(tp=ill - ill // 10, fn=ill // 10, fp=well // 10, tn=well - well // 10)


def people() -> Explorer:
    """A test with a TPR of 90% and an FPR of 10%, with a slider for the prevalence."""
    percents = (1, 2, 3, 5, 10, 15, 20, 30, 40, 50)
    prevalence = choice_slider(tr("Prevalence"), {f"{p}%": p for p in percents}, 1)

    def draw(figure: Figure) -> Scene:
        left, right, chart = figure.subplots(1, 3, width_ratios=[*_COLUMNS, 20])
        flagged = _Crowd(left, _COLUMNS[0], tr("Test positive"), flagged=True)
        cleared = _Crowd(right, _COLUMNS[1], tr("Test negative"), flagged=False)
        chart.plot(percents, [100 * _counts(p).precision for p in percents], c=INK, gid="curve")
        label_axes(chart, tr("Prevalence (%)"), tr("Precision (%)"))
        chart.set(xlim=(0, 52), ylim=(0, 100))
        point = marker(chart)

        def move() -> dict[str, str]:
            c = _counts(prevalence.value)
            point.set_data([prevalence.value], [100 * c.precision])
            flagged.show(c.tp, c.fp)
            cleared.show(c.fn, c.tn)
            return {
                "TPR": number(c.tpr),
                "FPR": number(c.fpr),
                tr("precision"): f"{c.tp} / {c.tp + c.fp} = {number(c.precision)}",
            }

        return Scene([*flagged.dots, *cleared.dots, *flagged.counts, *cleared.counts, point], move)

    return Explorer(
        tr("A thousand people as dots, the ill and the well, split by their test's result."),
        {"prevalence": prevalence},
        draw,
        height=2.9,
        title=tr("1,000 people, one test: the rarer the illness, the lower the precision"),
    )
