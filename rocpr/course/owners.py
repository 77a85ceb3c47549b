"""Whose work a folder holds: one learner's, or a class's."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from rocpr._support.display import listing
from rocpr.course import from_site
from rocpr.exercises import saved
from rocpr.exercises.catalogue import EXERCISES, lesson_files
from rocpr.language import available, tr


def _inside(place: Path) -> list[Path]:
    """In the order that people count in: 2 before 10, and bo before Cy."""

    def order(path: Path) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold())

    return sorted(place.glob("[!._]*"), key=order)


def _could_be_work(paths: list[Path]) -> list[Path]:
    return [p for p in paths if os.path.isdir(p) or p.suffix in (".ipynb", ".json", ".zip")]


def _holds_work(folder: Path) -> bool:
    results = (from_site.read(path) is not None for path in from_site.files_in(folder))
    return os.path.isdir(folder) and (any(folder.glob("*.ipynb")) or any(results))


def _with_work(paths: list[Path]) -> list[Path]:
    return [path for path in paths if any(map(_holds_work, saved.folders_in(path)))]


def _has_a_lessons_name(path: Path) -> bool:
    """With any ending that rocpr, Jupyter or a browser gives to a copy."""
    endings = "|".join(["old", "new", r"(Copy)?\d+", *available()])
    name = re.sub(rf"(-({endings})| \(\d+\))+(?=\.ipynb$)", "", path.name)
    return name in (lesson.name for lesson in lesson_files())


def _renamed(notebooks: list[saved.Notebook]) -> dict[str, list[Path]]:
    """For each exercise, the notebooks that hold it under a name that could be a person's."""
    found: dict[str, list[Path]] = {}
    for notebook in (n for n in notebooks if not _has_a_lessons_name(n.path)):
        for exercise in notebook.results:
            found.setdefault(exercise, []).append(notebook.path)
    return found


def combined(name: str, notebooks: list[saved.Notebook], site_files: list[Path]) -> Iterator[str]:
    """Files that may be one learner's or several people's. Only the reader can tell."""
    held = _renamed(notebooks).items()
    paths = [p for exercise, own in held if exercise in EXERCISES or len(own) > 1 for p in own]
    paths += site_files
    named_in = {path.parent for path in paths if not path.name.startswith("rocpr-results")}
    beside = [n.path.parent for n in notebooks if n.path.parent.parent in named_in]
    if len(files := sorted({path.name for path in (*paths, *beside)})) > 1:
        yield tr(
            "{name} counts {files} as one learner's. If they are not, give each learner a folder.",
            name=name,
            files=listing(files),
        )


def unread(name: str, folders: list[Path], *, found_work: bool) -> Iterator[str]:
    """What a learner's folders hold that may be work, and was not counted."""
    inside = _could_be_work([p for folder in folders for p in _inside(folder) if p not in folders])
    if others := _with_work(inside) if found_work else inside:
        yield tr(
            "{name} holds {inside}, which went unread. Give each learner one folder, with "
            "their notebooks directly in it, not zipped.",
            name=name,
            inside=listing([path.name for path in others]),
        )
    elif not found_work:
        yield tr("{name} has no notebook or results.", name=name)


def members(place: Path) -> list[Path]:
    """What a class's folder holds, or else the folder itself, as one learner's. A class has more
    people's work than lessons under their own names, or than the usual folder and one copy."""
    inside = _inside(place)
    lessons = [path for path in inside if _has_a_lessons_name(path)]
    own = max(len(lessons), 2 if place / saved.USUAL_FOLDER in inside else 0)
    apart = _with_work(inside) if own else _could_be_work(inside)
    sharing = max(_renamed(saved.read_folders(place)[0]).values(), key=len, default=[])
    people = len([path for path in apart if path.suffix != ".ipynb"]) + len(sharing)
    return inside if people > max(1, own) else [place]
