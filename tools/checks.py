"""What can go stale in the lessons' words: their numbers, their links and their slides' cells."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from nbformat import NotebookNode

from rocpr.exercises.questions import read_question
from tools.decks import Shown, deck_files, read_deck
from tools.lessons import HEADING, REPOSITORY, Lesson, read_lessons, read_notebooks, tags
from tools.pages import anchor_of

_NUMBER = re.compile(r"\d*\.?\d+(?:e[+-]?\d+)?%?", re.ASCII)
_DECIMAL = re.compile(r"(?<![\w.])\d+\.\d+%?(?!\w|\.\d)", re.ASCII)
_NOT_PROSE = re.compile(r"<img .*?>|```.*?```|\]\(.*?\)|<!--.*?-->|CC BY 4.0", re.S)
_LONG_TABLE = 10  # with more decimals than this, one of them would round to almost anything
Sections = dict[str, list[NotebookNode]]  # each cell's section, by the cell's key


def _value(number: str) -> Decimal:
    return Decimal(number.rstrip("%")).scaleb(-2 if number.endswith("%") else 0)


def _results(cells: Iterable[NotebookNode]) -> Iterator[str]:
    for cell in cells:
        yield from [cell.source] * ("inputs" in tags(cell))
        for output in cell.get("outputs", []):
            if "alt" not in output.get("metadata", {}).get("image/png", {}):
                yield output.get("text") or output.get("data", {}).get("text/plain", "")


def _supports(cells: Iterable[NotebookNode], quoted: str) -> bool:
    """Whether they print this very number or, in a short output, one that rounds to it."""
    number = _value(quoted)
    half_a_step = Decimal("0.5").scaleb(int(number.as_tuple().exponent))
    for text in _results(cells):
        printed = set(map(_value, _NUMBER.findall(text)))
        short = sum(known != int(known) for known in printed) <= _LONG_TABLE
        may_round = short and not re.fullmatch(r"0\.\d", quoted)  # 0.7 would cover a tenth of all
        if any(abs(known - number) <= half_a_step * may_round for known in printed):
            return True
    return False


def _unsupported(text: str, near: list[NotebookNode], sections: Sections) -> Iterator[str]:
    given = " ".join(re.findall(r"<!-- given: (.*?) -->", text)).split()
    for key in re.findall(r"<!-- from: (.*?) -->", text):
        near = near + sections.get(key, [])
    for quoted in _DECIMAL.findall(_NOT_PROSE.sub("", text)):
        if (digits := quoted.rstrip("%")) not in given and not _supports(near, quoted):
            yield (
                f"nothing in its section prints {quoted}. Correct it, or print it. If another "
                "section prints it, add <!-- from: NN/a-cell-there -->. If it is not computed, "
                f"add <!-- given: {digits} -->."
            )


def _sections(lessons: list[Lesson]) -> Sections:
    return {x.key(cell): cells for x in lessons for cells in x.sections() for cell in cells}


def faults_in_cells(lessons: list[Lesson]) -> Iterator[str]:
    sections = _sections(lessons)
    for lesson in lessons:
        own = list(lesson.sections())
        for cells, following in zip(own, [*own[1:], []]):
            for cell in (cell for cell in cells if cell.cell_type == "markdown"):
                asks = "question" in tags(cell)  # and what follows answers it
                faults = list(_unsupported(cell.source, cells + following * asks, sections))
                try:
                    _ = asks and read_question(cell.source)
                except ValueError as error:
                    faults.append(str(error))
                start = " ".join(cell.source.split()[:6])
                where = f'notebooks/{lesson.name}.ipynb, cell {cell.id} ("{start}…")'
                yield from (f"{where}: {fault}" for fault in faults)


def faults_in_slides(lessons: list[Lesson]) -> Iterator[str]:
    """A slide's own numbers must be in the sections of the cells that it names."""
    sections = _sections(lessons)
    for path in deck_files():
        try:
            slides = read_deck(path, lessons)
        except ValueError as error:
            yield str(error)
            continue
        for number, slide in enumerate(slides, start=1):
            parts = [slide.heading[2] if slide.heading else "", *slide.body, *slide.notes]
            near = [
                c for p in parts if isinstance(p, Shown) for c in sections[p.lesson.key(p.cell)]
            ]
            text = "\n".join(part for part in parts if isinstance(part, str))
            for fault in _unsupported(text, near, sections):
                yield f"slides/{path.name}, slide {number}: {fault}"


def faults_in_links(lessons: list[Lesson]) -> Iterator[str]:
    pages = [*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")]
    texts = {page: page.read_text(encoding="utf-8") for page in pages}
    anchors = {
        page: [anchor_of(heading) for _, heading in HEADING.findall(text)]
        + re.findall('<a id="(.*?)"', text)
        for page, text in texts.items()
    }
    for lesson in lessons:
        page = REPOSITORY / f"notebooks/{lesson.name}.ipynb"
        texts[page] = "\n".join(c.source for c in lesson.cells if c.cell_type == "markdown")
        anchors[page] = [f"cell-id={cell.id}" for cell in lesson.cells]
    for page, text in texts.items():
        text = re.sub(
            "<!-- web:.*?-->|```.*?```|`[^`\n]*`", "", text, flags=re.S
        )  # tests/site follows those
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or anchor not in ["", *anchors.get(target, [])]:
                yield (
                    f"{page.relative_to(REPOSITORY)}: the link {name}#{anchor} leads nowhere. "
                    "Link to a page's heading, or to a notebook's cell as in #cell-id=recap."
                )


def faults() -> list[str]:
    notebooks = read_notebooks()
    return [
        *faults_in_cells(notebooks),
        *faults_in_slides(read_lessons()),
        *faults_in_links(notebooks),
    ]
