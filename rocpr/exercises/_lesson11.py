"""Diagnostic tests."""

from collections.abc import Iterator
from random import Random

from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake


def _probability_times_ratio(before: float, ratio: float) -> float:
    return before * ratio


def _results() -> Iterator[Case]:
    yield {"before": 0.5, "ratio": 4}
    for before in (0.004, 0.1, 0.2, 0.35, 0.8):
        for ratio in (0.1, 0.25, 1, 3, 12.5):
            yield {"before": before, "ratio": ratio}


def _decisions() -> Iterator[Case]:
    yield {"tp": 4, "fp": 4, "total": 10, "risk": 0.2}
    random = Random(0)
    for total in (10, 20, 50, 100, 200):
        for risk in (0.025, 0.1, 0.25, 0.5, 0.8):
            tp, fp = random.choices(range(total // 2), k=2)
            yield {"tp": tp, "fp": fp, "total": total, "risk": risk}


EXERCISES: dict[str, Exercise] = {
    "ratios_by_hand": ByHand(
        "sensitivity 0.9, specificity 0.7",
        (3, 1 / 7),
        {
            "LR+ divides by the share of the well who are flagged, which is 1 − specificity. "
            "LR− divides by the specificity.": (9 / 7, 1 / 3),
            "Both are upside down. The share of the ill goes on top.": (1 / 3, 7),
            "LR+ is right. LR− is upside down: the share of the ill goes on top.": (3, 7),
            "LR− is not 1 / LR+. Divide 1 − sensitivity by the specificity.": (3, 1 / 3),
            "Sensitivity and specificity are swapped.": (7, 1 / 3),
        },
        names=["LR+", "LR−"],
    ),
    "probability_after": Function(
        lambda before, ratio: before * ratio / (before * ratio + 1 - before),
        _results,
        [
            Mistake(
                "The ratio multiplies the odds, not the probability.", _probability_times_ratio
            ),
            Mistake(
                "That only cuts the result off at 1. Turn the probability into odds first.",
                lambda before, ratio: min(before * ratio, 1),
            ),
            Mistake(
                "Those are the odds after the test. Turn them back: odds / (1 + odds).",
                lambda before, ratio: before / (1 - before) * ratio,
            ),
            Mistake(
                "The probability is used as if it were the odds. Divide it by 1 − before first.",
                lambda before, ratio: before * ratio / (1 + before * ratio),
            ),
        ],
        buggy=_probability_times_ratio,
    ),
    "net_benefit": Function(
        lambda tp, fp, total, risk: (tp - fp * risk / (1 - risk)) / total,
        _decisions,
        [
            Mistake(
                "The weight is upside down. At a low risk threshold a false alarm counts little.",
                lambda tp, fp, total, risk: (tp - fp * (1 - risk) / risk) / total,
            ),
            Mistake(
                "The weight is the odds, risk / (1 − risk), and not the risk itself.",
                lambda tp, fp, total, risk: (tp - fp * risk) / total,
            ),
            Mistake(
                "That is for the whole study. Divide by the number of patients.",
                lambda tp, fp, total, risk: tp - fp * risk / (1 - risk),
            ),
            Mistake(
                "A weight of 1/4 is right only at a risk of 1/5. Work it out from `risk`.",
                lambda tp, fp, total, risk: (tp - fp / 4) / total,
            ),
            Mistake(
                "The false alarms have no weight. Multiply them by risk / (1 − risk).",
                lambda tp, fp, total, risk: (tp - fp) / total,
            ),
        ],
    ),
}
