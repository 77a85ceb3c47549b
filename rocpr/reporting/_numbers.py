"""Everything that a report works out."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rocpr._checking.inputs import doubts_collected
from rocpr.confusion import Confusion
from rocpr.ranking import Ranking
from rocpr.reporting._cases import Cases
from rocpr.reporting._threshold import check_goals, is_yes_or_no, shortest, split_trials
from rocpr.uncertainty import Estimate, compare, complement, intervals, loosest_within

AREAS = "auc", "average_precision"


class Source(Enum):
    """Where a threshold came from."""

    FIXED = auto()  # in advance
    ONLY = auto()  # the score has two values
    AT_LIMIT = auto()  # the most sensitive within the limit on the FPR
    SAFE = auto()  # the loosest that is shown to keep to that limit
    SPLIT = auto()  # chosen on half of the cases


@dataclass(frozen=True)
class Rule:
    """A score with a threshold, and how it did on the cases that judge it."""

    text: str
    threshold: float
    source: Source
    counts: Confusion
    rows: Confusion  # the same, without their weights
    measures: dict[str, Estimate]

    @property
    def fpr(self) -> Estimate:
        return complement(self.measures["specificity"])


@dataclass(frozen=True)
class Numbers:
    cases: Cases
    least_recall: float
    most_fpr: float | None
    areas: dict[str, dict[str, Estimate]]  # by score
    rules: dict[str, Rule]  # the main score has one, and others may
    leading: dict[str, Rule]  # every score's, if the verdict is about thresholds and not areas
    differences: dict[str, dict[str, Estimate]]  # the main score's measures minus each other's
    level: float  # of those
    other_splits: list[float]  # the thresholds that they chose
    doubts: list[str]

    @property
    def main_rule(self) -> Rule:
        return self.rules[self.cases.main_name]

    @property
    def at_limit(self) -> bool:
        return any(rule.source is Source.AT_LIMIT for rule in self.leading.values())


def _rule(cases: Cases, name: str, source: Source, threshold: float, r: Ranking) -> Rule:
    found = intervals(r, threshold=threshold)
    measures = {key: e for key, e in found.items() if key not in AREAS}
    text = cases.rule_in_words(name, threshold)
    rows = Ranking.unchecked(r.y_true, r.y_score, r.positive, lower_is_positive=r.lower_is_positive)
    return Rule(text, threshold, source, r.at(threshold), rows.at(threshold), measures)


def _at_limit(cases: Cases, name: str, limit: float) -> Rule:
    r = cases.rankings[name]
    strictest = r.thresholds[r.counts.tp.searchsorted(r.at_fpr(limit).tp)]
    return _rule(cases, name, Source.AT_LIMIT, shortest(r, strictest), r)


def _unchosen_rule(
    cases: Cases, name: str, fixed: float | None, limit: float | None
) -> Rule | None:
    """A rule that was not chosen on the positives, so that all the cases can judge it."""
    r = cases.rankings[name]
    if fixed is not None:
        return _rule(cases, name, Source.FIXED, fixed, r)
    if is_yes_or_no(r):
        return _rule(cases, name, Source.ONLY, shortest(r, r.thresholds[1]), r)
    if limit:
        return _rule(cases, name, Source.SAFE, shortest(r, loosest_within(r, limit)), r)
    return None


def work_out(cases: Cases, cut_off: object, least_recall: float, most_fpr: float | None) -> Numbers:
    fixed, (main, *rivals) = check_goals(cases, cut_off, least_recall, most_fpr), cases.rankings
    level = 1 - 0.05 / max(1, len(rivals))  # Bonferroni: the comparisons share the 5% risk
    rules, differences, other_splits = {}, {}, []
    with doubts_collected() as doubts:
        areas = {name: intervals(r) for name, r in cases.rankings.items()}
        for name in cases.rankings:
            if rule := _unchosen_rule(cases, name, fixed.get(name), most_fpr):
                rules[name] = rule
        leading = dict(rules) if len(rules) == len(cases.rankings) else {}
        options: dict[str, Any] = {}
        if most_fpr and rivals and all(rule.source is Source.SAFE for rule in rules.values()):
            leading = {name: _at_limit(cases, name, most_fpr) for name in rules}
            options["fpr"] = most_fpr
        for name in rivals:
            if leading and "fpr" not in options:
                options["threshold"] = leading[main].threshold, leading[name].threshold
            differences[name] = compare(cases.main, cases.rankings[name], level=level, **options)
    if main not in rules:
        others = min(40, 4 + 1_000_000 // len(cases.main.y_true))  # fewer, where they are slow
        trials = split_trials(cases.main, least_recall, 1 + others)
        with doubts_collected():  # all the cases have raised them already
            rules = {main: _rule(cases, main, Source.SPLIT, *next(trials)), **rules}
        other_splits = [trial.threshold for trial in trials]
    doubts = list(dict.fromkeys([*cases.doubts, *doubts]))
    return Numbers(
        cases,
        least_recall,
        most_fpr,
        areas,
        rules,
        leading,
        differences,
        level,
        other_splits,
        doubts,
    )
