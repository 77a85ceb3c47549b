"""When positives are rare."""

from typing import Any

from rocpr.confusion import Confusion
from rocpr.exercises._answers import plain, shape
from rocpr.exercises._kinds import ByHand, Construction, Exercise, Function, Mistake
from rocpr.exercises._result import Outcome, Result
from rocpr.ranking import Ranking

_NO_PREVALENCE = "The prevalence is ignored. Each class must be given its share of the population."
_TNR_FOR_FPR = "False alarms come from the FPR, not from the specificity."
_ONLY_THE_WELL = "False alarms come only from the well: multiply the FPR by 1 - prevalence."
_STUDIES = [(9, 1, 1, 9, 0.1), (8, 2, 5, 15, 0.5), (45, 5, 20, 180, 0.02), (3, 3, 1, 9, 0.8)]


def _precision(tp: int, fn: int, fp: int, tn: int, p: float) -> float:
    return float(Confusion(tp=tp, fn=fn, fp=fp, tn=tn).at_prevalence(p).precision)


def _disagreement(answer: Any) -> Result:
    sequences = plain(answer)
    if shape(sequences) != [str, str]:
        return Result(Outcome.WRONG, 'Enter two sequences in quotes, such as "PPNN", "PNPN".')
    a, b = rankings = [Ranking.from_sequence(sequence) for sequence in sequences]
    if a.counts[0] != b.counts[0]:
        return Result(Outcome.WRONG, "The two need the same number of Ps, and the same of Ns.")
    if len(a.y_true) > 8:
        return Result(Outcome.WRONG, "Use at most eight letters in each.")
    evidence = "\n".join(
        f"{sequence}: AUC {r.auc:.3f}, AP {r.average_precision:.3f}"
        for sequence, r in zip(sequences, rankings)
    )
    gaps = [round(a.auc - b.auc, 9), round(a.average_precision - b.average_precision, 9)]
    if gaps[0] * gaps[1] < 0:
        return Result(Outcome.RIGHT, "Each wins on one measure.", evidence)
    problem = "They are level on a measure" if 0 in gaps else "The same one wins on both"
    return Result(Outcome.WRONG, f"{problem}. Each must win on one.", evidence)


EXERCISES: dict[str, Exercise] = {
    "base_rate_by_hand": ByHand(
        "TPR 0.8, FPR 0.05, prevalence 0.1",
        80 / 125,
        {
            "That is the TPR. Precision is the share of the flagged who are ill.": 0.8,
            _NO_PREVALENCE: 80 / 85,
            _TNR_FOR_FPR: 80 / (80 + 855),
            _ONLY_THE_WELL: 80 / 130,
            "That is the share who are ill and flagged. Divide it by the share flagged.": 0.08,
        },
    ),
    "precision_at": Function(
        _precision,
        [dict(zip(["tp", "fn", "fp", "tn", "prevalence"], study)) for study in _STUDIES],
        [
            Mistake(_NO_PREVALENCE, lambda tp, fn, fp, tn, p: tp / (tp + fp)),
            Mistake(_TNR_FOR_FPR, lambda tp, fn, fp, tn, p: _precision(tp, fn, tn, fp, p)),
            Mistake(
                "The counts still carry the study's mix of classes. Turn them into rates first.",
                lambda tp, fn, fp, tn, p: tp * p / (tp * p + fp * (1 - p)),
            ),
            Mistake(
                _ONLY_THE_WELL,
                lambda tp, fn, fp, tn, p: _precision(tp, fn, fp, tn, p / (1 + p)),
            ),
        ],
    ),
    "disagreement": Construction(_disagreement),
}
