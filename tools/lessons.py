"""The notebooks, which every other edition is built from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rocpr.locale.notebooks import SWITCH

REPOSITORY = Path(__file__).parents[1]
HEADING = re.compile(r"(?m)^(#+) (.*)\n*")
ANCHOR = re.compile(r'\n\n<a id="cell-id.*?"></a>')
_TWO_VERSIONS = re.compile(r"<!-- jupyter -->.*?<!-- web(?:: (.*?))? -->", re.S)


@dataclass(frozen=True)
class Lesson:
    name: str
    cells: list[NotebookNode]

    @property
    def number(self) -> str:
        return self.name[:2]

    @property
    def title(self) -> str:
        return str(self.cells[0].source).splitlines()[0].removeprefix("# ")

    def key(self, cell: NotebookNode) -> str:
        """How slides and marks name a cell, as in 03/worked-example-w3."""
        return f"{self.number}/{cell.id}"

    def sections(self) -> Iterator[list[NotebookNode]]:
        """The cells from one heading, of any level, to the next."""
        starts = [i for i, cell in enumerate(self.cells) if not i or heading_of(cell)]
        return (self.cells[a:b] for a, b in zip(starts, [*starts[1:], None]))


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def is_folded(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def heading_of(cell: NotebookNode) -> re.Match[str] | None:
    """Its marks and its words, if it starts with a heading."""
    return HEADING.match(cell.source) if cell.cell_type == "markdown" else None


def read_notebooks(pattern: str = "*", within: Path = REPOSITORY) -> list[Lesson]:
    paths = sorted(within.glob(f"notebooks/{pattern}.ipynb"))
    return [Lesson(path.stem, nbformat.read(path, as_version=4).cells) for path in paths]


def read_lessons(within: Path = REPOSITORY) -> list[Lesson]:
    """Each without the cells and the words that make sense only in Jupyter."""
    lessons = []
    for lesson in read_notebooks("[0-9][0-9]_*", within):
        cells = [cell for cell in lesson.cells if "jupyter" not in tags(cell)]
        for cell in cells:
            cell.source = _TWO_VERSIONS.sub(lambda found: found[1] or "", cell.source).strip()
            cell.source = ANCHOR.sub("", SWITCH.sub("", cell.source))
            cell.source = cell.source.replace("](#", f"]({lesson.name}.ipynb#")  # for the slides
        lessons.append(Lesson(lesson.name, [cell for cell in cells if cell.source]))
    return lessons
