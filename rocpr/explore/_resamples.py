"""The bootstrap, one resample at a time."""

import numpy as np
from matplotlib.figure import Figure

from rocpr import plot
from rocpr._support.display import number
from rocpr._support.frozen import Array
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import refusal, tr
from rocpr.plot.parts import style
from rocpr.plot.parts.notes import write
from rocpr.plot.parts.row import row_order
from rocpr.ranking import Ranking

_RESAMPLES, _BINS = 100, 25


def _stacked(x: Array) -> Array:
    """The height of each dot, counting from 1, when those with the same x pile up in turn."""
    return np.array([np.sum(x[: i + 1] == value) for i, value in enumerate(x)])


def resamples(ranking: Ranking) -> Explorer:
    """Which cases each resample repeats and leaves out, and where its AUC lands among the rest."""
    style.require(ranking, Ranking)
    if ranking.weights is not None or ranking.groups is not None:
        raise refusal("This explorer draws single cases. Give it no weights and no groups.")
    which = choice_slider(tr("Resample"), {str(i + 1): i for i in range(_RESAMPLES)}, 59)
    order, rows = row_order(ranking), np.arange(len(ranking.y_true))
    rng, classes = np.random.default_rng(0), (rows[ranking.y_true], rows[~ranking.y_true])
    drawn = [np.concatenate([rng.choice(c, len(c)) for c in classes]) for _ in range(_RESAMPLES)]
    lower = ranking.lower_is_positive
    aucs = [
        Ranking(ranking.y_true[d], ranking.y_score[d], lower_is_positive=lower).auc for d in drawn
    ]
    times = [np.bincount(d, minlength=len(rows))[order] for d in drawn]
    counts, edges = np.histogram(aucs, _BINS, (min(*aucs, 0.5), 1))
    landed = (edges[:-1] + edges[1:])[np.digitize(aucs, edges[1:-1])] / 2
    piled = _stacked(landed)

    def draw(figure: Figure) -> Scene:
        row, pile = figure.subplots(1, 2, width_ratios=[1.6, 1])
        plot.ranked(ranking, ax=row)
        row.set_ylim(-0.15, np.max(times) + 2)
        row.set_title(tr("A dot for each time a case was drawn; × if never"), size=style.FONT)
        ups, downs, crosses = (
            row.plot([], [], marker, color=colour, ms=11, mew=mew, gid=role)[0]
            for marker, colour, mew, role in (
                ("^", style.POSITIVE, 0, "positives"),
                ("o", style.NEGATIVE, 0, "negatives"),
                ("x", style.GREY, 2, "left out"),
            )
        )
        style.label_axes(pile, tr("AUC of each resample so far"), "")
        pile.set(xlim=(edges[0] - 0.02, 1.02), ylim=(0.3, counts.max() + 3), yticks=[])
        pile.spines["left"].set_visible(False)
        pile.set_title(tr("A dot each; yellow is this one"), size=style.FONT)
        pile.axvline(ranking.auc, ymax=0.85, color=style.INK, lw=1, ls="--")
        write(pile, tr("the sample's own AUC"), (ranking.auc, 0.9 * (counts.max() + 3)))
        (earlier,) = pile.plot([], [], "o", ms=7, color=style.GREEN, gid="earlier")
        newest = style.marker(pile)

        def move() -> dict[str, str]:
            i = which.value
            places = np.repeat(rows, times[i])
            x, y, positive = places + 0.5, _stacked(places) + 0.7, ranking.y_true[order][places]
            ups.set_data(x[positive], y[positive])
            downs.set_data(x[~positive], y[~positive])
            never = np.flatnonzero(times[i] == 0)
            crosses.set_data(never + 0.5, np.full(len(never), 1.7))
            earlier.set_data(landed[:i], piled[:i])
            newest.set_data([landed[i]], [piled[i]])
            return {
                tr("cases repeated"): str(np.sum(times[i] > 1)),
                tr("cases left out"): str(len(never)),
                tr("AUC of this resample"): number(aucs[i]),
            }

        return Scene([ups, downs, crosses, earlier, newest], move)

    return Explorer(
        tr(
            "How often one resample drew each case, and a pile of the AUCs of the resamples so far."
        ),
        {"resample": which},
        draw,
        height=3.2,
        title=tr("Each resample repeats some cases and leaves others out, and so has its own AUC"),
    )
