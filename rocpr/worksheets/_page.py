"""Problems as a page that prints well in black and white."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

_STYLE = """
@page { margin: 15mm }
body { font: 11pt/1.35 sans-serif; color: black; background: white; max-width: 180mm; margin: auto }
h1 { font-size: 16pt; margin: 3mm 0 }
h2 { font-size: 12pt; margin: 0 }
p { margin: 2mm 0 }
section { break-inside: avoid; border-top: 1px solid; padding: 3mm 0 }
table { border-collapse: collapse; margin: 2mm 0 }
th, td { border: 1px solid #666; padding: 0 2mm; height: 6.5mm; min-width: 8mm; text-align: center }
svg { width: 72mm; flex: none }
.beside { display: flex; gap: 8mm; align-items: flex-start }
.blank { margin-top: 5mm; white-space: nowrap }
"""


class Problem(NamedTuple):
    """Each field is HTML."""

    title: str
    task: str
    space: str  # where the learner works
    working: str  # the same space, filled in


def beside(*parts: str) -> str:
    return f'<div class="beside">{"".join(f"<div>{part}</div>" for part in parts)}</div>'


def blanks(*names: str) -> str:
    return "".join(f'<p class="blank">{name} = {"_" * 22}</p>' for name in names)


def grid(
    x: str, y: str, columns: int, rows: int, line: Iterable[Point] = (), dots: Iterable[Point] = ()
) -> str:
    """A unit square, ruled into columns and rows."""

    def place(point: Point) -> tuple[str, str]:
        return f"{50 + 200 * point[0]:.1f}", f"{210 - 200 * point[1]:.1f}"

    parts = []
    for i in range(columns + 1):
        across, _ = place((i / columns, 0))
        parts.append(f'<path d="M{across} 10v200" stroke="#999"/>')
        parts.append(f'<text x="{across}" y="227">{i / columns:g}</text>')
    for i in range(rows + 1):
        _, up = place((0, i / rows))
        parts.append(f'<path d="M50 {up}h200" stroke="#999"/>')
        parts.append(f'<text x="44" y="{up}" dy="4" text-anchor="end">{i / rows:g}</text>')
    if points := " ".join(",".join(place(point)) for point in line):
        parts.append(f'<polyline points="{points}" fill="none" stroke="black" stroke-width="2.5"/>')
    parts += ['<circle cx="{}" cy="{}" r="3.5"/>'.format(*place(dot)) for dot in dots]
    return (
        f'<svg viewBox="0 0 260 250" role="img" aria-label="A grid of {y} against {x}" '
        f'font-size="12" text-anchor="middle">{"".join(parts)}<text x="150" y="245">{x}</text>'
        f'<text transform="translate(11 110) rotate(-90)">{y}</text></svg>'
    )


def page(title: str, problems: Sequence[Problem], *, key: bool) -> str:
    title += ": key" if key else ""
    name = "" if key else blanks("Name").replace(" =", ":")
    sections = "\n".join(
        f"<section><h2>{i}. {p.title}</h2>{p.task}{p.working if key else p.space}</section>"
        for i, p in enumerate(problems, start=1)
    )
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_STYLE}</style></head><body><h1>{title}</h1>{name}"
        "<p>P is a positive and N a negative. A case is flagged when its score is at or above the "
        f"threshold. Answers may be left as fractions.</p>\n{sections}\n</body></html>\n"
    )
