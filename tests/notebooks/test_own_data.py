"""Lesson 9 takes a reader's file to a report, in which everything is about that file."""

from pathlib import Path

import pytest

from rocpr import datasets
from rocpr.examples import Refusal

pytestmark = pytest.mark.slow

FILE = "path, label, positive, scores, lower_is_positive = 'study v1.2.csv', 'dx', 'ill', ['m'], []"


@pytest.fixture
def run(lesson, run_with):
    rows = (
        f"{'ill' if i % 3 else 'well'},{i % 7 + i % 3},,{1 + i % 2},{i // 4}" for i in range(60)
    )
    Path("study v1.2.csv").write_text("\n".join(["dx,m,blank,w,who", *rows]))
    return lambda file="", **others: run_with(lesson("09"), file=f"{FILE}\n{file}", **others)


def test_every_input_reaches_the_report(run):
    inputs = {"rows": "weights, groups = 'w', 'who'", "goals": "cut_off = ('m', 4)"}
    paragraph = run("lower_is_positive = ['m']", **inputs)["result"].paragraph
    for words in ("weighted by w", "15 groups by who", "m ≤ 4", "40 were positive (dx: ill)"):
        assert words in paragraph
    saved = sorted(path.name.removeprefix("study v1.2") for path in Path().iterdir())
    assert saved == [".csv", "_report.csv", "_report.html", "_report.png", "_report.svg"]
    assert "at least 70%" in run(goals="least_recall = 0.7")["result"].paragraph


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"file": "label = ['dx']"}, "Type label = 'dx'"),
        ({"file": "scores = ['blank']"}, "'blank' is blank in every row"),
        ({"file": "path = 'study'"}, r"no file 'study'.*\['study v1.2.csv'\]"),
        ({"file": "read_options = {'tab': 1}"}, "The options are 'sheet'"),
        ({"rows": "groups = 'patient'"}, "no column 'patient'"),
        ({"goals": "cut_off = 5"}, r"cut_off = {'m': 5}"),
        ({"goals": "least_recall = 90"}, "0.9 means 90%"),
        ({"multiclass": "many_label = 'kind'"}, "no column 'kind'"),
    ],
)
def test_wrong_inputs_are_refused_with_what_to_type(run, inputs, words):
    with pytest.raises(Refusal, match=words):
        run(**inputs)


def test_a_file_of_many_classes_is_saved_under_its_own_name(lesson, run_with):
    Path("cells.csv").write_bytes(datasets.path("yeast").read_bytes())
    run_with(lesson("09"), skip=("explore.", ".save("), multiclass="many_path = 'cells.csv'")
    assert {path.stem for path in Path().iterdir()} == {"cells", "cells_classes"}
