"""A report's figure."""

import textwrap
from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from rocpr._support.display import names, number
from rocpr.language import tr, width
from rocpr.plot._curves import pr, roc
from rocpr.plot.parts.style import FONT, marker
from rocpr.plot.parts.text import drawable, literal
from rocpr.ranking import Ranking
from rocpr.sketch import LIMIT, View


def _wrapped(name: str, letters: int) -> str:
    broad = width(name) > len(name)
    return textwrap.fill(drawable(name), letters * 5 // 9 if broad else letters)


def summary(rankings: Mapping[str, Ranking], view: View, *, with_pr: bool) -> Figure:
    """The curves of each ranking, in bands, with a dot at each of the view's points."""
    texts = [
        f"{_wrapped(name, 28)}\nAUC {number(r.auc)}"
        + f", AP {number(r.average_precision)}" * with_pr
        for name, r in zip(names(list(rankings)), rankings.values())
    ]
    texts += [_wrapped(rule, 36) for rule, _ in view.points.values()]
    texts += [tr("The limit on the FPR")] * bool(view.limit)
    height = 4.5 + 4 * with_pr + 0.22 * sum(text.count("\n") + 1 for text in texts)
    figure = Figure((4, height), layout=ConstrainedLayoutEngine(h_pad=0.09, w_pad=0.09))
    axes = figure.subplots(1 + with_pr, squeeze=False)[:, 0]
    for r in rankings.values():
        roc(r, band=True, area=False, ax=axes[0])
        if with_pr:
            pr(r, band=True, area=False, ax=axes[1])
    for ax in axes:
        ax.set_aspect("auto")  # the layout cannot keep square panels clear of each other's labels
    upper, lower = axes[0], axes[-1]
    lower.set(
        title=tr("Precision-recall curve"),
        xlabel=tr("Sensitivity (recall)"),
        ylabel=tr("PPV (precision)"),
    )
    upper.set(
        title=tr("ROC curve"), xlabel=tr("1 − specificity (FPR)"), ylabel=tr("Sensitivity (TPR)")
    )
    handles = [line for line in upper.lines if line.get_gid() == "curve"]
    colours = dict(zip(rankings, (line.get_color() for line in handles)))
    for name, (_, c) in view.points.items():
        dots = [marker(ax) for ax in axes]
        for dot, (x, y) in zip(dots, [(c.fpr, c.tpr), (c.recall, c.precision)]):
            dot.set(data=([x], [y]), markersize=8, markeredgewidth=2, markeredgecolor=colours[name])
        handles.append(dots[0])
    if view.limit:
        handles.append(upper.axvline(view.limit, color=LIMIT, lw=1.2, gid="limit"))
    if view.last_fpr < 1:
        upper.set(
            xlim=(-0.03 * view.last_fpr, view.last_fpr), xticks=np.linspace(0, view.last_fpr, 6)
        )
        upper.xaxis.set_major_formatter(lambda fpr, _: f"{100 * fpr:g}%")
        for line in upper.lines:
            line.set_clip_on(True)
        for words in upper.texts:  # the name of the diagonal
            words.set_visible(False)
    key = figure.legend(handles, texts, loc="outside lower center", fontsize=FONT - 1)
    key.set_title(tr("Bands: pointwise 95% intervals"))
    key.get_title().set_fontsize(FONT - 1)
    key.set_frame_on(False)
    literal(*key.get_texts(), key.get_title(), upper.title, lower.title)
    return figure
