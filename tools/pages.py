"""The Markdown pages that have a twin in each language, and the twins that GitHub shows."""

import os
import re
from pathlib import Path

from rocpr import language
from tools.lessons import HEADING, REPOSITORY

WITH_TWIN_FILES = [REPOSITORY / "README.md", REPOSITORY / "docs/teaching.md"]
TRANSLATED = [*WITH_TWIN_FILES, *sorted(REPOSITORY.glob("tools/site/pages/*.md"))]
_FENCE = r"```.*?```"


def blocks_of(text: str) -> list[str]:
    """Paragraphs, lists, tables and code, with the gaps between them at the odd places."""
    return [part for pair in re.findall(rf"(?s)({_FENCE}|.+?)(\n\n+|\n?\Z)", text) for part in pair]


def anchor_of(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def translated(path: Path) -> str:
    """Each heading keeps its English anchor, so that links hold in any language."""
    blocks, code = blocks_of(path.read_text(encoding="utf-8")), language.current()
    if code == language.ENGLISH or path not in TRANSLATED:
        return "".join(blocks)
    for i, block in enumerate(blocks):
        blocks[i] = language.tr_markdown(block)
        if block.startswith("```python"):
            switch = f"from rocpr.language import {code}\n"
            blocks[i] = blocks[i].replace("from rocpr", f"{switch}from rocpr", 1)
        if heading := HEADING.match(block):
            blocks[i] = f'<a id="{anchor_of(heading[2])}"></a>\n\n{blocks[i]}'
    return re.sub(r"(?m)^uv run rocpr start$", rf"\g<0> --language {code}", "".join(blocks))


def twins() -> dict[Path, str]:
    """What each twin file should hold, in the current language."""
    files, code = {}, language.current()
    for path in WITH_TWIN_FILES:
        switch = f"[{language.name(code)}]({path.stem}.{code}.md)"
        text = translated(path).replace(switch, f"[English]({path.name})")
        for other in set(WITH_TWIN_FILES) - {path}:
            link = Path(os.path.relpath(other, path.parent)).as_posix().removesuffix(".md")
            text = text.replace(f"]({link}.md", f"]({link}.{code}.md")
        made = f"<!-- Built from {path.name} and rocpr/locale/{code}.po. Edit those. -->"
        files[path.with_suffix(f".{code}.md")] = f"{made}\n\n{text}"
    return files
