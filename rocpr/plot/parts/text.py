"""Users' class and column names, drawn as they were written."""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from matplotlib import font_manager
from matplotlib.text import Text

from rocpr import language
from rocpr._checking.inputs import warn
from rocpr._support import display

_WORD = re.compile(r"[^\s,;()/_]+")
_USUAL_CJK = re.compile("Sans CJK|Source Han Sans|YaHei|PingFang|Hei|Hiragino")


def _has(font_file: str, character: str) -> bool:
    try:
        return bool(font_manager.get_font(font_file).get_char_index(ord(character)))
    except (OSError, RuntimeError):  # removed since matplotlib listed it
        return False


@cache
def _bundled_fonts() -> list[font_manager.FontEntry]:
    """Each language's own, so that its figures are the same on every machine."""
    files = sorted(map(str, language.FOLDER.glob("*.otf")))
    for file in files:
        font_manager.fontManager.addfont(file)
    return [font for font in font_manager.fontManager.ttflist if font.fname in files]


@cache
def _installed_fonts() -> list[font_manager.FontEntry]:
    manager = font_manager.fontManager
    # matplotlib keeps its list of fonts on disk, and does not notice newly installed ones.
    for file in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with contextlib.suppress(OSError, RuntimeError):
            manager.addfont(file)
    fonts = [font for font in manager.ttflist if not re.search("Last ?Resort", font.name)]
    return sorted(fonts, key=lambda font: (not _USUAL_CJK.search(font.name), font.name))


@cache
def _family_for(character: str) -> str | None:
    """An installed font with this character: "" if the default has it, and None if none does."""
    if character.isascii() or _has(font_manager.findfont(font_manager.FontProperties()), character):
        return ""
    fonts = (font for listed in (_bundled_fonts, _installed_fonts) for font in listed())
    return next((font.name for font in fonts if _has(font.fname, character)), None)


@cache
def _hint_once() -> None:
    warn(
        "No installed font has some characters of your labels, so they are drawn as codes. "
        "For Chinese, Japanese or Korean, install Noto Sans CJK (fonts-noto-cjk on Debian and "
        "Ubuntu), then restart the kernel."
    )


def drawable(text: str) -> str:
    """The text, with a code in place of each character that no installed font has."""
    if lacking := {character for character in text if _family_for(character) is None}:
        _hint_once()
    return "".join(ascii(c)[1:-1] if c in lacking else c for c in display.printable(text))


def _without_middle(text: str, most: int) -> str:
    """The name with its middle cut out, since names more often differ at one end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def _where_it_differs(text: str, rivals: list[str]) -> str:
    """The name's start, and the end of each of its words that some rival lacks."""
    first, *words = _WORD.findall(text) or [text]
    shared = set(words).intersection(*map(_WORD.findall, rivals))
    own = [word[-9:] for word in words if word not in shared]
    return "…".join([_without_middle(first, 10), *own[:3]])


def short_names(names: Sequence[object], most: int = 28) -> list[str]:
    """Names that can be drawn, of about `most` characters. Different names stay different."""
    texts = [" ".join(name.split()) for name in display.names(names)]
    short = {text: _without_middle(text, most) for text in texts}
    looks = Counter(short.values())
    alike = [text for text, look in short.items() if looks[look] > 1]
    for text in alike:
        short[text] = text if len(text) <= 1.5 * most else _where_it_differs(text, alike)
    if len(set(short.values())) < len(short):
        short = {text: f"{i}. {look}" for i, (text, look) in enumerate(short.items(), start=1)}
    return [drawable(short[text]) for text in texts]


def with_fonts(*texts: Text) -> None:
    """Give texts the fonts that they need, and the language's own, for words that come later."""
    for text in texts:
        letters, has = text.get_text() + language.name(language.current()), text.get_fontfamily()
        if extra := sorted(filter(None, set(map(_family_for, letters)) - set(has))):
            text.set_fontfamily([*has, *extra])


def literal(*texts: Text) -> None:
    """Give texts their fonts, and stop $ from being read as the start of a formula."""
    with_fonts(*texts)
    for text in texts:
        text.set_parse_math(False)
