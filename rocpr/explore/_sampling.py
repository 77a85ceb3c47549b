"""Draw many test sets from one population, and watch their curves scatter."""

from functools import cache

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from rocpr._support.display import number
from rocpr._support.frozen import Array
from rocpr.explore import _bell_curves
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.language import tr
from rocpr.plot.parts import frames, style
from rocpr.plot.parts.legend import enter, legend
from rocpr.plot.parts.notes import write
from rocpr.ranking import Ranking

_SEPARATION = 1.1902  # gives a true AUC of 0.8
_TEST_SETS, _CURVES = 300, 25


@cache
def _test_sets(cases: int, positives: int) -> tuple[list[Array], list[float]]:
    """The ROC curves of a few test sets, and the AUCs of them all."""
    rng, y = np.random.default_rng(0), np.arange(cases) < positives
    tests = [Ranking(y, rng.normal(size=cases) + _SEPARATION * y) for _ in range(_TEST_SETS)]
    return [_corners(r) for r in tests[:_CURVES]], [r.auc for r in tests]


def _corners(ranking: Ranking) -> Array:
    """The curve without the points inside its level stretches, which are most of them."""
    c = ranking.counts
    rises = np.diff(c.tp) > 0
    return np.column_stack([c.fpr, c.tpr]).compress(np.r_[True, rises] | np.r_[rises, True], axis=0)


def sampling() -> Explorer:
    """Test sets of a chosen size and prevalence, all for one model whose true AUC is 0.8."""
    cases = choice_slider(tr("Cases"), {f"{n:,}": n for n in (200, 500, 1000, 2000, 5000)}, 1000)
    shares = {f"{p}%": p / 100 for p in (1, 2, 5, 10, 20, 50)}
    prevalence = choice_slider(tr("Prevalence"), shares, 0.01)

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
        frames.roc_frame(left)
        cloud = LineCollection([], color=style.GREEN, alpha=0.45, lw=1)
        left.add_collection(cloud)
        true_curve = _bell_curves.rates(np.linspace(6, -5, 100), _SEPARATION)
        (truth,) = left.plot(*true_curve, gid="curve", **style.model_style(0))
        enter(truth, tr("true curve"))
        enter(left.plot([], [], color=style.GREEN, lw=1)[0], tr("one test set"))
        legend(left, "lower right")
        edges = np.linspace(0, 1, 101)
        bars = right.stairs(np.zeros(100), edges, fill=True, color=style.GREEN)
        true_auc = right.axvline(_bell_curves.auc(_SEPARATION), **style.model_style(0))
        right.set(xlim=(0.3, 1), ylim=(0, 1.15), yticks=[])
        sizes = right.text(0.31, 0.8, "", size=style.FONT)
        write(right, tr("true AUC "), (0.8, 1.1), ha="right")
        style.label_axes(
            right, tr("AUC of each of {test_sets} test sets", test_sets=_TEST_SETS), tr("How often")
        )

        def move() -> dict[str, str]:
            positives = round(cases.value * prevalence.value)
            curves, aucs = _test_sets(cases.value, positives)
            sizes.set_text(
                tr(
                    "Each has\n{positives:,} positives\nin {value:,} cases",
                    positives=positives,
                    value=cases.value,
                )
            )
            cloud.set_segments(curves)
            heights, _ = np.histogram(aucs, edges)
            bars.set_data(heights / heights.max())
            low, high = np.quantile(aucs, [0.025, 0.975])
            return {
                tr("positives"): f"{positives:,}",
                tr("negatives"): f"{cases.value - positives:,}",
                tr("middle 95% of AUCs"): tr("{low} to {high}", low=number(low), high=number(high)),
            }

        return Scene([cloud, truth, bars, true_auc, sizes], move)

    return Explorer(
        tr("A cloud of ROC curves from different test sets around the true one, and their AUCs."),
        {"cases": cases, "prevalence": prevalence},
        draw,
        height=3.4,
        title=tr("One model, many test sets: each gives a different curve, and a different AUC"),
    )
