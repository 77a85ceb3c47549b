"""After an edit: uv run --group checks python -m tools.refresh [NOTEBOOK ...]

This formats and runs each notebook, and stores its outputs in the form that reads without a kernel.
It then checks the numbers, links and slides of the whole course.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from rocpr.course.on_save import strip_widgets
from rocpr.locale import notebooks
from tools import catalogue, mending
from tools.checks import faults
from tools.lessons import is_folded

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", str(path)], check=False)
    try:
        notebook = notebooks.run(notebooks.read(path))
    except CellExecutionError as error:
        sys.exit(f"{path.name} was not stored. {error}")
    strip_widgets(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if re.match(r"(?s)#.*^plot\.show\(", cell.source, re.M) and cell.cell_type == "code":
            cell.metadata["jupyter"] = {"source_hidden": True}
        if is_folded(cell):
            cell.metadata["cellView"] = "form"  # Colab's way to fold
    mending.anchor_linked_cells(notebook.cells)
    mending.name_new_cells(notebook.cells, path.name[:2])
    nbformat.write(notebook, path)
    print(f"stored {path.name}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: those not yet committed")
    for path in parser.parse_args().notebooks or mending.edited():
        refresh(path)
    mending.mend_slides()
    sys.exit("\n".join([*faults(), *catalogue.update()]) or None)
