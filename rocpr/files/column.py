"""One column of a Table: its cells as they were written, read as numbers or labels on request."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from rocpr._checking.inputs import Order, warn
from rocpr._checking.labels import MISSING
from rocpr._checking.origins import Origin, noted
from rocpr._support.display import listing, number
from rocpr._support.frozen import Array, read_only
from rocpr.files import cells
from rocpr.language import refusal, tr

_ANSWERS = {"yes": 1, "true": 1, "是": 1, "no": 0, "false": 0, "否": 0}


@dataclass(eq=False)
class Column:
    name: str
    cells: Array  # numbers, or text with the decimal `mark`
    rows: Any  # an id for each, which stays with it when others are dropped
    lines: Array | None = None  # their places in a file
    mark: str | None = "."
    presumed: bool = False  # nothing settled the mark
    order: Order | None = None  # if a data frame declared one
    reread: Callable[[], Array] | None = None  # the text of a file's column that is held as numbers

    def select(self, rows: Array) -> "Column":
        lines = None if self.lines is None else self.lines[rows]
        return replace(self, cells=self.cells[rows], rows=self.rows[rows], lines=lines)

    def shown(self, row: int) -> str:
        computed = self.cells.dtype != object and self.lines is None
        text = number(self.cells[row]) if computed else str(self.cells[row])
        return text if len(text) <= 60 else f"{text[:57]}..."

    def describe(self, row: int) -> str:
        place = (
            tr("row {row}", row=row)
            if self.lines is None
            else tr("line {lines}", lines=self.lines[row])
        )
        return tr(
            "Column {name!r}, {place}: {cells}",
            name=self.name,
            place=place,
            cells=listing([self.cells[row]]),
        )

    @cached_property
    def missing(self) -> Array:
        if self.cells.dtype != object:
            return np.asarray(np.isnan(self.cells))
        return np.fromiter(map(MISSING.__contains__, self.cells), bool, len(self.cells))

    def _require_complete(self) -> None:
        if self.missing.any():
            raise refusal(
                "{cell} is a missing value ({count:,} in this column). Fill them in, or leave "
                "those rows out with table = table.drop_missing({name!r}).",
                cell=self.describe(int(self.missing.argmax())),
                count=self.missing.sum(),
                name=self.name,
            )

    def values(self) -> Array:
        """Numbers, with NaN where missing. If any cell is no number: text, with None."""
        if self.presumed and self._values.dtype != object:
            self._doubt_mark()
        return self._values

    def numbers(self, verdicts: Mapping[Any, int] | None = None) -> Array:
        """A number in every row. Yes and no, or the given words for a verdict, are 1 and 0."""
        if self.order:
            self._require_complete()
            scores = self.order.scores(self.cells, tr("Column {name!r}", name=self.name))
            return noted(scores, Origin(self.name, self.rows))
        if self._values.dtype == object:
            words = {**(verdicts or {}), **_ANSWERS}
            answers = {cell: words.get(cells.fold(cell)) for cell in set(self.cells[~self.missing])}
            if None not in answers.values():
                self._require_complete()
                said = np.array([answers[cell] for cell in self.cells])
                return noted(said, Origin(self.name, self.rows))
            strays = [cell for cell in self.cells[~self.missing] if answers[cell] is None]
            if 2 * len(strays) < (~self.missing).sum():
                self._refuse(strays[0], tr("is not one of the column's verdicts"))
            self._parse()  # raises, naming the cell
        self._require_complete()
        return self.values()

    @cached_property
    def _values(self) -> Array:
        try:
            values = self._parse()
        except ValueError:
            values = np.where(self.missing, np.array(None), self.cells)
        return noted(read_only(values), Origin(self.name, self.rows))

    def _parse(self) -> Array:
        if self.cells.dtype != object:
            return self.cells
        texts = self.cells[~self.missing].tolist()
        if (present := cells.plain_numbers(texts, self.mark or ".")) is None:
            present = self._read_each(texts)
        if not self.missing.any():
            return present
        numbers = np.full(len(self.cells), np.nan)
        numbers[~self.missing] = present
        return numbers

    def _read_each(self, texts: list[str]) -> Array:
        """The numbers, read one by one, for thousands separators, mixed styles or mistakes."""
        known = {}
        distinct = dict.fromkeys(texts)
        percentages = any(cell.endswith("%") for cell in distinct)
        for cell in distinct:
            if not (values := cells.readings(cell)):
                self._refuse(cell, tr("is not a number"))
            known[cell] = values.get(self.mark or ".", min(values.values()))
            if percentages and not cell.endswith("%") and abs(known[cell]) > 1:
                self._refuse(cell, tr("has no % sign, though other cells in the column do"))
        return np.array([known[cell] for cell in texts], float)

    def _doubt_mark(self) -> None:
        for row, values in enumerate(map(cells.readings, self.cells)):
            if len(set(values.values())) > 1:
                doubt = tr(
                    "{cell} could be {values:g} or {other:g}. Give read_table the decimal mark: "
                    'decimal="." or decimal=",".',
                    cell=self.describe(row),
                    values=values["."],
                    other=values[","],
                )
                if not self.mark:
                    raise ValueError(doubt)
                return warn(
                    "{doubt} It was read as {values:g}.", doubt=doubt, values=values[self.mark]
                )

    def _refuse(self, cell: str, problem: str) -> NoReturn:
        if isinstance(cell, cells.Uncalculated):
            problem = tr("is a formula with no stored value (recalculate the workbook and save it)")
        cure = tr("Correct the cell, or empty it if nothing was measured.")
        if limit := re.match("([<≤≦⩽])|[>≥≧⩾]", cells.fold(cell)):
            alike = self.cells.tolist().count(cell)
            cure = tr(
                "Give each such cell ({alike:,} here) one value {side} all the measured ones.",
                alike=alike,
                side=tr("below") if limit[1] else tr("above"),
            )
        raise refusal(
            "{cell} {problem}. {cure} It is never dropped for you, since losing it could bias the "
            "result.",
            cell=self.describe(self.cells.tolist().index(cell)),
            problem=problem,
            cure=cure,
        )

    def names(self) -> Array:
        """Each row's cell as an id. Letter case counts, and 7 is 7.0, but not 07."""
        self._require_complete()
        texts = (self.reread()[self.rows] if self.reread else self.cells).tolist()
        folded = {c: re.sub(r"^(\d+)[.,]0$", r"\1", " ".join(str(c).split())) for c in set(texts)}
        return np.array([folded[cell] for cell in texts], object)

    def labels(self, classes: Collection[Any] = ()) -> tuple[dict[Any, Any], Array]:
        """The different labels by their `label_key`, and the label of each row.

        Spellings of one label are merged, unless `classes` names more than one of them.
        """
        self._require_complete()
        texts = self.cells.tolist()
        spellings: dict[Any, list[Any]] = {}
        for cell in dict.fromkeys(texts):
            if isinstance(cell, cells.Uncalculated) or cell in cells.SPREADSHEET_ERRORS:
                self._refuse(cell, tr("is a spreadsheet's error code"))
            spellings.setdefault(cells.label_key(cell), []).append(cell)
        found: dict[Any, Any] = {}
        label_of: dict[Any, Any] = {}
        for key, alike in spellings.items():
            if sum(cell in classes for cell in alike) > 1:
                found |= {(key, cell): cell for cell in alike}
                label_of |= {cell: cell for cell in alike}
                continue
            found[key] = alike[0] if isinstance(key, str) else key
            label_of |= dict.fromkeys(alike, found[key])
            if cells.could_be_different_classes(alike):
                warn(
                    "Column {name!r} has the spellings {alike}, which were read as one label. "
                    "If they are different classes, give them names that differ in more than "
                    "their letter case or their zeros.",
                    name=self.name,
                    alike=listing(alike),
                )
        labels: Array = np.array([label_of[cell] for cell in texts], object)
        return found, noted(labels, Origin(self.name, self.rows))
