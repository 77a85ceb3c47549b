"""`rocpr progress`, and `rocpr start` on a folder that is in use."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook, new_output

from rocpr import cli
from rocpr._jupyter import pre_save_hook
from rocpr.course import copies
from rocpr.exercises import catalogue, verdicts
from rocpr.exercises.catalogue import LESSONS

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parent / "released"
FIFTH = "05_precision_recall.ipynb"
FIRST, THIRD = "01_confusion_matrix.ipynb", "03_auc.ipynb"


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    """The notebooks at which JupyterLab would have been opened."""
    names = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.lab, "run", lambda command: names.append(command[4].split("/")[-1]))
    return names


def course(folder="my-course"):
    copies.copy_lessons(Path(folder))
    return Path(folder)


@pytest.fixture(params=[1, 2, 3])
def released(request):
    """A folder that a release made, without its pictures. Two of lesson 5's answers were run."""
    shutil.unpack_archive(RELEASED / f"version_{request.param}.zip", "my-course")
    return Path("my-course")


def cell_of(notebook, name):
    (cell,) = [c for c in notebook.cells if f'check("{name}"' in c.source]
    return cell


def save(path, when=2e9, **outputs):
    """Give answers a verdict in words alone, as version 2 did, or an error."""
    notebook = nbformat.read(path, 4)
    for name, output in outputs.items():
        if isinstance(output, str):
            output = new_output("execute_result", {"text/plain": output}, execution_count=1)
        cell_of(notebook, name).update(outputs=[output], execution_count=1)
    nbformat.write(notebook, path)
    os.utime(path, (when, when))


RIGHT, WRONG = "✓ Right.", "✗ Wrong. Check your working."


def save_in_lab(notebook, path):
    """The page never sees what the hook adds, so the hook gets a copy."""
    content = nbformat.reads(nbformat.writes(notebook), 4)
    pre_save_hook(model={"type": "notebook", "content": content}, path=str(path))
    nbformat.write(nbformat.from_dict(content), path)


def run_answers(notebook, folder, **answers):
    cells = [cell_of(notebook, name) for name in answers]
    for cell, answer in zip(cells, answers.values()):
        cell.source = cell.source.replace("...", answer, 1)
    ran = NotebookClient(new_notebook(cells=cells), allow_errors=True).execute(cwd=folder)
    for cell, done in zip(cells, ran.cells):
        cell.update(outputs=done.outputs, execution_count=1)


def clear(notebook):
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)


def results(*folders):
    assert cli.main(["progress", *map(str, folders), "--csv", "out/class.csv"]) == 0
    newest = max(Path("out").iterdir(), key=lambda path: (len(path.name), path.name))
    header, *rows = csv.reader(newest.read_text("utf-8-sig").splitlines())
    assert header == ["learner", "lesson", "exercise", "result", "number"]
    assert all(list(catalogue.LESSONS[int(r[1])])[int(r[4]) - 1] == r[2] for r in rows)
    return [row[:4] for row in rows if row[3] != "not attempted"]


def outcomes(*folders):
    return [row[3] for row in results(*folders)]


def test_a_fresh_copy_has_not_been_run_and_opens_at_the_start(opened, capsys):
    cli.main(["start"])
    cli.main(["start"])
    for path in Path("my-course").iterdir():
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        assert not any(c.get("outputs") or c.get("execution_count") for c in notebook.cells)
    assert opened == ["00_start_here.ipynb"] * 2
    assert all(line[:5] in ("added", "kept ") for line in capsys.readouterr().out.splitlines())


def test_start_sums_up_and_opens_the_lesson_last_worked_on(opened, capsys):
    folder = course()
    save(folder / THIRD, 1e9 + 1, area_by_hand=RIGHT)
    save(folder / FIRST, 1e9, precision_by_hand=WRONG)
    cli.main(["start"])
    said = " ".join(capsys.readouterr().out.split())
    wrong = list(LESSONS[1]).index("precision_by_hand") + 1
    assert (
        f"matrix 0 of {len(LESSONS[1])} right; wrong: exercise {wrong} 02_drawing_roc not" in said
    )
    assert f"03_auc 1 of {len(LESSONS[3])} right" in said
    assert "Run All Cells" in said
    assert opened == [THIRD]


def behind(folder):
    def text(path):
        return [cell.source for cell in nbformat.read(path, 4).cells]

    return [p.name for p in catalogue.lesson_files() if text(p) != text(folder / p.name)]


def test_a_released_folder_counts_and_its_untouched_lessons_are_replaced(released, opened, capsys):
    assert outcomes() == ["right", "wrong"]
    work = (released / FIFTH).read_bytes()
    cli.main(["start"])
    assert (behind(released), (released / FIFTH).read_bytes()) == ([FIFTH], work)
    assert "newer editions of 05_precision_recall." in capsys.readouterr().out
    assert opened == [FIFTH]


def test_an_update_gives_the_lessons_name_to_todays_edition(released, opened, capsys):
    work = (released / FIFTH).read_bytes()
    for _ in range(2):
        cli.main(["start", "--update"])
    assert [path.read_bytes() for path in released.glob("*-old*")] == [work]
    assert behind(released) == []
    assert opened == [FIFTH, FIFTH]
    assert "newer editions" not in capsys.readouterr().out
    assert outcomes() == ["right", "wrong"]


def test_an_old_lesson_with_one_word_added_is_kept(released):
    notebook = nbformat.read(released / THIRD, 4)
    notebook.cells[1].source += " mine"
    nbformat.write(notebook, released / THIRD)
    cli.main(["start", "--copy-only"])
    assert nbformat.read(released / THIRD, 4) == notebook


def test_an_old_notebooks_verdicts_outlive_its_outputs_and_not_an_edit(released):
    notebook = nbformat.read(released / FIFTH, 4)
    cell = cell_of(notebook, "pr_point_by_hand")
    cell.source = cell.source.replace("0.75", "0.5")
    save_in_lab(notebook, released / FIFTH)
    assert outcomes() == ["not run", "wrong"]
    cell.source = cell.source.replace("0.5", "0.75")
    clear(notebook)
    save_in_lab(notebook, released / FIFTH)
    assert outcomes() == ["right", "wrong"]


@pytest.mark.parametrize("by_rocpr_start", [True, False])
def test_a_verdict_lasts_as_long_as_its_answer(by_rocpr_start):
    path, store = course() / FIFTH, save_in_lab if by_rocpr_start else nbformat.write
    notebook = nbformat.read(path, 4)
    run_answers(notebook, path.parent, pr_point_by_hand="0.6, 0.75", ap_by_hand="1 / 0")
    clear(notebook)  # before it was ever saved
    cell_of(notebook, "pr_point_by_hand").source += "\n\n# easy"
    store(notebook, path)
    if by_rocpr_start:  # the notebook can then be handed in alone
        (path.parent / verdicts.LOG).unlink()
    assert outcomes() == ["right", "wrong"]
    for name in catalogue.LESSONS[5]:
        cell_of(notebook, name).source += "\nx = 1"
    store(notebook, path)
    assert outcomes() == ["not run"] * 3


def test_a_notebook_alone_shows_that_an_answer_was_edited_after_its_verdict():
    path = course() / FIFTH
    notebook = nbformat.read(path, 4)
    run_answers(notebook, Path(), pr_point_by_hand="0.6, 0.75", ap_by_hand="0.1")
    cell = cell_of(notebook, "ap_by_hand")
    cell.source = cell.source.replace("0.1", "0.2")
    cell_of(notebook, "pr_point_by_hand").outputs[0].data["text/plain"] = "Any words at all"
    nbformat.write(notebook, path)
    assert outcomes() == ["right", "not run"]


def test_a_stamped_copy_is_outdated_by_its_stamp_and_not_by_the_learners_edits(capsys):
    path = course() / THIRD
    notebook = nbformat.read(path, 4)
    del notebook.cells[:5]
    for edition, outdated in [(notebook.metadata.rocpr.edition, False), ("earlier", True)]:
        notebook.metadata.rocpr.edition = edition
        nbformat.write(notebook, path)
        cli.main(["start", "--copy-only"])
        assert ("newer editions" in capsys.readouterr().out) == outdated


@pytest.mark.parametrize(
    ("error", "counted"),
    [
        (("ZeroDivisionError", "division by zero"), ["wrong"]),
        (("NameError", "name 'exercises' is not defined"), []),
        (("KeyboardInterrupt", ""), []),
    ],
)
def test_an_answer_that_was_saved_with_an_error(error, counted):
    save(course() / THIRD, area_by_hand=new_output("error", ename=error[0], evalue=error[1]))
    assert outcomes() == counted


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"cells": [3]}', b"\xff\xfe\x00"])
def test_a_class_with_damaged_and_renamed_notebooks(damage, capsys):
    a, b, c = course("=1+1"), course("张伟/work"), course("other/work")
    save(a / THIRD, area_by_hand=RIGHT)
    (a / FIRST).write_bytes(damage)
    save(b / THIRD, area_by_hand=WRONG)
    (b / THIRD).rename(b / "mine.ipynb")
    capsys.readouterr()
    assert results(a, "gone", b, c, a) == [
        ["'=1+1", "3", "area_by_hand", "right"],
        ["张伟/work", "3", "area_by_hand", "wrong"],
    ]
    said, complaints = capsys.readouterr()
    assert said.splitlines()[1].split()[:4] == ["=1+1", "?", "-", "1/3"]
    assert said.splitlines()[2].split()[:4] == ["张伟/work", "-", "-", "0/3*"]
    assert f"{a / FIRST} is damaged" in said
    assert "no proof" in said
    assert "=1+1,1," not in Path("out/class.csv").read_text("utf-8-sig")
    assert "there is no gone" in complaints


def test_a_course_inside_the_learners_folder():
    save(course("ana/my-course") / THIRD, area_by_hand=RIGHT)
    Path("ana", FIRST).write_bytes(Path("ana/my-course", FIRST).read_bytes())
    assert results("ana") == [["ana", "3", "area_by_hand", "right"]]


@pytest.mark.parametrize("when", [1e9, 3e9])
def test_a_pass_in_either_copy_counts_and_no_csv_is_overwritten(when):
    folder = course()
    (folder / "copy.ipynb").write_bytes((folder / THIRD).read_bytes())
    save(folder / "copy.ipynb", when, area_by_hand=WRONG)
    assert outcomes("my-*") == ["wrong"]
    save(folder / THIRD, 2e9, area_by_hand=RIGHT)
    assert outcomes(folder) == ["right"]
    assert len(os.listdir("out")) == 2


def test_a_cell_with_no_source_and_a_folder_that_cannot_be_read(monkeypatch, capsys):
    path, locked = course() / THIRD, course("locked")
    save(path, area_by_hand=RIGHT)
    notebook = nbformat.read(path, 4)
    del notebook.cells[0]["source"], notebook.cells[2]["source"]
    path.write_text(json.dumps(notebook))
    listing = Path.iterdir

    def iterdir(folder):  # root, who may be running the tests, can read any folder
        if folder == locked:
            raise PermissionError(13, "Permission denied")
        return listing(folder)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert outcomes("my-course", locked) == ["right"]
    assert "locked cannot be opened (Permission denied)" in capsys.readouterr().out
    assert cli.main(["start", "--copy-only"]) == 0


@pytest.mark.parametrize("words", [["start", "--copy-only"], ["progress", ".", "--csv", "a.csv"]])
def test_a_closed_pipe_stops_no_work(words):
    course(".")
    Path("worksheets.ipynb").unlink()
    reading, writing = os.pipe()
    os.close(reading)
    script = f"from rocpr.cli import main; raise SystemExit(main({words}))"
    done = subprocess.run([sys.executable, "-c", script], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
    assert Path("a.csv").exists() or Path("worksheets.ipynb").exists()


def test_a_lessons_table_agrees_with_the_answers_above_it():
    folder = course()
    save(folder / FIRST, 1e9, counts_by_hand=RIGHT)
    sources = [
        "from rocpr import exercises\n\nexercises.progress(1)",
        'exercises.check("precision_by_hand", 2 / 3)',
        'exercises.check("recall_from_matrix", lambda m: m[1][1] / sum(m[1]))',
        'def f(m:\nexercises.check("recall_from_matrix", f)',
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True).execute(cwd=folder)
    (table,) = notebook.cells[0].outputs
    outcomes = [line.split(maxsplit=2)[2] for line in table.data["text/plain"].splitlines()[1:]]
    assert outcomes == ["right", "right", "not attempted", "wrong"]
    pre_save_hook({"type": "notebook", "content": notebook})
    assert [bool(cell.outputs) for cell in notebook.cells] == [False, True, True, True]
