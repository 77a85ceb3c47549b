"""Telling the row of column names from the titles above it and the data below it."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, pairwise
from statistics import median_low
from typing import NamedTuple

from rocpr._checking.inputs import warn
from rocpr._checking.labels import MISSING
from rocpr._support.display import listing
from rocpr.files.cells import fold, readings
from rocpr.language import refusal

Row = tuple[int, list[str]]  # the line in the file, and the cells
SAMPLE = 100  # rows


class Source(NamedTuple):
    rows: Iterator[Row]
    delimiter: str | None  # None for a workbook, whose cells cannot slip out of their columns
    text: str = ""


def _could_be_names(cells: list[str], below: list[list[str]], *, strict: bool) -> bool:
    """Whether the cells are not numbers and, if strict, do not recur in their own columns."""
    numbers = [cell for cell in cells if readings(cell) or re.match(r"=|[<>≤≥]=? ?[\d.,]+$", cell)]
    counting = [[str(k + i) for i in range(max(2, len(numbers)))] for k in (0, 1)]
    if numbers and numbers not in counting:  # classes may be called 0, 1, 2 or 1, 2, 3
        return False
    words = {i: cell for i, cell in enumerate(cells) if not (cell in MISSING or readings(cell))}
    repeats = any(
        fold(row[i]) == fold(word)
        for i, word in words.items()
        for row in below
        if i < len(row) and row != cells
    )
    like_data = bool(numbers) or any(cell in MISSING for cell in cells if cell)
    return bool(words) and not (repeats and (strict or like_data))


def find(rows: list[Row]) -> int | None:
    """The header's position among the rows, or None if it is in doubt."""
    table = [cells for _, cells in rows]
    filled = [sum(map(bool, cells)) for cells in table]
    if not (widths := [count for count in filled if count > 1]):
        return None
    width = median_low(widths[len(widths) // 2 :])
    has_numbers = any(readings(cell) for cells in table[1:] for cell in cells)
    after_gap = [i for i in range(1, min(10, len(rows))) if rows[i][0] > rows[i - 1][0] + 1]

    def is_header(i: int, *, strict: bool) -> bool:
        wide = filled[i] >= max(2, width - 1)  # R leaves its row names' column unnamed
        return wide and _could_be_names(table[i], table[i + 1 :], strict=strict)

    best = None
    for i in range(len(table)):
        first_full_row = best is None or filled[best] < min(width, filled[i])
        if is_header(i, strict=not (first_full_row and has_numbers)):
            # The widest wins. Of equals the last does, if numbers will show where the data starts.
            if best is None or filled[i] + has_numbers > filled[best]:
                best = i
        elif filled[i] >= width:
            # A block that a blank line sets off from another header may be a preamble, or data.
            rivals = [j for j in after_gap if j > i and has_numbers and is_header(j, strict=True)]
            if best is None:
                return rivals[0] if rivals else None
            return None if any(table[j] != table[best] for j in rivals) else best
    return best


def _warn_of_rivals(rows: list[Row], place: int) -> None:
    """Warn of a wide row above the header, which may be the real header, or data."""
    line, names = rows[place]
    for above, cells in rows[:place]:
        attached = line - above <= rows[place + 1][0] - line and not any(map(readings, cells))
        if sum(map(bool, cells)) > max(1 if attached else 2, sum(map(bool, names)) / 2):
            return warn(
                "Line {line} ({names}) was taken for the header, and all above it left out. "
                "Give header_line= the line of column names, and delete any row of units.",
                line=line,
                names=listing(names, 5),
            )


def _has_row_names(names: list[str], body: list[list[str]], source: Source) -> bool:
    """Whether each row starts with a name that has no header cell, as R writes them."""
    if source.delimiter is None or set(map(len, body)) != {len(names) + 1}:
        return False
    first, *rest = zip(*body)
    if len(set(first)) < len(first) or not any(rest[-1]):
        return False
    counted = source.delimiter in "\t " and first[-1] == str(len(first))
    quoted = re.search(r'(?m)^".*"\s*\n"', source.text[:200_000])
    if quoted or (counted and not fold(names[0]).endswith("id")):
        return True
    digits = [all(cell.lstrip("-").isdigit() for cell in column) for column in rest]
    if source.delimiter == "," and '"' not in source.text and any(map(all, pairwise(digits))):
        return False  # a split number, such as 0,91
    warn(
        "The header is one name short, so {first} were taken for R's row names. Add the "
        "missing name to the header, at its start or its end.",
        first=listing(first, 3),
    )
    return True


def take(source: Source, header_line: int | None) -> tuple[list[str], Source]:
    """The names, and the rows of data."""
    rows = dropwhile(lambda row: row[0] < (header_line or 0), source.rows)
    start = list(islice(rows, SAMPLE))
    if header_line == 0 and start:
        return [""] * max(len(c) for _, c in start), source._replace(rows=chain(start, rows))
    place = 0 if header_line or len(start) < 2 else find(start)
    if place is None:
        raise refusal(
            "It is not clear which row names the columns, of which there must be two or more. "
            "Line {start} is {other}. Give header_line= (from 1, or 0 if there are no names), or "
            "delimiter=.",
            start=start[0][0],
            other=listing(start[0][1], 5),
        )
    if not (body := start[place + 1 :]):
        raise refusal("It needs a row of column names and at least one row of data.")
    if header_line and start[0][0] != header_line:
        raise refusal(
            "header_line={header_line} is a blank line. Lines count from 1.",
            header_line=header_line,
        )
    _warn_of_rivals(start, place)
    names = start[place][1]
    if _has_row_names(names, [cells for _, cells in body], source):
        names = ["", *names]
    return names, source._replace(rows=chain(body, rows))
