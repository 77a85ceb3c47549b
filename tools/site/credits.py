"""Others' software in the site: its licences as plain files, and a table of them."""

import json
import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from email.parser import HeaderParser
from pathlib import Path
from typing import NamedTuple

from rocpr import language
from tools.site import fetching
from tools.site.files import FONTS
from tools.site.runtime import READERS

_LICENCE = re.compile("LICEN[SC]E|COPYING")
_NOT_SHIPPED = {"pyodide", "ws", "@types/emscripten"}  # Pyodide's package holds no licence
_PYODIDE = """This site holds Pyodide {version}, without the files that it does not use.
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source code is at https://github.com/pyodide/pyodide/tree/{version}

It is built with Emscripten (MIT): https://github.com/emscripten-core/emscripten/blob/main/LICENSE
The notices of the libraries inside Python are at https://docs.python.org/3/license.html
"""


class Credit(NamedTuple):
    name: str
    licence: str
    text: str

    @property
    def file(self) -> str:
        return re.sub(r"\W+", "-", self.name).strip("-").lower() + ".txt"


def _texts(*paths: Path | zipfile.Path) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8") for path in paths)


def _credits() -> Iterator[Credit]:
    version = fetching.LOCKED["pyodide"]["version"]
    yield Credit("Pyodide", "MPL-2.0", _PYODIDE.format(version=version))
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)  # the second is Windows'
    yield Credit("Python", "PSF-2.0", _texts(*(p for h in homes for p in h.glob("LICENSE.txt"))))
    for name in ["numpy", "polib", *READERS]:
        wheel = zipfile.ZipFile(fetching.wheel(name))
        folder = next(p for p in zipfile.Path(wheel).iterdir() if p.name.endswith(".dist-info"))
        about = HeaderParser().parsestr(_texts(folder / "METADATA"))
        files = [zipfile.Path(wheel, file) for file in wheel.namelist() if _LICENCE.search(file)]
        yield Credit(name, about["License-Expression"] or about["License"], _texts(*files))
    for name in sorted(fetching.LOCKED.keys() - _NOT_SHIPPED):
        package = fetching.package(name)
        licence = json.loads((package / "package.json").read_bytes())["license"]
        yield Credit(name, licence, _texts(*package.glob("LICENSE*")))
    yield Credit("DejaVu Sans", "Bitstream Vera", _texts(FONTS / "LICENSE_DEJAVU"))
    yield Credit("The Chinese font", "OFL-1.1", _texts(*language.FOLDER.glob("*-licence.txt")))


def write_credits(folder: Path) -> str:
    """Write the licences, and return the Markdown that lists them."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for credit in _credits():
        (folder / credit.file).write_text(credit.text, encoding="utf-8-sig")
        rows.append(f"| {credit.name} | [{credit.licence}](_static/licences/{credit.file}) |\n")
    return (
        "\n## Software in this site\n\nPyodide runs Python in the page, CodeMirror and Lezer are "
        "its editor, MiniSearch searches, and reveal.js shows the slides, with marked for their "
        "notes. Pyodide's notice says where to get its source.\n\n"
        "| Part | Licence |\n|---|---|\n"
    ) + "".join(rows)
