"""What a reader of the site waits for. Build it into `site` first."""

import gzip
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from tools.hosting import hosted
from tools.lab import chromium
from tools.lessons import REPOSITORY, read_lessons
from tools.site import fetching


def _first_visit(browser: Browser, address: str) -> int:
    """The gzipped bytes that a new visitor fetches by scrolling to the end."""
    with browser.new_context() as visitor:
        page, responses = visitor.new_page(), []
        page.on("response", lambda response: responses.append(response))
        page.goto(address)
        for explorer in page.locator(".explorer").all():
            explorer.scroll_into_view_if_needed()
            explorer.and_(page.locator("[data-showing]")).wait_for()
        return sum(len(gzip.compress(response.body())) for response in responses)


def pages() -> Iterator[list[str]]:
    with hosted(REPOSITORY / "site") as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        sizes = {x.number: _first_visit(browser, f"{host}{x.name}.html") for x in read_lessons()}
    yield ["Lesson", *sizes]
    yield ["MB, gzipped", *(f"{size / 1e6:.2f}" for size in sizes.values())]


_BARE = """async () => {
    const start = performance.now();
    const worker = new Worker(URL.createObjectURL(new Blob([`
        const {loadPyodide} = await import("${location.href}pyodide.mjs");
        const python = await loadPyodide();
        python.unpackArchive(await (await fetch("${location.href}numpy.whl")).arrayBuffer(), "zip");
        postMessage(python.runPython("import numpy; 1"));
    `], {type: "text/javascript"})), {type: "module"});
    await new Promise(resolve => { worker.onmessage = resolve });
    return performance.now() - start;
}"""
_VERDICT = """async task => {
    const start = performance.now(), verdict = task.querySelector(".verdict");
    task.querySelector("button").click();
    while (verdict.dataset.outcome == "busy") await new Promise(resolve => setTimeout(resolve, 2));
    return performance.now() - start;
}"""


def python() -> Iterator[list[str]]:
    """From pressing Check to the verdict, against Pyodide and numpy as they are published."""
    bare, first, later = [], [], []
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(shutil.copytree(fetching.package("pyodide"), Path(scratch, "bare")))
        shutil.copy(fetching.wheel("numpy"), folder / "numpy.whl")
        browser = playwright.chromium.launch(executable_path=chromium())
        with hosted(folder) as theirs, hosted(REPOSITORY / "site") as ours:
            for _ in range(5):
                with browser.new_page() as page:
                    page.goto(theirs)
                    bare.append(page.evaluate(_BARE))
                with browser.new_page() as page:
                    page.goto(f"{ours}01_confusion_matrix.html")
                    task = page.locator("[data-name=weighted_counts]")
                    task.get_by_role("button").click()
                    task.get_by_role("textbox").fill("def weighted_counts(*given): return [1] * 4")
                    first.append(task.evaluate(_VERDICT))
                    later.append(task.evaluate(_VERDICT))
    yield ["Bare Pyodide and numpy", "The first verdict", "Their ratio", "A later verdict"]
    times = [f"{median(each):.0f} ms" for each in (bare, first, later)]
    yield [*times[:2], f"{median(first) / median(bare):.2f}x", times[2]]
