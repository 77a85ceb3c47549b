"""Python for the page, packed so that it is small on any host, whether or not that compresses."""

import gzip
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import polib
import rjsmin

from rocpr import language
from tools.lessons import REPOSITORY
from tools.messages import messages
from tools.site import fetching

_UNUSED = re.compile(
    r"(^|/)(tests?|f2py|distutils|testing|_examples|_pyinstaller|include|pydoc_data|__pycache__)/"
    r"|\.(pyi|pxd|a|csv|jsonl|md|typed|po|otf)$|_tests\.|^rocpr/(plot|explore|course|worksheets)/"
)
_PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
READERS = ["chardet", "openpyxl", "et-xmlfile", "defusedxml"]
Files = Iterator[tuple[str, bytes]]


def _inside(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        yield from ((name, opened.read(name)) for name in opened.namelist())


def _ours() -> Files:
    for pattern in ("rocpr/**/*.*", "tools/site/browser/*.py"):
        for path in filter(Path.is_file, sorted(REPOSITORY.glob(pattern))):
            yield path.relative_to(REPOSITORY).as_posix(), path.read_bytes()


def _zipped(*sources: Files) -> bytes:
    """Stored and not deflated, since the whole is compressed afterwards, which packs it closer."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (file for files in sources for file in files):
            if not _UNUSED.search(name):
                archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def _messages(code: str) -> bytes:
    """The catalogue without the lessons' words, which are in the pages, and a reader for it."""
    own, packed = polib.POFile(), io.BytesIO(_zipped(_inside(fetching.wheel("polib"))))
    own.metadata = language.catalogue(code).metadata
    wanted = {message.english for message in messages() if message.kind == "text"}
    own += [entry for entry in language.catalogue(code) if entry.msgid in wanted]
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr(zipfile.ZipInfo(f"rocpr/locale/{code}.po"), str(own))
    return packed.getvalue()


def write_python(folder: Path) -> dict[str, object]:
    """Write the parts, and return what each language's pages need to know of them."""
    pyodide = fetching.package("pyodide")
    parts = {name: (pyodide / name).read_bytes() for name in _PYODIDE}
    parts["python_stdlib.zip"] = _zipped(_inside(pyodide / "python_stdlib.zip"))
    parts["numpy"], parts["course"] = _zipped(_inside(fetching.wheel("numpy"))), _zipped(_ours())
    parts["readers"] = _zipped(*(_inside(fetching.wheel(name)) for name in READERS))
    parts |= {code: _messages(code) for code in language.available()[1:]}
    folder.mkdir(parents=True, exist_ok=True)
    listed = {}
    for name, content in parts.items():
        path = (
            folder / f"{hashlib.sha256(content).hexdigest()[:16]}.bin"
        )  # so it is cached for good
        if not path.exists():
            path.write_bytes(gzip.compress(content, mtime=0))
        listed[name] = {"file": path.name, "bytes": path.stat().st_size}
    for old in {*folder.glob("*.bin")} - {folder / str(part["file"]) for part in listed.values()}:
        old.unlink()
    info = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    own = {
        code: {code: listed.pop(code)} if code in listed else {} for code in language.available()
    }
    lock = {"info": info, "packages": {}}
    return {code: {"parts": listed | more, "lock": lock} for code, more in own.items()}


def write_editor(folder: Path) -> None:
    """CodeMirror's modules, with their imports turned into addresses."""
    folder.mkdir(parents=True, exist_ok=True)
    waiting, written = ["@codemirror/lang-python", "@codemirror/commands"], set()

    def address(found: re.Match[str]) -> str:
        waiting.append(found[2])
        return f'{found[1]}"./{found[2].strip("@").replace("/", "-")}.js"'

    for name in waiting:
        if name not in written:
            package = fetching.package(name)
            about = json.loads((package / "package.json").read_bytes())
            source = (package / about.get("module", about["main"])).read_text(encoding="utf-8")
            source = re.sub(r"""(?m)^((?:import|export) .*from )['"](.*)['"]""", address, source)
            file = f"{name.strip('@').replace('/', '-')}.js"
            (folder / file).write_text(rjsmin.jsmin(source), encoding="utf-8")
            written.add(name)
