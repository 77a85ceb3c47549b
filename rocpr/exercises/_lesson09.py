"""Your own data."""

from collections.abc import Callable, Iterator
from operator import ge, le, lt
from random import Random

from rocpr.exercises._cases import Case
from rocpr.exercises._kinds import ByHand, Exercise, Function, Mistake


def _flags_with_the_values_turned(values: list[float], cut_off: float) -> list[int]:
    scores = [-value for value in values]
    return [int(score >= cut_off) for score in scores]


def _flags_by(rule: Callable[[float, float], bool]) -> Callable[..., list[int]]:
    return lambda values, cut_off: [int(rule(value, cut_off)) for value in values]


def _lab_values() -> Iterator[Case]:
    yield {"values": [1, 3], "cut_off": 2}
    yield {"values": [0.3, 0.5, 0.7], "cut_off": 0.5}
    yield {"values": [-2.5, -2.1, -3.2], "cut_off": -2.5}
    yield {"values": [0.012, 0.014, 0.016], "cut_off": 0.014}
    random = Random(0)
    for size in range(2, 9):
        for lowest in (1, 1, -6):
            values = random.choices(range(lowest, 10), k=size)
            yield {"values": values, "cut_off": random.choice([*values, 4.5])}


def _turned_where(turn: Callable[[str, str], bool]) -> Callable[..., list[float]]:
    return lambda predicted, confidence, positive: [
        1 - sure if turn(label, positive) else sure for label, sure in zip(predicted, confidence)
    ]


def _exports() -> Iterator[Case]:
    yield {"predicted": ["ill", "well"], "confidence": [0.9, 0.8], "positive": "ill"}
    random = Random(0)
    for size in range(2, 8):
        for classes in (["ill", "well"], ["spam", "ham"], ["stays", "leaves"]):
            yield {
                "predicted": random.choices(classes, k=size),
                "confidence": [random.randrange(505, 1000, 5) / 1000 for _ in range(size)],
                "positive": random.choice(classes),
            }


EXERCISES: dict[str, Exercise] = {
    "other_class_by_hand": ByHand(
        "with the well as positive: AUC 0.19, sensitivity 0.95, specificity 0.70",
        (0.81, 0.70, 0.95),
        {
            "Only the AUC becomes 1 minus itself. The predictions are as right as before, "
            "so the two rates trade names.": (0.81, 0.05, 0.30),
            "The two rates do trade names, but keep their values.": (0.81, 0.30, 0.05),
            "The AUC is right. But the program's sensitivity was a share of the well.": (
                0.81,
                0.95,
                0.70,
            ),
            "The rates are right. The AUC changes too: each pair's right order is reversed.": (
                0.19,
                0.70,
                0.95,
            ),
        },
        names=["AUC", "sensitivity", "specificity"],
    ),
    "flag_low_values": Function(
        _flags_by(le),
        _lab_values,
        [
            Mistake(
                "Only one side of the comparison is turned round. Turn both, or neither.",
                _flags_with_the_values_turned,
            ),
            Mistake("A value equal to the cut-off must be flagged too.", _flags_by(lt)),
            Mistake("That flags the high values. Here the low ones are positive.", _flags_by(ge)),
        ],
        buggy=_flags_with_the_values_turned,
    ),
    "positive_probability": Function(
        _turned_where(lambda label, positive: label != positive),
        _exports,
        [
            Mistake(
                "That is the probability of the negative class. "
                "Keep the confidence where the prediction is positive.",
                _turned_where(lambda label, positive: label == positive),
            ),
            Mistake(
                "Every confidence is turned round. Turn only those of predicted negatives.",
                _turned_where(lambda label, positive: True),
            ),
            Mistake(
                "No confidence is turned round. Compare each prediction with `positive`.",
                _turned_where(lambda label, positive: False),
            ),
            Mistake(
                "That works only when the positive class is 'ill'. Use `positive`.",
                _turned_where(lambda label, positive: label != "ill"),
            ),
        ],
    ),
}
