"""What a Ranking needs of its arguments."""

import re
from typing import Any

from rocpr._checking import doubts, inputs, origins
from rocpr._checking.inputs import SWAP_HINT, numbers
from rocpr._checking.labels import distinct, positive_label
from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.language import refusal, tr


def checked(
    y_true: Any, y_score: Any, positive: Any, weights: Any, lower_is_positive: Any, groups: Any
) -> dict[str, Any]:
    """A Ranking's fields, as arrays of its own."""
    truth, scores = inputs.column(y_true, "y_true"), inputs.scores(y_score, "y_score")
    w = inputs.case_weights(weights)
    ids = None if groups is None else inputs.column(groups, "groups").copy()
    inputs.check_aligned(y_true=y_true, y_score=y_score, weights=weights, groups=groups)
    inputs.check_flag("lower_is_positive", lower_is_positive)
    positive, is_positive = _positives(truth, scores, w, positive)
    doubts.warn_if_hard_labels(scores, origins.name_of(y_score, "y_score"))
    doubts.warn_of_missing_codes(scores, origins.name_of(y_score, "y_score"))
    if w is not None:
        doubts.warn_of_missing_codes(w, origins.name_of(weights, "weights"))
    columns = {"y_true": is_positive, "y_score": scores, "weights": w, "groups": ids}
    meaning = {"positive": positive, "lower_is_positive": bool(lower_is_positive)}
    return columns | meaning | {"row_ids": origins.rows_of(y_score, y_true)}


def _positives(
    labels: Array, scores: Array, weights: Array | None, positive: Any
) -> tuple[Any, Array]:
    """The positive label, and which rows have it. Both classes must occur."""
    swapped = len(set(scores[:100].tolist())) <= 2
    hint = tr(SWAP_HINT) if swapped else tr(" For more classes use MulticlassRanking.")
    positive = positive_label(positive, hint, y_true=labels)
    is_positive = labels == positive
    counted = is_positive if weights is None else is_positive[weights > 0]
    if counted.all() or not counted.any():
        raise refusal(
            "y_true has no {kind} cases{weighed}: its labels are {labels} and "
            "positive={positive!r}. A ranking needs both classes.",
            kind=tr("negative") if counted.all() else tr("positive"),
            weighed="" if weights is None else tr(" with a weight above 0"),
            labels=listing(distinct(labels)),
            positive=positive,
        )
    return positive, is_positive


def sequence_groups(sequence: str, name: str = "sequence") -> list[str]:
    """The tied groups of a sequence: "P(PN)N" gives P, PN and N. Case and spaces are ignored."""
    if not isinstance(sequence, str):
        raise refusal(
            '{name} must be text such as "PPNP", not {given!r}.', name=name, given=sequence
        )
    tokens = re.findall(r"\([PN]+\)|.", "".join(sequence.upper().split()))
    for place, token in enumerate(tokens, start=1):
        if len(token) == 1 and token not in "PN":
            raise refusal(
                "{name} has {token!r} at place {place}. Use P and N, with a pair of brackets "
                'round a tie, as in "P(PN)N".',
                name=name,
                token=token,
                place=place,
            )
    if not {"P", "N"} <= set("".join(tokens)):
        raise refusal("{name} needs at least one positive, P, and one negative, N.", name=name)
    return [token.strip("()") for token in tokens]


def check_scores_of_sequence(groups: list[str], scores: Any) -> None:
    if any(len(group) > 1 for group in groups):
        raise refusal("Leave the brackets out of the sequence: equal scores make the ties.")
    if len(groups) != (size := len(numbers(scores, "scores"))):
        raise refusal(
            "There are {count} letters but {size} scores. Give one of each.",
            count=len(groups),
            size=size,
        )
