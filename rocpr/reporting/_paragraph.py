"""Methods and results, as a paper gives them."""

from collections.abc import Callable, Iterator

from rocpr._support.version import VERSION
from rocpr.language import later, sentences, tr
from rocpr.reporting import _cautions, _verdict
from rocpr.reporting._format import goal, in_words, joined, p_value, percent
from rocpr.reporting._numbers import Numbers, Rule, Source
from rocpr.uncertainty import Design, Estimate

_PAPERS = {
    "Agresti": "Agresti A, Min Y (2005). Simple improved confidence intervals for comparing "
    "matched proportions. Statistics in Medicine 24, 729-740.",
    "DeLong": "DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or "
    "more correlated receiver operating characteristic curves: a nonparametric approach. "
    "Biometrics 44, 837-845.",
    "Efron": "Efron B (1979). Bootstrap methods: another look at the jackknife. Annals of "
    "Statistics 7, 1-26.",
    "Kish": "Kish L (1965). Survey Sampling. Wiley.",
    "Newcombe": "Newcombe RG (2006). Confidence intervals for an effect size measure based on the "
    "Mann-Whitney statistic. Part 2: asymptotic methods and evaluation. Statistics in Medicine "
    "25, 559-573.",
    "Obuchowski": "Obuchowski NA (1997). Nonparametric analysis of clustered ROC curve data. "
    "Biometrics 53, 567-578.",
    "Wilson": "Wilson EB (1927). Probable inference, the law of succession, and statistical "
    "inference. Journal of the American Statistical Association 22, 209-212.",
}
_SOURCES = {
    Source.FIXED: later("For {names}, the threshold was fixed in advance."),
    Source.ONLY: later("With only two values, {names} had no threshold to choose."),
    Source.AT_LIMIT: later(
        "For the comparison, each score was set to its most sensitive threshold with a false "
        "positive rate (FPR) of at most {goal}."
    ),
    Source.SAFE: later(
        "For {names}, the threshold was the loosest whose false positive rate (FPR) had its "
        "interval within {goal} or, failing that, was lowest."
    ),
    Source.SPLIT: later(
        "The threshold of {names} was chosen on a random half of the cases, for the highest "
        "positive predictive value at a sensitivity of at least {goal}, and was evaluated on the "
        "other half."
    ),
}


def references(n: Numbers) -> list[str]:
    unused = {
        "Agresti": not (n.differences and n.leading) or n.at_limit,
        "Efron": not n.at_limit,
        "Kish": not n.cases.weights,
        "Obuchowski": not n.cases.groups,
    }
    return [paper for author, paper in _PAPERS.items() if not unused.get(author)]


def with_p_value(n: Numbers, gap: Estimate, form: Callable[[Estimate], str] = in_words) -> str:
    """A gap in words, with its interval and its p-value, both adjusted alike."""
    p = min(1, len(n.differences) * (gap.p_value or 0))
    return tr("{gap}, {p}", gap=form(gap), p=p_value(p))


def rows_left_out(n: Numbers) -> Iterator[str]:
    if n.cases.lacking:
        yield tr(
            "We left out {positives:,} positive and {negatives:,} negative rows for a missing "
            "value of {names}.",
            positives=n.cases.left_out[0],
            negatives=n.cases.left_out[1],
            names=tr(" or ").join(n.cases.lacking),
        )


def adjustment(n: Numbers) -> Iterator[str]:
    if (count := len(n.differences)) > 1:
        yield tr(
            "For each measure, the differences' intervals and p-values are adjusted for {count} "
            "comparisons (Bonferroni).",
            count=count,
        )


def _data(n: Numbers) -> Iterator[str]:
    cases, y = n.cases, n.cases.main.y_true
    if cases.file and cases.file.rows != cases.rows_given:
        yield tr(
            "The file held {held:,} rows, of which {given:,} were selected beforehand.",
            held=cases.file.rows,
            given=cases.rows_given,
        )
    yield tr(
        "We analysed {used:,} rows, of which {positives:,} were positive ({label}: {yes}) and "
        "{negatives:,} were negative ({label}: {no}).",
        used=len(y),
        positives=y.sum(),
        negatives=(~y).sum(),
        label=cases.label,
        yes=cases.classes[0],
        no=cases.classes[1],
    )
    yield from rows_left_out(n)
    if unlabelled := cases.rows_given - cases.rows_complete - sum(cases.left_out):
        yield tr("We left out {count:,} with no label.", count=unlabelled)
    if weightless := cases.rows_complete - len(y):
        yield tr("We left out {count:,} with a weight of 0.", count=weightless)
    lower = [name for name, r in cases.rankings.items() if r.lower_is_positive]
    if lower:
        yield tr("Lower values of {names} pointed to the positive class.", names=joined(lower))


def _methods(n: Numbers) -> Iterator[str]:
    cases, design = n.cases, Design(n.cases.main)
    for source, words in _SOURCES.items():
        rules = n.leading if n.at_limit else n.rules
        if names := [name for name, rule in rules.items() if rule.source is source]:
            yield tr(words, names=joined(names), goal=goal(n.most_fpr or n.least_recall))
    yield tr(
        "Brackets hold 95% confidence intervals from the Python package rocpr {version}: for "
        "proportions, the score interval (Wilson, 1927); for the area under the ROC curve (AUC), "
        "the outer ends of the score interval (Newcombe, 2006) and the logit interval, with "
        "the variance of DeLong et al. (1988).",
        version=VERSION,
    )
    if cases.weights:
        yield tr(
            "Rows were weighted by {weights}. The intervals use effective sample sizes (Kish, "
            "1965), and rocpr's own allowance for thinly sampled strata.",
            weights=cases.weights,
        )
    if cases.groups:
        yield tr(
            "The rows fell into {count:,} groups by {groups}, which were treated as clusters "
            "(Obuchowski, 1997).",
            count=cases.main.group_numbers.max() + 1,
            groups=cases.groups,
        )
    if n.at_limit:
        yield tr(
            "Sensitivities were compared by a paired, smoothed percentile bootstrap (Efron, 1979), "
            "with the thresholds set afresh in each of 2,000 resamples."
        )
    elif n.differences and n.leading:
        yield tr(
            "Sensitivities and specificities were compared in pairs by the adjusted Wald method "
            "(Agresti and Min, 2005)."
        )
    if n.differences:
        yield tr(
            "AUCs were compared by DeLong's paired test, with Student's t on {degrees:g} degrees "
            "of freedom, and rocpr's own lower bound on the variance for samples with few errors.",
            degrees=round(design.degrees_of_freedom, 1),
        )
    yield from adjustment(n)


def _result_of(n: Numbers, rule: Rule) -> Iterator[str]:
    c, shown = rule.rows, {name: in_words(e) for name, e in rule.measures.items()}
    if rule.source is Source.AT_LIMIT:
        yield tr(
            "{rule} reached an FPR of {fpr}, with sensitivity {sensitivity}.",
            rule=rule.text,
            fpr=percent(rule.counts.fpr, n.most_fpr),
            sensitivity=shown["sensitivity"],
        )
        return
    if not n.cases.weights:  # or the counts would not match the rates
        yield tr(
            "{rule} correctly identified {tp:,} of {positives:,} positives and {tn:,} of "
            "{negatives:,} negatives.",
            rule=rule.text,
            tp=c.tp,
            positives=c.tp + c.fn,
            tn=c.tn,
            negatives=c.tn + c.fp,
        )
    yield tr(
        "{rule} had sensitivity {sensitivity}, specificity {specificity}, positive predictive "
        "value {ppv} and negative predictive value {npv}, at a prevalence of {prevalence}.",
        rule=rule.text,
        prevalence=percent(rule.counts.prevalence),
        **shown,
    )


def _gaps(n: Numbers, measures: list[str]) -> Iterator[str]:
    names = {"auc": "AUC", "sensitivity": tr("sensitivity"), "specificity": tr("specificity")}
    for name, gaps in n.differences.items():
        for measure in measures:
            yield tr(
                "The difference in {measure}, {main} minus {name}, was {gap}.",
                measure=names[measure],
                main=n.cases.main_name,
                name=name,
                gap=with_p_value(n, gaps[measure]),
            )


def _results(n: Numbers) -> Iterator[str]:
    for name, areas in n.areas.items():
        yield tr("{name} had an AUC of {auc}.", name=name, auc=in_words(areas["auc"]))
    yield from _gaps(n, ["auc"])
    for rule in n.leading.values():
        yield from _result_of(n, rule)
    yield from _gaps(n, _verdict.deciding(n) if n.leading else [])
    yield from _verdict.comparisons(n)
    yield from _verdict.against_the_limit(n)
    for rule in () if n.leading else n.rules.values():
        yield from _result_of(n, rule)


def methods_and_results(n: Numbers) -> list[str]:
    doubts = _cautions.marked(_cautions.of_the_verdict(n))
    doubts += _cautions.marked(_cautions.of_the_thresholds(n))
    return [sentences([*_data(n), *_methods(n)]), sentences([*_results(n), *doubts])]
