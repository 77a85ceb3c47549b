"""Saving a notebook so that it reopens with its pictures and its passes, and with nothing stale.

A saved widget points at a kernel that is gone, and reopens as "model not found". Every explorer's
output also holds a picture, which shows once the widget is taken out.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from rocpr.exercises import saved, verdicts
from rocpr.locale.notebooks import SWITCH, source_of

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_RESULTS_TABLE = re.compile(r"(from rocpr import exercises\s+)?exercises\.progress\(\d+\)\s*")


def strip_widgets(notebook: dict[str, Any]) -> None:
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def clear_results_table(notebook: dict[str, Any]) -> None:
    """Empty the table of results, which only a running kernel can keep up to date."""
    for cell in notebook.get("cells", []):
        if _RESULTS_TABLE.fullmatch(SWITCH.sub("", source_of(cell))) and "outputs" in cell:
            cell.update(outputs=[], execution_count=None)


def keep_verdicts(notebook: dict[str, Any], path: Path) -> None:
    """Copy the verdicts into the metadata, since Jupyter clears the outputs that Run All skips."""
    known = verdicts.logged(path.parent)
    with suppress(ValueError):  # it has not been saved before
        known |= saved.read(path).verdicts
    if lines := sorted(map(verdicts.line_of, saved.verdicts_in(notebook, known))):
        notebook["metadata"]["rocpr"] = saved.stamp_of(notebook) | {"verdicts": lines}
