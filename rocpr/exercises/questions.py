"""The lessons' multiple-choice questions, read from their cells."""

import re
from typing import NamedTuple

_OPTION = re.compile(r"(?m)^- \*\*([A-Z])\.\*\* (.*)\n?")
_LETTER = re.compile(r"\*\*([A-Z])\.?\*\*")


class Question(NamedTuple):
    """Its texts are Markdown."""

    asked: str
    options: dict[str, str]
    right: str
    reasons: dict[str, str]


def read_question(source: str) -> Question:
    """The question in a cell. The first folded paragraph has the right option's letter in bold."""
    task, _, folded = source.partition("<details>")
    paragraphs = folded.partition("</summary>")[2].partition("</details>")[0].strip().split("\n\n")
    reasons = {letter: text for text in paragraphs for letter in _LETTER.findall(text)}
    options = dict(_OPTION.findall(task))
    if len(options) < 2 or reasons.keys() != options.keys():
        raise ValueError(
            "A question lists its options as '- **A.** ...', and folds a paragraph for each, with "
            f"its letter in bold and the right one first. This has the options {[*options]}, "
            f"and reasons for {[*reasons]}."
        )
    right = next(iter(reasons))
    reasons[right] = _LETTER.sub("", reasons[right], count=1).strip()
    return Question(_OPTION.sub("", task).strip(), options, right, reasons)
