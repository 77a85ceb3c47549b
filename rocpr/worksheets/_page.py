"""Problems as pages that print well in black and white.

The pages are cut here, since few browsers can put a name and a number on pages that they cut.
"""

from collections.abc import Sequence

from rocpr import language
from rocpr.language import later, tr
from rocpr.locale import fonts
from rocpr.worksheets._working import Problem

_STYLE = """
@page { margin: 15mm }
body { font: 11pt/1.35 Own, sans-serif; color: black; background: white }
body { max-width: 180mm; margin: auto }
h1 { font-size: 13pt; margin: 0; overflow-wrap: anywhere }
h2 { font-size: 12pt; margin: 0 }
p { margin: 2mm 0 }
section { break-inside: avoid; border-top: 1px solid; padding: 3mm 0 }
table { border-collapse: collapse; margin: 2mm 0 }
th, td { border: 1px solid #666; padding: 0 2mm; height: 6.5mm; min-width: 8mm; text-align: center }
svg { width: 72mm; flex: none }
.beside { display: flex; gap: 8mm; align-items: flex-start }
.page + .page { break-before: page }
header { display: flex; justify-content: space-between; gap: 8mm; padding: 3mm 0 }
header > :last-child { white-space: nowrap }
.blank { margin-top: 5mm; white-space: nowrap }
"""
_ROOM = 222  # millimetres under the header and the reminder, on Letter, which is shorter than A4
_REMINDER = later(
    "<p>P is a positive and N a negative. A case is flagged when its score is at or above the "
    "threshold. Answers may be left as fractions.</p>"
)


def pages(whose: str, problems: Sequence[Problem], *, key: bool, mark: str = "") -> str:
    """One person's pages. `whose` is HTML, and `mark` goes before each page's number."""
    bodies, room = [tr(_REMINDER)], _ROOM
    for i, p in enumerate(problems, start=1):
        if p.height > room:
            bodies, room = [*bodies, ""], _ROOM
        bodies[-1] += (
            f"<section><h2>{i}. {p.title}</h2>{p.task}{p.working if key else p.space}</section>\n"
        )
        room -= p.height
    return "".join(
        page(
            whose,
            tr("{mark}Page {number} of {count}", mark=mark, number=number, count=len(bodies)),
            body,
        )
        for number, body in enumerate(bodies, start=1)
    )


def page(heading: str, corner: str, body: str) -> str:
    return f'<div class="page"><header><h1>{heading}</h1><span>{corner}</span></header>{body}</div>'


def document(title: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{language.current()}"><head><meta charset="utf-8">'
        f"<title>{title}</title><style>{fonts.face_for(body)}{_STYLE}</style></head>"
        f"<body>{body}</body></html>\n"
    )
