"""Run notebooks and store their outputs: uv run python tools/refresh_notebooks.py [NOTEBOOK ...]

They are stored in the form that reads without a kernel: pictures in place of widgets, and no
timings. Cell ids are kept, so refreshing an unchanged notebook changes nothing.
"""

import argparse
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from rocpr._jupyter import strip_widgets

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:  # some notebooks write files
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        client.execute(cwd=scratch)
    strip_widgets(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    for path in parser.parse_args().notebooks or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(path)
