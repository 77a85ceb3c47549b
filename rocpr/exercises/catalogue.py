"""Every exercise, found from the lessons' files."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from rocpr.exercises._kinds import Exercise
from rocpr.language import tr

LESSONS: dict[int, dict[str, Exercise]] = {
    int(found[1]): import_module(f"rocpr.exercises.{module.name}").EXERCISES
    for module in iter_modules([str(Path(__file__).parent)])
    if (found := re.fullmatch(r"_lesson(\d\d)", module.name))
}
EXERCISES = {name: exercise for lesson in LESSONS.values() for name, exercise in lesson.items()}


def lesson_files() -> list[Path]:
    """The notebooks packed in the wheel or, in a checkout, the live ones."""
    package = Path(__file__).parents[1]
    for folder in (package / "lessons", package.parent / "notebooks"):
        if found := sorted(folder.glob("*.ipynb")):
            return found
    raise FileNotFoundError(tr("this installation has no lessons; install rocpr again"))
