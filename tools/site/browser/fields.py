"""A worked example's inputs, as a person types them into boxes."""

import re
import unicodedata
from fractions import Fraction
from typing import Any

from rocpr.language import refusal, tr

_PLAIN = str.maketrans("−。、⁄“”‘’【】", "-.,/\"\"''[]")
_DECIMAL_COMMA = re.compile(r"(?<![^\s\[;，])-?\d+,\d+(?=%?,?(?:[\s\];，]|$))")
_QUOTED = r"""".*?"|'.*?'"""


def as_typed(value: Any) -> str:
    """With no brackets or quotes, and a line for each row."""
    if not isinstance(value, list):
        return str(value)
    return ("\n" if isinstance(value[0], list) else ", ").join(map(as_typed, value))


def _bare(text: str) -> str:
    """Without the quotes or brackets that Python would want round it."""
    text = text.strip(" \t\r\n[]")
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def _number(text: str, like: float) -> int | float:
    try:
        value = Fraction(re.sub(" */ *", "/", text.removesuffix("%")))
        value /= 100 if text.endswith("%") else 1
        return int(value) if value.denominator == 1 and abs(value) < 2**53 else float(value)
    except (ValueError, ArithmeticError):
        fix = tr("Type one such as 0.5, 50% or 1/2.") * isinstance(like, float)
        raise refusal("“{item}” is not a number. {fix}", item=text[:60], fix=fix) from None


def _items(text: str) -> list[str]:
    """Split at commas and line ends if there are any, and otherwise at spaces."""
    between = r",;\n\t" if re.search(r"[,;\n\t]", text) else " "
    found = re.findall(rf"[ \[]*(?:{_QUOTED})|[^{between}]+", text)
    return [item for item in map(_bare, found) if item]


def read(text: str, like: Any) -> Any:
    """The value that was typed, in the shape of the original."""
    kind = like[0] if isinstance(like, list) else like
    if isinstance(kind, list):
        return [read(row, kind) for row in re.split(r"[\n\];]", text) if row.strip(" ,[")]
    if type(like) is int:
        text = re.sub(r"(?<=\d)(?<!\b0)[, ](?=\d{3}\b)", "", text)
    if not isinstance(kind, str) and (doubtful := _DECIMAL_COMMA.search(text)):
        raise refusal(
            "“{item}” could be one number or two. Use a point for decimals, as in 0.5, and put a "
            "space after each comma of a list.",
            item=doubtful[0],
        )
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()
    if isinstance(like, str) and set(like) <= set("PN"):
        text = text.replace(",", "")
    items = _items(text) if isinstance(like, list) else [_bare(text)]
    if not any(items):
        raise refusal("This box is empty.")
    values = items if isinstance(kind, str) else [_number(item, kind) for item in items]
    return values if isinstance(like, list) else values[0]
