"""Each exercise's stub and solution are taken from its notebook, the one place they are written."""

import re
import shutil
import subprocess
import sys
from fractions import Fraction
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pytest

import rocpr
from rocpr import exercises
from rocpr.exercises import (
    Outcome,
    _by_hand,
    _function,
    _kinds,
    _messages,
    _progress,
    catalogue,
    check,
)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def imports(cell):
    """An answer's cell runs alone, so it must import all that its solution needs."""
    return "\n".join(re.findall(r"^(?:from \S+ )?import .*", cell.source, re.MULTILINE))


FOLDER = Path(__file__).parents[2] / "notebooks"
NUMBERED = {int(p.name[:2]): nbformat.read(p, 4) for p in sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))}
LESSONS = {number: book for number, book in NUMBERED.items() if tagged(book, "answer")}
STUBS, SOLUTIONS, VARIABLES, IMPORTS = {}, {}, {}, {}
for notebook in LESSONS.values():
    for stub, folded in zip(tagged(notebook, "answer"), tagged(notebook, "solution"), strict=True):
        name, variable = re.search(r'check\("(\w+)", (\w+)\)', stub.source).groups()
        STUBS[name], VARIABLES[name], IMPORTS[name] = stub, variable, imports(stub)
        SOLUTIONS[name] = re.search(r"```python\n(.*?)```", folded.source, re.DOTALL)[1]
FUNCTIONS = {n: e for n, e in catalogue.EXERCISES.items() if isinstance(e, _kinds.Function)}
BY_HAND = {n: e for n, e in catalogue.EXERCISES.items() if isinstance(e, _kinds.ByHand)}


def answer(name, source=None):
    names = {}
    exec(IMPORTS[name], names)
    exec(source or SOLUTIONS[name], names)
    return names[VARIABLES[name]]


def test_the_package_and_the_notebooks_have_the_same_lessons_and_no_name_twice():
    assert list(catalogue.LESSONS) == list(LESSONS)
    assert [name for lesson in catalogue.LESSONS.values() for name in lesson] == list(STUBS)


def test_a_new_lesson_needs_only_its_file(tmp_path):
    copy = shutil.copytree(Path(rocpr.__file__).parent, tmp_path / "rocpr")
    (copy / "exercises" / "_lesson42.py").write_text(
        "from rocpr.exercises._kinds import ByHand\n"
        "EXERCISES = {'half': ByHand('one of two', 0.5, {})}\n"
    )
    code = (
        "from rocpr.exercises import check, progress\n"
        "print(check('half', 0.5), progress(42)['result'].tolist(), check('other', 1))\n"
        "progress(41)"
    )
    command = [sys.executable, "-X", "utf8", "-c", code]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.stdout.startswith("✓ Right. ['right']")
    assert done.stdout.endswith(", 'half'.\n")
    assert done.stderr.endswith(f"are {', '.join(map(str, LESSONS))}, 42, not 41.\n")


@pytest.mark.parametrize("number", LESSONS)
def test_each_lesson_has_its_exercises(number):
    notebook = LESSONS[number]
    names = [re.search(r'check\("(\w+)"', stub.source)[1] for stub in tagged(notebook, "answer")]
    assert names == list(catalogue.LESSONS[number])
    assert len(names) >= 3
    assert all(folded.source.count("<details>") == 2 for folded in tagged(notebook, "solution"))


@pytest.mark.parametrize("name", catalogue.EXERCISES)
def test_the_solution_passes_and_the_stub_is_not_attempted(name):
    assert check(name, answer(name)).outcome == Outcome.RIGHT
    untouched = check(name, answer(name, STUBS[name].source))
    assert untouched.outcome == Outcome.NOT_ATTEMPTED
    assert repr(untouched) == STUBS[name].outputs[-1].data["text/plain"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_known_mistake_gets_its_own_message(name):
    mistakes = FUNCTIONS[name].mistakes
    assert len({mistake.message for mistake in mistakes}) >= 2
    for mistake in mistakes:
        result = check(name, lambda *arguments, f=mistake.function: f(*arguments))
        assert (result.outcome, result.message) == (Outcome.WRONG, mistake.message)


@pytest.mark.parametrize("name", BY_HAND)
def test_answers_by_hand(name):
    for message, value in BY_HAND[name].mistakes.items():
        tenths = 10 * np.array(answer(name))  # one decimal, whether rounded or cut off
        also_rough = any(np.allclose(value, cut(tenths) / 10) for cut in (np.round, np.trunc))
        hedge = f"{_by_hand.PERHAPS_ROUGH} " if also_rough else ""
        assert check(name, value).message == hedge + message
        assert "<details>" in check(name, value)._repr_html_()
    assert check(name, np.round(answer(name), 2))
    assert not check(name, np.add(answer(name), 0.02))
    assert check(name, np.multiply(answer(name), 100)).message == _messages.PERCENTAGE


@pytest.mark.parametrize("name", FUNCTIONS)
def test_mistakes_that_any_function_can_make(name):
    right = answer(name)
    constant = right(*FUNCTIONS[name].cases[-1].values())
    assert check(name, lambda *a: np.array(right(*a)))
    assert check(name, lambda *a: constant).message == _function.CONSTANT
    assert check(name, lambda *a: None).message == _function.NO_RETURN
    assert check(name, lambda *a: print(a) or ...).message == _function.DOTS
    assert check(name, lambda *a: print(right(*a))).message == _function.PRINTED
    assert check(name, lambda *a: np.multiply(right(*a), 100)).message == _messages.PERCENTAGE
    raised = check(name, lambda *a: 1 / 0)
    assert raised.message == _function.RAISED
    assert "ZeroDivisionError" in raised.evidence


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_may_round_to_three_decimals_and_no_fewer(name):
    right = answer(name)
    assert check(name, lambda *a: np.round(right(*a), 3))
    results = np.concatenate([np.ravel(right(*case.values())) for case in FUNCTIONS[name].cases])
    if results.dtype.kind == "f":  # counts have no decimals to lose
        for rough in (
            partial(np.round, decimals=2),
            lambda x: np.trunc(np.multiply(x, 10).round(9)) / 10,
        ):
            assert check(name, lambda *a, f=rough: f(right(*a))).message == _function.OVER_ROUNDED


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_cases_are_the_same_every_time_and_the_first_can_be_read_whole(name):
    assert list(FUNCTIONS[name].make_cases()) == list(FUNCTIONS[name].make_cases())
    smallest = check(name, lambda *a: None).evidence.splitlines()[0]
    assert len(smallest) <= 100
    assert "..." not in smallest


@pytest.mark.parametrize(
    ("name", "right", "slip", "words"),
    [
        ("weighted_counts", ">=", ">", "use >="),
        ("weighted_counts", "+= weight", "+= 1", "weights are ignored"),
        ("roc_from_ratings", "[(0, 0)]", "[]", "origin"),
        ("auc_from_counts", "(y0 + y1) / 2", "y1", "rectangles"),
        ("weighted_auc", "0.5", "0", "Ties are ignored"),
        ("three_precisions", "row[k] for row in matrix", "matrix[k]", "That is recall"),
        ("weighted_auc", "p_weight * n_weight", "(p_weight + n_weight)", "weights are added"),
        ("macro_auc", "[row[k] for row in rows]", "rows[k]", "column k"),
        ("precision_at", "(fp + tn)", "(fp + tp)", "FP + TN"),
        ("threshold_for_recall", ">= target", "<= target", "use >=, not <="),
        ("threshold_for_recall", ">= target", "> target", "equal to the target"),
        ("threshold_for_recall", ">= threshold", "<= threshold", "always the highest"),
        ("threshold_for_recall", ">= threshold", "> threshold", "equal to the threshold"),
        ("percentile_interval", "(1 - level) / 2", "1 - level / 2", "halves only the level"),
        ("percentile_interval", "(1 - level) / 2", "level / 2", "the share that is kept"),
        ("resampled_differences", "len(rows)", "len(draws)", "number of resamples"),
        ("cheapest_threshold", ">=", ">", "use >="),
        ("cheapest_threshold", 'float("inf"), ', "", "Flagging nothing"),
    ],
)
def test_a_slip_in_the_solution_is_named(name, right, slip, words):
    assert words in check(name, answer(name, SOLUTIONS[name].replace(right, slip))).message


@pytest.mark.parametrize(
    ("name", "right", "slips"),
    [
        ("flag_low_values", "<= cut_off", ["<= int(cut_off)", "<= round(cut_off, 2)"]),
        ("flag_low_values", "(value <=", ["(int(value) <=", "(round(value, 1) <="]),
        ("scores_for", "list(classes)", ["sorted(classes)"]),
        ("guarded_recall", "tp / (tp + fp)", [f"round(tp / (tp + fp), {d})" for d in range(1, 7)]),
        ("guarded_recall", ">= floor", [">= round(floor, 2)"]),
        ("threshold_for_recall", ">= target", [">= round(target, 2)", ">= target - 0.005"]),
        ("macro_auc", "row[k]", ["round(row[k], 2)"]),
        ("precision_at", "fn) * prevalence", ["fn) * round(prevalence, 2)"]),
        ("cheapest_threshold", "sum(cost ", ["sum(int(cost) "]),
        ("percentile_interval", "1 - level", ["1 - round(level, 2)"]),
        ("probability_after", "= before", ["= round(before, 2)"]),
        ("net_benefit", "* risk", ["* round(risk, 2)"]),
        ("weighted_auc", "list(zip", ["set(zip"]),
        ("weighted_counts", "score >=", ["abs(score) >="]),
    ],
)
def test_an_answer_that_is_right_only_on_tidy_numbers_fails(name, right, slips):
    for slip in slips:
        result = check(name, answer(name, SOLUTIONS[name].replace(right, slip)))
        assert result.outcome == Outcome.WRONG, slip


@pytest.mark.parametrize(
    ("name", "stub", "edit", "words"),
    [
        ("threshold_for_recall", "sorted(", "reversed(", "reversed, but not sorted"),
        ("threshold_for_recall", ">= target", "<= target", "use >=, not <="),
        ("threshold_for_recall", ">= threshold", "<= threshold", "at or below the threshold"),
        ("macro_auc", "max(row)", "-max(row)", "smallest test"),
    ],
)
def test_a_wrong_mend_is_an_attempt(name, stub, edit, words):
    result = check(name, answer(name, STUBS[name].source.replace(stub, edit)))
    assert result.outcome == Outcome.WRONG
    assert words in result.message


def test_a_wrong_answer_shows_the_smallest_failing_input():
    def one_case_at_a_time(labels, scores):
        ordered = np.array([label for _, label in sorted(zip(scores, labels), reverse=True)])
        return (ordered.cumsum() / np.arange(1, len(ordered) + 1))[ordered == 1].mean()

    assert repr(check("average_precision", one_case_at_a_time)).splitlines() == [
        "✗ Wrong. Ties are ignored. Cases with the same score are flagged together.",
        "input:    labels=[1, 0], scores=[0.5, 0.5]",
        "expected: 0.5",
        "got:      1",
    ]


def test_other_right_methods_pass():
    assert check("precision_by_hand", Fraction(2, 3))
    assert check("precision_by_hand", 0.66)
    assert check("precision_by_hand", 0.7).message == _by_hand.TOO_ROUGH
    assert check("walk", lambda letters: reversed(answer("walk")(letters)))
    origin_last = check("walk", lambda letters: np.roll(answer("walk")(letters), -1, axis=0))
    assert origin_last.message == _messages.WRONG_ORDER
    assert check("disagreement", ["npppnnnn", "PPNNNNNP"])
    assert "same one wins" in check("disagreement", ["PPNN", "PNPN"]).message
    assert "same number" in check("disagreement", ["PNNNP", "NPPNNN"]).message


def test_a_function_cannot_spoil_the_tests():
    assert not check("average_precision", lambda labels, scores: labels.clear())
    assert check("average_precision", answer("average_precision"))


@pytest.mark.parametrize(
    "odd", ["<b>", {}, object(), [[1], 2], np.nan, sys.exit, ("PX", "NP"), 10**400]
)
def test_never_raises(odd):
    for name in ("walk", "ap_by_hand", "disagreement"):
        result = check(name, odd)
        assert result.outcome == Outcome.WRONG
        assert result._repr_html_().count("<b>") == 1
    assert "no exercise" in check("unknown", odd).message


def test_progress(monkeypatch):
    monkeypatch.setattr(_progress, "_latest", {})
    check("pr_point_by_hand", (0.6, 0.75))
    check("ap_by_hand", 0)
    assert exercises.progress(5)["result"].tolist() == ["right", "wrong", "not attempted"]
