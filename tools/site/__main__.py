import argparse
import re
from pathlib import Path

from rocpr import language
from tools.decks import deck_files, read_deck
from tools.lessons import read_lessons
from tools.site.book import write_book
from tools.site.capture.running import capture, write_notebooks
from tools.site.colab import write_colab
from tools.site.files import write_download, write_fonts, write_static
from tools.site.runtime import write_editor, write_python
from tools.site.templating import folder_of

MARKER = ".rocpr-site"

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="python -m tools.site", description="Build the course as a static site."
    )
    parser.add_argument("folder", type=Path, help="a new folder, or one that this command built")
    parser.add_argument("--address", help="where it will be published, for notebooks for Colab")
    arguments = parser.parse_args()
    site = arguments.folder.expanduser().resolve()
    address = arguments.address and arguments.address.removesuffix("index.html").rstrip("/") + "/"
    if address and not re.fullmatch(r"https?://[\w.~:/%-]+", address):
        parser.error("--address must be a web address, such as https://example.org/course/.")
    try:
        if site.exists() and any(site.iterdir()) and not (site / MARKER).exists():
            parser.error(
                f"{site} holds other files, which could be overwritten. Name a new folder."
            )
        site.mkdir(parents=True, exist_ok=True)
        (site / MARKER).touch()
    except OSError as error:
        parser.error(f"{site} cannot be the site's folder: {error.strerror}.")
    (site / ".nojekyll").touch()  # or GitHub Pages may leave out _static
    try:  # before the slow part
        lessons = read_lessons()
        for deck in deck_files():
            read_deck(deck, lessons)
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    write_static(site)
    write_download(site)
    write_editor(site / "_static/editor")
    for code, runtime in write_python(site / "_static/python").items():
        with language.using(code):
            edition = site / folder_of(code)
            write_notebooks(edition / "notebooks")
            write_fonts(edition / "_static")
            if address:
                write_colab(edition / "colab", address)
            lessons = read_lessons(edition)
            pictures = capture(lessons, edition / "figures")
            write_book(lessons, pictures, runtime, edition, with_colab=bool(address))
    print(f"Open {site / 'index.html'}")
