"""The language that rocpr speaks. Each other than English is a gettext catalogue in locale/."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

FOLDER = Path(__file__).with_name("locale")
ENGLISH = "en"
# What is translated as one piece of Markdown: a block of code, a paragraph, a list item or a row.
PARAGRAPH = re.compile(r"(?m)```(?s:.*?)```|^.+(?:\n(?!- |\d+\. |[|<#]|```).+)*")
_current = ENGLISH


def available() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


def current() -> str:
    return _current


def use(code: str) -> None:
    """Give messages, figures, reports and worksheets in this language from now on."""
    global _current
    if code not in available():
        raise refusal("The languages are {known}, not {code!r}.", known=available(), code=code)
    _current = code


@contextmanager
def using(code: str) -> Iterator[None]:
    before = _current
    use(code)
    try:
        yield
    finally:
        use(before)


def __getattr__(code: str) -> str:
    """`from rocpr.language import zh` is `use("zh")`, as a line that is no part of an answer."""
    if code not in available():
        raise AttributeError(code)
    use(code)
    return code


@cache
def catalogue(code: str) -> Any:
    import polib  # here, since English needs none

    return polib.pofile((FOLDER / f"{code}.po").read_text(encoding="utf-8"), wrapwidth=0)


def name(code: str) -> str:
    """As its own readers write it."""
    return "English" if code == ENGLISH else str(catalogue(code).metadata["X-Language-Name"])


def encodings() -> list[str]:
    """Those beside Unicode's that its readers' files are likely to be in. English names none."""
    header = {} if _current == ENGLISH else catalogue(_current).metadata
    return str(header.get("X-Encodings", "")).split()


def fonts() -> dict[str, Path]:
    """The current language's own, by their weight."""
    return {path.stem.partition("-")[2]: path for path in FOLDER.glob(f"{_current}-*.otf")}


@cache
def _translations(code: str) -> dict[tuple[str | None, str], str]:
    entries = catalogue(code).translated_entries() if code != ENGLISH else []
    return {(entry.msgctxt, entry.msgid): entry.msgstr for entry in entries}


def translation(english: str, context: str | None = None) -> str | None:
    """The English is the key, so a translation of words that have since changed is never found."""
    return _translations(_current).get((context, english))


def tr(english: str, /, **gaps: object) -> str:
    """The text in the current language, or else in English, with its named gaps filled."""
    text = translation(english) or english
    return text.format(**gaps) if gaps else text


def tr_markdown(english: str) -> str:
    """A paragraph at a time, so that an edit leaves only that paragraph in English."""
    return PARAGRAPH.sub(lambda paragraph: tr(paragraph[0]), english)


def later(english: str) -> str:
    """Marks a constant for the catalogue. It goes through `tr` where it is used."""
    return english


def refusal(english: str, /, **gaps: object) -> ValueError:
    return ValueError(tr(english, **gaps))


def width(text: str) -> int:
    """In a terminal's columns. A Chinese character takes two."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def sentences(parts: Iterable[str]) -> str:
    """One after another. A full-width stop brings its own space."""
    return re.sub("(?<=[。！？]) ", "", " ".join(parts))
