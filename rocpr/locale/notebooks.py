"""A lesson in the current language, built from the English notebook."""

import ast
import io
import json
import re
import tempfile
import tokenize
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from rocpr import language

Cell = dict[str, Any]
_IMPORT = re.compile(r"(?m)^from rocpr\b")
SWITCH = re.compile(r"(?m)^from rocpr\.language import .*\n")


class Passage(NamedTuple):
    """A comment, or the inside of a string, and the bytes of the cell's code that it fills."""

    text: str
    start: int
    end: int
    form: str  # what stands before its words: "# ", "f", '"""' or nothing


def source_of(cell: Cell) -> str:
    """A cell's text, whether it is stored whole or as a list of lines."""
    return "".join(cell.get("source") or "")


def _code_of(cells: list[Cell]) -> Iterator[ast.AST]:
    for cell in cells:
        yield from ast.walk(ast.parse(source_of(cell))) if cell["cell_type"] == "code" else ()


def data_in(cells: list[Cell]) -> set[object]:
    """The strings that a lesson looks up or compares. They are data, wherever they stand."""
    used: list[ast.AST] = []
    for node in _code_of(cells):
        used += [node.slice] if isinstance(node, ast.Subscript) else []
        used += [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        used += (
            node.args if isinstance(node, ast.Call) and "checked" in ast.unparse(node.func) else []
        )
    inputs = _code_of([cell for cell in cells if "inputs" in cell["metadata"].get("tags", [])])
    constants = [node.value for node in used if isinstance(node, ast.Constant)]
    return {*constants, *(n.value for n in inputs if isinstance(n, ast.Constant) and _is_name(n))}


def _is_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and bool(re.fullmatch(r"[a-z_.\-]+", str(node.value)))


def _strings(node: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    if isinstance(node, ast.JoinedStr | ast.Constant):
        yield node
    elif not (isinstance(node, ast.keyword) and _is_name(node.value)):  # such as align="left"
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _inside(node: ast.expr) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_inside, node.values))
    if isinstance(node, ast.FormattedValue):
        conversion = f"!{chr(node.conversion)}" if node.conversion > 0 else ""
        layout = f":{_inside(node.format_spec)}" if node.format_spec else ""
        return f"{{{ast.unparse(node.value)}{conversion}{layout}}}"
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def passages(source: str, data: set[object]) -> Iterator[Passage]:
    """The words in a cell of code."""
    lines = source.encode().splitlines(keepends=True)
    starts = [sum(map(len, lines[:number])) for number in range(len(lines))]
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            start = starts[token.start[0] - 1] + len(token.line[: token.start[1]].encode())
            yield Passage(token.string[2:], start, start + len(token.string.encode()), "# ")
    for node in _strings(ast.parse(source)):
        text, start = _inside(node), starts[node.lineno - 1] + node.col_offset
        words = re.sub(r"\{[^{}]*\}|\w*_\w*", "", text)
        if re.search("[a-z]{2}", words) and text not in data:
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            form = '"""' if source.encode().startswith(b'"""', start) else ""
            yield Passage(text, start, end, "f" if isinstance(node, ast.JoinedStr) else form)


def _written(text: str, form: str) -> str:
    if form in ("", "f"):
        return form + json.dumps(text, ensure_ascii=False)
    return form + text + form * (form != "# ")


def translated_code(source: str, data: set[object], lesson: str) -> str:
    """The code with its words translated, if they all can be, and a line to set the language."""
    found = sorted(passages(source, data), key=lambda passage: -passage.start)
    code, texts = source.encode(), [language.translation(p.text, lesson) for p in found]
    for passage, text in zip(found, texts) if all(texts) else ():
        code = (
            code[: passage.start] + _written(str(text), passage.form).encode() + code[passage.end :]
        )
    why = language.tr("messages and figures in this language")
    switch = f"from rocpr.language import {language.current()}  # {why}\n"
    return _IMPORT.sub(lambda first: switch + first[0], code.decode(), count=1)


def read(path: Path) -> dict[str, Any]:
    """The lesson in the current language. Only the English one has stored outputs."""
    content: dict[str, Any] = json.loads(path.read_bytes())
    if language.current() != language.ENGLISH:
        data = data_in(content["cells"])
        for cell in content["cells"]:
            if cell["cell_type"] == "code":
                cell["source"] = translated_code(source_of(cell), data, path.stem)
                cell.update(execution_count=None, outputs=[])
            else:
                cell["source"] = language.tr_markdown(source_of(cell))
    return content


def run(content: dict[str, Any]) -> Any:
    """The notebook with its outputs."""
    import nbformat  # here, since few callers run a lesson
    from nbclient import NotebookClient

    notebook = nbformat.reads(json.dumps(content), as_version=4)
    with tempfile.TemporaryDirectory() as scratch:  # some notebooks write files
        client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
        client.extra_arguments = ["--log-level=ERROR"]
        return client.execute(cwd=scratch)
