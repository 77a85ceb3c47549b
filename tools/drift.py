"""What a translation must keep of its English."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from markdown_it import MarkdownIt

_FENCE, _CODE = r"```.*?```", r"`[^`\n]+`"
_FORMULA = r"\$\$.*?\$\$|\$[^$\n]+\$"
_MARK = r"<!-- (?:given|from): .*?-->|<!-- (?:jupyter|web)|-->"
_LINK = r"\]\([^)]*\)|href=\"[^\"]*\""
_GAP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_PYTHON = r"\b\w+_\w+\b|\b[a-z]+=|--[a-z][a-z-]+"
_MARKDOWN = MarkdownIt().enable("table")


def _found(pattern: str, text: str) -> list[str]:
    return re.findall(pattern, text, re.S | re.ASCII)


def _code(text: str) -> list[str]:
    """Without its comments and its quoted sentences, which are translated."""
    blocks = [re.sub(r' *# .*|"[^"\n]*[.。]"', "", block) for block in _found(_FENCE, text)]
    return [*blocks, *set(_found(_CODE, re.sub(_FENCE, "", text, flags=re.S)))]


def _formulas(text: str) -> list[str]:
    return [re.sub(r"\\text\{.*?\}|\s", "", formula) for formula in set(_found(_FORMULA, text))]


def _structure(text: str) -> Iterator[str]:
    """Also the stars that Markdown leaves showing, as it does in `**a（b）**c`."""
    html = _MARKDOWN.render(re.sub(f"{_FORMULA}|{_MARK}", "", text, flags=re.S))
    yield from _found(r"<(?:h\d|p|li|tr|td|details|summary|blockquote|form|input)\b", html)
    yield from _found(r"\*", re.sub("<code.*?</code>", "", html, flags=re.S))


def _gaps(text: str) -> list[str]:
    """A column may change its width."""
    return [
        re.sub(r"(?<=:)[<>^]?\d+(?=[,.}])", "", gap)
        for gap in set(_found(_GAP, re.sub("{{|}}", "", text)))
    ]


def _numbers(text: str) -> list[str]:
    return _found(
        r"\d+(?:[.,]\d+)*%?", re.sub(rf"(?<!\w){_GAP}|{_CODE}", " ", text, flags=re.ASCII)
    )


_KEPT: dict[str, dict[str, Callable[[str], Iterable[str]]]] = {
    "markdown": {
        "numbers": _numbers,
        "formulas": _formulas,
        "code": _code,
        "links": lambda text: _found(_LINK, text),
        "marks": lambda text: _found(_MARK, text),
        "layout": _structure,
        "columns": lambda text: _found(r"\|", text),
        "options": lambda text: _found(r"\*\*[A-E]\.?\*\*", text),
    },
    "text": {
        "numbers": _numbers,
        "gaps": _gaps,
        "code": lambda text: {*_found(_PYTHON, re.sub(_GAP, "", text))},
        "tags": lambda text: _found(r"</?[a-z]+\b[^>]*>", text),
    },
}


def _prose(text: str) -> str:
    others = f"{_FENCE}|{_CODE}|{_LINK}|{_MARK}|{_GAP}|{_PYTHON}|\\w*\\.\\w+|\\w+\\("
    titles = r"(?<=\d\), )\*.*?\*"  # of papers, which stay English
    return re.sub(f"{titles}|{others}", " ", text, flags=re.S | re.ASCII)


def differences(english: str, translated: str, kind: str, terms: dict[str, str]) -> Iterator[str]:
    for name, parts_of in _KEPT.get(kind, _KEPT["text"]).items():
        wanted, got = Counter(parts_of(english)), Counter(parts_of(translated))
        if wanted != got:
            lacks, adds = [*(wanted - got).elements()], [*(got - wanted).elements()]
            yield f"its {name} lack {lacks} and add {adds}"
    for term, usual in terms.items() if translated != english else ():
        found = re.search(rf"(?i)\b{term}\b", _prose(english))
        if found and not re.search(usual, translated):
            yield f"{found[0]!r} must be translated as {usual}"
