"""What each example needs of its inputs. A check's arguments are the inputs' names.

A message has those names in backticks, so that the site can put its boxes' labels in their place.
"""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from rocpr._checking.labels import spelling
from rocpr._checking.rankings import sequence_groups
from rocpr._support.display import listing
from rocpr.confusion import Confusion
from rocpr.examples import _files
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassConfusion, MulticlassRanking
from rocpr.ranking import Ranking

TIDY = {"letters", "balanced_letters", "rare_letters", "picks", "always_predict"}
_MOST = 1_000_000  # cases


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and abs(value) < math.inf  # type: ignore[operator]


def _is_list(values: Any, is_item: Callable[[Any], bool]) -> bool:
    return isinstance(values, list | tuple) and len(values) > 0 and all(map(is_item, values))


def _counts(least: int, most: float = math.inf, **counts: Any) -> None:
    span = tr("from {least} to {most:,}") if most < math.inf else tr("{least} or more")
    for name, count in counts.items():
        if type(count) is not int or not least <= count <= most:
            raise refusal(
                "`{name}` must be a whole number of cases, {span}, not {count!r}.",
                name=name,
                span=span.format(least=least, most=most),
                count=count,
            )


def _numbers(**lists: Any) -> None:
    for name, values in lists.items():
        if not _is_list(values, _is_number):
            raise refusal("`{name}` must be a list of numbers, such as [3, 2].", name=name)


def _classes(**lists: Any) -> None:
    for name, values in lists.items():
        if not _is_list(values, lambda value: isinstance(value, int | str)):
            raise refusal('`{name}` must be a list of classes, such as ["cat", "dog"].', name=name)
    names = [name for values in lists.values() for name in values]
    if len({isinstance(name, str) for name in names}) > 1:
        raise refusal("The classes mix text and numbers. Use one or the other.")
    seen: dict[object, object] = {}
    for b in names:
        if (a := seen.setdefault(spelling(b), b)) != b:
            raise refusal(
                "{a!r} and {b!r} look alike. Write them the same, or rename one.", a=a, b=b
            )


def _equally_long(**lists: Any) -> None:
    (a, first), (b, second) = lists.items()
    if len(first) != len(second):
        raise refusal(
            "`{a}` has {count} entries but `{b}` has {other}. Make them equally long.",
            a=a,
            b=b,
            count=len(first),
            other=len(second),
        )


def _letters(name: str, letters: Any) -> None:
    stray = letters.strip("PN")[:1] if isinstance(letters, str) else repr(letters)
    if stray or not letters:
        raise refusal("`{name}` must hold only the letters P and N, not {x!r}.", name=name, x=stray)


def _scored(letters: Any, scores: Any) -> Ranking:
    _numbers(scores=scores)
    _letters("letters", letters)  # equal scores make the ties, so there are no brackets
    sequence_groups(letters, "`letters`")
    _equally_long(letters=letters, scores=scores)
    return Ranking.from_sequence(letters, scores)


def _w1(count_a: Any, count_b: Any, always_predict: Any) -> None:
    """W1 as learners' saved notebooks have it."""
    _counts(1, count_a=count_a, count_b=count_b)
    if always_predict not in ("A", "B"):
        raise refusal('always_predict must be "A" or "B", not {given!r}.', given=always_predict)


def _w2(letters: Any, scores: Any, first_thresholds: Any) -> Ranking:
    _numbers(first_thresholds=first_thresholds)
    return _scored(letters, scores)


def _w4(
    y: Any, model_1: Any, model_2: Any, tied_positives: Any, tied_negatives: Any
) -> list[Ranking]:
    """The two models, and the small example."""
    _numbers(y=y, model_1=model_1, model_2=model_2)
    _numbers(tied_positives=tied_positives, tied_negatives=tied_negatives)
    if set(y) not in ({1, 0}, {1, -1}):
        raise refusal(
            "`y` must hold 1 for each positive and -1 (or 0) for each negative, with some of both."
        )
    _equally_long(y=y, model_1=model_1)
    _equally_long(y=y, model_2=model_2)
    labels = [1] * len(tied_positives) + [0] * len(tied_negatives)
    small = Ranking(labels, [*tied_positives, *tied_negatives])
    return [Ranking(y, model_1), Ranking(y, model_2), small]


def _w5(actual: Any, predicted: Any, focus: Any) -> MulticlassConfusion:
    _classes(actual=actual, predicted=predicted)
    _equally_long(actual=actual, predicted=predicted)
    matrix = MulticlassConfusion(actual, predicted, classes=sorted({*actual, *predicted}))
    if focus not in matrix.classes:
        raise refusal(
            "`focus` must be one of the classes {classes}, not {focus!r}.",
            classes=listing(matrix.classes),
            focus=focus,
        )
    return matrix


def _w6(A: Any, B: Any, picks: Any) -> Ranking:
    """The picks, and then the other cases in a random order."""
    _counts(1, _MOST, A=A, B=B)
    _letters("picks", picks)
    for letter, name, count in (("P", "A", A), ("N", "B", B)):
        if picks.count(letter) > count:
            raise refusal(
                "`picks` has {picked} {letter}s, but `{name}` is only {count}. Raise that, or pick "
                "fewer.",
                picked=picks.count(letter),
                letter=letter,
                name=name,
                count=count,
            )
    rest = list("P" * (A - picks.count("P")) + "N" * (B - picks.count("N")))
    np.random.default_rng(0).shuffle(rest)
    return Ranking.from_sequence(picks + "".join(rest))


def _w7(
    balanced_letters: Any, balanced_flagged: Any, rare_letters: Any, rare_flagged: Any
) -> list[Ranking]:
    balanced = sequence_groups(balanced_letters, "`balanced_letters`")
    rare = sequence_groups(rare_letters, "`rare_letters`")
    _counts(0, sum(map(len, balanced)), balanced_flagged=balanced_flagged)
    _counts(0, sum(map(len, rare)), rare_flagged=rare_flagged)
    return [Ranking.from_sequence(balanced_letters), Ranking.from_sequence(rare_letters)]


def _w8(letters: Any, scores: Any, repeats: Any) -> Ranking:
    if not _is_list(repeats, lambda n: type(n) is int and 1 <= n <= _MOST) or len(repeats) > 10:
        raise refusal("`repeats` must list up to ten whole numbers from 1 to {most:,}.", most=_MOST)
    return _scored(letters, scores)


def _class_scores(classes: Any, truth: Any, score_rows: Any) -> MulticlassRanking:
    _classes(classes=classes, truth=truth)
    if set(truth) != set(classes) or len(set(classes)) < max(2, len(classes)):
        raise refusal("`classes` must name each class in `truth` once, and at least two.")
    rows = _is_list(score_rows, lambda row: _is_list(row, _is_number) and len(row) == len(classes))
    if not rows or len(score_rows) != len(truth):
        raise refusal(
            "`score_rows` needs a row for each case in `truth`, with a number for each class."
        )
    return MulticlassRanking(truth, score_rows, classes=classes)


def _costs(letters: Any, scores: Any, miss_cost: Any) -> Ranking:
    if not _is_number(miss_cost) or miss_cost <= 0:
        raise refusal("`miss_cost` must be a number above 0, not {given!r}.", given=miss_cost)
    return _scored(letters, scores)


def _ratings(abnormal: Any, normal: Any) -> None:
    for name, counts in {"abnormal": abnormal, "normal": normal}.items():
        if not _is_list(counts, lambda count: type(count) is int and count >= 0) or sum(counts) < 2:
            raise refusal(
                "`{name}` must be a list of whole counts, 0 or more, that add up to at least 2.",
                name=name,
            )
    _equally_long(abnormal=abnormal, normal=normal)


def _table(tp: Any, fn: Any, fp: Any, tn: Any) -> Confusion:
    _counts(0, tp=tp, fn=fn, fp=fp, tn=tn)
    if not (tp + fn and fp + tn):
        raise refusal("The table needs at least one ill patient and one who is well.")
    return Confusion(tp=tp, fn=fn, fp=fp, tn=tn)


CHECKS: dict[str, Callable[..., Any]] = {
    "W1": _w1,
    "mailbox": lambda real, spam: _counts(1, real=real, spam=spam),
    "W2": _w2,
    "W3": _scored,
    "W4": _w4,
    "W5": _w5,
    "W6": _w6,
    "W7": _w7,
    "W8": _w8,
    "scores": _class_scores,
    "costs": _costs,
    "ratings": _ratings,
    "table": _table,
    "path": _files.path_and_options,
    "file": _files.columns,
    "goals": _files.goals,
    "judge": _files.judge,
    "multiclass": _files.many_classes,
}
