"""Type a ranking, and step through it in ROC and PR space."""

from matplotlib.figure import Figure

from rocpr import plot
from rocpr._support.display import number
from rocpr.explore._live import Explorer, Scene, slider, text_box
from rocpr.explore._views import matrix_view, pr_view, roc_view
from rocpr.language import tr
from rocpr.plot.parts.cut import RowCut
from rocpr.ranking import Ranking


def sequence(letters: str = "PPNPPNNPNN") -> Explorer:
    """A sequence of P and N that can be edited, with its matrix, ROC curve and PR curve."""
    Ranking.from_sequence(letters)  # refuses what is not text, which a text box cannot hold
    text, step = text_box(tr("Sequence"), letters), slider(tr("Cases reached"), 3, 3)

    def draw(figure: Figure) -> Scene:
        ranking = Ranking.from_sequence(text.value)
        rows = figure.add_gridspec(2, height_ratios=[1, 3.2])
        strip, below = figure.add_subfigure(rows[0]), figure.add_subfigure(rows[1])
        row = plot.ranked(ranking, ax=strip.subplots())
        if len(ranking.y_true) <= 20:  # a phone shrinks this wide panel most
            for words in (*row.texts, row.xaxis.label):
                words.set_fontsize(17)
        cut = RowCut(row)
        left, middle, right = below.subplots(1, 3, width_ratios=[0.8, 1, 1])
        views = [
            matrix_view(left),
            roc_view(middle, ranking, area=False),
            pr_view(right, ranking, area=False),
        ]
        step.max = len(ranking.thresholds) - 1

        def move() -> dict[str, str]:
            c = ranking.counts[step.value]
            cut.move(c.tp + c.fp)
            for view in views:
                view.move(ranking.thresholds[step.value], c)
            return {
                tr("flagged"): tr("{part} of {whole}", part=c.tp + c.fp, whole=c.total),
                "FPR": number(c.fpr),
                tr("recall (TPR)"): number(c.recall),
                tr("precision"): number(c.precision),
            }

        return Scene([*cut.artists, *(artist for view in views for artist in view.moving)], move)

    return Explorer(
        tr(
            "A row of positives and negatives cut by a threshold, with its matrix, ROC and PR "
            "curve."
        ),
        {"sequence": text, "threshold": step},
        draw,
        redraw_on=["sequence"],
        height=4.1,
        title=tr(
            "A negative steps the ROC point right, and drops precision most when it comes early"
        ),
    )
