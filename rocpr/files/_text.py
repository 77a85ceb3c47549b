"""Text to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from rocpr._checking.inputs import warn
from rocpr.files._header import SAMPLE, Row, Source, find
from rocpr.files.cells import readings
from rocpr.language import refusal

# TSV is often written with no quoting, so a cell that is not properly quoted is literal.
_QUOTED = re.compile(r'(?<![^\t\r\n]) *+(?:"(?:[^"]+|"")*+" *(?![^\t\r\n])|("[^\t\r\n]*))')
# numpy.savetxt writes its header as a comment. Any lines above that one are titles.
_COMMENTED_HEADER = re.compile(r"((?:#.*\n)*)# ?(?![\t;,|])(.*\n)(?=[ \t]*[-+]?(?:\.?\d|nan|inf))")


def _warn_of_swallowed_rows(cells: list[str], delimiter: str, line: int) -> None:
    """Warn where two stray quote marks have made one cell of the rows between them."""
    for place, cell in enumerate(cells):
        lines = re.split(r"\r\n?|\n", cell)
        last = lines[-1].split(delimiter)
        if len(lines) > 1 and len(last) == place + 1:
            others = [*lines[0].split(delimiter)[1:], *last[:-1]]
            if len(others) == len(cells) - 1 and any(map(readings, others)):
                warn(
                    "The quoted cell at line {line} runs over {count} lines that look like "
                    "rows, and they were read as one. If they are rows, remove the quote "
                    "marks.",
                    line=line,
                    count=len(lines),
                )


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    """The rows that are not blank, each with the line on which it starts."""
    if delimiter == " ":
        text = text.replace("\t", " ")
    if delimiter == "\t" and '"' in text:
        text = _QUOTED.sub(lambda m: '"' + m[1].replace('"', '""') + '"' if m[1] else m[0], text)
    if '" ' in text:  # spaces after a closing quote are harmless, but strict parsing refuses them
        text = re.sub(rf'" +(?=[{re.escape(delimiter.strip(" "))}\r\n]|$)', '"', text)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if strict and reader.line_num > line:
                _warn_of_swallowed_rows(cells, delimiter, line)
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield line, cells[:-1] if delimiter == " " and not cells[-1] else cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise refusal(
                "The row at line {line} has a broken quotation or an overlong cell ({error}). "
                "Close the quotation, and double any quote mark inside it.",
                line=line,
                error=error,
            ) from None


def _sample(text: str, delimiter: str) -> list[Row]:
    return list(islice(_split(text, delimiter, strict=False), SAMPLE))


def _evidence(text: str, delimiter: str) -> tuple[bool, bool, int, int]:
    """How much the text looks like a table when it is split this way. Larger is better."""
    rows = _sample(text, delimiter)
    wide = [cells for _, cells in rows if len(cells) > 1]
    numbers = sum(bool(readings(cell)) for cells in wide for cell in cells)
    named = numbers > 0 and find(rows) is not None
    # Spaces are everywhere in ordinary text, so they are the last resort.
    return named, delimiter != " " and 2 * len(wide) > len(rows), numbers, len(wide)


def _is_even(text: str, delimiter: str) -> bool:
    """Whether it has a header, and starts with rows that are all as wide."""
    rows = _sample(text, delimiter)
    header = find(rows)
    return header is not None and len({len(cells) for _, cells in rows[header:]}) == 1


def rows(text: str, delimiter: str | None) -> Source:
    if declared := re.match(r'"?sep=(.)"?[\t;,]*(?=[\r\n])', text, re.IGNORECASE):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    if comments := _COMMENTED_HEADER.match(text):
        text = "\n" * comments[1].count("\n") + text[comments.start(2) :]
    if "，" in text and not delimiter and not any(_is_even(text, d) for d in ",\t;|，"):
        plain = text.replace("，", ",")  # a Chinese keyboard types either comma
        if _is_even(plain, ","):
            warn('Both "," and "，" were taken to separate cells. If not, give delimiter=.')
            text = plain
    start = text[:200_000]
    delimiter = delimiter or max("\t;,|， ", key=lambda candidate: _evidence(start, candidate))
    return Source(_split(text, delimiter, strict=True), delimiter, text)
