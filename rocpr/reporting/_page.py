"""A report's words and tables as HTML."""

import html
from collections.abc import Iterator

from rocpr import language, sketch
from rocpr._support.display import count, escape, html_table, score
from rocpr.language import later, tr
from rocpr.locale import fonts
from rocpr.reporting import _words
from rocpr.reporting._numbers import Numbers
from rocpr.reporting._words import in_words

_STYLE = """
body { font: 11pt/1.5 Own, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
body { color: black; background: white; overflow-wrap: break-word }
table { border-collapse: collapse; margin: 1em 0 } h2 { break-after: avoid }
th, td { border-bottom: 1px solid #bbb; padding: 0.2em 1.5em 0.2em 0; text-align: left }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 6em }
"""
_MEASURES = {
    "sensitivity": later("Sensitivity (recall)"),
    "specificity": later("Specificity"),
    "ppv": later("Positive predictive value (precision)"),
    "npv": later("Negative predictive value"),
    "accuracy": later("Accuracy"),
    "lr_positive": later("Positive likelihood ratio"),
    "lr_negative": later("Negative likelihood ratio"),
}


def _tag(kind: str, text: str) -> str:
    return f"<{kind}>{escape(text)}</{kind}>"


def _data(n: Numbers) -> str:
    cases, y = n.cases, n.cases.main.y_true
    label, (yes, no) = cases.label, cases.classes
    counts = {tr("Rows in the file"): cases.file.rows} if cases.file else {}
    counts |= {
        tr("Rows used"): len(y),
        tr("Rows dropped for a missing value"): cases.rows_given - cases.rows_complete,
    }
    counts |= {
        tr("Positive ({label}: {yes})", label=label, yes=yes): y.sum(),
        tr("Negative ({label}: {no})", label=label, no=no): (~y).sum(),
    }
    rows = [[name, f"{size:,}"] for name, size in counts.items()]
    for name, r in cases.rankings.items():
        lowest, highest = score(r.y_score.min()), score(r.y_score.max())
        rows += [
            [
                tr("Lowest and highest {name}", name=name),
                tr("{lowest} and {highest}", lowest=lowest, highest=highest),
            ]
        ]
    if file := cases.file:
        rows += [
            [tr("Read with {option}", option=option), str(value)]
            for option, value in file.options.items()
        ]
        rows += [[tr("The file's fingerprint (start of its SHA-256)"), file.fingerprint[:12]]]
    return html_table([tr("The data"), file.path.name if file else tr("Value")], rows)


def _curves(n: Numbers) -> Iterator[str]:
    main, level = n.cases.main_name, _words.percent(n.gap_level)
    yield sketch.curves(n.cases.rankings, n.counts, bands=True)
    yield _tag(
        "p", tr("Each upright slice of a band is a 95% interval. Dashed grey lines are chance.")
    )
    rule = _words.rule(n)
    if n.chosen:
        yield _tag(
            "p",
            tr(
                "The dot is {rule} on the half that judged it, so it can lie off the curve.",
                rule=rule,
            ),
        )
    else:
        yield _tag("p", tr("The dot is {rule}.", rule=rule))
    ways = [tr("lower") if r.lower_is_positive else tr("higher") for r in n.cases.rankings.values()]
    yield html_table(
        [tr("Score"), tr("Positive if"), tr("AUC (95% interval)"), tr("AP (95% interval)")],
        [[name, way, *map(in_words, e.values())] for (name, e), way in zip(n.areas.items(), ways)],
    )
    if n.gaps:
        yield html_table(
            [tr("AUCs"), tr("Difference ({level} interval)", level=level), tr("Verdict")],
            [
                [
                    tr("{main} minus {name}", main=main, name=name),
                    in_words(gap),
                    _words.verdict(main, name, gap),
                ]
                for name, gap in n.gaps.items()
            ],
        )


def _threshold(n: Numbers) -> Iterator[str]:
    c, (yes, no), rule, total = n.rows, n.cases.classes, _words.rule(n), n.rows.total
    if n.chosen:
        yield _tag(
            "p",
            tr(
                "The rule {rule}, on the {total:,} rows that did not choose it.",
                rule=rule,
                total=total,
            ),
        )
    else:
        yield _tag("p", tr("The rule {rule}, on the {total:,} rows used.", rule=rule, total=total))
    if n.cases.weights:
        c = n.counts
        yield _tag(
            "p", tr("These counts are weighted: they are the cases that the rows stand for.")
        )
    counts = c.tp, c.fn, c.fp, c.tn
    digits = int(any(x % 1 for x in counts))
    cells = [f"{x:,.{digits}f}" if x >= 1 else count(x) for x in counts]
    yield html_table(
        [n.cases.label, tr("Flagged"), tr("Not flagged")], [[yes, *cells[:2]], [no, *cells[2:]]]
    )
    yield html_table(
        [tr("Weighted measure") if n.cases.weights else tr("Measure"), tr("Value (95% interval)")],
        [[tr(_MEASURES[name]), in_words(e)] for name, e in n.measures.items()],
    )


def _limit(n: Numbers) -> Iterator[str]:
    yield _tag("p", _words.against_the_limit(n))
    for doubt in _words.doubts_of_the_data(n):
        yield _tag("p", tr("Caution: {doubt}", doubt=doubt))
    limit = _words.percent(n.most_fpr or 0)
    header = [
        tr("Score"),
        tr("Recall, if its threshold were moved to an FPR of {limit} (95% interval)", limit=limit),
    ]
    yield html_table(header, [[name, in_words(e)] for name, e in n.at_fpr.items()]) * bool(n.at_fpr)


def body(n: Numbers, heading: str) -> str:
    """`heading` is the tag for each part's title."""
    cautions = "".join(_tag("li", caution) for caution in _words.cautions(n))
    parts = {
        tr("Methods and results"): [_tag("p", _words.paragraph(n))],
        tr("Cautions"): [f"<ul>{cautions}</ul>"],
        tr("The rows"): [_data(n)],
        tr("The curves"): _curves(n),
        tr("The threshold"): _threshold(n),
    }
    parts = {tr("Against your limit"): _limit(n), **parts} if n.most_fpr else parts
    return "\n".join(_tag(heading, title) + "\n".join(part) for title, part in parts.items())


def document(n: Numbers) -> str:
    name = n.cases.file.path.name if n.cases.file else n.cases.main_name
    title = tr("Report on {name}", name=name)
    content = _tag("h1", title) + body(n, "h2")
    head = f'<meta charset="utf-8"><title>{html.escape(title)}</title>'
    head += f"<style>{fonts.face_for(content)}{_STYLE}</style>"
    head += '<meta name="viewport" content="width=device-width">'
    start = f'<!doctype html>\n<html lang="{language.current()}">'
    return f"{start}<head>{head}</head><body>\n{content}\n</body></html>\n"
