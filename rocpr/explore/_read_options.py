"""A control for each option that a message from `read_table` may ask for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from rocpr.explore._live import dropdown, text_box
from rocpr.files.reading import sheets_in
from rocpr.language import later, refusal, tr

_AUTOMATIC = [(later("work it out"), None)]
_MARKS = [(later("point: 0.5"), "."), (later("comma: 0,5"), ",")]
_DELIMITERS = [
    (later("comma"), ","),
    (later("semicolon"), ";"),
    (later("tab"), "\t"),
    (later("bar"), "|"),
    (later("space"), " "),
]


def _named(options: list[Any]) -> list[tuple[str, Any]]:
    return [(tr(name), value) for name, value in options]


def _typed(name: str, hint: str) -> widgets.Text:
    box = text_box(name, "", width="28em")
    box.placeholder, box.continuous_update = hint, False
    return box


class ReadOptions:
    def __init__(self) -> None:
        self.controls = {
            "sheet": dropdown("sheet=", _named(_AUTOMATIC)),
            "decimal": dropdown("decimal=", _named(_AUTOMATIC + _MARKS)),
            "delimiter": dropdown("delimiter=", _named(_AUTOMATIC + _DELIMITERS)),
            "encoding": _typed("encoding=", tr("such as cp1252 or gb18030, then Enter")),
            "header_line": _typed("header_line=", tr("such as 3, or 0 for none, then Enter")),
        }

    def show(self, options: Mapping[str, Any]) -> None:
        self.controls["sheet"].options = _named(_AUTOMATIC)
        for name, control in self.controls.items():
            value = options.get(name)
            if isinstance(control, widgets.Text):
                control.value = "" if value is None else str(value)
                continue
            if value not in dict(control.options).values():
                control.options = [*control.options, (str(value), value)]
            control.value = value

    def chosen(self) -> dict[str, Any]:
        """The options as `read_table` takes them."""
        options = {n: c.value for n, c in self.controls.items() if c.value not in (None, "")}
        if "header_line" in options:
            if not options["header_line"].strip().isdecimal():
                raise refusal("header_line must be a whole number, such as 3, or be left empty.")
            options["header_line"] = int(options["header_line"])
        return options

    def list_sheets(self, path: Path) -> None:
        """Offer a workbook's sheets."""
        control = self.controls["sheet"]
        kept, names = control.value, [(name, name) for name in sheets_in(path)]
        control.options = list(dict.fromkeys([*_named(_AUTOMATIC), *names, *control.options]))
        control.value = kept
