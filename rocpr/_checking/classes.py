"""Matching multiclass labels and score columns to their classes."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from rocpr._checking.inputs import (
    SWAP_HINT,
    as_array,
    categories,
    column,
    refuse_rows,
    scores,
    warn,
)
from rocpr._checking.labels import MISSING, distinct, spelling
from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.language import refusal, tr

MAX_CLASSES = 5_000


def class_list(classes: Any, **columns: Array) -> tuple[Any, ...]:
    """The classes as given, or else the sorted labels."""
    if classes is not None:
        found = column(classes, "classes").tolist()
    else:
        found = list({label for labels in columns.values() for label in labels.tolist()})
    if len(found) > MAX_CLASSES:
        raise refusal(
            "There are {count:,} classes, and the limit is {max_classes:,}. Check that the labels "
            "are classes, not scores or row ids.",
            count=len(found),
            max_classes=MAX_CLASSES,
        )
    if len(set(found)) < len(found):
        raise refusal("classes has a repeat: {found}. Name each class once.", found=listing(found))
    if classes is not None:
        return tuple(found)
    for name, labels in columns.items():
        if labels.dtype.kind == "f":
            fix = tr("Pass labels here, or list them in classes=.") + tr(SWAP_HINT)
            refuse_rows(
                labels != np.floor(labels), labels, name, tr("what looks like a score"), fix
            )
    try:
        return tuple(sorted(found))
    except TypeError:
        mixed = listing(sorted(found, key=str))
        raise refusal(
            "The labels of {columns} mix types: {mixed}. Use one type throughout.",
            columns=tr(" and ").join(columns),
            mixed=mixed,
        ) from None


def check_spellings(classes: tuple[Any, ...], truth: Array) -> None:
    """Warn of labels that look alike or look missing, or refuse those that must be slips."""
    fix = tr("If each really is a class, list the classes in classes=.")
    alike: dict[Any, list[Any]] = {}
    for label in classes:
        alike.setdefault(spelling(label), []).append(label)
    for labels in (labels for labels in alike.values() if len(labels) > 1):
        doubt = tr(
            "The labels {labels} differ only in their letter case, spaces or zeros",
            labels=listing(labels),
        )
        stripped = {str(label).strip() for label in labels}
        if len(stripped) < len(labels) or not set(labels) <= set(distinct(truth)):
            raise refusal("{doubt}. Write them alike. {fix}", doubt=doubt, fix=fix)
        warn(
            "{doubt}, and were kept apart. If they are one class, write them alike. {fix}",
            doubt=doubt,
            fix=fix,
        )
    if marks := [label for label in classes if isinstance(label, str) and label.strip() in MISSING]:
        warn(
            "{marks} counted as a class, but may mean a missing value. {fix}",
            marks=listing(marks),
            fix=fix,
        )


def class_numbers(labels: Array, classes: tuple[Any, ...], name: str) -> Array:
    """Each label's position among the classes."""
    position = {label: i for i, label in enumerate(classes)}
    found = np.array([position.get(label, -1) for label in labels.tolist()])
    fix = tr(
        "The classes are {classes}. Correct the label, or list it in classes=.",
        classes=listing(classes),
    )
    refuse_rows(found < 0, labels, name, tr("a label outside the classes"), fix)
    return found


def warn_of_another_order(
    y_true: Any, classes: tuple[Any, ...], truth: Array, columns: list[Array]
) -> None:
    """Warn if unnamed columns seem not to be in the labels' sorted order."""
    declared = [label for label in categories(y_true) or classes if label in classes]
    orders = {tr("y_true declares"): declared}
    if isinstance(classes[0], str):  # the alphabet puts "high" before "low", and "10" before "2"
        orders[tr("the numbers in the labels give")] = sorted(classes, key=_digits_as_numbers)
    if fitting := _order_by_fit(classes, truth, columns):
        orders = {tr("the scores fit"): fitting}
    for reason, order in orders.items():
        if tuple(order) != classes:
            return warn(
                "The columns of y_score have no names, so they were taken in the sorted order "
                "{classes}. But {reason} the order {order}. Give each column's class with "
                "classes=. For scikit-learn's predict_proba, that is model.classes_.",
                classes=listing(classes),
                reason=reason,
                order=listing(order),
            )


def _digits_as_numbers(label: str) -> str:
    return re.sub(r"(?<![.\d])\d+", lambda digits: digits[0].zfill(20), label)


def _mean_ranks(column: Array, truth: Array, support: Array) -> Array:
    """Each class's mean place in this column, from 0 to 1. Ties share their places."""
    _, tie, sizes = np.unique(column, return_inverse=True, return_counts=True)
    places = (sizes.cumsum() - sizes / 2)[tie] / len(column)
    return np.asarray(np.bincount(truth, places) / support)


def _order_by_fit(classes: tuple[Any, ...], truth: Array, columns: list[Array]) -> list[Any]:
    """Each column's class, if each class's AUC across the columns plainly shows it."""
    support, size = np.bincount(truth), len(classes)
    rest = len(truth) - support
    ranks = np.array([_mean_ranks(column, truth, support) for column in columns])
    auc = 0.5 + (ranks - 0.5) * len(truth) / rest  # of each column (row) for each class
    luck = np.sqrt((1 / support + 1 / rest) / 12)  # the standard error of a useless score's AUC
    skill, best, free = (auc - 0.5) / luck, np.empty(size, int), np.ones(size, bool)
    for i in np.argsort(-skill.max(axis=1)):  # the clearest column chooses its class first
        best[i] = np.where(free, skill[i], -np.inf).argmax()
        free[best[i]] = False
    gains = skill[np.arange(size), best] - skill.diagonal().clip(0)
    doubtful = max(2, (skill.diagonal() < 3).sum())  # the other columns plainly fit their classes
    for cycle in _cycles(best):
        # The best of many orders looks good by luck, but seldom nearly perfect.
        by_luck = max(2.9, np.sqrt(2 * len(cycle) * np.log(doubtful)) + 0.7)
        needed = 2.2 if auc[cycle, best[cycle]].min() > 0.93 else by_luck
        if gains[cycle].sum() / np.sqrt(len(cycle) * size / (size - 1)) > needed:
            return [classes[i] for i in best]
    return list(classes) if skill.diagonal().min() > 3 else []


def _cycles(order: Array) -> Iterator[list[int]]:
    """The sets of places that an order moves among themselves."""
    left = {i for i, place in enumerate(order) if i != place}
    while left:
        cycle = [min(left)]
        while order[cycle[-1]] != cycle[0]:
            cycle.append(order[cycle[-1]])
        left -= set(cycle)
        yield cycle


def score_columns(y_score: Any, labels: Array, classes: Any) -> tuple[tuple[Any, ...], list[Array]]:
    """The classes, and a column of scores for each: by name if the columns have names."""
    if hasattr(y_score, "columns"):
        names = {str(name): name for name in y_score.columns}
        if classes is None:
            spelled = {str(label): label for label in distinct(labels)}
            classes = [spelled.get(str(name), name) for name in y_score.columns]
        classes = class_list(classes)
        absent = [c for c in dict.fromkeys([*classes, *distinct(labels)]) if str(c) not in names]
        if absent:
            raise refusal(
                "y_score has no column for {absent}; it has {names}. Name the columns after the "
                "classes, or pass .to_numpy(), with classes= listing each column's class in order.",
                absent=listing(absent),
                names=listing(list(names)),
            )
        columns = [y_score[names[str(label)]] for label in classes]
    else:
        matrix = as_array(y_score, "y_score")
        if matrix.ndim == 1 and matrix.dtype == object:  # a series with a row in each cell
            matrix = as_array(matrix.tolist(), "y_score")
        classes = class_list(classes, y_true=labels)
        if matrix.ndim != 2 or matrix.shape[1] != len(classes):
            raise refusal(
                "y_score needs one column for each of the {count} classes ({classes}), but its "
                "shape is {shape}. If a class has no cases, list each column's class, in order, "
                "in classes=.",
                count=len(classes),
                classes=listing(classes),
                shape=matrix.shape,
            )
        columns = list(matrix.T)
    return classes, [scores(v, tr("y_score column {c!r}", c=c)) for c, v in zip(classes, columns)]
