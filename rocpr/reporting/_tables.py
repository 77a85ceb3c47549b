"""A report's tables, each as a header and rows of text."""

from dataclasses import replace

from rocpr._checking.inputs import doubts_collected
from rocpr._support.display import count, number, score
from rocpr.language import later, tr
from rocpr.reporting._format import in_percent, in_words, p_value
from rocpr.reporting._numbers import AREAS, Numbers, Rule
from rocpr.reporting._paragraph import with_p_value
from rocpr.reporting._verdict import deciding
from rocpr.uncertainty import delong

Cells = tuple[list[str], list[list[str]]]
_MEASURES = {
    "auc": "AUC",
    "average_precision": later("Average precision (AP)"),
    "sensitivity": later("Sensitivity (recall)"),
    "specificity": later("Specificity"),
    "ppv": later("Positive predictive value (precision)"),
    "npv": later("Negative predictive value"),
    "accuracy": later("Accuracy"),
    "lr_positive": later("Positive likelihood ratio"),
    "lr_negative": later("Negative likelihood ratio"),
}


def _minus(n: Numbers, name: str) -> str:
    return tr("{main} minus {name}", main=n.cases.main_name, name=name)


def areas(n: Numbers) -> Cells:
    rows = [[name, *map(in_words, found.values())] for name, found in n.areas.items()]
    for name, gaps in n.differences.items():
        rows.append([_minus(n, name), *(with_p_value(n, gaps[area]) for area in AREAS)])
    return [tr("Score"), *(tr(_MEASURES[area]) for area in AREAS)], rows


def headline(n: Numbers) -> Cells:
    """The table that the verdict rests on. With a limit, it has the FPR for the specificity."""
    if not n.leading:
        return areas(n)
    rows = []
    for rule in n.leading.values():
        tnr = in_words(rule.measures["specificity"])
        second = in_percent(rule.fpr, n.most_fpr) if n.most_fpr else tnr
        rows.append([rule.text, in_words(rule.measures["sensitivity"]), second])
    for name, gaps in n.differences.items():
        cells = [with_p_value(n, gaps[measure]) for measure in deciding(n)]
        if n.most_fpr and not n.at_limit:
            e = gaps["specificity"]
            e = replace(e, value=-e.value, low=-e.high, high=-e.low)
            cells[1] = with_p_value(n, e, in_percent)
        rows.append([_minus(n, name), *cells, ""][:3])
    second = tr("False positive rate (FPR)") if n.most_fpr else tr(_MEASURES["specificity"])
    return [tr("Rule"), tr(_MEASURES["sensitivity"]), second], rows


def thresholds(n: Numbers) -> Cells:
    """A column for each rule, without the measures that the headline gave."""
    rules: list[Rule] = list(n.rules.values())
    cells = {
        "tp": tr("True positives"),
        "fn": tr("False negatives"),
        "fp": tr("False positives"),
        "tn": tr("True negatives"),
    }
    rows = []
    for cell, name in cells.items():
        counts = (getattr(rule.counts, cell) for rule in rules)
        rows.append(
            [name, *(f"{x:,.1f}".removesuffix(".0") if x >= 1 else count(x) for x in counts)]
        )
    for measure in n.main_rule.measures:
        if n.leading == n.rules and measure in deciding(n):
            continue
        if measure == "specificity" and n.most_fpr:
            rows.append(
                [tr("False positive rate (FPR)"), *(in_percent(r.fpr, n.most_fpr) for r in rules)]
            )
        else:
            rows.append([tr(_MEASURES[measure]), *(in_words(r.measures[measure]) for r in rules)])
    return [tr("Weighted") if n.cases.weights else tr("Measure"), *(r.text for r in rules)], rows


def classical(n: Numbers) -> Cells:
    """DeLong's own numbers, as other software prints them."""
    with doubts_collected():  # that they are too narrow is why the report has others
        found = {name: delong(r) for name, r in n.cases.rankings.items()}
        found |= {_minus(n, k): delong(n.cases.main, n.cases.rankings[k]) for k in n.differences}
    rows = [
        [
            name,
            in_words(e),
            number(e.standard_error),
            p_value(p) if (p := e.p_value) is not None and p >= 0 else "",
        ]
        for name, e in found.items()
    ]
    return [tr("Score"), "AUC", tr("Standard error"), tr("p-value") * bool(n.differences)], rows


def source(n: Numbers) -> Cells:
    """What someone needs to check that the file was read as it was meant."""
    rows, file = [], n.cases.file
    for name, r in n.cases.rankings.items():
        lowest, highest = score(r.y_score.min()), score(r.y_score.max())
        rows.append(
            [tr("Range of {name}", name=name), tr("{low} to {high}", low=lowest, high=highest)]
        )
    if file:
        rows += [
            [tr("Read with {option}", option=option), str(value)]
            for option, value in file.options.items()
        ]
        rows += [[tr("The file's fingerprint (start of its SHA-256)"), file.fingerprint[:12]]]
    return [tr("The data"), file.path.name if file else tr("Value")], rows
