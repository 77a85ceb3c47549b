"""The hook that Jupyter servers name in their configuration."""

from pathlib import Path
from typing import Any

from rocpr.course import on_save


def pre_save_hook(
    model: dict[str, Any], path: str = "", contents_manager: Any = None, **_: object
) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        on_save.strip_widgets(model["content"])
        on_save.clear_results_table(model["content"])
        root = getattr(contents_manager, "root_dir", "")
        on_save.keep_verdicts(model["content"], Path(root, path.lstrip("/") if root else path))
