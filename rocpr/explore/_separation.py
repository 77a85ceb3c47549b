"""Pull two bells of scores apart, and watch the ROC curve bend."""

import numpy as np
from matplotlib.figure import Figure

from rocpr._support.display import number
from rocpr.explore import _bell_curves
from rocpr.explore._bell_curves import SCORES
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import tr
from rocpr.plot.parts import frames, style
from rocpr.plot.parts.notes import write

_THRESHOLDS = np.linspace(8, -4, 121)
_AT_FPR_OF_A_TENTH = 1.28155  # the score that a tenth of the negatives reach


def separation(*, area: bool = False) -> Explorer:
    """The shape of the ROC curve, as the two classes' scores overlap more or less.

    `area` shades the area under it, and gives the AUC.
    """
    gap = choice_slider(tr("Separation"), {f"{d / 4:.2f}": d / 4 for d in range(-4, 17)}, 1.5)

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1.7, 1])
        style.label_axes(left, tr("Score"), tr("How common"))
        left.set(xlim=(8, -4), ylim=(0, 1.3), yticks=[])
        left.fill(*_bell_curves.outline(0, 1).T, fc=style.pale(style.NEGATIVE), ec=style.NEGATIVE)
        write(left, tr("negatives"), (-0.1, 1.09), color=style.NEGATIVE, weight="bold")
        (bell,) = left.fill([0], [0], fc=style.pale(style.POSITIVE), ec=style.POSITIVE)
        (overlap,) = left.fill([0], [0], fc="#BBBBBB", ec=style.GREY, gid="overlap")
        look = {"ha": "center", "va": "center", "size": style.FONT - 0.5}
        name = left.text(0, 1.2, tr("positives"), look, color=style.POSITIVE, weight="bold")
        (span,) = left.plot([], [], "|-", color=style.INK, gid="separation")
        distance = left.text(0, 1, "", look | {"ha": "left"})
        word = left.text(0, 0.07, tr("overlap"), look)
        frames.roc_frame(right)
        (shade,) = right.fill([0], [0], color=style.GREEN, alpha=0.25, lw=0, visible=area)
        for d, at in {0: (0.62, 0.55), 1: (0.38, 0.69), 2: (0.24, 0.84), 3: (0.1, 0.9)}.items():
            right.plot(*_bell_curves.rates(_THRESHOLDS, d), color="#C4C4C4", lw=1)
            write(right, str(d), at, color=style.GREY, size=style.FONT - 2)
        write(right, tr("grey curves:\nother separations"), (1, 0.1), color=style.GREY, ha="right")
        (curve,) = right.plot([], [], color=style.INK, lw=3, gid="curve")

        def move() -> dict[str, str]:
            d = gap.value
            bell.set_xy(_bell_curves.outline(d, 1))
            shared = np.minimum(_bell_curves.heights(0), _bell_curves.heights(d))
            overlap.set_xy(np.column_stack([SCORES, shared]))
            name.set_x(d)
            span.set_data([0, d], [1, 1])
            distance.set(x=min(d, 0) - 0.6, text=tr("separation {gap:g}", gap=d))
            word.set(x=d / 2, visible=d < 3.5)
            curve.set_data(*_bell_curves.rates(_THRESHOLDS, d))
            tails = _bell_curves.share_above(np.array([abs(d) / 2, _AT_FPR_OF_A_TENTH - d]))
            shade.set_xy(np.vstack([curve.get_xydata(), (1, 0)]))
            last = {"AUC": _bell_curves.auc(d)} if area else {tr("TPR at FPR 0.1"): tails[1]}
            return {tr("overlap"): f"{2 * tails[0]:.0%}"} | {k: number(v) for k, v in last.items()}

        return Scene([bell, overlap, name, span, distance, word, shade, curve], move)

    return Explorer(
        tr(
            "Two bell curves of scores with their overlap shaded, and the ROC curve that they give."
        ),
        {"separation": gap},
        draw,
        title=tr("The higher the positives score, the nearer the curve gets to the top left"),
    )
