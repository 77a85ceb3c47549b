"""Each problem is read off the printed sheet, solved afresh, and compared with the printed key."""

import csv
import hashlib
import html
import io
import re
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from rocpr import worksheets

pytestmark = pytest.mark.slow


def sections(page):
    return re.findall("<section>(.*?)</section>", page, re.DOTALL)


def tables(section):
    return [
        [
            re.findall("<t[hd][^>]*>(.*?)</t[hd]>", row)
            for row in re.findall("<tr>(.*?)</tr>", table)
        ]
        for table in re.findall("<table>(.*?)</table>", section)
    ]


def answers(section):
    """Each final answer, once it is seen to follow from the working that is printed before it."""
    found = {}
    for name, working, value in re.findall(
        r"<p>([\w ]+?)(?: = ([^<]*))? [=≈] <b>(.*?)</b>", section
    ):
        arithmetic = working.split(" = ")[-1].replace("×", "*").replace("−", "-") or value
        assert eval(arithmetic.removesuffix(" cells")) == approx(float(value), abs=5.001e-4)
        found[name] = float(value)
    return found


def dots(section):
    circles = re.findall(r'<circle cx="(.*?)" cy="(.*?)"', section)
    return (np.array(circles, float) - [50, 210]) / [200, -200]


def solve_scored(topic, question, key, ties):
    labels, scores = (row[1:] for row in tables(question)[0])
    p, n = ([float(s) for s, label in zip(scores, labels) if label == kind] for kind in "PN")
    assert bool(set(p) & set(n)) == ties
    credit = [[(a > b) + (a == b) / 2 for b in sorted(n)[::-1]] for a in sorted(p)[::-1]]
    assert 0.5 < np.mean(credit) < 1
    filled = [row[1:] for row in tables(key)[1][1:]]

    def flagged(threshold):
        return sum(s >= threshold for s in p), sum(s >= threshold for s in n)

    if topic == "matrix":
        tp, fp = flagged(float(re.search(r"threshold of (0\.\d+)", question)[1]))
        fn, tn = len(p) - tp, len(n) - fp
        assert filled == [[f"TP = {tp}", f"FN = {fn}"], [f"FP = {fp}", f"TN = {tn}"]]
        assert min(tp, fn, fp, tn) > 0
        rates = {"TPR": tp / len(p), "FPR": fp / len(n), "precision": tp / (tp + fp)}
        return rates | {"accuracy": (tp + tn) / len(scores)}
    if topic == "pairs":
        assert [[float(cell.replace("½", ".5")) for cell in row] for row in filled] == credit
        return {"AUC": np.mean(credit)}
    counts = [flagged(t) for t in sorted({*p, *n}, reverse=True)]
    if topic == "cost":
        miss = int(re.search(r"A miss costs (\d)", question)[1])
        rows = [[len(p) - tp, fp, miss * (len(p) - tp) + fp] for tp, fp in [(0, 0), *counts]]
        assert np.array(filled, int).tolist() == rows
        best, second = sorted(zip([row[2] for row in rows[1:]], sorted({*p, *n}, reverse=True)))[:2]
        assert best[0] < min(second[0], rows[0][2])
        return {"least cost": best[0], "cheapest threshold": best[1]}
    if topic == "roc":
        rows = [(tp, fp, fp / len(n), tp / len(p)) for tp, fp in [(0, 0), *counts]]
        result = {"AUC": np.mean(credit)}
    else:
        rows = [(tp, fp, tp / len(p), tp / (tp + fp)) for tp, fp in counts]
        result = {"AP": np.mean([tp / (tp + fp) for tp, fp in map(flagged, p)])}
    assert np.array([[float(Fraction(cell)) for cell in row] for row in filled]) == approx(
        np.array(rows)
    )
    assert dots(key) == approx(np.array(rows)[:, 2:], abs=1e-3)
    return result


def solve_averages(question):
    m = np.array([row[1:] for row in tables(question)[0][1:]], int)
    each = m.diagonal() / m.sum(axis=0)
    return {f"precision of {name}": value for name, value in zip("ABC", each)} | {
        "macro": each.mean(),
        "weighted": np.average(each, weights=m.sum(axis=1)),
        "micro": m.trace() / m.sum(),
    }


def solve_prevalence(question):
    (tp, fn), (fp, tn) = np.array([row[1:] for row in tables(question)[0][1:]], int)
    ill = int(re.search(r"of whom (\d+)%", question)[1]) / 100
    tpr, fpr = tp / (tp + fn), fp / (fp + tn)
    return {
        "TPR": tpr,
        "FPR": fpr,
        "precision in the study": tp / (tp + fp),
        "TP in the clinic": 10_000 * ill * tpr,
        "FP in the clinic": 10_000 * (1 - ill) * fpr,
        "clinic precision": ill * tpr / (ill * tpr + (1 - ill) * fpr),
    }


def solve_interval(question, key):
    a, error, b, gap_error = map(float, re.findall(r"0\.\d{3}", question))
    assert ("<b>Yes.</b>" in key) == (a - b > 1.96 * gap_error) == ("<b>No.</b>" not in key)
    return {
        f"{end} end for {name}": middle + sign * 1.96 * spread
        for name, middle, spread in [("A", a, error), ("the gap", a - b, gap_error)]
        for end, sign in [("low", -1), ("high", 1)]
    }


def solve(topic, question, key, ties=False):
    if topic == "averages":
        return solve_averages(question)
    if topic == "prevalence":
        return solve_prevalence(question)
    if topic == "interval":
        return solve_interval(question, key)
    return solve_scored(topic, question, key, ties)


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("topic", worksheets.TOPICS)
def test_keys_are_right(topic, ties):
    for seed in range(100):
        made = worksheets.make(seed, topics=[topic], count=2, ties=ties)
        for question, key in zip(sections(made.sheet), sections(made.key), strict=True):
            assert answers(key) == approx(solve(topic, question, key, ties), abs=5.001e-4)


@pytest.mark.parametrize(
    ("ties", "digest"), [(False, "e08d17c13e3b9197"), (True, "617e762ecb820e6c")]
)
def test_released_seeds_give_the_same_problems(ties, digest):
    made = [worksheets.make(seed, count=2, ties=ties) for seed in range(20)]
    found = [re.sub("<svg.*?</svg>", "", s) for m in made for s in sections(m.sheet + m.key)]
    assert hashlib.sha256("".join(found).encode()).hexdigest().startswith(digest)


def test_a_seed_gives_one_sheet_with_no_answers_and_no_links():
    made = worksheets.make(7, count=3)
    assert made == worksheets.make(7, count=3)
    assert len(set(sections(made.sheet)) - set(sections(worksheets.make(8, count=3).sheet))) == 15
    assert not re.search("<b>|<circle|<polyline", made.sheet)
    assert not re.search("http|src=|href=|<script", made.sheet + made.key)


def test_saving_keeps_earlier_files(tmp_path):
    (tmp_path / "quiz-key.html").write_text("mine")
    paths = worksheets.make(1).save(tmp_path / "quiz")
    assert [path.name for path in paths] == ["quiz-2.html", "quiz-2-key.html"]
    assert (tmp_path / "quiz-key.html").read_text() == "mine"


def test_saving_says_that_it_writes_only_html(tmp_path):
    assert worksheets.make(1).save(tmp_path / "quiz.HTML")[1].name == "quiz-key.html"
    with pytest.warns(UserWarning, match=r"cannot write \.pdf\. It writes \.html"):
        assert worksheets.make(1).save(tmp_path / "quiz.pdf")[0].name == "quiz.pdf.html"


@pytest.mark.parametrize("bad", [{"topics": ["auc"]}, {"topics": []}, {"count": 0}, {"seed": None}])
def test_refusals(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        worksheets.make(**{"seed": 1} | bad)


SEED = "a few unrelated words"


def by_owner(document):
    owners = {}
    for name, body in re.findall("<bdi>(.*?)</bdi>(.*?)(?=<header>|</body>)", document, re.S):
        owners.setdefault(html.unescape(name), []).extend(sections(body))
    return owners


def test_a_class_sets_keys_and_csv_belong_to_each_persons_sheet(tmp_path):
    names = ["座位 一", "مقعد 2", "<b>$x$ & y</b>", '=1+1, "z"', "1042"]
    paths = worksheets.class_set([*names[:-1], 1042], SEED, topics=worksheets.TOPICS).save(
        tmp_path / "a"
    )
    assert [path.name for path in paths] == ["a.html", "a-keys.html", "a-answers.csv"]
    printed, keyed, listed = (path.read_text("utf-8-sig") for path in paths)
    sheets, keys, rows = (
        by_owner(printed),
        by_owner(keyed),
        list(csv.DictReader(io.StringIO(listed))),
    )
    assert list(sheets) == list(keys) == names and "<b>" not in printed
    assert len({tuple(sheet) for sheet in sheets.values()}) == len(names)
    assert SEED in keyed and SEED not in printed + listed
    for name in names:
        own = [row for row in rows if row["name"] == "'" * name.startswith("=") + name]
        for i, problem in enumerate(
            zip(worksheets.TOPICS, sheets[name], keys[name], strict=True), 1
        ):
            expected = solve(*problem)
            found = {row["question"]: row["answer"] for row in own if row["problem"] == str(i)}
            assert answers(problem[2]) == approx(expected, abs=5.001e-4)
            assert {q: float(found[q]) for q in expected} == approx(expected, abs=5.001e-4)


def test_a_sheet_depends_on_its_name_and_the_seed_alone():
    first = worksheets.class_set(["Seat é", "Seat 3"])
    later = by_owner(worksheets.class_set("\nSeat 3\nSeat 2\n seat  e\u0301\n", first.seed).sheets)
    assert list(by_owner(first.sheets).values()) == [later["seat e\u0301"], later["Seat 3"]]
    assert by_owner(worksheets.class_set(["Seat 3"]).sheets)["Seat 3"] != later["Seat 3"]


def test_a_mistyped_seed_shows_on_every_page():
    marks = [
        set(re.findall(r"(Set \w+) · Page", worksheets.class_set(["a", "b"], seed).sheets))
        for seed in (SEED, SEED.upper(), SEED[:-1])
    ]
    assert len(marks[0]) == 1 and marks[0] == marks[1] != marks[2]


def test_two_sheets_that_are_alike_by_chance_are_named():
    with pytest.warns(UserWarning, match="By chance, '.* share sheets"):
        worksheets.class_set(range(600), SEED, topics=["prevalence"])


def test_a_blank_line_among_the_names_is_no_one():
    assert worksheets.class_set("a\n \n\nb", SEED) == worksheets.class_set(["a", "b"], SEED)


@pytest.mark.parametrize(
    ("names", "seed", "words"),
    [
        (["Seat 1", "x", "ｓｅａｔ\u200b 1 "], SEED, "Names 1 and 3 are both"),
        (["a", float("nan")], SEED, "Name 2 is not text"),
        ("Seat 1, " * 20, SEED, "one name to a line"),
        ([], SEED, "at least one"),
        (["a"], "ab" * 10, "six of them different"),
        (["a"], 2026, "at least 12 characters"),
    ],
)
def test_a_class_sets_refusals(names, seed, words):
    with pytest.raises(ValueError, match=words):
        worksheets.class_set(names, seed)
