"""The book's pages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rocpr import language
from rocpr.exercises.catalogue import LESSONS
from rocpr.language import tr
from tools import pages as markdown_pages
from tools.lessons import REPOSITORY, Lesson
from tools.site.cells import cells_html
from tools.site.credits import write_credits
from tools.site.decks import write_decks
from tools.site.picture import Picture, figure
from tools.site.prose import ENGLISH_ONLY, MANUAL, document, plain_text, prose
from tools.site.search import write_index
from tools.site.templating import part, write_page

_PAGES = Path(__file__).with_name("pages")


@dataclass
class Page:
    name: str
    html: str
    scripts: list[str] = field(default_factory=list)

    @property
    def is_borrowed(self) -> bool:
        """From the English edition, since this one has no translation of it."""
        return self.name in ENGLISH_ONLY and language.current() != language.ENGLISH

    @property
    def address(self) -> str:
        return "../" * self.is_borrowed + f"{self.name}.html"

    @property
    def title(self) -> str:
        return plain_text(re.findall("<h1.*?</h1>", self.html)[0])

    @property
    def contents(self) -> dict[str, str]:
        """The main headings, by their anchors. A lesson's anchors are its cells' ids."""
        found = re.findall(r'id="([^"]*)">\s*(?:<h2>)?(?<=<h2>)(.*?)</h2>', self.html)
        found += re.findall(r'<h2 id="(.*?)">(.*?)</h2>', self.html)
        return {anchor: plain_text(heading) for anchor, heading in found}


def _markdown(path: Path) -> Page:
    text = markdown_pages.translated(path.with_suffix(".md"))
    text = re.sub(rf"(?m)^\[.*\]\({path.name}\.\w+\.md\)$", "", text)  # the header links its twins
    return Page(path.name.lower(), document(text))


def _routes(lessons: list[Lesson]) -> dict[str, dict[str, Any]]:
    """Each row of lesson 0's table of routes, by its number. Its links are its lessons."""
    table = next(cell.source for cell in lessons[0].cells if cell.id == "short-routes")
    rows = [row for row in table.splitlines() if row.startswith("|") and ".ipynb" in row]
    return {
        str(number): {
            "title": row.split("|")[1].strip(),
            "lessons": re.findall(r"\((\w+)\.ipynb", row.split("|")[2]),
        }
        for number, row in enumerate(rows, start=1)
    }


def _lesson(
    lesson: Lesson, lessons: list[Lesson], pictures: Mapping[str, Picture], with_colab: bool
) -> Page:
    shown = cells_html(lesson, pictures)
    shown.pop("glossary", None)  # it has its own page
    shown["duration" if "duration" in shown else "title"] += part("editions", lesson, with_colab)
    if "short-routes" in shown:
        shown["short-routes"] += part("route_links", _routes(lessons))
    onward = part("onward", next((x for x in lessons if x.name > lesson.name), None))
    cells = [
        onward * (anchor == "going-further") + f'<div id="{anchor}">{html}</div>'
        for anchor, html in shown.items()
    ]
    html = "\n".join([*cells, '<div id="passes"></div>', onward])
    scripts = ["judge", "python", "exercises", "examples", "quiz"]
    return Page(lesson.name, html, scripts + ["own-file"] * ('class="own-file"' in html))


def _in_english(row: str) -> str:
    """The first of a row's cells that is in English, but for any remark in full-width brackets."""
    plain = re.sub(r"\[|\]\(.*?\)|（.*?）|[−’]", "", row.lower())
    return next(filter(str.isascii, plain.split("|")[1:]))


def _glossary(source: str) -> Page:
    """The notebook lists the terms as the course meets them. For looking up, A to Z is better."""
    opening, rule, rows = source.removeprefix("#").partition("---|\n")
    in_order = dict(sorted(enumerate(rows.splitlines()), key=lambda row: _in_english(row[1])))
    html, ids = prose(opening + rule + "\n".join(in_order.values())), iter(in_order)
    return Page("glossary", re.sub(r"<tr(?=>\s*<td)", lambda _: f'<tr id="term-{next(ids)}"', html))


def write_book(
    lessons: list[Lesson],
    pictures: Mapping[str, Picture],
    runtime: object,
    site: Path,
    *,
    with_colab: bool,
) -> None:
    glossary = next(cell.source for cell in lessons[0].cells if cell.id == "glossary")
    decks = Page("slides", part("decks", write_decks(lessons, pictures, site)))
    taught = [_lesson(lesson, lessons, pictures, with_colab) for lesson in lessons]
    install, *manual = map(_markdown, [_PAGES / "install", *(REPOSITORY / x for x in MANUAL)])
    if language.current() == language.ENGLISH:
        manual[-1].html += document(write_credits(site / "_static/licences"))
    alongside = [_glossary(glossary), decks, install]
    parts = {tr("Lessons"): taught, tr("Alongside"): alongside, tr("Manual"): manual}
    front, search = _markdown(_PAGES / "index"), _markdown(_PAGES / "search")
    front.html = front.html.replace("<p>{explorer}</p>", figure(pictures["00/explore-threshold"]))
    search.scripts = ["minisearch/index", "search"]
    pages = [front, *(page for own in parts.values() for page in own if not page.is_borrowed)]
    neighbours = [*zip([None, *pages], pages, [*pages[1:], None]), (None, search, None)]
    for before, page, after in neighbours:
        links = {"parts": parts, "before": before, "after": None if page in taught else after}
        twin = "index.html" * (page.name in ENGLISH_ONLY)
        write_page(site, page.address, "page.html", twin, page=page, **links)
    course = [
        {"name": x.name, "title": x.title, "exercises": list(LESSONS.get(int(x.number), ()))}
        for x in lessons
    ]
    about = {"lessons": course, "routes": _routes(lessons), "runtime": runtime}
    write_page(site, "_static/course.js", "course.js", "", **about)
    others = {page.address: page.html for page in [install, *manual]}
    write_index(lessons, glossary, others, site / "_static/search-index.js")
