"""Lesson 9 in the page: from the reader's file to its report."""

import base64
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any

from rocpr import Table, read_table, report
from tools.site.browser import fields

_MOST_LABELS = 20


@lru_cache(maxsize=1)
def _read(path: str, **options: Any) -> Table:
    with warnings.catch_warnings(action="ignore"):  # the table remembers them
        return read_table(path, **options)


def _table(path: str, options: dict[str, str]) -> Table:
    given: dict[str, Any] = {name: text for name, text in options.items() if text}
    if "header_line" in given:
        given["header_line"] = fields.read(given["header_line"], 1)
    return _read(path, **given)


def look(path: str, options: dict[str, str]) -> dict[str, Any]:
    """The table as it was read, and each column's labels if it has few enough to be the truth."""
    table, labels = _table(path, options), {}
    for column in table.contents:
        found = list(dict.fromkeys(column.cells[~column.missing].tolist()))
        labels[column.name] = found * (len(found) <= _MOST_LABELS)
    file = table.file
    return {
        "html": table._repr_html_(),
        "columns": [*labels.items()],
        "doubts": file and file.doubts,
    }


def _numbers(typed: dict[str, str]) -> dict[str, Any]:
    return {name: fields.read(text, 1.0) for name, text in typed.items() if text.strip()}


def make_report(path: str, options: dict[str, str], choices: dict[str, Any]) -> dict[str, Any]:
    goals = _numbers({name: choices.pop(name) for name in ("least_recall", "most_fpr")})
    goals["cut_off"] = _numbers(choices.pop("cut_off"))
    found, name = report(_table(path, options), **choices | goals), f"{Path(path).stem}_report"
    files = {f"{name}.html": found.page.encode(), f"{name}.csv": found.csv}
    encoded = {file: base64.b64encode(content).decode() for file, content in files.items()}
    return {"html": found.html, "files": encoded}
