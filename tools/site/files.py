"""What the pages link to: styles, scripts, the figures' font, reveal.js, and the downloads."""

import logging
import shutil
import string
import zipfile
from pathlib import Path

from matplotlib import get_data_path
from pygments.formatters import HtmlFormatter

from rocpr import language
from rocpr.course.copies import fresh_copy
from rocpr.exercises.catalogue import lesson_files
from rocpr.locale import fonts
from tools.lessons import REPOSITORY
from tools.site import fetching

FONTS = Path(get_data_path(), "fonts/ttf")
_CHARACTERS = string.printable + "−×≥≤→←∞½·…–’"
_SCRIPTS = {
    "reveal.js": ["dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js"],
    "minisearch": ["dist/umd/index.js"],
}
_COURSE = ["*.md", "LICENSE", "pyproject.toml", "uv.lock", "environment.yml"]
_COURSE += ["docs/*.*", "notebooks/*.ipynb", "rocpr/**/*.*"]


def write_fonts(folder: Path) -> None:
    """The figures' font is inline, since some browsers load no font file from disk."""
    logging.getLogger("fontTools").setLevel(logging.WARNING)  # a style for code turns all logs on
    folder.mkdir(exist_ok=True)
    faces = ""
    for weight, file in {"normal": "DejaVuSans.ttf", "bold": "DejaVuSans-Bold.ttf"}.items():
        faces += fonts.face(fonts.inline(FONTS / file, _CHARACTERS), weight, "Figure")
    # A browser tries the last face first, and fetches an earlier one only for a missing character.
    for weight, path in language.fonts().items():
        used = str(language.catalogue(language.current()))
        shutil.copyfile(path, folder / path.name)  # for what the reader types or uploads
        (folder / f"{weight}.woff").write_bytes(fonts.woff(path, used))
        faces += fonts.face(path.name, weight) + fonts.face(f"{weight}.woff", weight)
        if weight == "normal":
            (folder / "report-font.css").write_text(fonts.face_for(used), encoding="ascii")
    glossary = lesson_files()[0].read_text(encoding="utf-8")
    for code in language.available() if not language.fonts() else ():
        with language.using(code):
            if normal := language.fonts().get("normal"):
                (folder / f"{code}.woff").write_bytes(fonts.woff(normal, glossary))
                faces += fonts.face(f"{code}.woff") + fonts.face_for(language.name(code))
    (folder / "fonts.css").write_text(faces, encoding="ascii")


def write_static(site: Path) -> None:
    folder = site / "_static"
    shutil.copytree(Path(__file__).with_name("static"), folder, dirs_exist_ok=True)
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(within))
        for style, within in [
            ("a11y-high-contrast-light", ".highlight"),
            ("a11y-high-contrast-dark", "article .highlight"),
        ]
    )
    styles = f"{light}\n@media screen and (prefers-color-scheme: dark) {{\n{dark}\n}}\n"
    (folder / "code.css").write_text(styles, encoding="utf-8")
    for name, files in _SCRIPTS.items():
        (folder / name).mkdir(exist_ok=True)
        for file in files:
            shutil.copyfile(fetching.package(name) / file, folder / name / Path(file).name)


def write_download(site: Path) -> None:
    with zipfile.ZipFile(site / "rocpr.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (path for pattern in _COURSE for path in sorted(REPOSITORY.glob(pattern))):
            name = f"rocpr/{path.relative_to(REPOSITORY).as_posix()}"
            if path.suffix == ".ipynb":  # `rocpr start` would drop the outputs anyway
                archive.writestr(name, fresh_copy(path))
            elif path.is_file() and path.suffix != ".pyc":
                archive.write(path, name)
