"""Saving a notebook so that it reopens with pictures.

A saved widget points at a kernel that is gone, and reopens as "model not found". Every explorer's
output also holds a picture, which shows once the widget is taken out.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def strip_widgets(notebook: dict[str, Any]) -> None:
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def pre_save_hook(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        strip_widgets(model["content"])
