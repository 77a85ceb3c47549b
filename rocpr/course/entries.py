"""Files, folders and zips, all read alike. A zip is never unpacked to the disk."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from rocpr.language import refusal

_LARGEST_FILE, _LARGEST_ZIP, _DEEPEST = 200_000_000, 4_000_000_000, 20
_LITTER = re.compile(r"\._.*|\.DS_Store|__MACOSX|\.ipynb_checkpoints|\.git|\.venv|Thumbs\.db")
Names = list[tuple[list[str], zipfile.ZipInfo]]  # each member's path, in parts


@dataclass
class Entry:
    path: Path  # which goes on through any zip
    _read: Callable[[], bytes] | None = None  # a file has this
    _list: Callable[[], Iterator["Entry"]] | None = None  # and a folder or a zip has this
    problem: str = ""

    @property
    def is_folder(self) -> bool:
        return self._list is not None

    def read(self) -> bytes:
        try:
            return self._read() if self._read else b""
        except Exception as error:  # a damaged zip fails in many ways
            raise _unopened(error) from None

    @cached_property
    def inside(self) -> list["Entry"]:
        """The entries in a folder or zip, sorted with 2 before 10, and bo before Cy."""
        try:
            found = [e for e in (self._list or list)() if not _LITTER.fullmatch(e.path.name)]
        except Exception as error:
            found = []
            self.problem = str(_unopened(error))
        return sorted(
            found, key=lambda e: re.sub(r"\d+", lambda n: n[0].zfill(20), e.path.name.casefold())
        )


def _unopened(error: Exception) -> ValueError:
    why = getattr(error, "strerror", None) or error
    return refusal("cannot be opened ({strerror})", strerror=why)


def _within(size: int, most: int, depth: int) -> None:
    if size > most or depth > _DEEPEST:
        raise refusal("over {size:,} MB, or nested too deeply", size=most // 1_000_000)


def _members(archive: zipfile.ZipFile, path: Path, names: Names, depth: int) -> Iterator[Entry]:
    def read(info: zipfile.ZipInfo) -> bytes:
        _within(info.file_size, _LARGEST_FILE, depth)
        return archive.read(info)

    folders: dict[str, Names] = {}
    for (first, *rest), info in names:
        if rest:
            folders.setdefault(first, []).append((rest, info))
        elif first.lower().endswith(".zip"):
            source = partial(lambda info: io.BytesIO(read(info)), info)
            deeper = depth + 7  # each zip multiplies the size, so they nest less than folders do
            yield Entry(path / first, None, partial(_zipped, path / first, source, deeper))
        elif first:
            yield Entry(path / first, partial(read, info))
    for name, own in folders.items():
        yield Entry(path / name, None, partial(_members, archive, path / name, own, depth + 1))


def _names_in(archive: zipfile.ZipFile) -> Names:
    """Many programs do not say how they wrote the names, and one name is too little to tell by."""
    import chardet  # here, since `rocpr start` reads no zip

    unsaid = {i: i.filename.encode("cp437") for i in archive.infolist() if not i.flag_bits & 0x800}
    sample = b" ".join(
        sorted({p for n in unsaid.values() for p in n.split(b"/") if not p.isascii()})
    )
    found = chardet.detect(
        sample, include_encodings=["utf-8", "gb18030"], no_match_encoding="utf-8"
    )
    said = {
        i: raw.decode(found["encoding"] or "utf-8", "backslashreplace") for i, raw in unsaid.items()
    }
    return [(said.get(info, info.filename).split("/"), info) for info in archive.infolist()]


def _zipped(path: Path, source: Callable[[], Path | io.BytesIO], depth: int) -> Iterator[Entry]:
    archive = zipfile.ZipFile(source())
    _within(sum(info.file_size for info in archive.infolist()), _LARGEST_ZIP, depth)
    return _members(archive, path, _names_in(archive), depth)


def entry_at(path: Path, depth: int = 0) -> Entry:
    def inside() -> Iterator[Entry]:
        _within(0, _LARGEST_FILE, depth)  # a link may lead round in a circle
        return (entry_at(inner, depth + 1) for inner in path.iterdir())

    if os.path.isdir(path):
        return Entry(path, None, inside)
    if path.suffix.lower() == ".zip":
        return Entry(path, None, partial(_zipped, path, lambda: path, depth))
    return Entry(path, path.read_bytes)
