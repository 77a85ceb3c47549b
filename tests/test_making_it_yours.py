"""The examples in that part of the teaching guide, as a teacher and a class would use them."""

import csv
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from rocpr import cli, exercises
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
    printed = capsys.readouterr()
    assert printed.out.splitlines()[:4] == table and "di.zip must be unzipped" in printed.err
    header, ada, bo, cy = map(str.split, table)
    assert [header[-2], ada[-2], bo[-2], cy[:2]] == ["week3", "1/2*", "0/2*", ["cy", "1/4"]]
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
    assert "group holds 'bo', 'cy', which" in printed and "di holds 'my-course.zip'" in printed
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


@pytest.mark.parametrize("folders", [["ada", "bo"], ["backup"]])
def test_folders_among_a_whole_course_are_named_as_unread(folders, capsys):
    cli.main(["start", "mine", "--copy-only"])
    for folder in folders:
        hand_in(f"mine/{folder}", BY_HAND, run=False)
    assert cli.main(["progress", "mine"]) == 0
    assert f"mine holds {str(folders)[1:-1]}, which went unread" in capsys.readouterr().out


def test_the_usual_folder_hides_nothing_beside_it(capsys):
    for folder in ("my-course", "ada"):
        hand_in(f"class/{folder}", BY_HAND, run=False)
    assert cli.main(["progress", "class"]) == 0
    assert "class holds 'ada', which went unread" in capsys.readouterr().out
    hand_in("class/bo", BY_HAND, run=False)
    assert cli.main(["progress", "class"]) == 0
    rows = capsys.readouterr().out.splitlines()[1:4]
    assert [row.split()[0] for row in rows] == ["ada", "bo", "my-course"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["bo.json"], "class counts 'bo.json', 'my-course' as one learner's"),
        (["bo/phone.json"], "class holds 'bo', which went unread"),
        (["bo/phone.json", "cy/phone.json"], "cy 1/4"),
        (["bo/phone.json", "cy/phone.json", "cy.json"], "cy.json 1/4"),
    ],
)
def test_results_from_the_site_beside_the_usual_folder_are_never_hidden(files, words, capsys):
    cli.main(["start", "class/my-course", "--copy-only"])
    for path in (Path("class", file) for file in files):
        path.parent.mkdir(exist_ok=True)
        path.write_text('{"tried": [], "passed": ["counts_by_hand"], "code": {}}')
    assert cli.main(["progress", "class"]) == 0
    assert words in " ".join(capsys.readouterr().out.split())


def test_a_learner_who_renames_each_lesson_is_still_one_learner():
    cli.main(["start", "mine", "--copy-only"])
    for number, lesson in enumerate(sorted(Path("mine").glob("*.ipynb"))):
        lesson.rename(f"mine/part {number}.ipynb")
    assert cli.main(["progress", "mine", "--csv", "all.csv"]) == 0
    rows = csv.DictReader(Path("all.csv").read_text("utf-8-sig").splitlines())
    assert {row["learner"] for row in rows} == {"mine"}


def test_files_that_could_be_several_peoples_are_named(capsys):
    cli.main(["start", "late", "--copy-only"])
    lesson = Path("late/01_confusion_matrix.ipynb").read_bytes()
    for name in ("01_confusion_matrix-old-2", "01_confusion_matrix-Copy1", "jo"):
        Path(f"late/{name}.ipynb").write_bytes(lesson)
    cli.main(["progress", "late"])
    assert "as one learner's" not in capsys.readouterr().out
    Path("late/kim.json").write_text(json.dumps({"passed": {}, "tried": {}, "code": {}}))
    cli.main(["progress", "late"])
    assert "late counts 'jo.ipynb', 'kim.json' as one learner's" in capsys.readouterr().out
