"""What search can find: each term's definition, and each section without its hidden answers."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from rocpr.language import tr
from tools.lessons import Lesson, heading_of, tags
from tools.site.picture import ROOT
from tools.site.prose import plain_text, prose

Entry = dict[str, str]


def _terms(glossary: str) -> Iterator[Entry]:
    for row in prose(glossary).partition("<tbody>")[2].split("</tr>")[:-1]:
        term, *others, meaning = (plain_text(cell) for cell in re.findall("<td.*?</td>", row))
        taught = re.search('href="(.*?)"', row.replace(ROOT, ""))
        address = taught[1] if taught else "glossary.html"
        names = ", ".join(filter(None, others))
        yield {
            "title": term,
            "names": names,
            "text": meaning,
            "place": tr("Glossary"),
            "at": address,
        }


def _sections(lesson: Lesson) -> Iterator[Entry]:
    for cells in lesson.sections():
        tasks = {"question", "exercise"} & {*tags(cells[0])}
        if (heading := heading_of(cells[0])) and not tasks and cells[0].id != "glossary":
            words = (cell.source for cell in cells if cell.cell_type == "markdown")
            shown = re.sub("<details>.*?</details>", "", "\n\n".join(words), flags=re.S)
            title, text = plain_text(prose(heading[0])), plain_text(prose(shown[heading.end() :]))
            address = f"{lesson.name}.html#{cells[0].id}"
            minor = {"minor": "yes"} if cells[0].id == "recap" else {}
            yield {"title": title, "text": text, "place": lesson.title, "at": address} | minor


def _manual(address: str, html: str) -> Iterator[Entry]:
    _, *pieces = re.split(r'<h\d id="(.*?)">(.*?)</h\d>', html)
    for anchor, heading, body in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        entry = {"title": plain_text(heading), "text": plain_text(body), "minor": "yes"}
        yield entry | {"place": plain_text(pieces[1]), "at": f"{address}#{anchor}"}


def write_index(lessons: list[Lesson], glossary: str, pages: Mapping[str, str], path: Path) -> None:
    entries = [*_terms(glossary), *(entry for lesson in lessons for entry in _sections(lesson))]
    entries += [entry for page in pages.items() for entry in _manual(*page)]
    # A script, since a page that was opened from disk may not fetch data.
    path.write_text(f"rocprEntries = {json.dumps(entries, ensure_ascii=False)}", encoding="utf-8")
