"""A user's file, as a Table."""

import hashlib
import os
import re
from numbers import Integral
from pathlib import Path

from rocpr._checking.inputs import doubts_collected, warn
from rocpr.files import _columns, _encoding, _json_lines, _text, _workbook
from rocpr.files.column import Column
from rocpr.files.table import File, Table
from rocpr.language import later, refusal, tr

__all__ = ["read_table"]

MAX_BYTES = 100_000_000  # reading takes up to 30 times a file's size in memory
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": later("an old .xls workbook, or one with a password"),
    rb"\x1f\x8b": later("compressed"),
    rb"\$FL": later("an SPSS file"),
    rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01": later("a Stata .dta file"),
    rb"\0{12}\xc2\xea\x81\x60": later("a SAS file"),
    rb"\x93NUMPY": later("a numpy .npy file"),
    rb"PAR1": later("a Parquet file"),
    rb"(?i)@relation": later("an ARFF file"),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|head|meta|table|\?xml)": later("a web page or XML"),
    rb"%PDF": later("a PDF"),
}


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
) -> Table:
    """Read a CSV, TSV, space-separated, JSON Lines or .xlsx file. No row of data is dropped.

    The options are worked out from the file. Where they cannot be, a message says which to give.
    `header_line` counts from 1, and 0 means that the columns have no names.
    """
    if decimal not in (None, ".", ","):
        raise refusal('decimal must be "." or ",", not {decimal!r}.', decimal=decimal)
    if delimiter is not None and (
        not isinstance(delimiter, str) or len(delimiter) != 1 or delimiter in '"\r\n'
    ):
        raise refusal(
            'delimiter must be one character, such as ";", not {delimiter!r}.', delimiter=delimiter
        )
    if header_line is not None and not isinstance(header_line, Integral):
        raise refusal(
            "header_line must be a number with no quotes, not {header_line!r}.",
            header_line=header_line,
        )
    path = Path(path).expanduser()
    try:
        with doubts_collected() as doubts:
            content = _content(path)
            columns, hint = _parse(content, sheet, encoding, delimiter, decimal, header_line)
    except ValueError as error:
        raise refusal("Cannot read {name}. {error}", name=path.name, error=error) from None
    for doubt in doubts:
        warn(doubt)
    options = {"sheet": sheet, "encoding": encoding, "delimiter": delimiter, "decimal": decimal}
    options = {k: v for k, v in {**options, "header_line": header_line}.items() if v is not None}
    fingerprint = hashlib.sha256(content).hexdigest()
    file = File(path, fingerprint, options, len(columns[0].cells), doubts, hint)
    return Table.from_fields(contents=tuple(columns), file=file)


def sheets_in(path: Path) -> list[str]:
    """The names of a workbook's sheets. Any other file has none, and `read_table` says why."""
    try:
        return _workbook.sheets(_content(path))
    except Exception:
        return []


def _parse(
    content: bytes,
    sheet: str | int | None,
    encoding: str | None,
    delimiter: str | None,
    decimal: str | None,
    header_line: int | None,
) -> tuple[list[Column], str]:
    """The columns, and a hint for when a name is not found."""
    if content.startswith(b"PK\x03\x04"):
        return _columns.columns(_workbook.rows(content, sheet), header_line, decimal), ""
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, content):
            raise refusal(
                "It is {kind}. Save it as CSV, or as a plain .xlsx workbook.", kind=tr(kind)
            )
    if sheet is not None:
        raise refusal("It is a text file, so it has no sheets. Leave out sheet=.")
    text, hint = _encoding.decode(content, encoding)
    if re.match(r'\s*(\[\s*|.*\n\s*(?=.*\}\s))?\{\s*"', text):  # a stray line may come first
        return _json_lines.columns(text), hint + tr(_json_lines.HINT)
    return _columns.columns(_text.rows(text, delimiter), header_line, decimal), hint


def _content(path: Path) -> bytes:
    if (size := path.stat().st_size) <= MAX_BYTES:
        with path.open("rb") as file:  # a pipe has no size
            if len(content := file.read(-1 if size else MAX_BYTES + 1)) <= MAX_BYTES:
                return content
    raise refusal("It is over the limit of 100 MB. Save only the columns that you need.")
