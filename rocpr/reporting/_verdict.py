"""The answer that a report opens with."""

import math
from collections import defaultdict
from collections.abc import Iterator
from statistics import NormalDist

from rocpr._support.display import number
from rocpr.language import later, sentences, tr
from rocpr.reporting._cautions import of_ties
from rocpr.reporting._format import goal, joined, percent
from rocpr.reporting._numbers import Numbers
from rocpr.uncertainty import Estimate

# By the side of 0 on which each gap's interval lies, as seen from a, who is ahead if anyone is.
_BY_AUC = {
    (1,): later("{a} had a higher AUC than {b}."),
    (0,): later("The data do not settle whether {a} has a higher or a lower AUC than {b}."),
}
_AT_LIMIT = {
    (1,): later("With the FPR held to {limit}, {a} had a higher sensitivity than {b}."),
    (0,): later(
        "With the FPR held to {limit}, the data do not settle whether {a} has a higher or a lower "
        "sensitivity than {b}."
    ),
}
_AT_CUT_OFFS = {
    (1, 1): later("{a} had both a higher sensitivity and a higher specificity than {b}."),
    (1, 0): later("{a} had a higher sensitivity than {b}, with no clear gap in specificity."),
    (1, -1): later("{a} had a higher sensitivity than {b}, but a lower specificity."),
    (0, 1): later("{a} had a higher specificity than {b}, with no clear gap in sensitivity."),
    (0, 0): later(
        "The data do not settle how {a} differs from {b}, in sensitivity or specificity."
    ),
}
_AGAINST_THE_LIMIT = {  # by how many ends of the FPR's interval are over it
    2: later("For {rules}, the FPR is over the limit of {limit}."),
    1: later("For {rules}, the FPR is not shown to be within the limit of {limit}."),
    0: later("For {rules}, the FPR is shown to be within the limit of {limit}."),
}


def _side(e: Estimate) -> int:
    return (e.low > 0) - (e.high < 0)


def deciding(n: Numbers) -> list[str]:
    """The measures that the verdict is about."""
    return (
        ["sensitivity"] if n.at_limit else ["sensitivity", "specificity"] if n.leading else ["auc"]
    )


def comparisons(n: Numbers) -> Iterator[str]:
    """Sentences that compare the main score with its rivals. Like outcomes share one."""
    findings = _AT_LIMIT if n.at_limit else _AT_CUT_OFFS if n.leading else _BY_AUC
    names = {name: name for name in n.areas}
    names |= {name: rule.text for name, rule in n.leading.items() if not n.at_limit}
    rivals = defaultdict(list)
    for name, gaps in n.differences.items():
        rivals[tuple(_side(gaps[measure]) for measure in deciding(n))].append(names[name])
    for sides, others in rivals.items():
        a, b = names[n.cases.main_name], joined(others)
        if sides not in findings:
            a, b, sides = b, a, tuple(-side for side in sides)
        yield tr(findings[sides], a=a, b=b, limit=goal(n.most_fpr))  # type: ignore[index]


def _alone(n: Numbers) -> str:
    name, c = n.cases.main_name, n.main_rule.counts
    if n.leading:
        return tr(
            "The rule {rule} caught {tpr} of the positives, and wrongly flagged {fpr} of the "
            "negatives.",
            rule=n.main_rule.text,
            tpr=percent(c.tpr),
            fpr=percent(c.fpr, n.most_fpr),
        )
    e = n.areas[name]["auc"]
    if e.low > 0.5:
        finding = later("{name} did better than chance, with an AUC of {auc}.")
    elif e.high < 0.5:
        finding = later("{name} did worse than chance, with an AUC of {auc}.")
    else:
        finding = later("{name} was not shown to differ from chance, with an AUC of {auc}.")
    return tr(finding, name=name, auc=number(e.value))


def against_the_limit(n: Numbers) -> Iterator[str]:
    """Which rules fail the limit or, if none does, that they keep to it."""
    fprs = [rule.counts.fpr for rule in n.leading.values()]
    if any(of_ties(n)) and max(fprs) > 1.25 * min(fprs):
        yield tr("But tied scores hold them to FPRs of {fprs}.", fprs=joined(map(percent, fprs)))
    found = defaultdict(list)
    for rule in n.rules.values() if n.most_fpr and not n.at_limit else ():
        found[sum(end > (n.most_fpr or 0) for end in (rule.fpr.low, rule.fpr.high))].append(rule)
    for ends_over, words in _AGAINST_THE_LIMIT.items():
        if found.get(ends_over) and (ends_over or len(found) == 1):
            rules = joined(rule.text for rule in found[ends_over])
            yield tr(words, rules=rules, limit=goal(n.most_fpr))


def verdict(n: Numbers) -> str:
    return sentences([*(comparisons(n) if n.differences else [_alone(n)]), *against_the_limit(n)])


def what_next(n: Numbers) -> Iterator[str]:
    """How to use a comparison at the limit, and how to settle one that is open."""
    if n.at_limit:
        safe = [rule.text for rule in n.rules.values() if rule.fpr.high <= (n.most_fpr or 0)]
        yield (
            tr("To stay within the limit on new cases, use {rules}.", rules=tr(" or ").join(safe))
            if safe
            else tr("No threshold is shown to stay within the limit on new cases.")
        )
    z = NormalDist().inv_cdf((1 + n.level) / 2) + NormalDist().inv_cdf(0.8)
    for name, gaps in n.differences.items():
        e, *other = (gaps[measure] for measure in deciding(n))
        times = max(1.1, (z * e.standard_error / e.value) ** 2) if e.value else math.inf
        if other and e.value * other[0].value < 0 and (_side(e) or _side(other[0])):
            words = later(
                "Other thresholds could undo the trade between {names}. To see which is better, "
                "compare them at one FPR: give most_fpr, and no cut_off."
            )
        elif _side(e):
            continue
        elif times < 100:
            words = later(
                "If the true gap in {measure} between {names} is this large, about {more:,.0f} "
                "more positives, with negatives in proportion, would have an 80% chance of "
                "settling it."
            )
        else:
            words = later(
                "The gap in {measure} between {names} looks close to 0. Four times the cases would "
                "halve its interval."
            )
        yield tr(
            words,
            measure=tr("sensitivity") if n.leading else "AUC",
            names=joined([n.cases.main_name, name]),
            more=math.ceil(float(f"{n.cases.main.y_true.sum() * (min(times, 100) - 1):.2g}")),
        )
