"""Each lesson as a notebook that stands alone in Google Colab."""

import json
import re
from pathlib import Path
from typing import Any

from rocpr import language
from rocpr.course.copies import fresh_copy
from rocpr.exercises.catalogue import lesson_files
from rocpr.language import tr
from rocpr.locale.notebooks import source_of
from tools.site.templating import folder_of

# Colab has all else that the lessons need. It has loaded an older chardet, which must be forgotten.
_INSTALL = """%pip install --quiet --no-deps {address}rocpr.zip polib "chardet>=7.2"
import sys

for name in [name for name in sys.modules if name.split(".")[0] == "chardet"]:
    del sys.modules[name]"""


def for_colab(lesson: Path, address: str) -> dict[str, Any]:
    """The lesson, with a first cell that installs the package from the site at that address."""
    content: dict[str, Any] = json.loads(fresh_copy(lesson))
    pages = address + folder_of(language.current())
    for cell in content["cells"]:
        source = source_of(cell).replace(
            "00_start_here.ipynb#cell-id=glossary", f"{pages}glossary.html"
        )
        source = re.sub(r"\]\((\d\d_\w+)\.ipynb(?:(#)cell-id=)?", rf"]({pages}\1.html\2", source)
        source = source.replace("(worksheets.ipynb)", f"({pages}colab/worksheets.ipynb)")
        source = source.replace("](#cell-id=", "](#scrollTo=")
        is_folded = cell["metadata"].get("cellView") == "form"
        cell["source"] = re.sub("^# ", "# @title ", source) if is_folded else source
        cell["metadata"]["id"] = cell["id"]  # which is where Colab looks for it
    title = tr("Install the course. Choose Runtime ▸ Run all to run this and the lesson.")
    install = {"cell_type": "code", "id": "install", "metadata": {"cellView": "form"}}
    install["source"] = f"# @title {title}\n" + _INSTALL.format(address=address)
    content["cells"].insert(0, install | {"execution_count": None, "outputs": []})
    return content


def write_colab(folder: Path, address: str) -> None:
    folder.mkdir(exist_ok=True)
    for lesson in lesson_files():
        text = json.dumps(for_colab(lesson, address), indent=1, ensure_ascii=False)
        (folder / lesson.name).write_text(text, encoding="utf-8")
