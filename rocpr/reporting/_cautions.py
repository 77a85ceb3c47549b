"""What a reader should doubt in a report, and what it takes for granted."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rocpr import datasets
from rocpr._support import choosing
from rocpr._support.display import listing, number
from rocpr.language import tr
from rocpr.reporting._format import goal, joined, percent
from rocpr.reporting._numbers import Numbers, Source
from rocpr.reporting._threshold import shortest
from rocpr.uncertainty import wilson


def _of_rows_left_out(n: Numbers) -> Iterator[str]:
    """A caution if a class lost a twentieth of its rows, or clearly more than the other did."""
    y, (positives, negatives) = n.cases.main.y_true, n.cases.left_out
    a, b = wilson(positives, positives + y.sum()), wilson(negatives, negatives + (~y).sum())
    if max(a.value, b.value) >= 0.05 or a.low > b.high or b.low > a.high:
        yield tr(
            "Missing values of {names} left out {positives} of the positives and {negatives} of "
            "the negatives. A score looks too good if it is missing on its hard cases.",
            names=joined(n.cases.lacking),
            positives=f"{a.value:.0%}" if a.value % 1 == 0 else percent(a.value),
            negatives=f"{b.value:.0%}" if b.value % 1 == 0 else percent(b.value),
        )


def _of_the_units(n: Numbers) -> Iterator[str]:
    """Cautions that the groups are very few, or that rows seem to be repeated."""
    r = n.cases.main
    if r.groups is not None:
        if len(names := list(dict.fromkeys(r.groups.tolist()))) < min(10, len(r.groups)):
            yield tr(
                "There are only {count} groups ({names}), which makes the intervals wide. Check "
                "that no ids were rounded, or are used again in each stratum.",
                count=len(names),
                names=listing(names, 3),
            )
        return
    times = np.bincount(2 * r.operating_points + r.y_true)
    once, twice, thrice = ((times == k).sum() for k in (1, 2, 3))  # ties of two are never the rule
    copies = 2 if twice > 12 + once + thrice else np.gcd.reduce(times)
    if np.count_nonzero(times) >= 9 and copies > 1:
        yield tr(
            "The rows seem to come in identical sets of {copies}. If each case was logged more "
            "than once, the intervals are too narrow: keep one row for each, or name groups.",
            copies=copies,
        )


def of_ties(n: Numbers) -> Iterator[str]:
    """A caution for each score that trails at the limit only because of one large tie."""
    best = max((rule.counts.tpr for rule in n.leading.values()), default=0)
    for name, rule in n.leading.items() if n.at_limit else ():
        r, limit = n.cases.rankings[name], n.most_fpr or 0
        point = int((r.counts.fpr.view(choosing.Forgiving) <= limit).sum())
        c, now = r.counts[point], rule.counts
        if now.tpr < best < c.tpr > now.tpr + 0.05 and (2 * now.fpr < limit or c.fpr < 2 * limit):
            yield tr(
                "Past the limit, {rule} has an FPR of {fpr} and a sensitivity of {tpr}. Finer "
                "scores would give thresholds in between.",
                rule=n.cases.rule_in_words(name, shortest(r, r.thresholds[point])),
                fpr=percent(c.fpr, limit),
                tpr=number(c.tpr),
            )


def of_the_verdict(n: Numbers) -> Iterator[str]:
    """The cautions that could change the verdict."""
    yield from n.doubts
    if (weights := n.cases.main.weights) is not None and weights.min() < weights.max() <= 1:
        yield tr(
            "No weight is above 1. A weight is the number of cases that a row stands for, so if "
            "these are the shares that were sampled, use 1 divided by each."
        )
    yield from _of_rows_left_out(n)
    yield from _of_the_units(n)
    for name, areas in n.areas.items():
        if areas["auc"].value < 0.5:
            yield tr(
                "The AUC of {name} is below one half. Check the positive class and direction.",
                name=name,
            )
    for rule in n.rules.values():
        c = rule.rows
        if rule.source is Source.FIXED and 0 in (c.tp + c.fp, c.tn + c.fn):
            yield tr(
                "{rule} puts every case on the same side. Check it, and its units.", rule=rule.text
            )
    yield from of_ties(n)


def _other_splits(n: Numbers) -> tuple[str, bool]:
    """The thresholds that other splits chose, and whether they differ greatly."""
    thresholds = [n.main_rule.threshold, *n.other_splits]
    first, last = (n.cases.main.at(end(thresholds)) for end in (min, max))
    rates = sorted([first.tpr, last.tpr]), sorted([first.tnr, last.tnr])
    sensitivities, specificities = (
        tr("{low} to {high}", low=number(low), high=number(high)) for low, high in rates
    )
    words = tr(
        "With {count} other random splits, the threshold ran from {lowest} to {highest}. On all "
        "the rows, those give sensitivities of {sensitivities} and specificities of "
        "{specificities}.",
        count=len(n.other_splits),
        lowest=n.cases.value_in_words(n.cases.main_name, min(thresholds)),
        highest=n.cases.value_in_words(n.cases.main_name, max(thresholds)),
        sensitivities=sensitivities,
        specificities=specificities,
    )
    return words, max(high - low for low, high in rates) > 0.2


def of_the_thresholds(n: Numbers) -> Iterator[str]:
    """The cautions that could change the choice of a threshold."""
    for name, rule in n.rules.items():
        c, r = rule.rows, n.cases.rankings[name]
        if rule.source is Source.SPLIT:
            if 0 in (c.tp + c.fp, c.tn + c.fn):
                yield tr("The chosen threshold puts every case on the same side.")
            if rule.counts.recall < n.least_recall - 1e-12:
                yield tr(
                    "On the half that judged it, the threshold fell short of the goal for "
                    "sensitivity."
                )
            words, unsteady = _other_splits(n)
            yield from [words] * unsteady
        elif n.most_fpr and rule.fpr.high > n.most_fpr:
            if r.counts.fpr[1] > n.most_fpr:
                advice = tr("That limit needs finer scores, or better ones.")
            elif rule.counts.fp > r.counts.fp[1]:
                advice = tr("To be sure of the limit, use a stricter threshold.")
            else:
                advice = tr(
                    "To be sure of the limit, label more negatives: at least {needed:,} "
                    "separate ones, and more if any is flagged.",
                    needed=math.ceil(1.96**2 * (1 / n.most_fpr - 1)),  # by Wilson's interval
                )
            yield tr(
                "The FPR of {rule} could be as high as {high}, against a limit of {limit}. "
                "{advice}",
                rule=rule.text,
                high=percent(rule.fpr.high, n.most_fpr),
                limit=goal(n.most_fpr),
                advice=advice,
            )


def assumptions(n: Numbers) -> Iterator[str]:
    cases, groups = n.cases, n.cases.main.groups
    if cases.file and cases.file.path == Path(datasets.__file__).with_name("thyroid.csv"):
        yield tr("This file may be corrupted, and is only for practice.")
    if n.other_splits and not (splits := _other_splits(n))[1]:
        yield splits[0]
    if groups is None or len(set(groups)) == len(groups):
        yield tr(
            "Each row was taken as a separate case. If some come from one source, name groups."
        )
    if not cases.weights:
        yield tr("Each row was counted once. If some kinds were sampled more often, name weights.")
    else:  # wrong weights cannot be told from right ones, except by someone who knows these shares
        c = cases.main.at(n.main_rule.threshold)
        yield tr(
            "By the weights, {prevalence} of all cases are positive, and {rule} flags {flagged} "
            "of all cases. If that is far from what you see, check the weights.",
            prevalence=percent(c.prevalence),
            rule=n.main_rule.text,
            flagged=percent((c.tp + c.fp) / c.total),
        )
    yield tr("AP and the predictive values hold only at this prevalence, or share of positives.")


def marked(doubts: Iterator[str]) -> list[str]:
    return [tr("Caution: {doubt}", doubt=doubt) for doubt in doubts]
