"""Answers as learners write them: right by another method, or wrong in a believable way."""

import math
import statistics
from collections import Counter, namedtuple
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, groupby, product

import numpy as np
import pytest

from rocpr import Confusion, MulticlassRanking, Ranking
from rocpr.exercises import Outcome, check

NO_DIAGNOSIS = "Here is the smallest test that it fails."
NO_DIAGNOSIS_BY_HAND = "Check your working"


def each_answer(answers):
    return [(name, answer) for name in answers for answer in answers[name]]


def counts_in_a_counter(labels, scores, weights, threshold):
    cells = Counter()
    for label, score, weight in zip(labels, scores, weights):
        cells[label, score >= threshold] += weight
    return (cells[cell] for cell in product([1, 0], [True, False]))


def counts_by_masks(labels, scores, weights, threshold):
    y, flagged = np.array(labels) == 1, ~np.less(scores, threshold)
    return np.array([y & flagged, y & ~flagged, ~y & flagged, ~y & ~flagged]) @ weights


def walk_in_steps(letters):
    points = [(0, 0)]
    for letter in letters:
        x, y = points[-1]
        step = 1 / letters.count(letter)
        points.append((x, y + step) if letter == "P" else (x + step, y))
    return points


def shares(counts):
    return [Fraction(total, sum(counts)) for total in accumulate(counts, initial=0)]


def pairs(labels, scores, weights, join=lambda a, b: a * b):
    cases = list(zip(labels, scores, weights))
    return [(p, n, join(a, b)) for i, p, a in cases if i for j, n, b in cases if not j]


def auc_of(pairs, tie=lambda weight: weight / 2):
    earned = sum(w if p > n else tie(w) if p == n else 0 for p, n, w in pairs)
    return earned / sum(w for _, _, w in pairs)


def precisions(matrix, decimals=15):
    m = np.array(matrix)
    each = (m.diagonal() / m.sum(axis=0)).round(decimals)
    return each.mean(), np.average(each, weights=m.sum(axis=1)), m.trace() / m.sum()


def macro(labels, columns):
    return statistics.fmean(Ranking(np.equal(labels, k), c).auc for k, c in enumerate(columns))


def ap_by_groups(labels, scores, credit=lambda before, after: after):
    tp = flagged = total = 0
    for _, tie in groupby(sorted(zip(scores, labels), reverse=True), key=lambda case: case[0]):
        hits = [label for _, label in tie]
        before = Fraction(tp + 1, flagged + 1)
        tp, flagged = tp + sum(hits), flagged + len(hits)
        total += sum(hits) * credit(before, Fraction(tp, flagged))
    return total / tp


def ap_in_order(labels, order):
    ordered = np.array(labels)[order]
    return (ordered.cumsum() / np.arange(1, len(ordered) + 1))[ordered == 1].mean()


def bayes(tpr, fpr, prevalence):
    return 1 / (1 + fpr / tpr * (1 - prevalence) / prevalence)


def recall(scores, threshold):
    return np.mean(np.array(scores) >= threshold)


def cost(labels, scores, costs, threshold):
    return np.dot(costs, np.greater_equal(scores, threshold) != np.array(labels))


def cheapest(labels, scores, costs, nothing=math.inf):
    return min([*sorted(set(scores)), nothing], key=lambda t: cost(labels, scores, costs, t))


def cheapest_one_case_at_a_time(labels, scores, costs):
    rows = sorted(zip(scores, labels, costs), reverse=True)
    totals = list(accumulate((-c if y else c for _, y, c in rows), initial=0))
    return [math.inf, *(score for score, _, _ in rows)][np.argmin(totals)]


def ends(level):
    return (1 - level) / 2, (1 + level) / 2


def by_place(place, order=sorted):
    return lambda values, level: [order(values)[place(q, len(values))] for q in ends(level)]


def trimmed(values, level):
    cut = int(len(values) * (1 - level) / 2)
    kept = sorted(values)[cut:-cut]
    return min(kept), max(kept)


QUANTILE_METHODS = [
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "median_unbiased",
    "normal_unbiased",
    "lower",
    "higher",
    "midpoint",
    "nearest",
]

RIGHT = {
    "flag_low_values": [
        lambda v, cut: np.negative(v) >= -cut,
        lambda v, cut: [x <= cut for x in v],
    ],
    "positive_probability": [lambda p, c, yes: np.abs(np.not_equal(p, yes) - np.array(c))],
    "scores_for": [lambda c, rows, yes: [dict(zip(c, row))[yes] for row in rows]],
    "ratios_by_hand": [(3, 0.14)],
    "probability_after": [lambda p, ratio: 1 / (1 + (1 - p) / (p * ratio))],
    "net_benefit": [lambda tp, fp, n, risk: tp / n - fp / n / (1 / risk - 1)],
    "alarm_report": [0.04, 0.043],
    "counts_by_hand": [[4.0, 0, 3, 3], namedtuple("Counts", "tp fn fp tn")(4, 0, 3, 3)],
    "precision_by_hand": [0.66, 0.666, 0.667, Decimal("0.67"), np.float32(2 / 3)],
    "point_by_hand": [(Fraction(1, 5), 0.5), np.array([0.2, 0.5], np.float32)],
    "area_by_hand": [Fraction(3, 4), 0.094 + 0.656],
    "one_vs_rest_by_hand": [np.array([5, 1, 3, 11])],
    "pr_point_by_hand": [[0.6, Fraction(3, 4)]],
    "ap_by_hand": [0.58, 0.59, 0.588, (0.5 + 0.66 + 0.6) / 3],
    "base_rate_by_hand": [0.08 / 0.125, Fraction(16, 25)],
    "costs_by_hand": [[27.0, 23]],
    "interval_by_hand": [(0.652, 0.84), (0.65, 0.848), (0.65, 0.84), (0.75 - 0.1, 0.75 + 0.1)],
    "disagreement": [{"PNNNNP", "NPPNNN"}, np.array(["NPPNNN", "PNNNNP"])],
    "weighted_counts": [counts_in_a_counter, counts_by_masks],
    "recall_from_matrix": [
        lambda m: Fraction(m[1][1], sum(m[1])),
        lambda m: round(1 - m[1][0] / sum(m[1]), 3),
        lambda m: (np.diag(m) / np.sum(m, axis=1))[1],
    ],
    "walk": [
        walk_in_steps,
        lambda letters: set(walk_in_steps(letters)),
        lambda letters: np.round(walk_in_steps(letters), 3)[::-1],
    ],
    "roc_from_ratings": [
        lambda p, n: zip(shares(n), shares(p)),
        lambda p, n: set(zip(shares(n), shares(p))),
        lambda p, n: np.cumsum([(0, 0), *zip(n, p)], axis=0) / [sum(n), sum(p)],
        lambda p, n: [(1 - x, 1 - y) for x, y in zip(shares(n[::-1]), shares(p[::-1]))],
    ],
    "auc_from_counts": [
        lambda tp, fp: np.trapezoid(np.r_[0, tp] / max(tp), np.r_[0, fp] / max(fp)).round(3),
        lambda tp, fp: 1 - np.trapezoid([0, *fp], [0, *tp]) / tp[-1] / fp[-1],
    ],
    "weighted_auc": [
        lambda y, s, w: auc_of(pairs(y, s, w), tie=lambda weight: Fraction(weight, 2)),
        lambda y, s, w: Ranking(np.repeat(y, w), np.repeat(s, w)).auc,
    ],
    "three_precisions": [precisions, lambda m: [round(x, 3) for x in precisions(m, decimals=3)]],
    "macro_auc": [
        lambda y, rows: macro(y, zip(*rows)),
        lambda y, rows: round(MulticlassRanking(y, np.array(rows)).macro.auc, 3),
    ],
    "average_precision": [ap_by_groups, lambda y, s: round(float(ap_by_groups(y, s)), 3)],
    "precision_at": [
        lambda tp, fn, fp, tn, p: bayes(Fraction(tp, tp + fn), 1 - Fraction(tn, fp + tn), p),
        lambda tp, fn, fp, tn, p: Confusion(tp=tp, fn=fn, fp=fp, tn=tn).at_prevalence(p).precision,
    ],
    "threshold_for_recall": [
        lambda s, target: max(t for t in set(s) if recall(s, t) >= target),
        lambda s, target: max(t for t in s if 1 - np.mean(np.less(s, t)) >= target),
        lambda s, target: max(t for t in s if sum(1 / len(s) for x in s if x >= t) >= target),
        lambda s, target: sorted(s)[-math.ceil(target * len(s))],
        lambda s, target: sorted(s)[int((1 - target) * len(s))],
        lambda s, target: sorted(s)[-math.ceil(Fraction(target) * len(s))],
        lambda s, target: -np.quantile(np.negative(s), target, method="inverted_cdf"),
    ],
    "cheapest_threshold": [
        cheapest,
        lambda y, s, c: Ranking(y, s, weights=c).best_thresholds(lambda at: -at.fp - at.fn)[-1],
    ],
    "percentile_interval": [
        *(lambda v, level, m=m: np.quantile(v, ends(level), method=m) for m in QUANTILE_METHODS),
        lambda v, level: np.percentile(v, [50 - 50 * level, 50 + 50 * level]).round(3),
        by_place(lambda q, n: int(q * n)),
        by_place(lambda q, n: int(q * n) - 1),
        by_place(lambda q, n: round(q * n)),
        by_place(lambda q, n: int(q * (n - 1))),
        trimmed,
    ],
    "resampled_differences": [
        lambda a, b, draws: np.subtract(a, b)[draws].mean(axis=1).round(3),
        lambda a, b, draws: (Fraction(sum(a[i] - b[i] for i in rows), len(a)) for rows in draws),
    ],
}

# Each comes with words of its message. Where no known mistake fits, none may be named.
WRONG = {
    "flag_low_values": [(lambda v, cut: [-x > -cut for x in v], "equal to the cut-off")],
    "guarded_recall": [
        (lambda tp, fp, fn, floor: math.nan, "same in every test"),
        (lambda tp, fp, fn, floor: np.nan if tp < floor * (tp + fp) else tp / (tp + fn), "NaN"),
    ],
    "marker_report": [(0.5, "guessing")],
    "alarm_report": [(4.3, "100 times too large"), (9 / 199, NO_DIAGNOSIS_BY_HAND)],
    "leaf_report": [(0.93, "accuracy again")],
    "counts_by_hand": [((3, 3, 0, 4), "wrong order"), ([[4, 0], [3, 3]], "Enter 4 numbers")],
    "precision_by_hand": [
        (0.87, "That is recall"),
        (0.88, "That is recall"),
        (0.872, NO_DIAGNOSIS_BY_HAND),
        (0.68, NO_DIAGNOSIS_BY_HAND),
        (66.7, "percentage"),
        ((0, 67), "decimal mark"),
        ("2/3", "no quotes"),
    ],
    "point_by_hand": [({0.2, 0.5}, "a set"), ((0.28, 0.714), "shares of the top seven")],
    "pr_point_by_hand": [((0.3, 0.75), "not by all ten"), ({0.6, 0.75}, "a set")],
    "ap_by_hand": [(0.6, "If you rounded to one decimal"), (0.6, "last positive")],
    "base_rate_by_hand": [
        (0.08, "who are true positives"),
        (0.09, "specificity"),
        (0.6, "too few"),
    ],
    "costs_by_hand": [((33, 25), "a miss at 5"), ((23, 27), "wrong order")],
    "interval_by_hand": [
        ((0.75 - 0.95 * 0.05, 0.75 + 0.95 * 0.05), "0.95 standard errors"),
        ((0.703, 0.797), "0.95 standard errors"),
        ((0.7, 0.8), "If you rounded to one decimal"),
        ((0.7, 0.79), NO_DIAGNOSIS_BY_HAND),
        ((0.652, 0.8), "too few"),
        ((0.84, 0.65), "low end comes first"),
        ((0.64, 0.84), NO_DIAGNOSIS_BY_HAND),
    ],
    "disagreement": [(("PNNP", "NPPN"), "level on a measure")],
    "weighted_counts": [
        (lambda y, s, w, t: counts_by_masks(y, s, w, 0.5), NO_DIAGNOSIS),
        (lambda y, s, w, t: counts_by_masks(y, np.round(s, 2), w, t), NO_DIAGNOSIS),
        (lambda y, s, w, t: counts_by_masks(y, s, [w[s.index(x)] for x in s], t), NO_DIAGNOSIS),
        (lambda *a: counts_by_masks(*a)[::-1], "wrong order"),
        (lambda *a: set(counts_by_masks(*a)), "a set"),
        (lambda *a: dict(enumerate(counts_by_masks(*a))), "not in the form"),
    ],
    "recall_from_matrix": [
        (lambda m: max(m[1]) / sum(m[1]), NO_DIAGNOSIS),
        (lambda m: m[1][1] // sum(m[1]), "rounded too much"),
        (lambda m: f"{m[1][1] / sum(m[1]):.3f}", "not in the form"),
        (lambda m: 0, "the same in every test"),
    ],
    "walk": [
        (lambda letters: set(walk_in_steps(letters)[1:]), "origin is missing"),
        (lambda letters: walk_in_steps(letters)[:0:-1], "origin is missing"),
        (lambda letters: walk_in_steps(letters[::-1]), NO_DIAGNOSIS),
    ],
    "roc_from_ratings": [
        (lambda p, n: (shares(n), shares(p)), "Pair them up"),
        (lambda p, n: [*zip(shares(n), shares(p)), (1, 1)], NO_DIAGNOSIS),
    ],
    "auc_from_counts": [
        (
            lambda tp, fp: max(a := np.trapezoid([0, *tp], [0, *fp]) / tp[-1] / fp[-1], 1 - a),
            NO_DIAGNOSIS,
        ),
        (lambda tp, fp: np.dot(np.diff([0, *fp]), [0, *tp[:-1]]) / tp[-1] / fp[-1], "lower side"),
    ],
    "weighted_auc": [
        (lambda y, s, w: auc_of(pairs(y, s, w, lambda a, b: a + b)), "weights are added"),
        (lambda y, s, w: auc_of(pairs(y, s, w), tie=lambda _: 0.5), "has a weight too"),
        (lambda y, s, w: auc_of([x for x in pairs(y, s, w) if x[0] != x[1]]), "left out"),
        (lambda y, s, w: auc_of(pairs(y, np.argsort(s, stable=True).argsort(), w)), "order of"),
        (lambda y, s, w: auc_of(pairs(y, s, w), tie=lambda weight: weight // 2), NO_DIAGNOSIS),
        (lambda y, s, w: auc_of(set(pairs(y, s, w))), NO_DIAGNOSIS),
        (lambda y, s, w: auc_of(pairs(y, np.round(s, 2), w)), NO_DIAGNOSIS),
    ],
    "three_precisions": [
        (lambda m: precisions(np.array(m)[:3, :3] + 1e-9), NO_DIAGNOSIS),
        (lambda m: precisions(m, decimals=2), NO_DIAGNOSIS),
        (lambda m: precisions(m)[::-1], "wrong order"),
    ],
    "macro_auc": [
        (lambda y, rows: macro(y, [rows[k] for k in range(len(rows[0]))]), "column k"),
        (lambda y, rows: macro(y, list(zip(*rows))[:3]), NO_DIAGNOSIS),
        (lambda y, rows: macro(y, [row[:1] for row in rows]), "raised an error"),
    ],
    "average_precision": [
        (lambda y, s: ap_in_order(y, np.argsort(s)[::-1]), "Ties are ignored"),
        (lambda y, s: ap_in_order(y, np.argsort(np.negative(s))), "Ties are ignored"),
        (lambda y, s: ap_in_order(y, np.lexsort([y, np.negative(s)])), "Ties are ignored"),
        (lambda y, s: ap_by_groups(y, s, lambda first, last: (first + last) / 2), NO_DIAGNOSIS),
        (lambda y, s: ap_by_groups(*zip(*set(zip(y, s)))), NO_DIAGNOSIS),
    ],
    "precision_at": [
        (lambda tp, fn, fp, tn, p: bayes(tp / (tp + fn), fp / (fp + tp), p), "FP + TN"),
        (lambda tp, fn, fp, tn, p: bayes(tp / (tp + fn), fn / (tp + fn), p), NO_DIAGNOSIS),
    ],
    "threshold_for_recall": [
        (lambda s, target: sorted(s, reverse=True)[round(target * len(s)) - 1], NO_DIAGNOSIS),
        (lambda s, target: np.quantile(s, 1 - target, method="lower"), NO_DIAGNOSIS),
        (lambda s, target: sorted(set(s))[-math.ceil(target * len(set(s)))], NO_DIAGNOSIS),
        (lambda s, target: min(s, key=lambda t: abs(recall(s, t) - target)), NO_DIAGNOSIS),
    ],
    "cheapest_threshold": [
        (cheapest_one_case_at_a_time, NO_DIAGNOSIS),
        (lambda y, s, c: cheapest(y, s, c, nothing=max(s) + 1), NO_DIAGNOSIS),
        (lambda y, s, c: cheapest(y, s, c, nothing=max(s)), "Flagging nothing"),
        (lambda y, s, c: cheapest(y, s, np.ones(len(y))), "counts the mistakes"),
        (lambda y, s, c: [cheapest(y, s, c)], "not in the form"),
    ],
    "percentile_interval": [
        (lambda v, level: np.multiply(1000, ends(level)), NO_DIAGNOSIS),
        (lambda v, level: min(v) + np.ptp(v) * np.array(ends(level)), NO_DIAGNOSIS),
        (lambda v, level: np.percentile(v, [int(100 * q) for q in ends(level)]), "this long one"),
        (lambda v, level: np.quantile(v, ends(level))[:1], NO_DIAGNOSIS),
        (lambda v, level: np.quantile(v, ends(level))[::-1], "wrong order"),
        (lambda v, level: np.percentile(v, ends(level)), "takes percentages"),
        (by_place(lambda q, n: int(q * n), order=list), "not sorted"),
        (
            lambda v, level: map(statistics.NormalDist.from_samples(v).inv_cdf, ends(level)),
            NO_DIAGNOSIS,
        ),
    ],
    "resampled_differences": [
        (lambda a, b, d: np.subtract(a, b)[d].sum(axis=1) / len(d), "number of resamples"),
        (lambda a, b, d: np.not_equal(a, b)[d].mean(axis=1), NO_DIAGNOSIS),
        (lambda a, b, d: np.sort(np.subtract(a, b)[d].mean(axis=1)), "wrong order"),
        (lambda a, b, d: np.subtract(a, b)[d].mean(), "not in the form"),
    ],
}


@pytest.mark.parametrize(("name", "answer"), each_answer(RIGHT))
def test_a_right_answer_passes(name, answer):
    result = check(name, answer)
    assert result.outcome == Outcome.RIGHT, result


@pytest.mark.parametrize(("name", "answer", "words"), [(n, *a) for n, a in each_answer(WRONG)])
def test_a_wrong_answer_fails_and_is_told_only_what_is_true(name, answer, words):
    result = check(name, answer)
    assert result.outcome == Outcome.WRONG
    assert words in result.message, result


def test_the_evidence_is_what_the_function_returned():
    result = check("walk", lambda letters: walk_in_steps(letters)[:0:-1])
    assert result.evidence.splitlines() == [
        "input:    letters='PN'",
        "expected: [[0, 0], [0, 1], [1, 1]]",
        "got:      [[1, 1], [0, 1]]",
    ]
