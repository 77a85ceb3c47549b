from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(params=sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


@pytest.fixture
def lesson():
    """Reads the notebook whose name starts with the given text."""
    return lambda start: nbformat.read(next(FOLDER.glob(f"{start}*.ipynb")), as_version=4)
