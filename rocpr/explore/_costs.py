"""Roll the iso-cost line along the convex hull."""

import numpy as np
from matplotlib.figure import Figure

from rocpr import plot
from rocpr._support.display import number
from rocpr.explore._live import Explorer, Scene, choice_slider
from rocpr.explore._views import threshold_name
from rocpr.language import tr
from rocpr.plot.parts import style
from rocpr.plot.parts.costs import cheapest, cost_per_case, iso_cost_line, same_cost
from rocpr.plot.parts.legend import enter, legend
from rocpr.ranking import Ranking

_STEPS = (1.5, 2, 3, 5, 10, 20, 50, 100)


def costs(ranking: Ranking) -> Explorer:
    """The cheapest operating point, for a cost ratio and a prevalence."""
    style.require(ranking, Ranking)
    ratios = {f"1/{k}": 1 / k for k in _STEPS[::-1]} | {f"{k}": k for k in (1, *_STEPS)}
    ratio = choice_slider(tr("Cost ratio"), ratios, 1.5)
    percents = (1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90)
    prevalence = choice_slider(tr("Prevalence"), {f"{p}%": p / 100 for p in percents}, 0.5)

    def draw(figure: Figure) -> Scene:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.3])
        plot.roc(
            ranking,
            ax=left,
            area=False,
            hull=True,
            thresholds=list(ranking.thresholds[ranking.hull][1:-1]),
        )
        line = iso_cost_line(left)
        enter(line, tr("iso-cost line"))
        legend(left, "lower right")
        # The cheapest point is on the hull; a few hundred others are enough to draw the costs.
        some = np.linspace(0, len(ranking.thresholds) - 1, 300).round().astype(int)
        points = np.union1d(ranking.hull, some)
        c = ranking.counts[points]
        flagged = (c.tp + c.fp) / c.total
        (curve,) = right.plot([], [], gid="curve", **style.model_style(0))
        right.set(xlim=(-0.02, 1.02), ylim=(0, 1), xticks=[1, 0])
        right.set_xticklabels([tr("flag all"), tr("flag none")])
        style.label_axes(
            right, tr("Threshold, from strict to lenient"), tr("Share of the worst cost")
        )
        settings = right.text(0.5, 0.95, "", ha="center", size=style.FONT, color=style.PURPLE)
        on_roc, on_costs = style.marker(left), style.marker(right)

        def move() -> dict[str, str]:
            k, p = ratio.value, prevalence.value
            cost, best = cost_per_case(c, k, p), cheapest(c, k, p)
            line.set_data(*same_cost(c[best], k, p))
            on_roc.set_data([c[best].fpr], [c[best].tpr])
            settings.set_text(
                tr(
                    "cost ratio {label}, prevalence {other}",
                    label=ratio.label,
                    other=prevalence.label,
                )
            )
            share = cost / (k * p + 1 - p)
            curve.set_data(flagged, share)
            on_costs.set_data([flagged[best]], [share[best]])
            return {
                tr("best threshold"): threshold_name(ranking, points[best]),
                "TPR": number(c[best].tpr),
                "FPR": number(c[best].fpr),
                tr("cost per case"): number(cost[best]),
                tr("share of worst cost"): number(share[best]),
            }

        return Scene([line, settings, curve, on_roc, on_costs], move)

    return Explorer(
        tr("A line of equal cost touching the ROC curve's hull, and the cost of every threshold."),
        {"cost_ratio": ratio, "prevalence": prevalence},
        draw,
        height=3.4,
        title=tr("The cheapest threshold is the corner of the hull that the iso-cost line touches"),
    )
