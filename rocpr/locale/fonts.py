"""A font inside a page, so that it reads on a machine that lacks its script."""

import base64
import io
from pathlib import Path

from rocpr import language


def woff(path: Path, characters: str) -> bytes:
    from fontTools import subset  # here, since English needs none
    from fontTools.ttLib import TTFont

    font, file = TTFont(path, recalcTimestamp=False), io.BytesIO()
    subsetter = subset.Subsetter(subset.Options(hinting=False, drop_tables=["FFTM", "MATH"]))
    subsetter.populate(text=characters)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file)
    return file.getvalue()


def inline(path: Path, characters: str) -> str:
    return f"data:font/woff;base64,{base64.b64encode(woff(path, characters)).decode()}"


def face(source: str, weight: str = "normal", family: str = "Own") -> str:
    """The CSS for a font. List Own first in a style, or Chromium leaves boxes in short texts."""
    rule = f"font-family: {family}; font-weight: {weight}; src: url({source})"
    no_symbols = "; unicode-range: U+201C-201D, U+2E80-FFFF" * (family == "Own")
    return f"@font-face {{ {rule}{no_symbols} }}\n"


def face_for(text: str) -> str:
    """The current language's font, if it has one, with just this text's characters."""
    path = language.fonts().get("normal")
    return face(inline(path, text)) if path else ""
