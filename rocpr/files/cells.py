"""What the text in a cell means: a number, a label, or nothing."""

import re
import unicodedata
from typing import Any

import numpy as np

from rocpr._support.frozen import Array

SPREADSHEET_ERRORS = frozenset({"#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"})

# The typographic minus, and the full-width characters that East Asian keyboards type.
_PLAIN_FORMS = str.maketrans("−。", "-.") | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_OTHER_MARK = {".": ",", ",": "."}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[+-]?\d+| ?%)?|[+-]?inf(?:inity)?"
    )
    for mark, other in _OTHER_MARK.items()
}


class StoredNumber(str):
    """A number that a workbook stored as a number, so that its decimal mark is not in doubt."""

    __slots__ = ()


class Uncalculated(str):
    """The text of a workbook's formula that has no stored value."""


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number. 1,234 has two values."""
    if isinstance(cell, StoredNumber):
        return dict.fromkeys(".,", float(cell))
    text, values = fold(cell), {}
    for mark, other in _OTHER_MARK.items():
        if _NUMBER[mark].fullmatch(text):
            value = float(re.sub(f"[{other} '’]", "", text).replace(",", ".").replace("%", "e-2"))
            if "inf" in text or not np.isinf(value):
                values[mark] = value
    return values


def plain_numbers(cells: list[str], mark: str) -> Array | None:
    """The numbers of a column that is written in one simple style. None for any other."""
    if "".join(cells).strip(f"0123456789eE+-{mark}"):
        return None
    if mark == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    for dtype in (np.int64, np.float64):
        try:
            values = np.array(cells, dtype)
        except (ValueError, OverflowError):
            continue
        return values if np.isfinite(values).all() else None
    return None


def fold(text: object) -> str:
    """Text without its letter case and stray spaces, and with one spelling of each accent."""
    plain = " ".join(str(text).translate(_PLAIN_FORMS).split())
    return unicodedata.normalize("NFC", plain.casefold())


def label_key(label: object) -> Any:
    """A key that is the same for "Yes" and " yes", or for 1, "1.0" and "TRUE"."""
    text = fold(label)
    if text in ("true", "false"):
        return text == "true"
    if re.fullmatch(r"[+-]?\d{1,100}", text):
        return int(text)
    if not (values := readings(text)):
        return text
    value = min(values.values(), key=abs)  # a lone mark is decimal
    return int(value) if value.is_integer() else value


def could_be_different_classes(spellings: list[Any]) -> bool:
    """Whether the spellings may be meant to differ, as AA and Aa may, but not Yes and YES."""
    key = label_key(spellings[0])
    if not isinstance(key, str):
        return isinstance(key, float) and len(spellings) > 1
    words = {unicodedata.normalize("NFKC", " ".join(word.split())) for word in spellings}
    is_code = (len(key) <= 2 or len(set(key)) == 1) and key not in ("y", "n", "no", "ok")
    inner_capitals = any(re.search("[a-z][A-Z]", word) for word in words)
    return len(words) > 1 and (is_code or inner_capitals)
