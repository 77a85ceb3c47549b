"""Every page of the book, as a visitor meets it."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rocpr import language
from rocpr.exercises.catalogue import lesson_files
from tools.site.colab import for_colab

ROOT = Path(__file__).parents[2]
PAGES = sorted(path.name for path in ROOT.glob("site/*.html"))
UNFOLD = "document.querySelectorAll('details').forEach(d => d.open = true)"
TOO_WIDE = """() => [...document.querySelectorAll('article *')]
    .filter(e => !e.closest('svg, .whole') && e.checkVisibility())
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1 ||
        getComputedStyle(e).overflowX != 'visible' && e.scrollWidth > e.clientWidth + 1)
    .map(e => e.outerHTML.slice(0, 120))"""


def serious_findings(page):
    return [
        (finding["id"], [node["html"][:150] for node in finding["nodes"][:3]])
        for finding in Axe().run(page).response["violations"]
        if finding["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_accessible_and_fits_a_light_desktop_and_a_dark_phone(visit, name):
    for width, scheme in [(1440, "light"), (390, "dark")]:
        page = visit(name, width=width, color_scheme=scheme)
        page.evaluate(UNFOLD)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(TOO_WIDE) == []
        assert serious_findings(page) == []


def test_every_link_and_anchor_leads_somewhere(site):
    pages = {path: path.read_text("utf-8") for path in site.rglob("*.html")}
    ids = {path: set(re.findall(r'\bid="(.*?)"', html)) for path, html in pages.items()}
    broken = []
    for path in set(pages) - set(site.glob("_static/**/*")):
        for link in map(urlsplit, re.findall(r'\b(?:href|src)="(.*?)"', pages[path])):
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            found = target.is_file() and (not link.fragment or link.fragment in ids[target])
            if not (found and target.is_relative_to(site)):
                broken.append((path.name, link.geturl()))
    assert not broken, broken


def test_a_lesson_is_whole_and_speaks_to_a_reader_with_no_python(visit, lesson):
    page = visit(f"{lesson.name}.html", java_script_enabled=False)
    text = page.locator("article").inner_text()
    unwanted = (
        r"Run All|Shift\+Enter|[Rr]un (?:this|the|its|the next) cell|next cell|Not attempted|"
        r"JupyterLab|rocpr (?:start|progress)\b|_report\.|Saved |"
        r"\$|\\frac|<!--|\*\*[A-Za-z][^*\n]*\*\*|\{to-"
    )
    assert re.findall(unwanted, text) == []
    stored = [o for cell in lesson.cells for o in cell.get("outputs", [])]
    described = [o.metadata["image/png"]["alt"] for o in stored if "image/png" in o.get("data", {})]
    assert [image.get_attribute("alt") for image in page.locator(".whole img").all()] == described
    expect(page.locator("article :is(input, select, button):visible")).to_have_count(0)
    expect(page.locator("a[rel=prev]")).to_have_count(1)
    expect(page.locator(".onward")).not_to_have_count(0)
    expect(page.locator(f"a[download][href='notebooks/{lesson.name}.ipynb']")).to_be_visible()


def test_the_credits_give_the_licence_of_all_that_is_shipped(site):
    linked = re.findall(
        r'href="(_static/licences/.*?)"', (site / "credits.html").read_text("utf-8")
    )
    texts = {Path(link).stem: (site / link).read_text("utf-8") for link in linked}
    editor = {path.stem for path in site.glob("_static/editor/*.js")}
    assert {"pyodide", "python", "marked", "numpy", "openpyxl", "chardet", *editor} <= set(texts)
    assert min(map(len, texts.values())) > 300


def test_the_site_works_under_the_policy_that_the_manual_gives(visit):
    policy = re.search(r"default-src[^`]*", (ROOT / "docs/site.md").read_text("utf-8"))[0]
    headers, page = {"content-security-policy": " ".join(policy.split())}, visit("index.html")

    def with_policy(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | headers)

    page.context.route(re.compile(r"\.(html|js)$"), with_policy)
    page.get_by_role("link", name="Begin with").click()
    page.get_by_role("button", name="Write your answer").first.click()
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator(".yours")).to_be_visible(timeout=40_000)


def search(page, words):
    page.get_by_placeholder("Search").fill(words)
    page.keyboard.press("Enter")
    return page.locator("#results li")


def test_search_works_from_disk_and_lands_on_the_section(visit):
    page = visit("index.html", from_disk=True, offline=True)
    search(page, "trapezoid").get_by_role("link").first.click()
    expect(page.locator(":target")).to_be_in_viewport()
    expect(page.locator(":target")).to_contain_text("trapezoid")


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_notebook_for_colab_installs_the_course_and_links_to_the_site(site, code):
    for path in lesson_files():
        with language.using(code):
            content = for_colab(path, "https://example.org/a/")
        nbformat.validate(content)
        assert "https://example.org/a/rocpr.zip" in content["cells"][0]["source"]
        text = "".join(cell["source"] for cell in content["cells"] if cell["cell_type"] != "code")
        for link in map(
            urlsplit,
            re.findall(
                r"\]\((?!#scrollTo=)(.*?)\)", re.sub("<!-- web:.*?-->", "", text, flags=re.S)
            ),
        ):
            assert link.scheme, link
            if link.netloc == "example.org":
                html = (
                    site / link.path.removeprefix("/a/").replace("colab/", "notebooks/")
                ).read_text("utf-8")
                assert not link.fragment or f'id="{link.fragment}"' in html, link


def test_the_download_holds_the_course(site, tmp_path):
    zipfile.ZipFile(site / "rocpr.zip").extractall(tmp_path)
    start = "from rocpr import cli; print(cli.__file__); cli.main(['start', '--copy-only'])"
    said = subprocess.check_output([sys.executable, "-c", start], cwd=tmp_path / "rocpr", text=True)
    assert str(tmp_path) in said
    copied = {path.name for path in tmp_path.glob("rocpr/my-course/*.ipynb")}
    assert copied == {path.name for path in ROOT.glob("notebooks/*.ipynb")}


@pytest.mark.parametrize(("target", "words"), [("", "other files"), ("index.html", "directory")])
def test_the_build_overwrites_nothing_of_yours(tmp_path, target, words):
    (tmp_path / "index.html").write_text("mine")
    command = [sys.executable, "-m", "tools.site", str(tmp_path / target)]
    build = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert build.returncode == 2 and words in build.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
