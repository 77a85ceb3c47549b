from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.lab import running_lab

expect.set_options(timeout=30_000)
NOTEBOOKS = sorted(path.name for path in (Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


@pytest.fixture(params=NOTEBOOKS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def lab(request):
    """One JupyterLab for each test module, which says how to start it."""
    with running_lab(*request.module.OPTIONS, width=request.module.WIDTH) as lab:
        yield lab
