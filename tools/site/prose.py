"""Markdown and Python as HTML, with links that lead to the site's own pages."""

import re
from collections.abc import Sequence
from html import escape, unescape
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from rocpr.language import width
from tools.site.picture import ROOT, TOP

MANUAL = ["docs/teaching", "docs/files", "docs/intervals", "docs/api", "docs/site"]
MANUAL += ["docs/performance", "docs/contributing", "CHANGELOG", "rocpr/datasets/CREDITS"]
ENGLISH_ONLY = {path.rpartition("/")[2].lower() for path in MANUAL[1:]}
_NOT_PAGES = {"worksheets": "install.html#worksheets"}


def code(source: str, language: str = "python") -> str:
    coloured = highlight(source, get_lexer_by_name(language or "text"), HtmlFormatter(nowrap=True))
    # Each line is a block, so that one that wraps can hang from its own indent.
    lines = "".join(
        f'<span class="line" style="--indent:{len(plain) - len(plain.lstrip())}">{line}</span>'
        for plain, line in zip(source.lstrip("\n").split("\n"), coloured.rstrip().splitlines(True))
    )
    return f'<div class="highlight"><pre>{lines}</pre></div>'


def _maths(latex: str, options: dict[str, Any]) -> str:
    """Formulas that stand side by side are kept apart, so that a phone can stack them."""
    latex = re.sub(r"\b(TP|FP|FN|TN|LR)\b", r"\\text{\1}", latex)  # names, and not products
    display = "block" if options["display_mode"] else "inline"
    mathml = "".join(convert(part, display=display) for part in re.split(r"(?:\\qquad)+", latex))
    # MathML takes text for empty space, and so would leave none round a plus sign between words.
    return re.sub("<mtext>(.*?)</mtext>", r'<mi mathvariant="normal">\1</mi>', mathml)


def _address(link: str) -> str:
    parts = urlsplit(link)
    if parts.scheme:
        return link
    path = PurePosixPath(parts.path)
    anchor = f"#{parts.fragment.removeprefix('cell-id=')}" * bool(parts.fragment)
    if path.parent.name == "slides" and path.suffix == ".md":
        return f"{ROOT}slides/{path.stem}.html"
    if path.suffix in (".ipynb", ".md"):
        home = TOP if path.stem.lower() in ENGLISH_ONLY else ROOT
        return home + _NOT_PAGES.get(path.stem, f"{path.stem.lower()}.html{anchor}")
    return (TOP if path.suffix == ".zip" else ROOT) + link if parts.path else anchor


def _link(self: Any, tokens: Sequence[Token], i: int, *_: Any) -> str:
    return f'<a href="{escape(_address(str(tokens[i].attrs["href"])))}">'


def _fence(self: Any, tokens: Sequence[Token], i: int, *_: Any) -> str:
    return code(tokens[i].content, tokens[i].info) + "\n"


def _parser() -> MarkdownIt:
    parser = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_maths)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("fence", _fence)
    return parser


_MARKDOWN, _WITH_ANCHORS = _parser(), _parser().use(anchors_plugin, max_level=4)


def _labelled(table: re.Match[str]) -> str:
    """Each cell is told its column's name, which a phone shows when it stacks the cells."""
    head = table[0].partition("</thead>")[0]
    names = [re.sub("<.*?>", "", name) for name in re.findall("<th\\b.*?>(.*?)</th>", head)]
    rows = []
    for row in table[0].split("<tr>"):
        first, *cells = row.split("<td")
        rows.append(first + "".join(f'<td data-column="{n}"{c}' for n, c in zip(names, cells)))
    longest_row = max(width(re.sub("<.*?>", "", row)) for row in rows)
    too_wide = longest_row > (70 if len(names) > 2 else 110) or len(names) > 12
    kind = "wordy" if too_wide else "brief"
    return "<tr>".join(rows).replace("<table>", f'<table class="{kind}">')


def _tidy(html: str) -> str:
    html = re.sub("<table>.*?</table>", _labelled, html, flags=re.S)
    return html.replace("<th></th>", "<td></td>")  # an empty corner heads nothing


def prose(markdown: str) -> str:
    return _tidy(_MARKDOWN.render(re.sub(" ?<!--.*?-->", "", markdown, flags=re.S)))


def document(markdown: str) -> str:
    """A whole page, whose headings have the anchors that GitHub gives them."""
    kept = r'<p><a (id=".*?")></a></p>\s*<(h\d) id=".*?"'  # a translation keeps the English one
    return _tidy(re.sub(kept, r"<\2 \1", _WITH_ANCHORS.render(markdown)))


def _is_flat(mathml: str) -> bool:
    return set(re.findall(r"<(\w+)", mathml)) <= {"math", "mrow", "mi", "mn", "mo", "mspace"}


def plain_text(html: str) -> str:
    """A formula is kept only if it reads the same in one line."""
    html = re.sub("<math.*?</math>", lambda m: m[0] if _is_flat(m[0]) else " … ", html, flags=re.S)
    words = re.sub("<.*?>", "", html.replace("</td>", "; "), flags=re.S)
    return " ".join(unescape(words).split()).removesuffix(";")


def phrase(markdown: str) -> str:
    return str(_MARKDOWN.renderInline(markdown))
