"""A worked example's inputs, as a person types them into boxes."""

import ast
import re
import unicodedata
from typing import Any

from rocpr.language import refusal


def as_typed(value: Any) -> str:
    """With no brackets or quotes, and a line for each row."""
    if not isinstance(value, list):
        return str(value)
    return ("\n" if isinstance(value[0], list) else ", ").join(map(as_typed, value))


def _item(text: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return text  # a class's name, or else something that the example's check will refuse


def read(text: str, like: Any) -> Any:
    """The value that was typed, in the shape of the original. Brackets and quotes are allowed."""
    text = unicodedata.normalize("NFKC", text).translate(
        str.maketrans("−。、“”‘’【】", "-.,\"\"''[]")
    )
    if isinstance(like, str):
        return text.strip().strip("\"'")
    if not isinstance(like, list):
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text) if type(like) is int else text
    if re.search(r"\d,\d", text) and (not isinstance(like, list) or re.search(r"\d,? +\d", text)):
        raise refusal(
            "{strip!r} can be read in two ways. Use a point for decimals, as in 0.5, and put a "
            "space after each comma of a list.",
            strip=text.strip()[:60],
        )
    if not isinstance(like, list):
        return _item(text.strip())
    if isinstance(like[0], list):
        return [row for line in re.split(r"[\n\];]", text) if (row := read(line, like[0]))]
    return list(map(_item, re.findall(r"""["'].*?["']|[^\s,;\[\]()]+""", text)))
