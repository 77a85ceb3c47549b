"""A report's figure."""

import textwrap
from collections.abc import Mapping

from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from rocpr._support import display
from rocpr.confusion import Confusion
from rocpr.language import tr, width
from rocpr.plot._curves import pr, roc
from rocpr.plot.parts.style import FONT, marker
from rocpr.plot.parts.text import drawable, literal
from rocpr.ranking import Ranking


def _wrapped(name: str, letters: int) -> str:
    broad = width(name) > len(name)
    return textwrap.fill(drawable(name), letters * 5 // 9 if broad else letters)


def summary(rankings: Mapping[str, Ranking], result: Confusion, words: str) -> Figure:
    """Both curves of each ranking, in bands, with a dot at the result that `words` describe."""
    names = [_wrapped(name, 28) for name in display.names(list(rankings))]
    texts = [
        f"{name}\nAUC {r.auc:.3f}, AP {r.average_precision:.3f}"
        for name, r in zip(names, rankings.values())
    ]
    texts.append(_wrapped(words, 36))
    height = 8.5 + 0.22 * sum(text.count("\n") + 1 for text in texts)
    figure = Figure((4, height), layout=ConstrainedLayoutEngine(h_pad=0.09, w_pad=0.09))
    upper, lower = figure.subplots(2)
    for r in rankings.values():
        roc(r, band=True, area=False, ax=upper)
        pr(r, band=True, area=False, ax=lower)
    upper.set(
        title=tr("ROC curve"), xlabel=tr("1 − specificity (FPR)"), ylabel=tr("Sensitivity (TPR)")
    )
    lower.set(
        title=tr("Precision-recall curve"),
        xlabel=tr("Sensitivity (recall)"),
        ylabel=tr("PPV (precision)"),
    )
    for ax in (upper, lower):
        ax.set_aspect("auto")  # the layout cannot keep square panels clear of each other's labels
    dots = [marker(ax) for ax in (upper, lower)]
    for dot, (x, y) in zip(dots, [(result.fpr, result.tpr), (result.recall, result.precision)]):
        dot.set(data=([x], [y]), markersize=8, markeredgewidth=1.3)
    curves = [line for line in upper.lines if line.get_gid() == "curve"]
    key = figure.legend([*curves, dots[0]], texts, loc="outside lower center", fontsize=FONT - 1)
    key.set_title(tr("Bands: pointwise 95% intervals"))
    key.get_title().set_fontsize(FONT - 1)
    key.set_frame_on(False)
    literal(*key.get_texts(), key.get_title(), upper.title, lower.title)
    return figure
