"""What follows by itself from an edit to a lesson since the last commit."""

import difflib
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rocpr.exercises.verdicts import checked_in
from tools.decks import deck_files
from tools.lessons import ANCHOR, REPOSITORY, tags


def edited() -> list[Path]:
    command = ["git", "status", "--porcelain", "notebooks"]
    changes = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True).stdout
    return [path for path in sorted(REPOSITORY.glob("notebooks/*.ipynb")) if path.name in changes]


def _sentences(cells: list[NotebookNode]) -> list[str]:
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return [part.strip("#- ") for part in re.split(r"\n+|(?<=[.?!:;]) ", text)]


def reworded(before: list[NotebookNode], after: list[NotebookNode]) -> Iterator[tuple[str, str]]:
    """Each sentence or heading that is gone, with the one that took its place."""
    old, new = _sentences(before), _sentences(after)
    added = [sentence for sentence in new if sentence not in old]
    for sentence in old:
        if sentence not in new and len(sentence.split()) > 2:
            yield from ((sentence, x) for x in difflib.get_close_matches(sentence, added, n=1))


def mend_slides() -> None:
    """A slide that quotes a sentence word for word follows it."""
    for path in edited():
        command = ["git", "show", f"HEAD:./notebooks/{path.name}"]
        if committed := subprocess.run(command, cwd=REPOSITORY, capture_output=True).stdout:
            before, after = nbformat.reads(committed.decode(), 4), nbformat.read(path, 4)
            for old, new in reworded(before.cells, after.cells):
                for deck in deck_files():
                    text = deck.read_text(encoding="utf-8")
                    if old in text and new not in text and f"{{{{ {path.name[:2]}/" in text:
                        deck.write_text(text.replace(old, new), encoding="utf-8", newline="\n")
                        print(f"slides/{deck.name} now says: {new}")


def name_new_cells(cells: list[NotebookNode], number: str) -> None:
    """Jupyter invents an id. One made of the cell's first words is easier to put on a slide."""
    texts = [deck.read_text(encoding="utf-8") for deck in deck_files()]
    texts += [path.read_text(encoding="utf-8") for path in REPOSITORY.glob("notebooks/*.ipynb")]
    for cell in cells:
        in_use = re.search(f"(/|cell-id=){re.escape(cell.id)}", "".join(texts))
        if re.fullmatch("[0-9a-f-]{8,}", cell.id) and not in_use:
            words = "-".join(re.findall("[a-z0-9]+", cell.source.lower())[:5])[:40] or "cell"
            needs_more = "question" in tags(cell) or any(other.id == words for other in cells)
            cell.id = f"{words}-{cell.id[-8:]}" if needs_more else words
            if "answer" in tags(cell) and (checked := checked_in(cell.source)):
                cell.id = f"answer-{checked[0].replace('_', '-')}"  # results are read by this id
            print(f"To put the new cell on a slide: {{{{ {number}/{cell.id} }}}}")


def anchor_linked_cells(cells: list[NotebookNode]) -> None:
    """Give each cell that its own notebook links to the anchor that VS Code looks for.

    VS Code turns the link #cell-id=x into #cell-idx. JupyterLab and nbconvert need no anchor.
    """
    linked = re.findall(r"\]\(#cell-id=(.*?)\)", "".join(cell.source for cell in cells))
    for cell in (cell for cell in cells if cell.cell_type == "markdown"):
        anchor = f'\n\n<a id="cell-id{cell.id}"></a>' * (cell.id in linked)
        cell.source = ANCHOR.sub("", cell.source) + anchor


if __name__ == "__main__":
    mend_slides()
