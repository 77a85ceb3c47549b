from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tools.hosting import hosted
from tools.lab import chromium
from tools.lessons import read_lessons

SITE = Path(__file__).parents[2] / "site"


@pytest.fixture(scope="session")
def site():
    assert (SITE / "index.html").exists(), "First: uv run --group site python -m tools.site site"
    return SITE


@pytest.fixture(scope="session")
def host(site):
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture(params=read_lessons(), ids=lambda lesson: lesson.name[:2])
def lesson(request):
    return request.param


@pytest.fixture
def visit(browser, site, host):
    """Opens a page as a new visitor. Any error, or request that leaves the site, fails the test."""
    contexts, faults = [], []

    def open_page(name, *, width=1280, height=720, from_disk=False, before="", **options):
        root = f"{site.as_uri()}/" if from_disk else host
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        page = context.new_page()
        page.add_init_script(before)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on(
            "request", lambda r: r.url.startswith((root, "data:", "blob:")) or faults.append(r.url)
        )
        page.goto(root + name)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
