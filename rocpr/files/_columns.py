"""Rows to columns that know their decimal mark."""

import io
import re
from functools import partial
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np

from rocpr._checking.inputs import warn
from rocpr._checking.labels import MISSING
from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.files._header import SAMPLE, Row, Source, take
from rocpr.files.cells import readings
from rocpr.files.column import Column
from rocpr.language import refusal, tr

_MAX_PADDING = 50_000_000  # a small, ragged file must not grow huge


def _rectangle(names: list[str], source: Source) -> tuple[list[Array], Array]:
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
            'Line {line} is short of cells. If "," and "，" both separate cells, change them '
            "to one kind.",
            line=mixed[0],
        )
    grid = [flat[i::width] for i in range(width)]
    if trailing > width > 2 and source.delimiter == "," and "." not in "".join(flat):
        digits = [all(cell.lstrip("-").isdigit() for cell in cells) for cells in grid]
        if any(map(all, pairwise(digits))):
            warn(
                "Line {first}, like every row, has more cells than there are names. If the "
                "file has numbers such as 0,9, they were cut in two: put them in quotes.",
                first=first[0],
            )
    return [np.array(cells, object) for cells in grid], np.array(lines)


def _loaded(body: str, mark: str | None, kind: Any, column: int | None = None) -> Any:
    return np.loadtxt(io.StringIO(body), kind, None, mark, usecols=column, quotechar='"')


def _in_one_go(start: list[Row], body: str, mark: str | None) -> tuple[list[Array], Array] | None:
    """The columns and line numbers of a long, regular text, read quickly. None for any other."""
    first = start[0][0]
    kinds = [  # scores have many values, and some that can be read in only one way
        float if len({c for c in cells if list(readings(c)) == ["."]}) > 20 else object
        for cells in zip(*(cells for _, cells in start))
    ]
    if len(start) < SAMPLE or mark not in (",", "\t", ";") or float not in kinds:
        return None
    if '"' in body and '"' in re.sub(rf'"(?<![^{mark}\n]")[^"\n]*"(?![^{mark}\r\n])', "", body):
        return None
    try:
        table = _loaded(body, mark, [("", kind) for kind in kinds])
    except ValueError:
        return None
    grid = [table[name].copy() for name in table.dtype.names]
    grid = [np.array([*map(str.strip, c)], object) if c.dtype == object else c for c in grid]
    regular = all(c.dtype == object or np.isfinite(c).all() for c in grid)
    lines = first + np.arange(len(table))
    return (grid, lines) if regular and len(table) == body.count("\n") + 1 else None


def _marks(cells: Array) -> tuple[set[str], set[str]]:
    """The marks that a column's numbers hold, and those that some cell proves to be decimal."""
    if cells.dtype != object:
        return set(), {"."}
    texts = cells.tolist()
    texts = texts if any(mark in "".join(texts) for mark in ".,") else []
    typed = [c for c in dict.fromkeys(texts) if type(c) is str and c not in MISSING]
    held, proved = {mark for mark in ".," if mark in "".join(typed)}, set[str]()
    for marks in map(readings, typed):
        if len(proved) == len(held) or not marks:
            break
        if len(marks) == 1:
            proved.update(marks)
    return held, proved


def columns(source: Source, header_line: int | None, decimal: str | None) -> list[Column]:
    """The source's columns, each with its decimal mark and whether that was only presumed."""
    names, source = take(source, header_line)
    start = list(islice(source.rows, SAMPLE))
    even = decimal != "," and {len(cells) for _, cells in start} == {len(names)}
    source = source._replace(rows=chain(start, source.rows))
    body = source.text.split("\n", start[0][0] - 1)[-1].rstrip("\r\n") if even else ""
    grid, lines = (even and _in_one_go(start, body, source.delimiter)) or _rectangle(names, source)
    rows, evidence, found = np.arange(len(lines)), list(map(_marks, grid)), []
    in_file = set().union(*(proved for _, proved in evidence))
    for i, (name, cells, (held, proved)) in enumerate(zip(names, grid, evidence), start=1):
        column = Column(" ".join(name.split()) or tr("column {i}", i=i), cells, rows, lines)
        if cells.dtype != object:
            column.reread = partial(_loaded, body, source.delimiter, object, i - 1)
        if held:
            # 1.250 among whole numbers like 980 is how a European program writes 1250.
            digits = (cell.lstrip("-") for cell in (() if proved else set(cells)))
            whole = {len(cell) for cell in digits if cell.isdigit()}
            usual = "" if "," in held or source.delimiter == ";" or 3 in whole else "."
            # Beside semicolons, a point may be in a code or a time.
            others = in_file - {"."} if "," in held and source.delimiter == ";" else in_file
            marks = set(decimal or proved or others or usual)
            column.mark = marks.pop() if len(marks) == 1 else None
            column.presumed = column.mark not in set(proved or decimal or ("" if whole else usual))
        if name or any(cells):
            found.append(column)
    return found
