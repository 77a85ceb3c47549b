"""Numbers and tables as a notebook shows them."""

import html
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any
from unicodedata import normalize

import numpy as np

from rocpr.language import tr, width

_CONTROL = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def decimals(values: Sequence[float], marks: Sequence[float], least: int = 3) -> int:
    """The fewest decimals at which no value is rounded onto a mark, or onto another value."""
    pairs = [(a, b) for a in values for b in (*values, *marks) if abs(a - b) > 1e-12]
    return next(
        (d for d in range(least, 12) if all(round(a, d) != round(b, d) for a, b in pairs)), 12
    )


def number(value: Any) -> str:
    """A result: whole if it is an integer, else to three decimals, or more if just under 1."""
    if isinstance(value, Integral):
        return str(value)
    if math.isnan(value):
        return tr("undefined")
    if value == 0 or 5e-4 <= abs(value) < 1e9:
        return f"{value:.{decimals([value], [1]) if value < 1 else 3}f}"
    return f"{value:.2e}"


def count(value: Any) -> str:
    """A count, which weights may have made fractional."""
    return number(value).removesuffix(".000")


def score(value: Any, digits: int = 6) -> str:
    """A score or a threshold, to so many significant digits."""
    return str(value) if isinstance(value, Integral) else f"{value:.{digits}g}"


def scores(values: Sequence[Any]) -> list[str]:
    """Scores, with as many digits as it takes for different ones to look different."""
    texts = ([score(value, digits) for value in values] for digits in range(6, 18))
    return next(shown for shown in texts if len(set(shown)) == len(set(values)))


def printable(text: str) -> str:
    """The text with a code for each control character, which a terminal would obey."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def names(values: Sequence[object]) -> list[str]:
    """Names as text. Those that would look alike, such as 1, "1" and "1 ", are quoted."""
    looks = [normalize("NFKC", " ".join(str(value).split())) for value in values]
    spellings = Counter(look for look, _ in set(zip(looks, map(ascii, values))))
    return [
        str(value) if spellings[look] == 1 else ascii(value).replace(" ", "␣")
        for value, look in zip(values, looks)
    ]


def listing(values: Sequence[Any], most: int = 10) -> str:
    """Labels or names for a message, quoted so that stray spaces show."""
    shown = [repr(v.item() if isinstance(v, np.generic) else v) for v in values[:most]]
    return ", ".join(shown) + (
        tr(" and {value:,} more", value=len(values) - most) if len(values) > most else ""
    )


def escape(text: object) -> str:
    """Text that stays literal in HTML. The spans stop MathJax from reading it as a formula."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(printable(str(text))))


def html_table(
    header: Sequence[object], rows: Iterable[Sequence[object]], *, row_names: bool = True
) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    body = ""
    for first, *rest in rows:
        lead = '<th scope="row">{}</th>' if row_names else "<td>{}</td>"
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in rest)
        body += f"<tr>{lead.format(escape(first))}{cells}</tr>"
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def gap(text: str, columns: int) -> str:
    return " " * (columns - width(text))


def text_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [[printable(str(c)).replace("\n", r"\n") for c in row] for row in (header, *rows)]
    widths = [max(map(width, cells)) for cells in zip(*lines)]
    return "\n".join("  ".join(gap(*pair) + pair[0] for pair in zip(x, widths)) for x in lines)


def counts(value: Any) -> str:
    """One count, or an array of them with its middle left out if it is long."""
    if np.ndim(value) == 0:
        return count(value)
    return f"[{', '.join('...' if i is None else count(value[i]) for i in rows_shown(len(value)))}]"


def rows_shown(length: int) -> list[int | None]:
    """The rows of a table to display. None stands for those left out."""
    if length <= 25:
        return list(range(length))
    return [*range(4), None, *range(length - 2, length)]


def confusion_html(tp: Any, fp: Any, fn: Any, tn: Any) -> str:
    if np.ndim(tp) == 0:
        return html_table(
            ["", tr("predicted positive"), tr("predicted negative")],
            [
                [tr("actual positive"), f"TP = {count(tp)}", f"FN = {count(fn)}"],
                [tr("actual negative"), f"FP = {count(fp)}", f"TN = {count(tn)}"],
            ],
        )
    rows = [
        ["..."] * 5 if i is None else [str(i), *(count(cell[i]) for cell in (tp, fn, fp, tn))]
        for i in rows_shown(len(tp))
    ]
    return html_table([tr("entry"), "TP", "FN", "FP", "TN"], rows)
