"""Running a cell, and showing what it gives."""

import ast
import contextlib
import io
import linecache
import re
import warnings
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from rocpr.language import width

CELL = "<cell>"
Output = Mapping[str, str]  # by MIME type
_WRAPPED_PROSE = re.compile(r"(?<=.{79}[^.\n])\n")  # the page wraps it afresh


def run(source: str, names: dict[str, Any]) -> list[Output]:
    """What it prints or warns of, and then the value of its last line, as in a notebook."""
    linecache.cache[CELL] = len(source), None, source.splitlines(keepends=True), CELL
    code, printed = ast.parse(source, CELL), io.StringIO()
    value: Any = None
    last = code.body[-1] if code.body else None
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        code.body = code.body[:-1] if isinstance(last, ast.Expr) else code.body
        exec(compile(code, CELL, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), CELL, "eval"), names)
        shown = {"text/plain": repr(value)} if value is not None else {"text/plain": ""}
        shown |= {"text/html": value._repr_html_()} if hasattr(value, "_repr_html_") else {}
    doubts = dict.fromkeys(f"⚠ {w.message}" for w in caught if w.category is UserWarning)
    return [*({"text/plain": text} for text in (printed.getvalue()[:20_000], *doubts)), shown]


def as_html(outputs: Iterable[Output]) -> str:
    parts = []
    for data in outputs:
        if "text/html" in data:
            table = data["text/html"].replace('<th scope="col"></th>', "<td></td>")
            parts.append(f'<div class="result">{table}</div>')
        elif text := _WRAPPED_PROSE.sub(" ", data["text/plain"].rstrip()):
            look = f"--columns:{max(map(width, text.splitlines()))}"
            parts.append(f'<pre class="result" style="{look}">{escape(text)}</pre>')
    return "".join(parts)
