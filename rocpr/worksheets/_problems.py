"""A writer for each kind of problem. It returns None if its random numbers teach nothing."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from random import Random

import numpy as np

from rocpr._support.display import html_table
from rocpr.language import tr
from rocpr.multiclass import MulticlassConfusion
from rocpr.ranking import Ranking
from rocpr.worksheets._working import (
    Answer,
    Problem,
    beside,
    blanks,
    grid,
    points_in_words,
    share,
    table_pair,
    values,
    worked,
)


def _cases(random: Random, positives: int, negatives: int, ties: bool) -> Ranking | None:
    """Scores in steps of 0.05 from a model that beats chance but is not perfect."""
    twentieths = random.sample(range(1, 20), positives + negatives)
    if ties:
        twentieths[-1] = twentieths[0]  # a negative takes a positive's score
    rows = [(i < positives, score / 20) for i, score in enumerate(twentieths)]
    labels, scores = zip(*random.sample(rows, len(rows)))
    ranking = Ranking(labels, scores)
    return ranking if 0.55 < ranking.auc < 0.95 else None


def _listed(r: Ranking) -> str:
    labels = ["P" if label else "N" for label in r.y_true]
    return html_table([tr("label"), *labels], [[tr("score"), *(f"{s:.2f}" for s in r.y_score)]])


def _explained(r: Ranking) -> str:
    rule = tr(
        "P is a positive and N a negative. A case is flagged when it scores at least the threshold."
    )
    return f"<p>{rule}</p>{_listed(r)}"


def matrix(random: Random, ties: bool) -> Problem | None:
    positives = random.choice([4, 5, 6])
    if not (r := _cases(random, positives, 10 - positives, ties)):
        return None
    scores, repeats = np.unique(r.y_score, return_counts=True)
    threshold = scores[repeats.argmax()] if ties else random.choice(scores.tolist())
    c = r.at(threshold)
    if min(c.tp, c.fp, c.fn, c.tn) == 0 or c.fp == c.fn:  # equal errors would hide a swap
        return None
    rows = [
        [tr("actual P"), f"TP = {c.tp}", f"FN = {c.fn}"],
        [tr("actual N"), f"FP = {c.fp}", f"TN = {c.tn}"],
    ]
    empty, full = table_pair(["", tr("flagged"), tr("not flagged")], rows, given=1)
    rates = [
        share("TPR", c.tp, c.tp + c.fn, "TP / (TP + FN) = "),
        share("FPR", c.fp, c.fp + c.tn, "FP / (FP + TN) = "),
        share(tr("precision"), c.tp, c.tp + c.fp, "TP / (TP + FP) = "),
        share(tr("accuracy"), c.tp + c.tn, c.total, tr("(TP + TN) / all = ")),
    ]
    return Problem(
        tr("Fill in the matrix"),
        tr("<p>Use a threshold of {threshold:.2f}.</p>{r}", threshold=threshold, r=_listed(r)),
        beside(empty, blanks(*rates)),
        beside(full, worked(*rates)),
        {"TP": c.tp, "FN": c.fn, "FP": c.fp, "TN": c.tn} | values(*rates),
        height=85,
        given=tr(
            "{r}<p>The threshold is {threshold:.2f}.</p>", r=_explained(r), threshold=threshold
        ),
        asks={tr("What is the {name}?", name=rate.name): rate for rate in rates},
    )


def roc(random: Random, ties: bool) -> Problem | None:
    p, n = random.choice([4, 5]), random.choice([4, 5])
    if not (r := _cases(random, p, n, ties)):
        return None
    rows = [
        [f"{t:.2f}" if c.tp + c.fp else tr("above all"), c.tp, c.fp, f"{c.fp}/{n}", f"{c.tp}/{p}"]
        for t, c in zip(r.thresholds, r.counts)
    ]
    empty, full = table_pair([tr("threshold"), "TP", "FP", "FPR", "TPR"], rows)
    points = list(zip(r.counts.fpr, r.counts.tpr))
    strips = [(b.fp - a.fp) * (a.tp + b.tp) / 2 for a, b in pairwise(r.counts) if b.fp > a.fp]
    sums = {"value": " + ".join(f"{cells:g}" for cells in strips), "other": p * n}
    auc = Answer("AUC", tr("({value}) / {other} cells", **sums), Fraction(sum(strips)) / (p * n))
    without_grid = auc._replace(working=tr("({value}) / {other} pairs", **sums))
    return Problem(
        tr("Draw the ROC curve"),
        tr(
            "<p>List every operating point, draw the curve, and find its area.</p>{r}", r=_listed(r)
        ),
        beside(empty, grid("FPR", "TPR", n, p) + blanks(auc)),
        beside(full, grid("FPR", "TPR", n, p, points, points) + worked(auc)),
        {tr("points (FPR, TPR)"): points_in_words(points)} | values(auc),
        height=130,
        given=_explained(r),
        asks={tr("Draw the ROC curve. What is the area under it?"): without_grid},
    )


def pairs(random: Random, ties: bool) -> Problem | None:
    if not (r := _cases(random, random.choice([3, 4]), random.choice([4, 5]), ties)):
        return None
    positives, negatives = (np.sort(r.y_score[rows])[::-1] for rows in (r.y_true, ~r.y_true))
    halves = np.sign(positives[:, None] - negatives).astype(int) + 1
    rows = [[f"P {p:.2f}", *("0½1"[h] for h in row)] for p, row in zip(positives, halves)]
    empty, full = table_pair(["", *(f"N {n:.2f}" for n in negatives)], rows, given=1)
    working = tr(
        "right pairs / all pairs = {value:g}/{size}", value=halves.sum() / 2, size=halves.size
    )
    auc = Answer("AUC", working, Fraction(int(halves.sum()), 2 * halves.size))
    return Problem(
        tr("Count the pairs"),
        tr(
            "<p>Mark each positive-negative pair with its credit, and find the AUC.</p>{r}",
            r=_listed(r),
        ),
        beside(empty, blanks(auc)),
        beside(full, worked(auc)),
        {tr("credits, row by row"): "; ".join(" ".join(row[1:]) for row in rows)} | values(auc),
        height=80,
        given=_explained(r),
        asks={tr("Count the pairs, with half for a tie. What is the AUC?"): auc},
    )


def averages(random: Random, _ties: bool) -> Problem | None:
    sizes = random.sample([5, 5, 10], 3)  # predictions of each class, chosen to divide easily
    predicted = [name for name, size in zip("ABC", sizes) for _ in range(size)]
    actual = [name if random.random() < 0.45 else random.choice("ABC") for name in predicted]
    m = MulticlassConfusion(actual, predicted)
    hits, support = m.matrix.diagonal().tolist(), m.matrix.sum(axis=1).tolist()
    each = [Fraction(hit, size) for hit, size in zip(hits, sizes)]
    macro = sum(each, Fraction()) / 3
    weighted = sum((s * p for s, p in zip(support, each)), Fraction()) / 20
    if min(hits) == 0 or len({macro, weighted, Fraction(sum(hits), 20)}) < 3:
        return None
    rows = [[tr("actual {name}", name=name), *row] for name, row in zip("ABC", m.matrix.tolist())]
    products = " + ".join(f"{s} × {float(p):g}" for s, p in zip(support, each))
    precisions = list(
        map(share, [tr("precision of {name}", name=name) for name in "ABC"], hits, sizes)
    )
    means = [
        Answer(tr("macro"), f"({' + '.join(f'{float(p):g}' for p in each)}) / 3", macro),
        Answer(tr("weighted"), f"({products}) / 20", weighted),
        Answer(tr("micro"), f"({' + '.join(map(str, hits))}) / 20", Fraction(sum(hits), 20)),
    ]
    table = html_table(["", tr("predicted A"), tr("predicted B"), tr("predicted C")], rows)
    return Problem(
        tr("Average three classes"),
        tr("<p>Find each class's precision, then its macro, weighted and micro averages.</p>")
        + table,
        beside(blanks(*precisions), blanks(*means)),
        beside(worked(*precisions), worked(*means)),
        values(*precisions, *means),
        height=88,
        given=tr("<p>This is a classifier's confusion matrix.</p>{table}", table=table),
        asks={
            tr("What is the {name} average of the precision?", name=mean.name): mean
            for mean in means
        },
    )


def pr(random: Random, ties: bool) -> Problem | None:
    p = random.choice([4, 5])
    if not (r := _cases(random, p, random.choice([3, 4]), ties)):
        return None
    rows = [
        [f"{t:.2f}", c.tp, c.fp, f"{c.tp}/{p}", f"{c.tp}/{c.tp + c.fp}"]
        for t, c in zip(r.thresholds[1:], r.counts[1:])
    ]
    empty, full = table_pair([tr("threshold"), "TP", "FP", tr("recall"), tr("precision")], rows)
    steps = [(x, b.precision) for a, b in pairwise(r.counts) for x in (a.recall, b.recall)]
    reached = [r.at(score) for score in sorted(r.y_score[r.y_true], reverse=True)]
    working = f"({' + '.join(f'{c.tp}/{c.tp + c.fp}' for c in reached)}) / {p}"
    mean = sum((Fraction(c.tp, c.tp + c.fp) for c in reached), Fraction()) / p
    ap = Answer("AP", working, mean)
    return Problem(
        tr("Draw the precision-recall curve"),
        tr(
            "<p>List the points, join them in steps, and find the average precision.</p>{r}",
            r=_listed(r),
        ),
        beside(empty, grid(tr("recall"), tr("precision"), p, 10) + blanks(ap)),
        beside(full, grid(tr("recall"), tr("precision"), p, 10, steps, steps[1::2]) + worked(ap)),
        {tr("points (recall, precision)"): points_in_words(steps[1::2])} | values(ap),
        height=130,
        given=_explained(r),
        asks={
            tr("What is the average precision, the mean of the precisions at the positives?"): ap
        },
    )


def prevalence(random: Random, _ties: bool) -> Problem | None:
    p, n = random.choice([20, 25, 50, 100]), random.choice([50, 100])  # so rates are whole percents
    tp, fp = random.randrange(p * 3 // 5, p), random.randint(1, n // 4)
    percent = random.randint(1, 12)
    ill, well = 100 * percent, 100 * (100 - percent)
    hits, alarms = ill * tp // p, well * fp // n
    study = [
        share("TPR", tp, p),
        share("FPR", fp, n),
        share(tr("precision in the study"), tp, tp + fp),
    ]
    clinic = [
        Answer(tr("TP in the clinic"), f"{ill} × {tp}/{p}", Fraction(hits)),
        Answer(tr("FP in the clinic"), f"{well} × {fp}/{n}", Fraction(alarms)),
        share(tr("clinic precision"), hits, hits + alarms),
    ]
    rows = [[tr("ill"), tp, p - tp], [tr("well"), fp, n - fp]]
    task = tr(
        "<p>A study gave these counts. A clinic tests 10,000 people, of whom {percent}% are ill. "
        "The TPR and FPR stay the same there.</p>",
        percent=percent,
    ) + html_table(["", tr("flagged"), tr("not flagged")], rows)
    return Problem(
        tr("Precision at another prevalence"),
        task,
        beside(blanks(*study), blanks(*clinic)),
        beside(worked(*study), worked(*clinic)),
        values(*study, *clinic),
        height=88,
        given=task,
        asks={tr("What is the precision in the clinic?"): clinic[-1]},
    )


def cost(random: Random, ties: bool) -> Problem | None:
    positives, miss = random.choice([3, 4]), random.randint(2, 5)
    if not (r := _cases(random, positives, 8 - positives, ties)):
        return None
    costs = (miss * r.counts.fn + r.counts.fp).tolist()
    best = costs.index(min(costs))
    if costs.count(min(costs)) > 1 or best in (0, len(costs) - 1):
        return None
    rows = [
        [f"{t:.2f}" if c.tp + c.fp else tr("above all"), c.fn, c.fp, total]
        for t, c, total in zip(r.thresholds, r.counts, costs)
    ]
    empty, full = table_pair([tr("threshold"), "FN", "FP", tr("cost")], rows)
    threshold, fn, fp, least = rows[best]
    answers = [
        Answer(tr("least cost"), f"{miss} × {fn} + {fp}", Fraction(least)),
        Answer(tr("cheapest threshold"), "", Fraction(threshold)),
    ]
    return Problem(
        tr("Find the cheapest threshold"),
        tr(
            "<p>A miss costs {miss}, and a false alarm 1. Price every threshold, starting with "
            "one above all the scores.</p>{r}",
            miss=miss,
            r=_listed(r),
        ),
        beside(empty, blanks(*answers)),
        beside(full, worked(*answers)),
        {tr("costs, strictest first"): " ".join(map(str, costs))} | values(*answers),
        height=120,
        given=tr("{r}<p>A miss costs {miss}, and a false alarm 1.</p>", r=_explained(r), miss=miss),
        asks={tr("Which score, as the threshold, gives the least total cost?"): answers[1]},
    )


def _ends(name: str, estimate: Fraction, error: Fraction) -> list[Answer]:
    reach, words = Fraction("1.96") * error, f"1.96 × {float(error):g}"
    return [
        Answer(
            tr("low end for {name}", name=name), f"{float(estimate):g} − {words}", estimate - reach
        ),
        Answer(
            tr("high end for {name}", name=name), f"{float(estimate):g} + {words}", estimate + reach
        ),
    ]


def interval(random: Random, _ties: bool) -> Problem | None:
    thousandths = (700, 900), (20, 45), (10, 70), (10, 30)
    auc, error, gap, gap_error = (Fraction(random.randint(*ends), 1000) for ends in thousandths)
    own, paired = _ends("A", auc, error), _ends(tr("the gap"), gap, gap_error)
    if abs(paired[0].value) < 0.005:  # rounding could turn the verdict
        return None
    if paired[0].value > 0:
        verdict, why = tr("yes"), tr("The gap's interval is wholly above 0.")
    else:
        verdict, why = tr("no"), tr("The gap's interval includes 0.")
    why += tr(
        " Such intervals are too narrow when few cases are ranked wrongly. Given the scores, use "
        "intervals and compare, as in lesson 8."
    )
    return Problem(
        tr("Put an interval round it"),
        tr(
            "<p>Model A has an AUC of {auc:.3f}, with a standard error of {error:.3f}. On the "
            "same cases, model B has an AUC of {value:.3f}. The paired gap, A minus B, has a "
            "standard error of {gap_error:.3f}. Find the classical 95% intervals for A's AUC and "
            "for the gap, to three decimals.</p>",
            auc=float(auc),
            error=float(error),
            value=float(auc - gap),
            gap_error=float(gap_error),
        ),
        beside(blanks(*own), blanks(*paired))
        + tr('<p class="blank">Is A shown to be better? Why?</p>'),
        worked(*own, *paired)
        + tr("<p>Is A shown to be better? <b>{yes}.</b> {why}</p>", yes=verdict.title(), why=why),
        values(*own, *paired) | {tr("A is shown to be better"): verdict},
        height=75,
        given=tr(
            "<p>A has an AUC of {auc:.3f}, with a standard error of {error:.3f}.</p>",
            auc=float(auc),
            error=float(error),
        ),
        asks={tr("What is the low end of its classical 95% interval?"): own[0]},
    )


WRITERS: dict[str, Callable[[Random, bool], Problem | None]] = {
    writer.__name__: writer
    for writer in (matrix, roc, pairs, averages, pr, prevalence, cost, interval)
}
