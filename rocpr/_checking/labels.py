"""Two-class labels, and which of them is positive."""

from collections.abc import Collection
from string import ascii_lowercase
from typing import Any

import numpy as np

from rocpr._checking.inputs import refuse_rows
from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.language import refusal, tr

MISSING = frozenset(
    {"", ".", "?", "NA", "<NA>", "NULL", "N/A", "n/a", "#N/A", "#NULL!", "NaN", "nan"}
    | {f".{letter}" for letter in ascii_lowercase}  # Stata's
)


def distinct(labels: Array) -> list[Any]:
    """The different labels, in order of first appearance."""
    differs = labels != labels[:1]
    second = int(differs.argmax())
    if second and np.array_equal(differs, labels == labels[second : second + 1]):
        labels = labels[[0, second]]  # the usual case, found without a Python loop
    return list(dict.fromkeys(labels.tolist()))


def numbered(labels: Array) -> Array:
    """A number for each row's label: 0, 1, 2... in order of first appearance."""
    if labels.dtype.kind not in "iu" or labels.min() < 0 or labels.max() > 4 * len(labels):
        numbers: dict[Any, int] = {}
        return np.array([numbers.setdefault(label, len(numbers)) for label in labels.tolist()])
    first = np.full(int(labels.max()) + 1, len(labels))  # the usual case, with no Python loop
    np.minimum.at(first, labels, np.arange(len(labels)))
    return np.asarray(first.argsort().argsort()[labels])


def positive_is_obvious(labels: Collection[Any]) -> bool:
    """Whether the labels are booleans, 0 and 1, or -1 and 1, and so need no `positive=`."""
    return set(labels) <= {0, 1} or set(labels) <= {-1, 1}


def positive_label(positive: Any, hint: str, **columns: Array) -> Any:
    """The label that counts as positive, after checking that there are at most two."""
    found: list[Any] = []
    for name, labels in columns.items():
        found = list(dict.fromkeys(found + distinct(labels)))
        if len(found) > 2:
            if len(set(map(spelling, found))) <= 2:
                hint = tr(
                    " Some differ only in their type, letter case or spaces: write them alike."
                )
            fix = tr(
                "The labels found are {found}; there must be two.{hint}",
                found=listing(found),
                hint=hint,
            )
            refuse_rows(labels == found[2], labels, name, tr("a third label"), fix)
    if len(found) == 2 and len(columns) == 2:
        _check_one_type(found, columns)
    if positive is None:
        if positive_is_obvious(found):
            return True if isinstance(found[0], bool) else 1
        raise refusal(
            "y_true has the labels {found}. Say which one you are looking for, with positive=.",
            found=listing(found),
        )
    if np.ndim(positive) or (len(found) == 2 and positive not in found):
        raise refusal(
            "positive={positive!r} is not one of the labels {found}.",
            positive=positive,
            found=listing(found),
        )
    if positive not in found and spelling(positive) == spelling(found[0]):
        raise refusal(
            "positive={positive!r} and the label {found!r} differ only in their type, letter case "
            "or spaces. Write them alike.",
            positive=positive,
            found=found[0],
        )
    return positive


def spelling(label: Any) -> Any:
    """A key that is the same for 1, "1.0" and "True", or for "Yes" and b"yes"."""
    text = (label.decode("latin-1") if isinstance(label, bytes) else str(label)).strip().lower()
    try:
        return float({"true": "1", "false": "0"}.get(text, text))
    except ValueError:
        return text


def _check_one_type(pair: list[Any], columns: dict[str, Array]) -> None:
    """Refuse text beside numbers, since every prediction would count as wrong."""
    a, b = pair
    if isinstance(a, str) == isinstance(b, str):
        return
    if spelling(a) == spelling(b) or all(len(distinct(c)) == 1 for c in columns.values()):
        raise refusal(
            "The labels of {columns} mix types: {pair}. Use text in both, or numbers in both.",
            columns=tr(" and ").join(columns),
            pair=listing(pair),
        )
