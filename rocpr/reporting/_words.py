"""A report's numbers as sentences."""

import math
from collections.abc import Iterator
from pathlib import Path

from rocpr import datasets
from rocpr._support import choosing
from rocpr._support.display import number
from rocpr.language import sentences, tr
from rocpr.reporting._numbers import Numbers
from rocpr.uncertainty import Estimate


def _with_ends(value: str, low: str, high: str) -> str:
    return tr("{value} ({low} to {high})", value=value, low=low, high=high)


def in_words(e: Estimate) -> str:
    if math.isnan(e.value):
        return tr("undefined")
    return _with_ends(
        *(number(x) if x < math.inf else tr("infinite") for x in (e.value, e.low, e.high))
    )


def percent(share: float) -> str:
    return f"{100 * share:.4g}%"


def _rough_percent(share: float) -> str:
    return f"{float(f'{100 * share:.2g}'):g}%" if share < 0.99 else percent(round(share, 3))


def fpr_of(n: Numbers) -> Estimate:
    e = n.measures["specificity"]
    return Estimate(1 - e.value, 1 - e.high, 1 - e.low, e.standard_error)


def _assumptions(n: Numbers) -> Iterator[str]:
    groups = n.cases.main.groups
    if groups is None or len(set(groups)) == len(groups):
        yield tr(
            "Each row was taken as a separate case. If some come from one source, name groups."
        )
    if not n.cases.weights:
        yield tr("Each row was counted once. If some kinds were sampled more often, name weights.")
    else:  # wrong weights cannot be told from right ones, except by someone who knows these shares
        c = n.counts
        yield tr(
            "By the weights, {prevalence} of all cases are positive, and the rule flags {flagged} "
            "of all cases. If that is far from what you see, check the weights.",
            prevalence=_rough_percent(c.prevalence),
            flagged=_rough_percent((c.tp + c.fp) / c.total),
        )


def _against(n: Numbers, most: float) -> Iterator[str]:
    r, fpr, limit = n.cases.main, fpr_of(n), percent(most)
    strictest = choosing.point_at(r.thresholds, n.threshold, r.lower_is_positive) == 1
    out_of_reach = r.counts.fpr[1] > most
    if fpr.high <= most:
        yield tr("That FPR is shown to be within the limit of {limit}.", limit=limit)
        return
    if fpr.low > most:
        yield tr("That FPR is over the limit of {limit}.", limit=limit)
    elif not n.rows.fp or (strictest and not out_of_reach):
        yield tr("To show that the FPR is within {limit} takes more negatives.", limit=limit)
    elif not out_of_reach:
        yield tr(
            "To show that the FPR is within {limit} takes a stricter threshold, or more negatives.",
            limit=limit,
        )
    if out_of_reach:
        yield tr(
            "On all the rows, even the strictest threshold has an FPR above {limit}. That limit "
            "needs finer scores, or better ones.",
            limit=limit,
        )


def against_the_limit(n: Numbers) -> str:
    """What someone who set a limit on the FPR needs first, with what it rests on."""
    recall, fpr = (
        _with_ends(*map(_rough_percent, (e.value, e.low, e.high)))
        for e in (n.measures["sensitivity"], fpr_of(n))
    )
    found = tr(
        "The rule {flags} has a recall of {recall}, at a false positive rate (FPR) of {fpr}.",
        flags=rule(n),
        recall=recall,
        fpr=fpr,
    )
    return sentences([found, *_against(n, n.most_fpr or 0), *_assumptions(n)])


def rule(n: Numbers) -> str:
    sign = "≤" if n.cases.main.lower_is_positive else "≥"
    return f"{n.cases.main_name} {sign} {n.threshold}".removesuffix(".0")


def verdict(main: str, other: str, gap: Estimate) -> str:
    if gap.low <= 0 <= gap.high:
        return tr(
            "The data do not settle whether {main} or {other} has the higher AUC.",
            main=main,
            other=other,
        )
    better, worse = (main, other) if gap.value > 0 else (other, main)
    return tr("{better} had a higher AUC than {worse}.", better=better, worse=worse)


def _data(n: Numbers) -> Iterator[str]:
    cases, y = n.cases, n.cases.main.y_true
    given, used = cases.rows_given, cases.rows_complete
    if cases.file and (held := cases.file.rows) != given:
        yield tr(
            "The file held {held:,} rows, of which {given:,} were selected beforehand.",
            held=held,
            given=given,
        )
    else:
        yield tr("The data held {given:,} rows.", given=given)
    if dropped := given - used:
        yield tr(
            "We left out {dropped:,} for a missing label or score, and used {used:,}.",
            dropped=dropped,
            used=used,
        )
    if weightless := used - (left := len(y)):
        yield tr(
            "Another {weightless:,} had a weight of 0, which leaves {left:,}.",
            weightless=weightless,
            left=left,
        )
    label, (yes, no), positives, negatives = cases.label, cases.classes, y.sum(), (~y).sum()
    yield tr(
        "Of these, {positives:,} were positive ({label}: {yes}) and {negatives:,} were negative "
        "({label}: {no}).",
        positives=positives,
        label=label,
        yes=yes,
        negatives=negatives,
        no=no,
    )
    if weights := cases.weights:
        yield tr(
            "Rows were weighted by {weights}, and all estimates and intervals allow for that.",
            weights=weights,
        )
    if (groups := cases.groups) and cases.main.groups is not None:
        count = len(set(cases.main.groups))
        yield tr(
            "The rows fell into {count:,} groups by {groups}, and the intervals allow for that.",
            count=count,
            groups=groups,
        )
    for name, ranking in cases.rankings.items():
        if ranking.lower_is_positive:
            yield tr("Lower values of {name} were taken to point to the positive class.", name=name)
        else:
            yield tr(
                "Higher values of {name} were taken to point to the positive class.", name=name
            )


def _methods(n: Numbers) -> Iterator[str]:
    yield tr(
        "Brackets hold 95% confidence intervals from the Python package rocpr: Wilson's score "
        "interval for proportions, and its extension to the area under the ROC curve (AUC) and "
        "average precision (AP)."
    )
    if n.gaps:
        yield tr("AUCs were compared in pairs on the same cases, by Zou and Donner's method.")
    if (count := len(n.gaps)) > 1:
        level = percent(n.gap_level)
        yield tr(
            "To allow for {count} comparisons, each has a {level} interval (Bonferroni).",
            count=count,
            level=level,
        )
    goal = percent(n.most_fpr or n.least_recall)
    if n.chosen and n.most_fpr:
        yield tr(
            "The threshold was chosen on a random half of each class: the most sensitive with an "
            "FPR below {goal} by about its margin of error, or else the strictest. It was "
            "evaluated on the other half.",
            goal=goal,
        )
    elif n.chosen:
        yield tr(
            "The threshold was chosen on a random half of each class, for the highest positive "
            "predictive value at a sensitivity of at least {goal}, and was evaluated on the other "
            "half.",
            goal=goal,
        )
    elif n.fixed:
        yield tr("The threshold was fixed in advance, and was evaluated on all the cases used.")
    else:
        yield tr("The main score takes only two values, so there was no threshold to choose.")
    if n.chosen and n.cases.groups:
        yield tr("No group was divided between the halves.")


def _results(n: Numbers) -> Iterator[str]:
    main, c = n.cases.main_name, n.rows
    for name, areas in n.areas.items():
        auc, ap = map(in_words, areas.values())
        yield tr("{name} had an AUC of {auc} and an AP of {ap}.", name=name, auc=auc, ap=ap)
    for name, estimate in n.gaps.items():
        gap = in_words(estimate)
        yield tr("The AUC of {main} minus that of {name} was {gap}.", main=main, name=name, gap=gap)
        yield verdict(main, name, estimate)
    for name, estimate in n.at_fpr.items():
        limit, recall = percent(n.most_fpr or 0), in_words(estimate)
        yield tr(
            "With its threshold moved to an FPR of {limit}, {name} would have a recall of "
            "{recall}.",
            limit=limit,
            name=name,
            recall=recall,
        )
    flags, tp, tn, positives, negatives = rule(n), c.tp, c.tn, c.tp + c.fn, c.tn + c.fp
    yield tr(
        "The rule {flags} correctly identified {tp:,} of {positives:,} positives and {tn:,} of "
        "{negatives:,} negatives.",
        flags=flags,
        tp=tp,
        positives=positives,
        tn=tn,
        negatives=negatives,
    )
    sensitivity, specificity, ppv, npv, *_ = map(in_words, n.measures.values())
    prevalence = f"{100 * n.counts.prevalence:.3g}%"
    if n.cases.weights:
        yield tr("Those are counts of rows, and the rates that follow are weighted.")
    yield tr(
        "It had sensitivity {sensitivity}, specificity {specificity}, positive predictive value "
        "{ppv} and negative predictive value {npv}, at a prevalence of {prevalence}.",
        sensitivity=sensitivity,
        specificity=specificity,
        ppv=ppv,
        npv=npv,
        prevalence=prevalence,
    )


def doubts_of_the_data(n: Numbers) -> Iterator[str]:
    """Those that every number depends on."""
    yield from n.doubts
    if (weights := n.cases.main.weights) is not None and weights.min() < weights.max() <= 1:
        yield tr(
            "No weight is above 1. A weight is the number of cases that a row stands for, so if "
            "these are the shares that were sampled, use 1 divided by each."
        )


def _doubts(n: Numbers) -> Iterator[str]:
    """Whatever could change the conclusion."""
    yield from doubts_of_the_data(n)
    for name, areas in n.areas.items():
        if areas["auc"].low <= 0.5 <= areas["auc"].high:
            yield tr(
                "The interval for the AUC of {name} includes one half, which is chance.", name=name
            )
        if areas["auc"].value < 0.5:
            yield tr(
                "The AUC of {name} is below one half. Check the positive class and direction.",
                name=name,
            )
    if 0 in (n.rows.tp + n.rows.fp, n.rows.tn + n.rows.fn):
        yield (
            tr("The chosen threshold puts every case on the same side.")
            if n.chosen
            else tr("The threshold puts every case on the same side. Check it, and its units.")
        )
    if n.most_fpr and fpr_of(n).low > n.most_fpr:
        yield tr("The rule's FPR is over the limit of {limit}.", limit=percent(n.most_fpr))
    elif n.most_fpr and fpr_of(n).high > n.most_fpr:
        limit, end = percent(n.most_fpr), _rough_percent(fpr_of(n).high)
        yield tr(
            "The rule's FPR is not shown to be within {limit}: it could be as high as {end}.",
            limit=limit,
            end=end,
        )
    elif n.chosen and not n.most_fpr and n.counts.recall < n.least_recall - 1e-12:
        yield tr(
            "On the half that judged it, the threshold fell short of the goal for sensitivity."
        )


def _limits(n: Numbers) -> Iterator[str]:
    cases = n.cases
    if cases.file and cases.file.path == Path(datasets.__file__).with_name("thyroid.csv"):
        yield tr("This file may be corrupted, and is only for practice.")
    if cases.rows_given > cases.rows_complete:
        yield tr(
            "The rows that were left out may differ from the rest. Find out why they have gaps."
        )
    if count := len(n.other_splits):
        rates = [c.sensitivity for c in n.other_splits], [c.specificity for c in n.other_splits]
        sensitivities, specificities = (
            tr("{low:.2f} to {high:.2f}", low=min(x), high=max(x)) for x in rates
        )
        yield tr(
            "{count} other random splits gave sensitivities from {sensitivities}, and "
            "specificities from {specificities}.",
            count=count,
            sensitivities=sensitivities,
            specificities=specificities,
        )
    yield from _assumptions(n)
    yield tr("AP and the predictive values hold only at this prevalence, or share of positives.")


def paragraph(n: Numbers) -> str:
    doubts = [tr("Caution: {doubt}", doubt=doubt) for doubt in _doubts(n)]
    first = [against_the_limit(n)] if n.most_fpr else []
    return sentences([*first, *_data(n), *_methods(n), *_results(n), *doubts])


def cautions(n: Numbers) -> list[str]:
    return [*_doubts(n), *_limits(n)]
