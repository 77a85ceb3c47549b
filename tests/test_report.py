"""A report's numbers, words, page and figure."""

import csv
import html
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pytest import approx
from scipy import stats
from sklearn import metrics

from rocpr import Ranking, Table, compare, datasets, delong, intervals, read_table, report
from rocpr.reporting._threshold import shortest, split_trials

ILL, MARKER = "<b>ill & $x$", "<script>µg/L"
Y = np.arange(113) % 3 == 0


@pytest.fixture(autouse=True)
def _empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def scores(gap):
    return (np.random.default_rng(113 + int(10 * gap)).normal(size=113) + gap * Y).round(2)


def of(columns, **options):
    with open("study v1.2.csv", "w", newline="", encoding="utf-8") as file:
        rows = zip(np.where(Y, ILL, "well"), *columns.values())
        csv.writer(file).writerows([["state", *columns], *rows])
    options = {"label": "state", "positive": ILL, "scores": list(columns)[:1], **options}
    return report(read_table("study v1.2.csv"), **options)


def words_of(page):
    return " ".join(html.unescape(re.sub("<.*?>", " ", re.sub("</?span>", "", page))).split())


def dots_of(page):
    """Those of the ROC curve and of the PR curve, as shares of the way along each axis."""
    return [
        [((float(x) - 50) / 200, (210 - float(y)) / 200) for x, y in dots]
        for dots in (re.findall('cx="(.*?)" cy="(.*?)"', s) for s in page.split("</svg>")[:2])
    ]


def share(hits, total):
    low, high = stats.binomtest(hits, total).proportion_ci(method="wilson")
    return f"{hits / total:.3f} ({low:.3f} to {high:.3f})"


def test_the_page_of_one_score_with_a_cut_off_fixed_in_advance():
    marker = scores(-1.5)
    r = of({MARKER: ["NA", *marker[1:]]}, lower_is_positive=[MARKER], cut_off=(MARKER, -0.5))
    paths = r.save("out v1.2")
    assert [path.name[8:] for path in paths] == [".html", ".png", ".svg", ".csv"]
    page, y, marker = paths[0].read_text("utf-8"), Y[1:], marker[1:]
    tn, fp, fn, tp = metrics.confusion_matrix(y, marker <= -0.5).ravel().tolist()
    for words in [
        "Report on study v1.2.csv",
        f"We analysed 112 rows, of which 37 were positive (state: {ILL}) and 75 were negative",
        "We left out 1 positive and 0 negative rows",
        f"Lower values of {MARKER} pointed to the positive class",
        f"{MARKER} had an AUC of {metrics.roc_auc_score(y, -marker):.3f} (",
        f") {metrics.average_precision_score(y, -marker):.3f} (",
        f"The rule {MARKER} ≤ -0.5 caught {tp / 37:.1%} of the positives",
        "was fixed in advance",
        f"True positives {tp} False negatives {fn} False positives {fp} True negatives {tn}",
        f"sensitivity {share(tp, tp + fn)}, specificity {share(tn, tn + fp)}",
        f"Positive predictive value (precision) {share(tp, tp + fp)}",
        f"rocpr {importlib.metadata.version('rocpr')}",
        "Wilson EB (1927)",
    ]:
        assert words in words_of(page)
    assert not re.search("thyroid|practice|random|compar", words_of(page))
    assert "<script" not in page and "<b>" not in page
    assert not re.search("src=|href=", page)
    on_roc, on_pr = dots_of(page)
    assert on_roc == [approx((fp / (fp + tn), tp / (tp + fn)), abs=0.001)]
    assert on_pr == [approx((tp / (tp + fn), tp / (tp + fp)), abs=0.001)]
    assert r.paragraph in words_of(r._repr_html_())
    # The smallest type is 11 points, and must stay above 8 in a column of 85 mm.
    assert 11 * (85 / 25.4) / (Image.open(paths[1]).width / 300) > 8
    *_, last = csv.DictReader(paths[3].read_text("utf-8-sig").splitlines())
    assert list(last.items())[-2:] == [("f1", last["f1"]), ("specificity", "0.0")]


def test_the_figure_shows_the_curves_and_the_result():
    name = "the probability of readmission within thirty days, from the second model"
    r = of({name: scores(1), "b": scores(2)}, scores=[name, "b"], cut_off=0.3)
    figure, c = r.figure(), Ranking(Y, scores(1)).at(0.3)
    roc, pr = ({line.get_gid(): line.get_xydata() for line in ax.lines[::-1]} for ax in figure.axes)
    assert roc["point"].tolist() == [[c.fpr, c.tpr]]
    assert pr["point"].tolist() == [[c.recall, c.precision]]
    fpr, tpr, _ = metrics.roc_curve(Y, scores(1), drop_intermediate=False)
    assert roc["curve"] == approx(np.c_[fpr, tpr])
    labels = [label for ax in figure.axes for label in (ax.get_xlabel(), ax.get_ylabel())]
    assert [re.search(r"\((.*)\)", x)[1] for x in labels] == ["FPR", "TPR", "recall", "precision"]
    first, _, dot = (text.get_text() for text in figure.legends[0].get_texts())
    assert first.replace("\n", " ").startswith(f"{name} AUC {metrics.auc(fpr, tpr):.3f}, AP")
    assert dot.replace("\n", " ") == f"{name} ≥ 0.3"
    figure.draw_without_rendering()
    top, bottom, key = (part.get_tightbbox() for part in (*figure.axes, figure.legends[0]))
    assert key.y1 < bottom.y0 < bottom.y1 < top.y0 and key.width < figure.bbox.width


def test_each_score_is_compared_with_the_first_and_they_share_the_risk():
    main = scores(1)
    others = {"better": scores(4), "alike": main[::-1] * 0.01 + main, "reversed": -scores(2)}
    r = of({"main": main, **others}, scores=["main", *others])
    for words in [
        "better had a higher AUC than main",
        "do not settle whether main has a higher or a lower AUC than alike",
        "main had a higher AUC than reversed",
        "Caution: The AUC of reversed is below one half",
        "adjusted for 3 comparisons (Bonferroni)",
        "of 19 positives",
    ]:
        assert words in r.paragraph
    pair = Ranking(Y, main), Ranking(Y, others["better"])
    assert r.gaps["better"] == compare(*pair, level=1 - 0.05 / 3)["auc"]


def test_weights_and_groups_reach_every_number():
    w, who = np.where(scores(1) > 1, 1, 10), np.arange(113) // 4
    r = of({"s": scores(1), "w": w, "who": who}, weights="w", groups="who", cut_off=1)
    expected = intervals(Ranking(Y, scores(1), weights=w, groups=who), threshold=1)
    assert r.areas["s"] | r.measures == expected
    assert r.measures["sensitivity"].value == approx(w[Y & (scores(1) >= 1)].sum() / w[Y].sum())
    c = Ranking(Y, scores(1), weights=w).at(1)
    assert f"True positives {c.tp:.0f} False negatives {c.fn:.0f} False" in words_of(r.html)
    assert "weighted by w" in r.paragraph and "29 groups by who" in r.paragraph
    assert not any("Each row" in caution for caution in r.cautions)


def test_a_split_keeps_groups_whole_and_judges_on_the_other_half():
    s, who = np.random.default_rng(0).normal(size=113) + Y, np.arange(113) // 4
    for threshold, judges in split_trials(Ranking(Y, s, groups=who), 0.8, 5):
        chose = ~np.isin(who, judges.groups)
        assert chose.sum() + len(judges.y_true) == 113 and 50 < chose.sum() < 63
        c = Ranking(Y[chose], s[chose])
        assert c.at(threshold).precision == c.counts.precision[c.counts.recall >= 0.8].max()


def test_the_reported_sensitivity_holds_that_of_its_threshold():
    rng, y, held = np.random.default_rng(0), np.arange(250) < 50, []
    for _ in range(200):
        threshold, judges = next(split_trials(Ranking(y, rng.normal(size=250) + 2 * y), 0.9, 1))
        e = intervals(judges.at(threshold))["sensitivity"]
        held.append(e.low <= stats.norm.sf(threshold - 2) <= e.high)
    assert np.mean(held) > 0.92


def test_rows_that_weigh_nothing_are_not_counted():
    table = {"y": [1, 1, 1, 0, 0, 0], "s": [5, 4, 1, 2, 3, 6], "w": [1, 1, 0, 1, 1, 0]}
    paragraph = report(table, label="y", scores="s", weights="w", cut_off=4).paragraph
    assert "left out 2 with a weight of 0" in paragraph and "of which 2 were positive" in paragraph


@pytest.mark.parametrize("design", [{}, {"weights": "w"}, {"groups": "g"}, {"most_fpr": 0.2}])
def test_the_order_of_the_rows_does_not_matter(design):
    rows = np.arange(113)
    columns = {"y": Y, "s": scores(1).round(), "t": scores(2), "w": 1 + rows % 5, "g": rows // 2}
    both = ({name: column[::way] for name, column in columns.items()} for way in (1, -1))
    assert len({report(t, label="y", scores=["s", "t"], **design).paragraph for t in both}) == 1


@pytest.mark.filterwarnings("ignore:This interval is likely to be too narrow")
def test_the_page_opens_with_a_verdict_a_table_and_the_curves():
    r = of({"new": scores(2), "old": scores(1)}, scores=["new", "old"])
    assert r.verdict == "new had a higher AUC than old."
    assert r.html.index(r.verdict) < r.html.index("new minus old") < r.html.index("<svg")
    assert len(words_of(r.html.partition("<svg")[0]).split()) < 70
    e = delong(Ranking(Y, scores(2)), Ranking(Y, scores(1)))
    assert f"({e.low:.3f} to {e.high:.3f}) {e.standard_error:.3f} p " in words_of(r.page)
    assert "DeLong ER" in r.page and len(r.figure(pr=False).axes) == 1


def test_each_score_has_a_cut_off_of_its_own():
    cut_off = {"new": 1, "old": 0.5}
    r = of({"new": scores(3), "old": scores(1)}, scores=["new", "old"], cut_off=cut_off)
    gaps = compare(Ranking(Y, scores(3)), Ranking(Y, scores(1)), threshold=(1, 0.5))
    assert r.differences == {"old": gaps}
    assert r.verdict.startswith("new ≥ 1 had both a higher sensitivity and a higher specificity")


def test_at_a_limit_each_score_shows_the_fpr_that_it_reached_on_a_zoomed_curve():
    y = np.arange(2200) < 200
    new = np.repeat([5, 4, 1, 5, 4, 1], [60, 110, 30, 4, 20, 1976])
    old = np.repeat([5, 1, 5, 2, 1], [100, 100, 7, 993, 1000])
    r = report({"y": y, "new": new, "old": old}, label="y", scores=["new", "old"], most_fpr=0.01)
    assert "tied scores hold them to FPRs of 0.20% and 0.35%" in r.verdict
    assert "new ≥ 4 has an FPR of 1.2% and a sensitivity of 0.850" in r.cautions[0]
    assert dots_of(r.html)[0] == [approx((0.002 / 0.025, 0.3)), approx((0.0035 / 0.025, 0.5))]
    ax = r.figure().axes[0]
    (limit,) = (line for line in ax.lines if line.get_gid() == "limit")
    assert ax.get_xlim()[1] == 0.025 and limit.get_xdata()[0] == 0.01


def test_the_verdict_is_about_a_cut_off_if_one_is_given():
    options = {"scores": ["new", "old"], "most_fpr": 0.2}
    columns = {"new": scores(3), "old": scores(1.5)}
    at_limit, strict = of(columns, **options), of(columns, cut_off=4, **options)
    assert at_limit.verdict == "With the FPR held to 20%, new had a higher sensitivity than old."
    assert f"on new cases, use new ≥ {at_limit.threshold:g} or old ≥" in at_limit.html
    assert re.match("old ≥ .* had a higher sensitivity than new ≥ 4", strict.verdict)


def test_no_threshold_is_advised_that_could_break_the_limit():
    r = of({"a": scores(3), "b": scores(1)}, scores=["a", "b"], most_fpr=0.01)
    assert "No threshold is shown to stay within the limit" in r.html


def test_a_trade_between_sensitivity_and_specificity_is_no_win():
    r = of({"a": scores(1), "b": scores(2)}, scores=["a", "b"], cut_off={"a": -1, "b": 2.5})
    assert "but a lower specificity" in r.verdict and "compare them at one FPR" in r.html


def test_an_unsettled_gap_is_settled_by_the_positives_that_it_asks_for():
    def of_copies(times):
        columns = {"y": Y, "a": scores(1.5), "b": scores(1)}
        table = {name: column.repeat(times) for name, column in columns.items()}
        return report(table, label="y", scores=["a", "b"])

    more = int(re.search(r"about (\d+) more positives", of_copies(1).html)[1])
    larger = of_copies(round(1 + more / 38))
    assert 0.001 < larger.gaps["b"].p_value < 0.02 and "more positives" not in larger.html


def test_rows_that_a_rivals_blanks_leave_out_are_counted_by_class():
    rival = np.where(Y & (scores(1) < 0.5), "", scores(2))
    r = of({"s": scores(1), "rival": rival}, scores=["s", "rival"], cut_off=0.5)
    assert f"left out {(rival == '').sum()} positive and 0 negative rows" in r.paragraph
    assert "Caution: Missing values of rival left out" in r.html.partition("<svg")[0]


def test_rounding_hides_no_false_alarm():
    y, s = np.arange(100_050) < 50, np.arange(100_050) < 65
    paragraph = report({"y": y, "s": s}, label="y", scores="s").paragraph
    assert re.search(r"specificity 0.9998. \(0.9997. to 0.9999.\)", paragraph)


def test_a_threshold_that_other_splits_would_change_greatly_is_in_the_paragraph():
    assert "Caution: With 40 other random splits" in of({"s": scores(1)}).paragraph
    y = np.arange(4000) < 2000
    steady = {"y": y, "s": np.random.default_rng(0).normal(3 * y)}
    assert "other random splits" not in report(steady, label="y", scores="s").paragraph


def test_it_takes_ordered_categories():
    grades = pd.cut(scores(1), [-9, 0, 1, 9], labels=["mild", "fair", "bad"])
    r = report(pd.DataFrame({"y": Y, "s": grades}), label="y", scores="s", cut_off="fair")
    assert r.measures["sensitivity"].value == np.mean(scores(1)[Y] > 0) and "≥ fair" in r.verdict


@pytest.mark.parametrize(
    ("values", "lower", "expected"),
    [
        ([0.9, 0.43059386336084315, 0.4211], False, 0.43),
        ([0.1, 0.43059386336084315, 0.4411], True, 0.44),
        ([0.9, 0.3, 0.29], False, 0.3),
        ([-1, -1234.5, -1301], False, -1300),
        (np.float32([0.9, 0.7, 0.6999]), False, 0.7),
        ([2**60 + 2, 2**60 + 1, 2**60], False, 2**60 + 1),
    ],
)
def test_a_threshold_is_the_shortest_number_that_flags_the_same_cases(values, lower, expected):
    r = Ranking([1, 1, 0], values, lower_is_positive=lower)
    assert shortest(r, r.thresholds[2]) == expected


@pytest.mark.filterwarnings("ignore:The header is one name short")
@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("y,s\n1,1\n1,0\n0,0\n0,0\n", "only 0 and 1"),
        ("y,s\n1,5\n1,4\n0,3\n0,2\n0,-99\n0,-99\n", "-99 in 2 of its rows"),
        ("y;x;s\n1;0,5;1,250\n1;1;2,250\n0;1;1,100\n0;1;1,050\n", "decimal mark"),
        ("y;s\na;1;5\nb;1;4\nc;0;3\nd;0;2\n", "one name short"),
    ],
)
def test_a_doubt_on_the_way_is_saved_and_is_in_the_paragraph(text, doubt):
    Path("a.csv").write_text(text)
    r = report(read_table("a.csv"), label="y", scores=["s"])
    assert doubt in r.cautions[0] and r.cautions[0] in r.paragraph
    assert words_of(r.save("a_report")[0].read_text("utf-8")).count(r.cautions[0]) == 2


@pytest.mark.parametrize("answers", [(1, 0), ("Yes", "no"), (True, False)])
def test_a_yes_or_no_is_judged_on_every_case(answers):
    r = of({"said": np.where(scores(1) > 0.9, *answers)})
    assert r.threshold == 1 and "no threshold to choose" in r.paragraph
    assert r.measures["sensitivity"].value == np.mean(scores(1)[Y] > 0.9)


def test_a_limit_on_the_fpr_takes_the_place_of_the_least_recall():
    r = of({"s": scores(2)}, most_fpr=0.1)
    assert "is shown to be within the limit of 10%" in r.verdict
    assert r.threshold > of({"s": scores(2)}, least_recall=1).threshold
    assert "not shown to be within" in of({"s": scores(2)}, cut_off=1.5, most_fpr=0.1).verdict
    assert "at least 3,838 separate" in of({"s": scores(2)}, most_fpr=0.001).paragraph
    assert "Caution" not in of({"s": scores(2)}, cut_off=2, most_fpr=0.2).paragraph


def test_a_threshold_chosen_for_a_limit_truly_keeps_to_it():
    rng, y = np.random.default_rng(0), np.arange(1200) < 200
    tables = (Table({"y": y, "s": rng.normal(2 * y)}) for _ in range(30))
    found = [report(t, label="y", positive=True, scores="s", most_fpr=0.1) for t in tables]
    fprs = np.array([1 - NormalDist().cdf(r.threshold) for r in found])
    assert (fprs <= 0.1).sum() >= 27 and fprs.mean() > 0.07


@pytest.mark.parametrize(
    ("limit", "words"), [(0.045, "is not shown to be within"), (0.005, "is over the limit")]
)
def test_on_ratings_the_chosen_rule_always_flags_something(limit, words):
    ratings = np.repeat([5, 3, 5, 3, 1], [100, 100, 40, 160, 800])
    table = Table({"y": np.arange(1200) < 200, "s": ratings})
    found = report(table, label="y", positive=True, scores="s", most_fpr=limit)
    assert 3 < found.threshold <= 5 and words in found.paragraph


@pytest.mark.parametrize(
    ("false_alarms", "advice"),
    [(1, "more negatives"), (2, "more negatives"), (4, "finer scores"), (40, "finer scores")],
)
def test_the_strictest_threshold_is_not_told_to_be_stricter(false_alarms, advice):
    ratings = np.repeat([5, 1, 5, 1], [30, 20, false_alarms, 200 - false_alarms])
    table = Table({"y": np.arange(250) < 50, "s": ratings})
    found = report(table, label="y", positive=True, scores="s", most_fpr=0.01)
    said = [w for w in ("more negatives", "finer scores", "a stricter") if w in found.paragraph]
    assert said == [advice]


@pytest.mark.parametrize("cut_off", [None, 3])
@pytest.mark.parametrize("at_the_top", range(5, 14))
def test_finer_scores_are_asked_for_by_what_all_the_rows_show(at_the_top, cut_off):
    ratings = np.repeat([5, 1, 5, 3, 1], [60, 40, at_the_top, 1, 999 - at_the_top])
    table = Table({"y": np.arange(1100) < 100, "s": ratings})
    found = report(table, label="y", positive=True, scores="s", most_fpr=0.01, cut_off=cut_off)
    verdict = found.paragraph
    assert ("finer scores" in verdict) == (at_the_top > 10)
    assert not ("finer scores" in verdict and "a stricter" in verdict)


def test_a_stricter_threshold_is_advised_where_there_is_one():
    found = of({"s": np.arange(113) % 10}, cut_off=8, most_fpr=0.2)
    assert "use a stricter threshold." in found.paragraph


def test_with_no_false_alarm_only_more_negatives_can_help():
    found = of({"s": np.arange(113) % 3}, cut_off=0, lower_is_positive=True, most_fpr=0.01)
    assert "label more negatives: at least 381" in found.paragraph


def test_a_report_says_what_it_rests_on():
    def cautions(**design):
        columns = {"y": [1, 1, 0, 0], "s": [3, 0, 2, 1], "w": [1, 1, 2, 16], "row": [1, 2, 3, 4]}
        table = Table(columns | {"g": [1, 2, 1, 2]})
        found = report(table, label="y", positive=1, scores="s", cut_off=2, most_fpr=0.2, **design)
        return " ".join(found.cautions)

    assert "counted once" in cautions() and "a separate case" in cautions()
    assert "a separate case" in cautions(groups="row")
    assert "a separate case" not in cautions(groups="g")
    assert "10.0% of all cases are positive, and s ≥ 2 flags 15.0%" in cautions(weights="w")


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        (0.3, "is shown to be within"),
        (0.1, "is not shown to be within"),
        (0.01, "is over the"),
    ],
)
def test_a_report_with_a_limit_opens_with_whether_the_rule_keeps_to_it(limit, words):
    said = np.arange(113) < 12  # 4 of the 38 positives, and 8 of the 75 negatives
    r = of({"said": said}, cut_off=True, most_fpr=limit)
    opening = "The rule said ≥ 1 caught 10.5% of the positives, and wrongly flagged 10.7% of the"
    assert r.verdict.startswith(opening) and words in r.verdict
    assert ("as high as 19.7%" in r.paragraph) == (limit < 0.3)


def test_a_threshold_that_flags_everyone_is_blamed_on_whoever_chose_it():
    assert "Check it, and its units" in of({"s": scores(1)}, cut_off=-50).paragraph
    ratings = np.where(Y, np.arange(113) % 2, np.arange(113) % 4)
    assert "The chosen threshold puts every" in of({"s": ratings}).paragraph


def test_a_perfect_score_is_not_certain():
    paragraph = of({"s": scores(20)}, cut_off=10).paragraph
    assert (
        re.search(r"an AUC of 1.000 \(0.9[0-7]. to 1.000\)", paragraph)
        and "Caution" not in paragraph
    )


def test_saving_again_writes_only_what_has_changed_and_overwrites_nothing():
    first = of({"s": scores(1)}).save("a")
    page = first[0].read_bytes()
    assert of({"s": scores(1)}).save("a.html") == first
    assert [path.stem for path in of({"s": scores(1)}, cut_off=0).save("a")] == ["a-2"] * 4
    assert first[0].read_bytes() == page


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"label": ["state"]}, r"one column, in quotes. Type label = 'state'"),
        ({"scores": ["s", "blank"]}, "'blank' is blank in every row"),
        ({"scores": ["of_the_well"]}, "No row labelled '<b>ill"),
        ({"scores": ["s", "S"]}, "each once"),
        ({"scores": []}, "at least one"),
        ({"lower_is_positive": ["T3"]}, r"Type lower_is_positive = \[\] .* = \['s'\]"),
        ({"weights": "of_the_well"}, "line 2: '' is a missing value.*its weight"),
        ({"groups": "kind"}, "two rows, in different groups. Give a cut_off"),
        ({"cut_off": ("s", "5")}, "number with no quotes"),
        ({"cut_off": ("TSH", 5)}, r"cut_off = {'s': 10}"),
        ({"least_recall": 90}, "0.9 means 90%"),
    ],
)
def test_wrong_inputs_say_what_to_type(options, words):
    with pytest.raises(ValueError, match=words):
        others = {"blank": [""] * 113, "of_the_well": np.where(Y, "", "3"), "kind": Y}
        of({"s": scores(1), **others}, **options)


def test_the_numbers_and_the_words_need_only_numpy():
    code = (
        "import sys; sys.modules.update(matplotlib=None, sklearn=None, scipy=None, tqdm=None)\n"
        "import rocpr\n"
        "print(rocpr.report({'y': [1, 1, 0, 0], 's': [4, 2, 3, 1]}, label='y', scores='s'))"
    )
    assert b"an AUC of 0.750" in subprocess.check_output([sys.executable, "-c", code])


def test_slips_with_weights_groups_and_a_limit_are_named():
    spam = dict(datasets.spam())
    table = spam | {"rate": np.where(spam["is_spam"] > 0.5, 0.5, 0.1)}
    options = {"label": "label", "positive": "spam", "scores": ["is_spam", "length"]}
    found = report(table, weights="rate", cut_off=0.3, most_fpr=0.01, **options)
    assert found.cautions[0].startswith("No weight is above 1")
    assert "For is_spam ≥ 0.3, the FPR is over the limit of 1%" in found.verdict
    assert "Caution: No weight is above 1" in words_of(found.html).partition("Methods and")[0]
    with pytest.raises(ValueError, match="groups names the label column"):
        report(table, groups="label", **options)
