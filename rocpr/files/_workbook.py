"""An .xlsx workbook to rows of cells."""

import io
import re
import warnings
import zipfile
from bisect import bisect
from collections.abc import Container, Iterator
from typing import Any

from rocpr._checking.inputs import warn
from rocpr._support.display import listing
from rocpr.files._header import Row, Source
from rocpr.files.cells import StoredNumber, Uncalculated, fold, readings
from rocpr.language import later, refusal, tr

_Cells = dict[int, dict[int, str]]
_MAX_UNPACKED = 300_000_000
_AS_CSV = later("Save it as CSV, or as a plain .xlsx workbook.")


def _open(content: bytes, *, stored_values: bool) -> Any:
    from openpyxl.reader.excel import ExcelReader  # here, so that `import rocpr` loads only numpy

    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=stored_values)
    reader.read()
    return reader


def _text(cell: Any) -> str | None:
    if (value := cell.value) is None:
        return "" if cell.data_type == "str" else None  # a formula may give empty text
    if cell.data_type == "f":
        return Uncalculated(getattr(value, "text", value))
    if cell.data_type == "n":
        return StoredNumber(value)
    return str(value).upper() if cell.data_type == "b" else str(value).strip()


def _by_column(sheet: Any, max_row: int = 0, only: Container[int] = ()) -> _Cells:
    """Each column's cells by line. The size that a sheet claims to have is often wrong."""
    sheet.reset_dimensions()
    columns: _Cells = {}
    for line, row in enumerate(sheet.iter_rows(max_row=max_row), start=1):
        for i, text in enumerate(map(_text, row)):
            if text is not None and (not only or i in only):
                columns.setdefault(i, {})[line] = text
    return columns


def _holds_a_table(sheet: Any) -> bool:
    start = [cells.values() for cells in _by_column(sheet, 1000).values() if len(cells) > 1]
    return len(start) > 1 and any(sum(map(bool, map(readings, cells))) > 1 for cells in start)


def _choose(book: Any, wanted: str | int | None) -> str:
    names: list[str] = [sheet.title for sheet in book.worksheets]
    if wanted is None:
        visible = [name for name in names if book[name].sheet_state == "visible"]
        found = [name for name in visible if _holds_a_table(book[name])] or visible
    elif isinstance(wanted, int):
        found = names[wanted : wanted + 1]
    else:
        found = [name for name in names if fold(name) == fold(wanted)]
    if len(found) != 1:
        problem = (
            tr("More than one sheet may be meant")
            if found
            else tr("There is no sheet {wanted!r}", wanted=wanted)
        )
        raise refusal(
            "{problem}. Give sheet= as one of {value}.",
            problem=problem,
            value=listing(found or names, 50),
        )
    return found[0]


def _fill_merged_cells(columns: _Cells, sheet_xml: bytes) -> None:
    """Copy a merged cell's value down all the rows that it spans."""
    from openpyxl.utils import range_boundaries

    lines = sorted({line for cells in columns.values() for line in cells})
    for area in re.findall(rb"mergeCell ref=.([A-Z]+\d+:[A-Z]+\d+)", sheet_xml):
        column, top, _, bottom = range_boundaries(area.decode())
        if top in (cells := columns.get(column - 1, {})):
            cells |= dict.fromkeys(lines[bisect(lines, top) : bisect(lines, bottom)], cells[top])


def _read(content: bytes, wanted: str | int | None) -> tuple[Iterator[Row], int]:
    """The rows, and how many of the sheet's are hidden."""
    reader = _open(content, stored_values=False)
    name = _choose(reader.wb, wanted)
    columns = _by_column(reader.wb[name])
    if formulas := {i for i, cells in columns.items() if Uncalculated in map(type, cells.values())}:
        # Programs that cannot calculate set this flag, and store 0 unless given the value.
        main_part = reader.archive.read(reader.parser.workbook_part_name)
        no_value = ("0", "0.0") if re.search(rb"fullCalcOnLoad=.(1|true)", main_part) else ()
        stored = _by_column(_open(content, stored_values=True).wb[name], only=formulas)
        for i, cells in stored.items():
            columns[i] |= {line: cell for line, cell in cells.items() if cell not in no_value}
    part = next(link.target for sheet, link in reader.parser.find_sheets() if sheet.name == name)
    sheet_xml = reader.archive.read(part)  # read-only openpyxl skips merged cells and hidden rows
    _fill_merged_cells(columns, sheet_xml)
    used = [columns[i] for i in sorted(columns)]
    lines = sorted({line for column in used for line, cell in column.items() if cell})
    if len(used) * len(lines) > 50_000_000:
        raise refusal("The sheet spans over 50,000,000 cells, which is the limit.")
    hidden = len(re.findall(rb"row [^<>]*hidden=.(?:1|true)[^<>]*(?<!/)>", sheet_xml))
    return ((line, [column.get(line, "") for column in used]) for line in lines), hidden


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED:
            raise refusal("It unpacks to over the limit of 300 MB. Save the sheet as CSV.")
        if "_rels/.rels" not in archive.namelist():
            raise refusal("It is a zip archive or an .ods file. {as_csv}", as_csv=tr(_AS_CSV))
        if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
            raise refusal("It is a Strict Open XML workbook. {as_csv}", as_csv=tr(_AS_CSV))


def sheets(content: bytes) -> list[str]:
    _check_archive(content)
    with warnings.catch_warnings(action="ignore"):
        return [sheet.title for sheet in _open(content, stored_values=False).wb.worksheets]


def rows(content: bytes, sheet: str | int | None) -> Source:
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            found, hidden = _read(content, sheet)
    except (ValueError, ImportError):
        raise
    except Exception:  # an archive can be faulty in many ways
        raise refusal(
            "It is damaged, or the program that wrote it left a fault, as in an empty style. Open "
            "it in a spreadsheet, and save it again, or as CSV."
        ) from None
    if hidden:
        warn(
            "The sheet hides or filters out {hidden:,} of its rows, and they were read too. "
            "To leave them out, copy the others to a new sheet.",
            hidden=hidden,
        )
    return Source(found, delimiter=None)
