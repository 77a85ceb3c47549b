"""Each worked example is a calculator: it runs alone, and its working follows its inputs."""

import ast
import contextlib
import io
import re
import symtable
from pathlib import Path
from random import Random
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from pytest import approx
from scipy import stats
from sklearn import metrics

from rocpr import plot
from rocpr.examples import Refusal

NOTEBOOKS = [
    nbformat.read(path, 4)
    for path in sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9][0-9]_*.ipynb"))
]


def tags(cell):
    return cell.metadata.get("tags", [])


LESSON_OF = {
    tags(cell)[1]: notebook
    for notebook in NOTEBOOKS
    for cell in notebook.cells
    if "inputs" in tags(cell)
    and not any("saves" in tags(other) for other in notebook.cells)  # there they are the lesson
}


def code_of(example):
    return [c for c in LESSON_OF[example].cells if example in tags(c) and c.cell_type == "code"]


def run(example, *, draw=False, **inputs):
    """What the example prints, with nothing run before it, and the names that it leaves."""
    first, *cells = code_of(example)
    names, printed = {}, io.StringIO()
    exec(first.source, names)
    names |= inputs

    def show(_):
        plt.gcf().draw_without_rendering()
        plt.close()

    with contextlib.redirect_stdout(printed), mock.patch.object(plot, "show", show):
        for cell in cells:
            if draw or "plot.show" not in cell.source:
                exec(cell.source, names)
    return " ".join(printed.getvalue().split()), names


def cases(random, size):
    """Labels, untidy letters for them, and unsorted scores with ties. There may be one positive."""
    positives = random.choice([1, random.randint(1, size - 1)])
    y = random.sample([1] * positives + [0] * (size - positives), size)
    letters = "".join(random.choice(["P", "p", " P"] if k else ["N", "n "]) for k in y)
    return y, letters, [random.randint(2, size + 2) / 8 for _ in y]


def counts(y, flagged):
    tn, fp, fn, tp = metrics.confusion_matrix(y, flagged, labels=[0, 1]).ravel()
    return tp, fn, fp, tn


def w1(random, size, draw):
    a, b = random.randint(1, size), random.randint(1, size)
    text, _ = run("W1", draw=draw, real=a, spam=b)
    truth, guess = ["real"] * a + ["spam"] * b, ["real"] * (a + b)
    expected = []
    for positive in ("spam", "real"):
        expected.append(metrics.accuracy_score(truth, guess))
        expected.append(metrics.f1_score(truth, guess, pos_label=positive))
    assert re.findall(r"\d\.\d+", text) == [f"{x:.3f}" for x in expected]
    assert re.findall(r"\d+/\d+", text) == [f"0/{b}", "0/0", f"{a}/{a}", f"{a}/{a + b}"]


def w2(random, size, draw):
    y, letters, scores = cases(random, size)
    thresholds = [random.choice(scores), 0.7]
    text, _ = run("W2", draw=draw, letters=letters, scores=scores, first_thresholds=thresholds)
    for t in thresholds:
        tp, fn, fp, tn = counts(y, np.array(scores) >= t)
        assert (
            f"{t}: TP {tp}, FN {fn}, FP {fp}, TN {tn}; FPR {fp}/{fp + tn}, TPR {tp}/{tp + fn}"
            in text
        )


def w3(random, size, draw):
    y, letters, scores = cases(random, size)
    text, names = run("W3", draw=draw, letters=letters, scores=scores)
    assert names["area"] == approx(metrics.roc_auc_score(y, scores))
    assert text.count("width") == len({s for label, s in zip(y, scores) if not label})


def w4(random, size, draw):
    y, _, first = cases(random, size)
    second = random.sample(first, size)
    inputs = {"y": [2 * k - 1 for k in y], "model_1": first, "model_2": second}
    text, _ = run("W4", draw=draw, **inputs, tied_positives=first[:1], tied_negatives=first[:2])
    aucs = [metrics.roc_auc_score(y, s) for s in (first, second)]
    aucs.append(metrics.roc_auc_score([1, 0, 0], first[:1] + first[:2]))
    assert [float(x) for x in re.findall(r"AUC = \S+ = (\S+)", text)] == approx(aucs, abs=5.1e-4)


def w5(random, size, draw):
    actual, predicted = (random.choices(["cat", "dog", "fox", "owl"], k=size) for _ in "ab")
    text, _ = run("W5", draw=draw, actual=actual, predicted=predicted, focus=predicted[0])
    for average in ("macro", "weighted", "micro"):
        f1 = metrics.f1_score(actual, predicted, average=average)
        assert float(re.search(rf"{average} ([\d.]+)", text)[1]) == approx(f1, abs=5.1e-4)


def w6(random, size, draw):
    y, letters, _ = cases(random, size)
    a, b = sum(y) + random.randint(0, 5), size - sum(y) + random.randint(0, 5)
    text, names = run("W6", draw=draw, A=a, B=b, picks=letters)
    for k in range(max(1, size - 2), size + 1):
        tp, c = sum(y[:k]), eval('checked("W6")', names).top(k)
        assert f"pick {k}: precision {tp}/{k}, recall {tp}/{a}, FPR {k - tp}/{b}" in text
        assert (c.tp, c.fn, c.fp, c.tn) == (tp, a - tp, k - tp, b - k + tp)


def w7(random, size, draw):
    inputs, expected = {}, []
    for name in ("balanced", "rare"):
        (y, letters, _), k = cases(random, size), random.randint(0, size)
        inputs |= {f"{name}_letters": letters, f"{name}_flagged": k}
        tp, _, _, tn = counts(y, np.arange(size) < k)
        areas = [
            f(y, -np.arange(size)) for f in (metrics.roc_auc_score, metrics.average_precision_score)
        ]
        expected += [tp + tn, size, tp, k, *areas]
    text, _ = run("W7", draw=draw, **inputs)
    found = re.findall(r"[\d.]+\b", text)
    assert [float(x) for x in found] == approx(expected, abs=5.1e-4)


def w8(random, size, draw):
    y, letters, scores = cases(random, size)
    repeats = [1, random.randint(2, 30)]
    text, _ = run("W8", draw=draw, letters=letters, scores=scores, repeats=repeats)
    for times, found in zip(repeats, re.findall(r"AUC (\S+), AP (\S+)", text), strict=True):
        rows = [np.repeat(column, np.where(y, 1, times)) for column in (y, scores)]
        expected = metrics.roc_auc_score(*rows), metrics.average_precision_score(*rows)
        assert [float(x) for x in found] == approx(expected, abs=5.1e-4)


def class_scores(random, size, draw):
    classes = ["x", "a", "m"]
    truth = classes + random.choices(classes, k=size)
    rows = [[random.randint(2, 9) for _ in classes] for _ in truth]
    text, _ = run("scores", draw=draw, classes=classes, truth=truth, score_rows=rows)
    for average in ("macro", "weighted", "micro"):
        auc = metrics.roc_auc_score(np.equal.outer(truth, classes), rows, average=average)
        assert float(re.search(rf"{average} ([\d.]+)", text)[1]) == approx(auc, abs=5.1e-4)


def costs(random, size, draw):
    (y, letters, scores), k = cases(random, size), random.choice([0.25, 1, 3, 40])
    text, _ = run("costs", draw=draw, letters=letters, scores=scores, miss_cost=k)
    totals = [
        sum(k * (s < t) if label else s >= t for label, s in zip(y, scores)) for t in [99, *scores]
    ]
    best = {t for t, total in zip([np.inf, *scores], totals) if total == min(totals)}
    assert {float(t) for t in re.findall(r"threshold (\S+):", text)} == best
    assert text.endswith(f"= {min(totals):g}")


def ratings(random, size, draw):
    abnormal, normal = ([random.randint(1, size) for _ in range(3)] for _ in "ab")
    _, names = run("ratings", abnormal=abnormal, normal=normal)
    auc = metrics.roc_auc_score([1] * 3 + [0] * 3, [1, 2, 3] * 2, sample_weight=abnormal + normal)
    assert np.mean(names["resampled"]) == approx(auc, abs=0.03)


def table(random, size, draw):
    tp, fn, fp, tn = random.randint(0, size), random.randint(1, 3), random.randint(0, 2), size
    text, _ = run("table", draw=draw, tp=tp, fn=fn, fp=fp, tn=tn)
    for name, hits, total in [("sensitivity", tp, tp + fn), ("npv", tn, tn + fn)]:
        expected = [hits / total, *stats.binomtest(hits, total).proportion_ci(method="wilson")]
        found = text.split(name)[1].split()[:3]
        assert [float(x) for x in found] == approx(expected, abs=5.1e-4)


CHECKS = {f"W{n}": check for n, check in enumerate([w1, w2, w3, w4, w5, w6, w7, w8], start=1)}
CHECKS |= {"scores": class_scores, "costs": costs, "ratings": ratings, "table": table}


@pytest.mark.parametrize("example", LESSON_OF)
def test_the_working_agrees_with_an_independent_calculation(example):
    for seed in range(3 if example == "ratings" else 25):
        size = 100 if seed == 0 else seed + 1
        CHECKS[example](Random(seed), size, draw=seed < 2)


@pytest.mark.parametrize(
    ("example", "inputs", "message"),
    [
        ("W1", {"spam": -1}, "spam must be a whole number"),
        ("W2", {"letters": "P(PN)", "scores": [3, 2, 2]}, "only the letters P and N, not"),
        ("W5", {"actual": ["cat", "Dog", "fox", "fox", "fox"]}, "'Dog' and 'dog' look alike[^=]*$"),
        ("W2", {"letters": "PPN"}, "letters has 3 entries but scores has 20"),
        ("W2", {"first_thresholds": 0.5}, "must be a list"),
        ("W3", {"letters": "PX", "scores": [3, 2]}, "only the letters P and N, not"),
        ("W3", {"letters": "PP", "scores": [3, 2]}, "one negative"),
        ("W4", {"model_2": [0.5]}, "model_2 has 1"),
        ("W4", {"y": [1, 1, 1, 2, 2, 2]}, "1 for each positive"),
        ("W4", {"tied_negatives": []}, "tied_negatives must be a list of numbers"),
        ("W4", {"tied_positives": 0.5}, "tied_positives must be a list of numbers"),
        ("W4", {"model_1": [np.nan] * 6}, "model_1 must be a list of numbers"),
        ("W2", {"scores": None}, "scores must be a list"),
        ("W5", {"actual": "a a b"}, "actual must be a list"),
        ("ratings", {"abnormal": 3}, "abnormal must be a list"),
        ("W5", {"focus": 7}, "focus must be one of"),
        ("W5", {"predicted": ["cat"]}, "predicted has 1"),
        ("W6", {"A": 10}, "11 Ps, but A is only 10"),
        ("W6", {"picks": ""}, "letters P and N"),
        ("W7", {"balanced_letters": "PNP"}, "balanced_flagged must be .* from 0 to 3"),
        ("W8", {"repeats": [1, 0]}, "whole numbers from 1"),
        ("scores", {"truth": ["cat", "dog", "fox"]}, "a row for each case"),
        ("scores", {"truth": ["cat", "dog"] * 3}, "each class in truth once"),
        ("scores", {"truth": [[1, 0, 0]] * 6}, "truth must be a list of classes"),
        ("W5", {"predicted": [0, 0, 2, 2, 1]}, "mix text and numbers"),
        ("table", {"fp": 0.22}, "fp must be a whole number"),
        ("table", {"tp": 0, "fn": 0}, "at least one ill patient"),
        ("costs", {"miss_cost": 0}, "above 0"),
        ("ratings", {"normal": [1, 2]}, "equally long"),
        ("ratings", {"normal": [1, 2, 3, 4, -5]}, "whole counts"),
    ],
)
def test_impossible_inputs_stop_every_cell_and_say_what_to_change(example, inputs, message, capsys):
    _, names = run(example)  # so that earlier results are lying about
    for cell in code_of(example)[1:]:
        if not all(isinstance(part, ast.FunctionDef) for part in ast.parse(cell.source).body):
            with pytest.raises(Refusal, match=message):
                exec(cell.source, names | inputs)
    assert (capsys.readouterr().out, plt.get_fignums()) == ("", [])


@pytest.mark.parametrize("example", LESSON_OF)
def test_any_input_gives_a_result_or_a_refusal(example):
    odd = [None, ..., "", "1", True, -1, 0.5, np.inf, [], [None], [[1]], ["P"], {1}, {}, (1, 2)]
    refused = 0
    for name in names_in(code_of(example)[0], "set"):
        for value in odd:
            try:
                run(example, **{name: value})
            except Refusal:
                refused += 1
    assert refused >= len(odd)


def test_in_a_kernel_a_refusal_is_one_sentence_and_a_typo_leaves_no_old_numbers():
    inputs, working = (cell.source for cell in code_of("W6")[:2])
    steps = [working, inputs.replace("A = 20", "A = 10"), working]
    steps += [inputs, working, inputs.replace("B = 20", "B = 2o"), working, inputs, working]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, steps)))
    NotebookClient(notebook, allow_errors=True).execute()
    skipped, _, refused, _, right, _, stale, _, mended = (
        [output for output in c.outputs if output.output_type != "display_data"]
        for c in notebook.cells
    )
    assert skipped[0].traceback[0].startswith("Run the cell of inputs first.")
    sentence = "picks has 11 Ps, but A is only 10. Raise that, or pick fewer."
    assert [output.traceback for output in refused] == [[sentence]]
    assert [output.evalue[:39] for output in stale] == ["The cell of inputs stopped at an error."]
    assert mended == right and "recall 11/20" in right[0].text


@pytest.mark.parametrize("example", LESSON_OF)
def test_an_example_is_its_inputs_one_cell_of_working_and_its_figures(example):
    inputs, *others = code_of(example)
    for statement in ast.parse(inputs.source).body:
        ast.literal_eval(statement.value)
    (working,) = [cell for cell in others if "plot.show" not in cell.source]
    assert working.source.count("checked(") == 1


def names_in(cell, context):
    """The global names that a cell reads or sets, imports apart."""
    table = symtable.symtable(cell.source, "cell", "exec")
    if context == "set":
        return {s.get_name() for s in table.get_symbols() if s.is_assigned()}
    scopes, found = [table], set()
    for scope in scopes:
        scopes += scope.get_children()
        found |= {s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global()}
    return found


@pytest.mark.parametrize("example", LESSON_OF)
def test_a_skipped_cell_leaves_no_old_numbers(example):
    left_over = set()
    for cell in code_of(example)[1:]:
        own = names_in(cell, "set")
        stale = left_over & names_in(cell, "read") - own
        assert not stale, f"Work {stale} out again in {cell.id}, or share it as a function."
        left_over |= own - set(re.findall(r"def (\w+)", cell.source))


@pytest.mark.parametrize("example", LESSON_OF)
def test_nothing_outside_an_example_reads_a_name_that_it_set(example):
    from_example = set()
    for cell in LESSON_OF[example].cells:
        if cell.cell_type == "code" and example in tags(cell):
            from_example |= names_in(cell, "set")
        elif cell.cell_type == "code":
            from_example -= names_in(cell, "set")
            assert not from_example & names_in(cell, "read"), cell.source
