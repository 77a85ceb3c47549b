"""What each example needs of its inputs. A check's arguments are the inputs' names."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from rocpr._checking.labels import spelling
from rocpr._support.display import listing
from rocpr.confusion import Confusion
from rocpr.examples import _files
from rocpr.language import tr
from rocpr.multiclass import MulticlassConfusion, MulticlassRanking
from rocpr.ranking import Ranking

TIDY = {"letters", "balanced_letters", "rare_letters", "picks", "always_predict"}
_MOST = 1_000_000  # cases


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and abs(value) < math.inf  # type: ignore[operator]


def _is_list(values: Any, is_item: Callable[[Any], bool]) -> bool:
    return isinstance(values, list | tuple) and len(values) > 0 and all(map(is_item, values))


def _counts(least: int, most: float = math.inf, **counts: Any) -> None:
    for name, count in counts.items():
        span = (
            tr("{least} or more", least=least)
            if most == math.inf
            else tr("from {least} to {most:,}", least=least, most=most)
        )
        fits = type(count) is int and least <= count <= most
        _need(
            fits,
            tr(
                "{name} must be a whole number of cases, {span}, not {count!r}.",
                name=name,
                span=span,
                count=count,
            ),
        )


def _numbers(**lists: Any) -> None:
    for name, values in lists.items():
        fix = tr(
            "{name} must be a list of numbers, such as [3, 2], not {values!r}.",
            name=name,
            values=values,
        )
        _need(_is_list(values, _is_number), fix)


def _classes(**lists: Any) -> None:
    for name, values in lists.items():
        fix = tr('{name} must be a list of classes, such as [0, 1] or ["cat", "dog"].', name=name)
        _need(_is_list(values, lambda value: isinstance(value, int | str)), fix)
    kinds = {isinstance(value, str) for values in lists.values() for value in values}
    _need(
        len(kinds) == 1,
        tr("{lists} mix text and numbers. Use one or the other.", lists=tr(" and ").join(lists)),
    )
    seen: dict[object, object] = {}
    for name in (name for values in lists.values() for name in values):
        first = seen.setdefault(spelling(name), name)
        fix = tr("{a!r} and {b!r} look alike. Write them the same, or rename one.", a=first, b=name)
        _need(first == name, fix)


def _letters(name: str, letters: Any) -> None:
    fix = tr("{name} must hold only the letters P and N, not {given!r}.", name=name, given=letters)
    _need(isinstance(letters, str) and letters and set(letters) <= {"P", "N"}, fix)


def _sequence(name: str, letters: Any, scores: Any = None) -> Ranking:
    try:
        return Ranking.from_sequence(letters, scores)
    except ValueError as error:
        raise ValueError(str(error).replace("sequence", name)) from None


def _scored(letters: Any, scores: Any) -> Ranking:
    _numbers(scores=scores)
    _letters("letters", letters)  # equal scores make the ties, so there are no brackets
    return _sequence("letters", letters, scores)


def _w1(count_a: Any, count_b: Any, always_predict: Any) -> None:
    _counts(1, count_a=count_a, count_b=count_b)
    fix = tr(
        'always_predict must be "A" or "B", not {always_predict!r}.', always_predict=always_predict
    )
    _need(always_predict in ("A", "B"), fix)


def _w2(letters: Any, scores: Any, first_thresholds: Any) -> Ranking:
    _numbers(first_thresholds=first_thresholds)
    return _scored(letters, scores)


def _w4(
    y: Any, model_1: Any, model_2: Any, tied_positives: Any, tied_negatives: Any
) -> list[Ranking]:
    """The two models, and the small example."""
    _numbers(y=y, model_1=model_1, model_2=model_2)
    _numbers(tied_positives=tied_positives, tied_negatives=tied_negatives)
    fix = tr("y must hold 1 for each positive and -1 (or 0) for each negative, with some of both.")
    _need(set(y) in ({1, 0}, {1, -1}), fix)
    for name, own in {"model_1": model_1, "model_2": model_2}.items():
        fix = tr(
            "y has {count} labels but {name} has {other} scores. Make them equal.",
            count=len(y),
            name=name,
            other=len(own),
        )
        _need(len(own) == len(y), fix)
    labels = [1] * len(tied_positives) + [0] * len(tied_negatives)
    small = Ranking(labels, [*tied_positives, *tied_negatives])
    return [Ranking(y, model_1), Ranking(y, model_2), small]


def _w5(actual: Any, predicted: Any, focus: Any) -> MulticlassConfusion:
    _classes(actual=actual, predicted=predicted)
    fix = tr(
        "actual has {count} cases but predicted has {other}. Make them equal.",
        count=len(actual),
        other=len(predicted),
    )
    _need(len(actual) == len(predicted), fix)
    matrix = MulticlassConfusion(actual, predicted, classes=sorted({*actual, *predicted}))
    fix = tr(
        "focus must be one of the classes {classes}, not {focus!r}.",
        classes=listing(matrix.classes),
        focus=focus,
    )
    _need(focus in matrix.classes, fix)
    return matrix


def _w6(A: Any, B: Any, picks: Any) -> Ranking:
    """The picks, and then the other cases in a random order."""
    _counts(1, _MOST, A=A, B=B)
    _letters("picks", picks)
    for letter, name, count in (("P", "A", A), ("N", "B", B)):
        fix = tr(
            "picks has {picked} {letter}s, but {name} is only {count}.",
            picked=picks.count(letter),
            letter=letter,
            name=name,
            count=count,
        )
        _need(
            picks.count(letter) <= count,
            tr("{fix} Raise {name}, or pick fewer.", fix=fix, name=name),
        )
    rest = list("P" * (A - picks.count("P")) + "N" * (B - picks.count("N")))
    np.random.default_rng(0).shuffle(rest)
    return Ranking.from_sequence(picks + "".join(rest))


def _w7(
    balanced_letters: Any, balanced_flagged: Any, rare_letters: Any, rare_flagged: Any
) -> list[Ranking]:
    balanced = _sequence("balanced_letters", balanced_letters)
    rare = _sequence("rare_letters", rare_letters)
    _counts(0, len(balanced.y_true), balanced_flagged=balanced_flagged)
    _counts(0, len(rare.y_true), rare_flagged=rare_flagged)
    return [balanced, rare]


def _w8(letters: Any, scores: Any, repeats: Any) -> Ranking:
    whole = _is_list(repeats, lambda times: type(times) is int and 1 <= times <= _MOST)
    fix = tr(
        "repeats must list up to ten whole numbers from 1 to {most:,}, such as [1, 10, 100].",
        most=_MOST,
    )
    _need(whole and len(repeats) <= 10, fix)
    return _scored(letters, scores)


def _class_scores(classes: Any, truth: Any, score_rows: Any) -> MulticlassRanking:
    _classes(classes=classes, truth=truth)
    _need(set(truth) == set(classes), tr("truth must hold every one of the classes, and no other."))
    rows = _is_list(score_rows, lambda row: _is_list(row, _is_number) and len(row) == len(classes))
    fix = tr("score_rows needs a row for each case in truth, with a number for each class.")
    _need(rows and len(score_rows) == len(truth), fix)
    return MulticlassRanking(truth, score_rows, classes=classes)


def _costs(letters: Any, scores: Any, miss_cost: Any) -> Ranking:
    fix = tr("miss_cost must be a number above 0, not {miss_cost!r}.", miss_cost=miss_cost)
    _need(_is_number(miss_cost) and miss_cost > 0, fix)
    return _scored(letters, scores)


def _ratings(abnormal: Any, normal: Any) -> None:
    for name, counts in {"abnormal": abnormal, "normal": normal}.items():
        whole = _is_list(counts, lambda count: type(count) is int and count >= 0)
        fix = tr(
            "{name} must be a list of whole counts, 0 or more, that add up to at least 2.",
            name=name,
        )
        _need(whole and sum(counts) >= 2, fix)
    fix = tr("abnormal and normal need a count for each rating, so make them equally long.")
    _need(len(abnormal) == len(normal), fix)


def _table(tp: Any, fn: Any, fp: Any, tn: Any) -> Confusion:
    _counts(0, tp=tp, fn=fn, fp=fp, tn=tn)
    fix = tr("The table needs at least one ill patient (tp, fn) and one well (fp, tn).")
    _need(tp + fn and fp + tn, fix)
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
