"""The rows that a report uses, ranked by each score."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocpr._checking import inputs
from rocpr._support.display import listing
from rocpr.files.cells import label_key
from rocpr.files.column import Column
from rocpr.files.table import File, Table
from rocpr.language import refusal, tr
from rocpr.ranking import Ranking


@dataclass(frozen=True)
class Cases:
    """`label`, `weights` and `groups` are columns' names, as the table spells them."""

    file: File | None
    rows_given: int
    rows_complete: int  # those of them that weigh nothing are not used either
    left_out: tuple[int, int]  # the positives and the negatives that lack a score
    lacking: list[str]  # the scores that they lack
    rankings: dict[str, Ranking]  # the main score's first
    levels: dict[str, list[str]]  # of each score that is ordered categories, lowest first
    label: str
    classes: tuple[str, str]  # the positive one, then the other
    weights: str | None
    groups: str | None
    doubts: list[str]

    @property
    def main_name(self) -> str:
        return next(iter(self.rankings))

    @property
    def main(self) -> Ranking:
        return self.rankings[self.main_name]

    def value_in_words(self, name: str, threshold: float) -> str:
        names = dict(enumerate(self.levels.get(name, [])))
        return names.get(threshold) or str(threshold).removesuffix(".0")  # type: ignore[call-overload]

    def rule_in_words(self, name: str, threshold: float) -> str:
        if math.isinf(threshold):
            return tr("{name}, flagging nothing", name=name)
        sign = "≤" if self.rankings[name].lower_is_positive else "≥"
        return f"{name} {sign} {self.value_in_words(name, threshold)}"


def _one(table: Table, option: str, name: Any) -> Column:
    if not isinstance(name, str):
        example = name[0] if isinstance(name, list | tuple) and name else "my_column"
        raise refusal(
            "{option} is {name!r}, but must be the name of one column, in quotes. Type {option} = "
            "{example!r}.",
            option=option,
            name=name,
            example=str(example),
        )
    return table.find(name)


def _several(table: Table, option: str, names: Any) -> list[Column]:
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise refusal(
            "{option} is {names!r}, but must list columns: {option} = ['my_column'].",
            option=option,
            names=names,
        )
    return [table.find(name) for name in names]


def _lower(table: Table, names: Any, scores: list[Column], positive: object) -> list[Column]:
    if names is False or (names is True and len(scores) == 1):
        return scores * names
    try:
        if {*(lower := _several(table, "lower_is_positive", names))} <= {*scores}:
            return lower
    except ValueError:
        pass
    raise refusal(
        "lower_is_positive is {names!r}, but must list columns from scores. Type "
        "lower_is_positive = [] if high values point to {positive!r}, or lower_is_positive = "
        "[{name!r}] if low values of {name!r} do.",
        names=names,
        positive=positive,
        name=scores[0].name,
    )


def _complete_rows(table: Table, label: Column, scores: list[Column]) -> Table:
    for column in (label, *scores):
        if column.missing.all():
            raise refusal(
                "Column {name!r} is blank in every row. Check that the file was saved with its "
                "values, or name another column.",
                name=column.name,
            )
    kept = ~np.logical_or.reduce([column.missing for column in (label, *scores)])
    with inputs.doubts_collected():  # the ranking will raise them
        before, after = (label.select(rows).labels()[0] for rows in (~label.missing, kept))
    if len(after) < 2 <= len(before):
        lost = [name for key, name in before.items() if key not in after]
        names = listing([column.name for column in scores])
        raise refusal(
            "No row labelled {lost} has a value in all of {names}. Check those cells, or name "
            "fewer scores.",
            lost=listing(lost),
            names=names,
        )
    if len(after) < 2:
        raise refusal(
            "Column {name!r} has only the label {after}. A report needs rows of both classes, so "
            "write the other class in its rows too.",
            name=label.name,
            after=listing([*after.values()]),
        )
    return table[np.asarray(kept)]


def cases_of(
    table: Table,
    label: str,
    scores: str | Sequence[str],
    positive: object,
    lower_is_positive: str | Sequence[str] | bool,
    weights: str | None = None,
    groups: str | None = None,
) -> Cases:
    truth, columns = _one(table, "label", label), _several(table, "scores", scores)
    if not columns or len({truth, *columns}) <= len(columns):
        raise refusal("Name at least one column in scores, each once, and not the label column.")
    lower = _lower(table, lower_is_positive, columns, positive)
    rows, design = _complete_rows(table, truth, columns), {}
    for option, name in {"weights": weights, "groups": groups}.items():
        if name is not None:
            column = _one(rows, option, name)
            if column.name == truth.name:
                raise refusal(
                    "{option} names the label column. Name another, or none.", option=option
                )
            if column.missing.any():
                raise refusal(
                    "{cell} is a missing value ({count:,} in this column). Fill them in: each row "
                    "needs its weight, and a row that is in no group needs a group of its own.",
                    cell=column.describe(int(column.missing.argmax())),
                    count=column.missing.sum(),
                )
            design[option] = column.name
    complete = len(rows)
    with inputs.doubts_collected() as doubts:
        if weights is not None and (counted := rows.find(weights).numbers() != 0).any():
            rows = rows[counted]
        rankings = {
            column.name: rows.ranking(
                label=label,
                score=column.name,
                positive=positive,
                lower_is_positive=column in lower,
                **design,
            )
            for column in columns
        }
    y, labels = rankings[columns[0].name].y_true, rows.find(label).cells
    file, classes = table.file, (str(labels[y][0]), str(labels[~y][0]))
    doubts = list(dict.fromkeys([*(file.doubts if file else []), *doubts]))
    lacking = np.any([column.missing for column in columns], axis=0) & ~truth.missing
    positives = [*map(label_key, truth.cells[lacking].tolist())].count(label_key(classes[0]))
    return Cases(
        file=file,
        rows_given=len(table),
        rows_complete=complete,
        left_out=(positives, int(lacking.sum()) - positives),
        lacking=[column.name for column in columns if (column.missing & lacking).any()],
        rankings=rankings,
        levels={c.name: c.order.words for c in columns if c.order and c.order.words},
        label=truth.name,
        classes=classes,
        weights=design.get("weights"),
        groups=design.get("groups"),
        doubts=doubts,
    )
