"""Named columns of equal length."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from rocpr._checking.inputs import as_array, check_aligned, is_missing, order_of
from rocpr._checking.labels import positive_is_obvious
from rocpr._checking.origins import rows_of
from rocpr._support.display import html_table, listing, rows_shown, text_table
from rocpr._support.frozen import Array, Frozen
from rocpr.files.cells import fold, label_key
from rocpr.files.column import Column
from rocpr.language import refusal, tr
from rocpr.multiclass import MulticlassRanking
from rocpr.ranking import Ranking


class File(NamedTuple):
    """The file that a table was read from."""

    path: Path
    fingerprint: str
    options: dict[str, Any]
    rows: int
    doubts: list[str]  # the warnings that reading it gave
    hint: str  # why a name that was typed rightly might not be found


class Table(Frozen):
    """Named columns. Names and labels are matched without regard to letter case or stray spaces.

    >>> Table({"ill": ["yes", "no"], "score": [0.9, 0.2]})
    ill  score
    yes  0.900
     no  0.200
    """

    contents: tuple[Column, ...]
    file: File | None = None

    def __init__(self, columns: Mapping[str, ArrayLike]) -> None:
        if not hasattr(columns, "items") and hasattr(columns, "to_dict"):  # a polars frame
            columns = columns.to_dict()
        rows = rows_of(*(values for _, values in columns.items()))
        self._set(contents=tuple(_column(str(name), v, rows) for name, v in columns.items()))
        if not self.contents:
            raise refusal("A Table needs at least one column.")
        check_aligned(
            **{tr("column {name!r}", name=name): values for name, values in columns.items()}
        )

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.contents)

    def __len__(self) -> int:
        return len(self.contents[0].cells)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def keys(self) -> tuple[str, ...]:
        """The same as `columns`, so that `dict(table)` works."""
        return self.columns

    @property
    def _doubt(self) -> str:
        return self.file.hint if self.file else ""

    @cached_property
    def _by_name(self) -> dict[str, list[Column]]:
        index: dict[str, list[Column]] = {}
        for column in self.contents:
            index.setdefault(_key(column.name), []).append(column)
        return index

    def find(self, name: str) -> Column:
        """The column of that name, with its cells as they were written."""
        alike = self._by_name.get(_key(name), [])
        found = [column for column in alike if column.name == name] or alike
        if not found:
            raise UnknownColumn(
                tr(
                    "There is no column {name!r}. The columns are {columns}.",
                    name=name,
                    columns=listing(self.columns, 100),
                )
                + self._doubt
            )
        if len(found) > 1:
            raise refusal(
                "{count} columns are called {name!r}. Rename all but one.",
                count=len(found),
                name=name,
            )
        return found[0]

    @overload
    def __getitem__(self, name: str) -> Array: ...
    @overload
    def __getitem__(self, name: Array | list[bool]) -> "Table": ...
    def __getitem__(self, name: Any) -> "Array | Table":
        """A column: numbers (NaN where missing) or text. Given a mask, the rows marked True."""
        if np.ndim(name) == 0:
            return self.find(name).values()
        mask = as_array(name, tr("The mask"))
        if mask.dtype != bool or mask.shape != (len(self),):
            raise refusal(
                "Give a column's name, or True or False for all {count:,} rows.", count=len(self)
            )
        return Table.from_fields(
            contents=tuple(c.select(mask) for c in self.contents), file=self.file
        )

    def drop_missing(self, *columns: str) -> "Table":
        """The rows that have a value in the named columns (or in all). Prints how many went."""
        chosen = [self.find(name) for name in columns] or self.contents
        gaps = np.logical_or.reduce([column.missing for column in chosen])
        print(
            tr(
                "Dropped {count:,} of {other:,} rows, for a missing value in {value}.",
                count=gaps.sum(),
                other=len(self),
                value=tr(" or ").join(map(str, columns)) or tr("any column"),
            )
        )
        return self[np.asarray(~gaps)]

    def ranking(self, *, label: str, score: str, **ranking_options: Any) -> Ranking:
        """Rank the rows by a column. Options are Ranking's; `weights`, `groups` name columns."""
        column = self.find(label)
        found, labels = column.labels()
        if len(found) > 2:
            # The rarest label is the likeliest to be a slip of the keyboard.
            _, first, sizes = np.unique(labels.astype(str), return_index=True, return_counts=True)
            raise refusal(
                "{cell} is one of {count:,} labels ({found}), and a ranking needs two. Correct "
                "it, or empty the cell if the class is unknown. Or else check that the label and "
                "score columns are not swapped. Python's multiclass_ranking takes more classes.",
                cell=column.describe(first[sizes.argmin()]),
                count=len(found),
                found=listing(list(found.values())),
            )
        if (positive := ranking_options.get("positive")) is not None:
            if label_key(positive) not in found:
                raise refusal(
                    "positive={positive!r} is not one of the labels {found} of column "
                    "{name!r}.{doubt}",
                    positive=positive,
                    found=listing(list(found.values())),
                    name=column.name,
                    doubt=self._doubt,
                )
            ranking_options["positive"] = found[label_key(positive)]
        elif not positive_is_obvious(found):
            raise refusal(
                "Column {name!r} has the labels {found}. Say which one you are looking for with "
                "positive=.{doubt}",
                name=column.name,
                found=listing(list(found.values())),
                doubt=self._doubt,
            )
        if isinstance(weights := ranking_options.get("weights"), str):
            ranking_options["weights"] = self.find(weights).numbers()
        if isinstance(groups := ranking_options.get("groups"), str):
            ranking_options["groups"] = self.find(groups).names()
        verdicts = {
            key: int(name == ranking_options.get("positive")) for key, name in found.items()
        }
        return Ranking(labels, self.find(score).numbers(verdicts), **ranking_options)

    def multiclass_ranking(
        self, *, label: str, scores: Sequence[str] | Mapping[Any, str] | None = None
    ) -> MulticlassRanking:
        """Rank the rows by one column per class.

        `scores` maps classes to columns, or lists columns that are named after their classes.
        By default each label's column is the one with its name.
        """
        column = self.find(label)
        found, labels = column.labels({*(self.columns if scores is None else scores)})
        if scores is None:
            scores = sorted(str(name) for name in found.values() if _key(name) in self._by_name)
        pairs = list(scores.items() if isinstance(scores, Mapping) else zip(scores, scores))
        classes: list[Any] = [found.get(label_key(name), name) for name, _ in pairs]
        if strays := [name for name in found.values() if name not in classes]:
            raise UnknownColumn(
                tr(
                    "{cell} has no column of scores. Correct it, or give every class its column "
                    "with scores={{class: column, ...}}.",
                    cell=column.describe(labels.tolist().index(strays[0])),
                )
                + self._doubt
            )
        matrix = np.column_stack([self.find(name).numbers() for _, name in pairs])
        return MulticlassRanking(labels, matrix, classes=classes)

    def _shown(self) -> tuple[list[str], list[list[str]], str]:
        """The names and the rows, without the middle of many, and then the size."""
        columns = [None if i is None else self.contents[i] for i in rows_shown(len(self.contents))]
        rows = [
            ["..." if row is None or column is None else column.shown(row) for column in columns]
            for row in rows_shown(len(self))
        ]
        size = [tr("{count:,} rows", count=len(self))] * (
            None in rows_shown(len(self)) or None in columns
        )
        size += [tr("{count:,} columns", count=len(self.contents))] * (None in columns)
        return [column.name if column else "..." for column in columns], rows, ", ".join(size)

    def __repr__(self) -> str:
        names, rows, size = self._shown()
        return f"{text_table(names, rows)}\n{size}".rstrip()

    def _repr_html_(self) -> str:
        names, rows, size = self._shown()
        return html_table(names, rows, row_names=False) + size


class UnknownColumn(KeyError, ValueError):
    """A failed look-up and bad input at once, so that either `except` catches it."""

    __str__ = ValueError.__str__


def _key(name: object) -> str:
    return fold(name).removeprefix("#").lstrip()  # the reader drops a header's comment mark


def _column(name: str, values: ArrayLike, rows: Any) -> Column:
    cells = as_array(values, tr("Column {name!r}", name=name))
    if cells.ndim > 1 and (cells.shape[1] == 1 or hasattr(values, "to_list")):
        cells = cells[:, 0] if cells.shape[1] == 1 else np.fromiter(values.to_list(), object)  # type: ignore[union-attr]
    if cells.ndim != 1:
        raise refusal("Column {name!r} must be a list with one value per row.", name=name)
    if cells.dtype.kind not in "iuf":
        text = ["" if is_missing(cell) else str(cell).strip() for cell in cells]
        cells = np.array(text, object)
    rows = np.arange(len(cells)) if rows is None else rows
    return Column(name, cells.copy(), rows, order=order_of(values))
