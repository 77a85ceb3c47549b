"""A report's words and tables, put in order as HTML or as text."""

import html
import textwrap
from collections.abc import Iterable, Iterator

from rocpr import language, sketch
from rocpr._support.display import escape, html_table, printable, text_table
from rocpr.language import tr
from rocpr.locale import fonts
from rocpr.reporting import _cautions, _paragraph, _tables, _verdict
from rocpr.reporting._numbers import Numbers, Source

_STYLE = """
body { font: 11pt/1.5 Own, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
body { color: black; background: white; overflow-wrap: break-word }
table { border-collapse: collapse; margin: 1em 0 } h2 { break-after: avoid }
th, td { border-bottom: 1px solid #bbb; padding: 0.2em 1.5em 0.2em 0; text-align: left }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 6em }
"""


def _tag(kind: str, text: str) -> str:
    return f"<{kind}>{escape(text)}</{kind}>"


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(_tag("p", text) for text in texts)


def _items(texts: Iterable[str]) -> str:
    return f"<ul>{''.join(_tag('li', text) for text in texts)}</ul>"


def view_of(n: Numbers) -> sketch.View:
    """The points to mark on the curves, and how far to zoom in."""
    points = {}
    for name, rule in (n.leading or n.rules).items():
        half = tr("{name} (dot: {rule}, on the half that judged it)", name=name, rule=rule.text)
        points[name] = half if rule.source is Source.SPLIT else rule.text, rule.counts
    furthest = max([n.most_fpr or 0, *(rule.counts.fpr for rule in n.leading.values())])
    ends = (step * 10.0**power for power in range(-7, 0) for step in (1, 2.5, 5))
    end = next((x for x in ends if 2 * furthest <= x < 0.5), 1) if furthest else 1
    return sketch.View(points, end, n.most_fpr)


def _answer(n: Numbers) -> Iterator[str]:
    yield f"<p>{_tag('strong', _verdict.verdict(n))}</p>"
    yield html_table(*_tables.headline(n))
    yield _paragraphs(_notes(n))
    yield sketch.curves(n.cases.rankings, view_of(n), bands=True)
    key = [tr("Bands are pointwise 95% intervals, and dashed grey lines are chance.")]
    yield _tag("p", language.sentences(key + [tr("The red line is the limit.")] * bool(n.most_fpr)))
    yield html_table(*_tables.areas(n)) * bool(n.leading)


def _notes(n: Numbers) -> list[str]:
    """What stands under the first table."""
    y = n.cases.main.y_true
    size = tr(
        "Brackets hold 95% intervals, from {positives:,} positives and {negatives:,} negatives.",
        positives=y.sum(),
        negatives=(~y).sum(),
    )
    first = [size, *_paragraph.rows_left_out(n), *_paragraph.adjustment(n), *_verdict.what_next(n)]
    return [language.sentences(first), *_cautions.marked(_cautions.of_the_verdict(n))]


def _notes_on_thresholds(n: Numbers) -> list[str]:
    half = tr(
        "{rule} was chosen on half of the rows, and is judged here on the other half.",
        rule=n.main_rule.text,
    )
    return [half] * bool(n.other_splits) + _cautions.marked(_cautions.of_the_thresholds(n))


def _classical(n: Numbers) -> Iterator[str]:
    y = n.cases.main.y_true
    if not (n.cases.weights or n.cases.groups) and 2 <= y.sum() <= len(y) - 2:
        yield _tag(
            "p", tr("To check against pROC or MedCalc, here is DeLong's method, unadjusted.")
        )
        yield html_table(*_tables.classical(n))


def body(n: Numbers, *, folded: bool) -> str:
    """The report as HTML. If `folded`, the parts for a paper take a click."""
    parts = {
        tr("The thresholds"): [
            html_table(*_tables.thresholds(n)),
            _paragraphs(_notes_on_thresholds(n)),
        ],
        tr("What to check"): [_items(_cautions.assumptions(n)), html_table(*_tables.source(n))],
        tr("Methods and results, for a paper"): [
            _paragraphs(_paragraph.methods_and_results(n)),
            _items(_paragraph.references(n)),
            *_classical(n),
        ],
    }
    forms = ["<h4>{}</h4>{}"] * 2 + ["<details><summary>{}</summary>{}</details>"]
    forms = forms if folded else ["<h2>{}</h2>{}"] * 3
    rest = (
        form.format(escape(k), "\n".join(part)) for form, (k, part) in zip(forms, parts.items())
    )
    return "\n".join([*_answer(n), *rest])


def as_text(n: Numbers) -> str:
    """The same for a terminal, without the curves and the parts for a paper."""

    def wrapped(texts: Iterable[str]) -> list[str]:
        return [textwrap.fill(printable(text), 95) for text in texts]

    parts = [
        wrapped([_verdict.verdict(n)]),
        [text_table(*_tables.headline(n)), *wrapped(_notes(n))],
        [text_table(*_tables.thresholds(n)), *wrapped(_notes_on_thresholds(n))],
        wrapped(_cautions.assumptions(n)),
    ]
    return "\n\n".join(map("\n".join, parts))


def document(n: Numbers) -> str:
    name = n.cases.file.path.name if n.cases.file else n.cases.main_name
    title = tr("Report on {name}", name=name)
    content = _tag("h1", title) + body(n, folded=False)
    head = f'<meta charset="utf-8"><title>{html.escape(printable(title))}</title>'
    head += f"<style>{fonts.face_for(content)}{_STYLE}</style>"
    head += '<meta name="viewport" content="width=device-width">'
    start = f'<!doctype html>\n<html lang="{language.current()}">'
    return f"{start}<head>{head}</head><body>\n{content}\n</body></html>\n"
