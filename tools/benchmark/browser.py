"""What a learner waits for, measured in Chromium. Each function yields a header, and then rows."""

import shutil
from collections.abc import Iterator
from statistics import median

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tools.benchmark import subjects
from tools.lab import Lab, running_lab
from tools.refresh import METADATA

# Milliseconds from a key press on the last slider until a new picture has been decoded.
_ONE_MOVE = """async (cell, key) => {
    const old = cell.querySelector('img').src, start = performance.now();
    const arrived = new Promise(resolve => {
        const watcher = new MutationObserver(() => {
            const image = cell.querySelector('img');
            if (image && image.src != old) { watcher.disconnect(); resolve(image.decode()) }
        });
        watcher.observe(cell, {subtree: true, childList: true, attributes: true});
    });
    [...cell.querySelectorAll('[role=slider]')].pop()
        .dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    await arrived;
    return performance.now() - start;
}"""


def time_moves(lab: Lab, call: str) -> Iterator[float]:
    cell = lab.activate(call)
    cell.locator("img").wait_for()
    for key in ["PageUp", "PageDown"] * 3:
        lab.page.wait_for_timeout(200)
        yield cell.evaluate(_ONE_MOVE, key)


def _latencies(lab: Lab, name: str, calls: list[str]) -> list[float]:
    """The median for each call's slider. They take turns, a few moves at a time."""
    cells = [
        new_code_cell(code)
        for code in ("from subjects import *\nfrom rocpr import explore", *calls)
    ]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), lab.folder / f"{name}.ipynb")
    times: list[list[float]] = [[] for _ in calls]
    with lab.opened(f"{name}.ipynb"):
        lab.run_all()
        for _ in range(3):
            for call, measured in zip(calls, times):
                measured += time_moves(lab, call)
    return [median(measured) for measured in times]


def sliders() -> Iterator[list[str]]:
    yield ["Explorer", "100 scores", "`interact`", "1,000,000 scores"]
    with running_lab(scale=2) as lab:
        shutil.copy(subjects.__file__, lab.folder)
        for name in ("threshold", "metrics", "curves"):
            small, large = (f"explore.{name}(ranking({rows}))" for rows in (100, 1_000_000))
            calls = [small, f"with_interact({small})", large]
            ours, usual, at_scale = _latencies(lab, name, calls)
            yield [f"`{name}`", f"{ours:.0f} ms", f"{usual / ours:.1f}x", f"{at_scale / ours:.1f}x"]
