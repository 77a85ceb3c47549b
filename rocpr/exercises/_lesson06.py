"""When positives are rare."""

from collections.abc import Iterator
from random import Random
from typing import Any

from rocpr.confusion import Confusion
from rocpr.exercises._answers import plain, shape
from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Construction, Exercise, Function, Mistake
from rocpr.exercises._result import Outcome, Result
from rocpr.language import tr
from rocpr.ranking import Ranking

_NO_PREVALENCE = "The prevalence is ignored. Each class must be given its share of the population."
_TNR_FOR_FPR = "False alarms come from the FPR, not from the specificity."
_ONLY_THE_WELL = "False alarms come only from the well: multiply the FPR by 1 - prevalence."


def _precision(tp: int, fn: int, fp: int, tn: int, p: float) -> float:
    return float(Confusion(tp=tp, fn=fn, fp=fp, tn=tn).at_prevalence(p).precision)


def _from_rates(tpr: float, fpr: float, p: float) -> float:
    return tpr * p / (tpr * p + fpr * (1 - p))


def _studies() -> Iterator[Case]:
    yield {"tp": 9, "fn": 1, "fp": 1, "tn": 9, "prevalence": 0.1}
    yield {"tp": 4, "fn": 0, "fp": 1, "tn": 4, "prevalence": 0.5}
    yield {"tp": 9, "fn": 1, "fp": 1, "tn": 999, "prevalence": 0.004}
    random = Random(0)
    for most in (9, 60, 400):
        for prevalence in (0.004, 0.02, 0.15, 0.3, 0.5, 0.65, 0.9):
            counts = random.sample(range(1, most), 4)
            yield {**dict(zip(["tp", "fn", "fp", "tn"], counts)), "prevalence": prevalence}


def _disagreement(answer: Any) -> Result:
    sequences = plain(answer)
    if shape(sequences) != [str, str]:
        return Result(Outcome.WRONG, tr('Enter two sequences in quotes, such as "PPNN", "PNPN".'))
    a, b = rankings = [Ranking.from_sequence(sequence) for sequence in sequences]
    if a.counts[0] != b.counts[0]:
        return Result(Outcome.WRONG, tr("The two need the same number of Ps, and the same of Ns."))
    if len(a.y_true) > 8:
        return Result(Outcome.WRONG, tr("Use at most eight letters in each."))
    evidence = "\n".join(
        f"{sequence}: AUC {r.auc:.3f}, AP {r.average_precision:.3f}"
        for sequence, r in zip(sequences, rankings)
    )
    gaps = [round(a.auc - b.auc, 9), round(a.average_precision - b.average_precision, 9)]
    if gaps[0] * gaps[1] < 0:
        return Result(Outcome.RIGHT, tr("Each wins on one measure."), evidence)
    if 0 in gaps:
        return Result(
            Outcome.WRONG, tr("They are level on a measure. Each must win on one."), evidence
        )
    return Result(Outcome.WRONG, tr("The same one wins on both. Each must win on one."), evidence)


EXERCISES: dict[str, Exercise] = {
    "base_rate_by_hand": ByHand(
        "TPR 0.8, FPR 0.05, prevalence 0.1",
        80 / 125,
        {
            "That is the TPR. Precision is the share of positive tests that are right.": 0.8,
            _NO_PREVALENCE: 80 / 85,
            _TNR_FOR_FPR: 80 / (80 + 855),
            _ONLY_THE_WELL: 80 / 130,
            "That is the share who are true positives. Divide by all positive tests.": 0.08,
        },
    ),
    "precision_at": Function(
        _precision,
        _studies,
        [
            Mistake(_NO_PREVALENCE, lambda tp, fn, fp, tn, p: tp / (tp + fp)),
            Mistake(_TNR_FOR_FPR, lambda tp, fn, fp, tn, p: _precision(tp, fn, tn, fp, p)),
            Mistake(
                "The FPR is a share of the well, not of the flagged: divide FP by FP + TN.",
                lambda tp, fn, fp, tn, p: _from_rates(tp / (tp + fn), fp / (fp + tp), p),
            ),
            Mistake(
                "The counts still carry the study's mix of classes. Turn them into rates first.",
                lambda tp, fn, fp, tn, p: _from_rates(tp, fp, p),
            ),
            Mistake(
                _ONLY_THE_WELL,
                lambda tp, fn, fp, tn, p: _precision(tp, fn, fp, tn, p / (1 + p)),
            ),
        ],
    ),
    "disagreement": Construction(_disagreement),
}
