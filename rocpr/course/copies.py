"""A learner's copies of the lessons: making them, and keeping them up to date."""

import hashlib
import json
import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from rocpr import language
from rocpr.exercises import saved
from rocpr.exercises.catalogue import lesson_files
from rocpr.exercises.saved import Notebook
from rocpr.files.saving import write_files
from rocpr.language import later, tr
from rocpr.locale import notebooks
from rocpr.locale.notebooks import source_of

# The end of an older copy's name.
KEPT = re.compile(rf"-(old|new|{'|'.join(language.available())})(-\d+)?(?=\.ipynb$)")
# The editions of version 1, whose copies came already run, and with no stamp.
_UNSTAMPED = (
    "6f9afa64e00c 2ece27c5dc4b 3a6f12fff187 33d67ee7f941 ddfa13a156c8 863831a0c9f2 "
    "f10715534301 83bebb1d200e 80906ec7195a 8ea603b667fb 76b3adcb1cd3"
)


def _edition(content: dict[str, Any]) -> str:
    sources = list(map(source_of, content["cells"]))
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]


@cache
def _editions(_language: str) -> dict[str, str]:
    return {lesson.name: _edition(notebooks.read(lesson)) for lesson in lesson_files()}


def fresh_copy(lesson: Path) -> bytes:
    """The lesson with nothing run yet, and a stamp of its edition."""
    content = notebooks.read(lesson)
    for cell in content["cells"]:
        if cell["cell_type"] == "code":
            cell.update(execution_count=None, outputs=[])
        elif "<details>" in source_of(cell):  # or a double click would show the answer
            cell["metadata"]["editable"] = False
    stamp = {"lesson": lesson.name, "edition": _edition(content), "language": language.current()}
    content["metadata"]["rocpr"] = stamp
    return (json.dumps(content, indent=1, ensure_ascii=False) + "\n").encode()


def was_saved_by_jupyter(copy: Notebook) -> bool:
    """Whether it names Python's version, which Jupyter adds when it saves a notebook."""
    return "version" in copy.content.get("metadata", {}).get("language_info", {})


def is_untouched(copy: Notebook) -> bool:
    """Whether nothing in it has been changed or run since `rocpr start` wrote it."""
    edition, stamp = _edition(copy.content), saved.stamp_of(copy.content)
    if "edition" not in stamp:
        return edition in _UNSTAMPED.split() and not was_saved_by_jupyter(copy)
    was_run = any(c.get("execution_count") or c.get("outputs") for c in copy.content["cells"])
    return edition == stamp["edition"] and not was_run


def is_course(folder: Path) -> bool:
    """Whether it holds most of the lessons, and is not where they come from."""
    held = [(folder / lesson.name).exists() for lesson in lesson_files()]
    return 2 * sum(held) > len(held) and folder.resolve() != lesson_files()[0].parent


def lesson_of(copy: Notebook) -> str:
    """The name of the lesson that it was made from."""
    by_name = KEPT.sub("", copy.path.name)
    return str(saved.stamp_of(copy.content).get("lesson", by_name))


def _language_of(copy: Notebook) -> str:
    code = saved.stamp_of(copy.content).get("language")
    return str(code) if code in language.available() else language.ENGLISH


def language_in(folder: Path) -> str | None:
    """The language of most of the folder's lessons, or None if it has none."""
    held = saved.read_folder(folder)
    codes = [_language_of(copy) for copy in held if copy.path.name == lesson_of(copy)]
    return max(sorted(codes), key=codes.count, default=None)


def is_outdated(copy: Notebook) -> bool:
    edition = saved.stamp_of(copy.content).get("edition", _edition(copy.content))
    return bool(_editions(language.current()).get(lesson_of(copy), edition) != edition)


def _put(copy: Path, content: bytes) -> None:
    write_files(copy, {"": content}, overwrite=True)


def _replace(old: Notebook, content: bytes, ending: str) -> str:
    """Write the new copy, keep any work in the old one as NAME-ending, and say so."""
    copy = old.path
    if is_untouched(old):
        _put(copy, content)
        return tr("updated {copy}", copy=copy)
    (kept,) = write_files(copy.with_name(f"{copy.stem}-{ending}"), {".ipynb": copy.read_bytes()})
    os.utime(kept, (old.saved_at, old.saved_at))
    _put(copy, content)
    words = later("updated {copy}; your work is kept as {name}, and its passes count")
    return tr(words, copy=copy, name=kept.name)


def _renew(copy: Path, content: bytes, *, update: bool) -> str:
    """Bring one copy up to date, as far as that loses nothing, and say what was done."""
    if copy.is_symlink():
        return tr("kept    {copy}", copy=copy)
    if not copy.exists() or (copy.is_file() and not copy.stat().st_size):
        _put(copy, content)
        return tr("added   {copy}", copy=copy)
    try:
        old = saved.read(copy)
    except ValueError:
        return tr("kept    {copy}", copy=copy)
    if (was := _language_of(old)) != language.current():
        if (waiting := copy.with_stem(f"{copy.stem}-{language.current()}")).is_file():
            content = waiting.read_bytes()  # the work that was done in this language comes back
        done = _replace(old, content, was)
        waiting.unlink(missing_ok=True)
        return done
    if is_outdated(old) and (update or is_untouched(old)):
        return _replace(old, content, "old")
    return tr("kept    {copy}", copy=copy)


def copy_lessons(folder: Path, *, update: bool = False) -> list[str]:
    """Give the folder today's edition of each lesson. One with work in it waits for `update`."""
    folder.mkdir(parents=True, exist_ok=True)
    return [_renew(folder / path.name, fresh_copy(path), update=update) for path in lesson_files()]
