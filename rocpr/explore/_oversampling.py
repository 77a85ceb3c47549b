"""Label the flagged cases more often than the rest, and see what that does to the recall."""

import numpy as np
from matplotlib.figure import Figure

from rocpr._support.display import number
from rocpr._support.frozen import Array
from rocpr.confusion import Confusion
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import tr
from rocpr.plot.parts import style
from rocpr.plot.parts.notes import write

_SAMPLES, _LABELS = 40, 1000


def _recalls(truth: Confusion, times: int) -> tuple[Array, Array]:
    """Of many samples: as the rows come, and with each weighted by what it stands for."""
    chances = np.array([times * truth.tp, truth.fn, times * truth.fp + truth.tn])
    tp, fn, _ = np.random.default_rng(0).multinomial(_LABELS, chances / chances.sum(), _SAMPLES).T
    return tp / (tp + fn), tp / (tp + times * fn)


def oversampling(confusion: Confusion) -> Explorer:
    """Samples from a population with this matrix, in which flagged cases are drawn more often."""
    style.require(confusion, Confusion)
    times = choice_slider(tr("Flagged drawn"), {f"{n}×": n for n in (1, 2, 3, 5, 10, 20)}, 5)
    jitter = np.random.default_rng(1).uniform(-0.25, 0.25, _SAMPLES)

    def draw(figure: Figure) -> Scene:
        ax = figure.add_subplot(figure.add_gridspec(1, 3, width_ratios=[1, 2.6, 1])[1])
        style.label_axes(
            ax,
            tr(
                "Recall in each of {samples} samples of {labels:,}",
                samples=_SAMPLES,
                labels=_LABELS,
            ),
            "",
        )
        ax.set(xlim=(0, 1), ylim=(1.5, -0.9))
        ax.set_yticks([0, 1], [tr("plain"), tr("with weights")])
        ax.axvline(confusion.recall, color=style.INK, lw=1.5)
        write(ax, tr("the truth "), (confusion.recall, -0.65), ha="right")
        rows = [
            ax.plot([], [], "o", color=colour, alpha=0.55, mew=0, gid="recalls")[0]
            for colour in (style.PURPLE, style.GREEN)
        ]

        def move() -> dict[str, str]:
            plain, weighted = _recalls(confusion, times.value)
            rows[0].set_data(plain, jitter)
            rows[1].set_data(weighted, 1 + jitter)
            means = {
                tr("plain, on average"): plain.mean(),
                tr("weighted, on average"): weighted.mean(),
            }
            return {
                name: number(x) for name, x in {tr("the truth"): confusion.recall, **means}.items()
            }

        return Scene(rows, move)

    return Explorer(
        tr("The plain and the weighted recall of many samples, beside the true recall."),
        {"times": times},
        draw,
        height=2.6,
        title=tr("Label the flagged more often, and the plain recall drifts away from the truth"),
    )
