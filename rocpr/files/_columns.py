"""Rows to columns that know their decimal mark."""

from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np

from rocpr._checking.inputs import warn
from rocpr._checking.labels import MISSING
from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.files._header import Source
from rocpr.files.cells import readings
from rocpr.files.column import Column
from rocpr.language import refusal, tr

_MAX_PADDING = 50_000_000  # a small, ragged file must not grow huge


def _rectangle(names: list[str], source: Source) -> tuple[list[list[str]], Array]:
    width, padding, lines, mixed = len(names), 0, [], []
    other_comma = {",": "，", "，": ","}.get(source.delimiter or "")
    flat: list[str] = []
    first = next(source.rows)
    trailing = max(width, len(first[1]))  # some programs end every row with a delimiter
    for line, cells in chain([first], source.rows):
        if len(cells) != width or trailing > width:
            # With spaces between cells, nothing shows which cell a short row lacks.
            uneven = len(cells) != trailing and max(len(cells), trailing) > width
            if uneven or any(cells[width:]) or source.delimiter == " ":
                line, cells = first if uneven and len(cells) < trailing else (line, cells)
                raise refusal(
                    "Line {line} has {count} cells ({cells}), but there are {width} columns "
                    "({names}). Quote any value that holds the delimiter (as 0,9 does), name "
                    "every column, write NA in gaps, or give delimiter= or header_line=.",
                    line=line,
                    count=len(cells),
                    cells=listing(cells),
                    width=width,
                    names=listing(names),
                )
            if len(cells) < width and other_comma and other_comma in "".join(cells):
                mixed.append(line)
            if (padding := padding + max(0, width - len(cells))) > _MAX_PADDING:
                raise refusal(
                    "It leaves out over {max_padding:,} cells, which is the limit.",
                    max_padding=_MAX_PADDING,
                )
            cells = cells[:width] + [""] * (width - len(cells))
        flat += cells
        lines.append(line)
    if mixed:
        warn(
            tr(
                'Line {line} is short of cells. If "," and "，" both separate cells, change them '
                "to one kind.",
                line=mixed[0],
            )
        )
    grid = [flat[i::width] for i in range(width)]
    if trailing > width > 2 and source.delimiter == "," and "." not in "".join(flat):
        digits = [all(cell.lstrip("-").isdigit() for cell in cells) for cells in grid]
        if any(map(all, pairwise(digits))):
            warn(
                tr(
                    "Line {first}, like every row, has more cells than there are names. If the "
                    "file has numbers such as 0,9, they were cut in two: put them in quotes.",
                    first=first[0],
                )
            )
    return grid, np.array(lines)


def _marks(cells: list[str]) -> tuple[set[str], set[str]]:
    """The marks that a column's numbers hold, and those that some cell proves to be decimal."""
    typed = [cell for cell in cells if type(cell) is str and cell not in MISSING]
    held, proved = {mark for mark in ".," if mark in "".join(typed)}, set[str]()
    for marks in map(readings, typed):
        if len(proved) == len(held) or not marks:
            break
        if len(marks) == 1:
            proved.update(marks)
    return held, proved


def columns(names: list[str], source: Source, decimal: str | None) -> Iterator[Column]:
    """A mark is presumed unless `decimal` or the column's numbers settle it."""
    grid, lines = _rectangle(names, source)
    rows = np.arange(len(lines))
    evidence = list(map(_marks, grid))
    in_file = set().union(*(proved for _, proved in evidence))
    for i, (name, cells, (held, proved)) in enumerate(zip(names, grid, evidence), start=1):
        title = " ".join(name.split()) or tr("column {i}", i=i)
        column = Column(title, np.array(cells, object), rows, lines)
        if held:
            # 1.250 among whole numbers like 980 is how a European program writes 1250.
            whole = {len(cell.lstrip("-")) for cell in cells if cell.lstrip("-").isdigit()}
            usual = "" if "," in held or source.delimiter == ";" or 3 in whole else "."
            # Beside semicolons, a point may be in a code or a time.
            others = in_file - {"."} if "," in held and source.delimiter == ";" else in_file
            marks = set(decimal or proved or others or usual)
            column.mark = marks.pop() if len(marks) == 1 else None
            column.presumed = column.mark not in set(proved or decimal or ("" if whole else usual))
        if name or any(cells):
            yield column
