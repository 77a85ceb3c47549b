"""Writing files without losing any. Each is drafted in full beside its place, then named."""

import csv
import io
import os
import re
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from uuid import uuid4

from rocpr._checking.inputs import check_flag, warn
from rocpr.language import tr


def stem_of(
    name: str | os.PathLike[str], suffixes: Collection[str], *, unwritable: Collection[str]
) -> Path:
    """The name without a suffix that the writer adds. Any other dot, as in v1.2, is part of it."""
    path = Path(name).expanduser()
    if path.suffix.lower() in unwritable:
        added = tr(" and ").join(suffixes)
        warn(
            "This cannot write {suffix}. It writes {added}, added to the name {name}.",
            suffix=path.suffix,
            added=added,
            name=path.name,
        )
    return path.with_suffix("") if path.suffix.lower() in suffixes else path


def write_files(
    stem: Path, contents: Mapping[str, bytes], *, overwrite: bool = False, once: bool = False
) -> list[Path]:
    """Write a file for each suffix, all under the first free one of stem, stem-2, stem-3...

    With `once`, a set of files that already holds these very contents is not written again.
    """
    check_flag("overwrite", overwrite)
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        files = {Path(f"{stem}{f'-{number}' * (number > 1)}{s}"): c for s, c in contents.items()}
        if overwrite or not any(map(os.path.lexists, files)):
            _write(files, overwrite=overwrite)
            break
        if once and all(path.is_file() and path.read_bytes() == c for path, c in files.items()):
            break
    return list(files)


def _write(files: Mapping[Path, bytes], *, overwrite: bool) -> None:
    places = [path.resolve() for path in files]  # a link stays, and the file behind it changes
    drafts = [place.with_name(f".rocpr-{uuid4().hex}") for place in places]
    try:
        for place, draft, content in zip(places, drafts, files.values()):
            if place.exists() and not place.is_file():
                raise OSError(
                    tr(
                        "Cannot overwrite {place}: it is a folder or a device, not a file.",
                        place=place,
                    )
                )
            with draft.open("xb") as file:
                if place.exists():
                    shutil.copymode(place, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the name without the content
        for place, draft in zip(places, drafts):
            if not overwrite:
                place.touch(exist_ok=False)  # fails if someone has taken the name meanwhile
            draft.replace(place)
    except OSError as error:
        if error.filename in map(str, drafts):  # a name that means nothing to the user
            error.filename = str(place)
        raise
    finally:
        for draft in filter(os.path.exists, drafts):
            draft.unlink()


def csv_bytes(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """As a spreadsheet wants it: marked as UTF-8, and with no text that it would run."""
    text = io.StringIO()
    csv.writer(text).writerows([header, *([_inert(cell) for cell in row] for row in rows)])
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _inert(cell: object) -> object:
    formula = isinstance(cell, str) and re.match(r"\s*(?!-[\d.]+\Z)[-=+@]", cell)
    return f"'{cell}" if formula else cell
