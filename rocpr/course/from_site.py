"""The files of results that the site saves."""

import json
import os
from pathlib import Path

from rocpr.exercises import Outcome
from rocpr.exercises.catalogue import LESSONS


def read(path: Path) -> list[tuple[str, Outcome]] | None:
    """None for any other file, or a damaged one."""
    try:
        content = json.loads(path.read_bytes())
        tried, passed = content["tried"], content["passed"]
        done = [LESSONS.get(int(lesson[:2]), {}) for lesson in content.get("done", ())]
        return [
            *((name, Outcome.NOT_ATTEMPTED) for exercises in done for name in exercises),
            *((name, Outcome.NOT_RUN) for name in content["code"] if name not in tried),
            *((name, Outcome.WRONG) for name in tried),
            *((name, Outcome.RIGHT) for name in passed),
        ]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def files_in(place: Path) -> list[Path]:
    """Those that could be one, by their names."""
    inside = sorted(place.glob("[!.]*")) if os.path.isdir(place) else [place]
    return [path for path in inside if path.suffix == ".json"]
