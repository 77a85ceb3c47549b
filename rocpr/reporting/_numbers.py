"""Everything that a report works out."""

from dataclasses import dataclass

from rocpr._checking.inputs import doubts_collected
from rocpr.confusion import Confusion
from rocpr.ranking import unweighted
from rocpr.reporting._cases import Cases
from rocpr.reporting._threshold import Trial, check_goals, split_trials
from rocpr.uncertainty import Estimate, compare, intervals

_SPLITS = 40


@dataclass(frozen=True)
class Numbers:
    cases: Cases
    areas: dict[str, dict[str, Estimate]]  # by score
    gaps: dict[str, Estimate]  # the main score's AUC minus each other's
    gap_level: float
    threshold: float
    fixed: bool  # in advance
    chosen: bool  # here, on half of the cases
    least_recall: float
    most_fpr: float | None  # which takes its place as the goal
    at_fpr: dict[str, Estimate]  # each score's recall there
    doubts: list[str]
    counts: Confusion  # of the cases that judge it
    rows: Confusion  # the same, without their weights
    measures: dict[str, Estimate]
    other_splits: list[Confusion]


def work_out(cases: Cases, cut_off: object, least_recall: float, most_fpr: float | None) -> Numbers:
    _, *others = cases.rankings
    r, given = cases.main, check_goals(cases, cut_off, least_recall, most_fpr)
    splits = (
        split_trials(r, least_recall, 1 + _SPLITS, most_fpr)
        if given is None
        else iter([Trial(given, r)])
    )
    threshold, judges = next(splits)
    measures = intervals(judges, threshold=threshold)
    level = 1 - 0.05 / max(1, len(others))  # Bonferroni: the comparisons share the 5% risk
    found, doubts = {}, list(cases.doubts)
    for name, each in cases.rankings.items():
        with doubts_collected() as own:  # a yes or no has no other threshold to move to
            found[name] = intervals(each, fpr=most_fpr if len(each.thresholds) > 3 else None)
        doubts += [f"{name}: {doubt}" for doubt in own]
    return Numbers(
        cases=cases,
        areas=found,
        gaps={name: compare(r, cases.rankings[name], level=level)["auc"] for name in others},
        gap_level=level,
        threshold=threshold,
        fixed=cut_off is not None,
        chosen=given is None,
        least_recall=least_recall,
        most_fpr=most_fpr,
        at_fpr={k: own.pop("sensitivity") for k, own in found.items() if "sensitivity" in own},
        doubts=doubts,
        counts=judges.at(threshold),
        measures={k: e for k, e in measures.items() if k not in ("auc", "average_precision")},
        rows=unweighted(judges).at(threshold),
        other_splits=[trial.judges.at(trial.threshold) for trial in splits],
    )
