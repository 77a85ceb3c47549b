"""The examples in that part of the teaching guide, as a teacher and a class would use them."""

import csv
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from rocpr import cli, exercises, language
from rocpr.exercises.catalogue import LESSONS
from tools import decks
from tools.lessons import read_lessons

GUIDE = (Path(__file__).parents[1] / "docs/teaching.md").read_text(encoding="utf-8")
OWN_DATA, DEFINITIONS, BY_HAND, IN_PYTHON, QUIZ = re.findall(r"```python\n(.*?)```", GUIDE, re.S)


@pytest.fixture(autouse=True)
def _empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def test_the_deck():
    Path("mine.md").write_text(re.search(r"```markdown\n(.*?)```", GUIDE, re.S)[1], "utf-8")
    first, second = decks.read_deck(Path("mine.md"), read_lessons())
    assert first.notes and "explore." in second.body[0].cell.source


def test_own_data_and_a_quiz():
    Path("clinic.csv").write_text("diagnosis,marker\nill,3\nwell,2\nill,\nill,1\nwell,0\n")
    names = {}
    exec(OWN_DATA + QUIZ, names)
    assert names["mine"].auc == 0.75
    made = {"week3.xml", "week3.zip", "week3-seed.txt", "practice.xml", "practice.zip"}
    assert made < {path.name for path in Path().iterdir()}


def hand_in(folder, *answers, run=True):
    Path(folder).mkdir(parents=True)
    book = new_notebook(cells=list(map(new_code_cell, [DEFINITIONS, *answers])))
    if run:
        NotebookClient(book, allow_errors=True).execute(cwd=folder)
    nbformat.write(book, f"{folder}/week3.ipynb")
    return ["".join(o.data["text/plain"] for o in cell.outputs) for cell in book.cells[1:]]


def test_a_teachers_exercises_are_judged_and_counted_beside_results_from_phones(capsys):
    answers = BY_HAND.replace("...", "30 / 50"), IN_PYTHON.replace("...", "tn / (tn + fp)")
    wrong, right = hand_in("class/ada/unzipped/my-course", *answers)
    assert wrong.startswith("✗ Wrong. That is recall") and right.startswith("✓ Right.")
    hand_in("class/bo", BY_HAND, IN_PYTHON.replace("...", "tn"), run=False)
    Path("class/bo/week3.ipynb").rename("class/bo/week3 (1).ipynb")
    Path("class/di.zip").touch()
    passed = {"rocpr_results": 1, "passed": {"counts_by_hand": ""}, "tried": {}, "code": {}}
    Path("class/cy.json").write_text(json.dumps(passed))
    assert cli.main(["progress", "class/*", "--csv", "all.csv"]) == 0
    table = capsys.readouterr().out.splitlines()[:4]
    assert cli.main(["progress", "class"]) == 0
    printed = capsys.readouterr().out
    assert printed.splitlines()[:4] == table and "di.zip cannot be opened" in printed
    header, ada, bo, cy = map(str.split, table)
    assert [header[-2], ada[-2], bo[-2], cy[:2]] == [
        "week3",
        "1/2*",
        "0/2*",
        ["cy", f"1/{len(LESSONS[1])}"],
    ]
    rows = list(csv.reader(Path("all.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1:6] == [
        ["ada", "week3", "clinic_precision", "wrong", "1"],
        ["ada", "week3", "specificity_task", "right", "2"],
        ["bo", "week3", "clinic_precision", "not attempted", "1"],
        ["bo", "week3", "specificity_task", "not run", "2"],
        ["cy", "1", "counts_by_hand", "right", "1"],
    ]


def test_a_teachers_exercises_keep_their_numbers_and_unread_work_is_named(capsys):
    hand_in("class/ada", BY_HAND.replace("...", "30 / 40"), IN_PYTHON)
    for folder in ("class/group/bo", "class/group/cy", "class/di"):
        Path(folder).mkdir(parents=True)
    Path("class/di/my-course.zip").touch()
    assert cli.main(["progress", "class", "--csv", "all.csv"]) == 0
    printed = capsys.readouterr().out
    assert "group has no notebook" in printed and "my-course.zip cannot be opened" in printed
    assert Path("all.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "ada,week3,clinic_precision,right,1",
        "ada,week3,specificity_task,not attempted,2",
    ]


@pytest.mark.parametrize(
    ("define", "words"),
    [
        (
            lambda: exercises.ByHand("a task", 0.5, {0.25: "a message"}),
            "'a message' is not a number",
        ),
        (lambda: exercises.ByHand("a task", 0.5, {"Oops": 1 / 2}), "'Oops' gives the right answer"),
        (lambda: exercises.Function(abs, [{"a": 1}], {"Oops": abs}), "mistakes as a list"),
        (lambda: exercises.Function(lambda a: a, [(1,)]), "list of dicts"),
        (lambda: exercises.Function(lambda a: 1 / a, [{"a": 0}]), "own solution fails on"),
    ],
)
def test_a_slip_in_a_definition_is_named_at_once(define, words):
    with pytest.raises(ValueError, match=words):
        define()


@pytest.mark.parametrize("strays", [[], ["01_confusion_matrix.ipynb"]])
def test_notebooks_that_are_named_after_their_learners_are_not_merged(strays):
    Path("class").mkdir()
    for stray in strays:
        nbformat.write(new_notebook(), f"class/{stray}")
    for learner, answer in {"Seat 10": "30 / 40", "seat 2": "30 / 50"}.items():
        hand_in(learner, BY_HAND.replace("...", answer))
        Path(learner, "week3.ipynb").rename(f"class/{learner}.ipynb")
    assert cli.main(["progress", "class", "--csv", "all.csv"]) == 0
    assert Path("all.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "seat 2,clinic_precision,clinic_precision,wrong,1",
        "Seat 10,clinic_precision,clinic_precision,right,1",
    ]


@pytest.mark.parametrize("stray", ["week3.ipynb", "01_confusion_matrix.ipynb", "cy.tar.gz"])
def test_a_stray_file_is_named_and_hides_no_learner(stray, capsys):
    for learner in ("ada", "bo"):
        hand_in(f"class/{learner}", BY_HAND, run=False)
    nbformat.write(new_notebook(), f"class/{stray}")
    assert cli.main(["progress", "class"]) == 0
    printed = capsys.readouterr()
    named = re.findall(r"[\w.]+", printed.out + printed.err)
    assert {"ada", "bo", stray.removesuffix(".ipynb")} <= {*named}


def test_a_deck_with_a_picture_and_full_width_marks():
    Path("mine.png").write_bytes(b"picture")
    Path("mine.md").write_text("## 标题\n\n![a chart](mine.png)\n\n？？？\n\nthe answer", "utf-8")
    (slide,) = decks.read_deck(Path("mine.md"), read_lessons())
    assert slide.notes == ["the answer"] and "image/png;base64,cGljdHVyZQ==" in slide.body[0]
    assert not decks.is_the_courses(Path("mine.md"))
    with language.using("zh"):
        assert list(decks.left_in_english(Path("mine.md"))) == [1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("## 标题".encode("gbk"), "mine.md is not UTF-8"),
        (b"a\n---\n![](gone.png)", "mine.md, slide 2: there is no picture"),
        (b"{{ 02/figure-curve }}\n{{ 02/explore-walk }}", "mine.md, slide 1: it has two figures"),
    ],
)
def test_a_fault_in_a_deck_is_named(content, words):
    Path("mine.md").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        decks.read_deck(Path("mine.md"), read_lessons())
