"""A test's result moves the probability of illness, by a step that depends on where it began."""

import numpy as np
from matplotlib.figure import Figure

from rocpr._support.arithmetic import Value
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import tr
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.style import FONT, GREY, INK, NEGATIVE, POSITIVE, label_axes, marker, pale

_PERCENTS = (1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95)
_RATIOS = (0.05, 0.1, 0.2, 0.5, 1, 2, 4, 5, 10, 20)


def _after(before: Value, ratio: float) -> Value:
    """Both probabilities are percentages."""
    return 100 * before * ratio / (before * ratio + 100 - before)


def _odds(percent: float) -> str:
    odds = percent / (100 - percent)
    return (
        tr("{odds:.3g} to 1", odds=odds)
        if odds >= 1
        else tr("1 to {value:g}", value=float(f"{1 / odds:.3g}"))
    )


def after_a_test() -> Explorer:
    """The probability of illness before and after a result with a given likelihood ratio."""
    before = choice_slider(tr("Probability before"), {f"{p}%": p for p in _PERCENTS}, 10)
    ratio = choice_slider(tr("Likelihood ratio"), {f"{r:g}": r for r in _RATIOS}, 4)

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1.9, 1])
        label_axes(left, tr("Of 100 such patients"), "")
        left.set(xlim=(0, 100), ylim=(1.4, -0.65))
        left.set_yticks([0, 1], [tr("Before\nthe test"), tr("After\nthis result")])
        left.barh([0, 1], 100, 0.5, color=pale(NEGATIVE))
        ill = left.barh([0, 1], 0, 0.5, color=POSITIVE, gid="ill")
        look = {"size": FONT + 1, "weight": "bold", "va": "center"}
        of_ill = [left.text(1, row - 0.4, "", look, color=POSITIVE) for row in (0, 1)]
        of_well = [left.text(99, row - 0.4, "", look, color=NEGATIVE, ha="right") for row in (0, 1)]
        label_axes(right, tr("Probability before (%)"), tr("Probability after (%)"))
        right.set(xlim=(0, 100), ylim=(0, 100), aspect="equal", yticks=[0, 50, 100])
        right.plot([0, 100], [0, 100], color=GREY, lw=1, ls="--")
        write(right, tr("no change"), (55, 45), color=GREY, rotation=45)
        (curve,) = right.plot([], [], color=INK, lw=2, gid="curve")
        point = marker(right)

        def move() -> dict[str, str]:
            start, end = before.value, _after(before.value, ratio.value)
            for row, percent in enumerate((start, end)):
                ill[row].set_width(percent)
                shown = float(f"{percent:.2g}") if percent < 1 else round(percent, percent > 99)
                of_ill[row].set_text(tr("{shown:g} ill", shown=shown))
                of_well[row].set_text(tr("{value:g} well", value=100 - shown))
            everywhere = np.linspace(0, 100, 201)
            curve.set_data(everywhere, _after(everywhere, ratio.value))
            point.set_data([start], [end])
            return {
                tr("odds before"): _odds(start),
                tr("times"): f"{ratio.value:g}",
                tr("odds after"): _odds(end),
                tr("probability after"): f"{end:.3g}%",
            }

        return Scene([*ill, *of_ill, *of_well, curve, point], move)

    return Explorer(
        tr(
            "Bars of ill and well patients before and after a result, and a curve of after on "
            "before."
        ),
        {"before": before, "ratio": ratio},
        draw,
        height=2.9,
        title=tr("A result multiplies the odds, so where you end depends on where you began"),
    )
