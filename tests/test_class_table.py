"""`rocpr progress` on work as it really arrives."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from rocpr import cli
from rocpr.course import copies
from rocpr.exercises.catalogue import lesson_files

FIRST, THIRD = "01_confusion_matrix.ipynb", "03_auc.ipynb"


def passed(exercise):
    output = {"output_type": "execute_result", "data": {"text/plain": "✓ Right."}, "metadata": {}}
    cell = {"cell_type": "code", "source": f'exercises.check("{exercise}", 1)', "outputs": [output]}
    return json.dumps({"cells": [cell], "metadata": {}}).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, inner in files.items():
            archive.writestr(name, inner)
    return content.getvalue()


A, B = passed("counts_by_hand"), passed("area_by_hand")
SITE = b'{"tried": [], "passed": ["point_by_hand"], "code": {}}'


@pytest.fixture(params=["class", "class.zip"])
def progress(request, monkeypatch, tmp_path, capsys):
    """Each learner's number of passes, and what was printed, from a folder and from a zip."""
    monkeypatch.chdir(tmp_path)

    def progress(files):
        inside = {f"class/{name}": content for name, content in files.items()}
        for name, content in {"class.zip": zipped(files), **inside}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        assert cli.main(["progress", request.param, "--csv", "all.csv"]) == 0
        passes = {}
        for row in csv.DictReader(Path("all.csv").read_text("utf-8-sig").splitlines()):
            passes[row["learner"]] = passes.get(row["learner"], 0) + (row["result"] == "right")
        return passes, capsys.readouterr().out

    return progress


MOODLE, CANVAS = "_assignsubmission_file", "doeann_101"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({FIRST: A, "01_confusion_matrix (1).ipynb": A}, {FIRST[:-6]: 1, f"{FIRST[:-6]} (1)": 1}),
        ({FIRST: A, THIRD: B, "rocpr-results.json": SITE}, {"class": 3}),
        ({f"my-course/{FIRST}": A, f"my-course/{THIRD}": B}, {"class": 2}),
        ({f"all/ann/x/{FIRST}": A, f"all/bo/{THIRD}": B, "read me.txt": b""}, {"ann": 1, "bo": 1}),
        ({f". Di/{FIRST}": A, f"_Ed/{FIRST}.json": A, "__MACOSX/x": b""}, {". Di": 1, "_Ed": 1}),
        ({"ann.zip": zipped({f"my-course/{FIRST}": A}), "bo.json": SITE}, {"ann": 1, "bo": 1}),
        (
            {f"张 伟_1{MOODLE}/{FIRST}": A, f"张 伟_2{MOODLE}/w.zip": zipped({FIRST: A, THIRD: B})},
            {"张 伟_1": 1, "张 伟_2": 2},
        ),
        (
            {f"Ann_1{MOODLE}_{FIRST}": A, f"Ann_1{MOODLE}_{THIRD}": B}
            | {
                "Ann_1_assignsubmission_onlinetext_onlinetext.html": b"",
                f"Bo_2{MOODLE}_a.json": SITE,
            },
            {"Ann_1": 2, "Bo_2": 1},
        ),
        (
            {f"{CANVAS}_91_{FIRST}": A, f"{CANVAS}_92_03_auc-1.ipynb": B}
            | {f"roebo_LATE_102_93_{FIRST}": A, "anon_Xy7Qa_94_a.ipynb": B},
            {CANVAS: 2, "roebo_102": 1, "anon_Xy7Qa": 1},
        ),
        (
            {f"week/Ann_1{MOODLE}/{FIRST}": A, f"week/Bo_2{MOODLE}/{THIRD}": B, "cy.ipynb.txt": A},
            {"Ann_1": 1, "Bo_2": 1, "cy": 1},
        ),
        ({f"109_91_{FIRST}": A, f"109_92_{THIRD}": B, f"110_93_{FIRST}": A}, {"109": 2, "110": 1}),
        (
            {"hw_2026_10_ann.ipynb": A, "hw_2026_11_bo.ipynb": B},
            {"hw_2026_10_ann": 1, "hw_2026_11_bo": 1},
        ),
    ],
)
def test_each_person_has_one_row(progress, files, expected):
    assert progress(files)[0] == expected


def test_whatever_is_not_counted_is_named(progress):
    files = {f"ann/{FIRST}": A, "ann/more.rar": b"", "ann/broken.zip": b"PK", "bo/work.html": b""}
    passes, said = progress(files | {"cy.json": b"[" * 100_000, "marks.pdf": b""})
    assert passes == {"ann": 1}
    for name in ("more.rar", "broken.zip", "work.html", "cy.json", "marks.pdf"):
        assert name in said


def test_two_copies_in_one_persons_folder_are_named(progress):
    files = {f"group/ann/{FIRST}": A, f"group/bo/{FIRST}": A, f"cy/{FIRST}": A}
    said = progress(files | {"cy/01_confusion_matrix-old.ipynb": A})[1]
    assert f"group counts 'ann/{FIRST}', 'bo/{FIRST}' as one" in said and "cy counts" not in said


def test_files_with_other_names_in_one_persons_folder_are_named(progress):
    files = {"late/di.ipynb": A, "late/ed.ipynb": B, "ann/Ann 1.ipynb": A, "ann/Ann 3.ipynb": B}
    said = progress(files)[1]
    assert "late counts 'late/di.ipynb', 'late/ed.ipynb'" in said and "ann counts" not in said


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_names_in_a_zip_that_does_not_say_their_encoding(tmp_path, capsys, encoding):
    names = [
        "王芳",
        "张伟",
        "李小龙",
        "José",
        "谢强",
        "叶平",
    ]  # the last two in GBK are valid UTF-8
    content = zipped(
        {f"{str(i) * len(n.encode(encoding))}/{FIRST}": A for i, n in enumerate(names)}
    )
    for i, name in enumerate(names):
        raw = name.encode(encoding)
        content = content.replace(f"{str(i) * len(raw)}/01".encode(), raw + b"/01")
    (tmp_path / "a.zip").write_bytes(content)
    cli.main(["progress", str(tmp_path / "a.zip")])
    said = capsys.readouterr().out
    assert [name for name in names if name not in said] == []


def test_a_person_who_sent_canvas_only_an_essay_has_a_row(progress):
    files = {f"ann_11_501_{FIRST}": A, f"bo_12_502_{FIRST}": A, "cy_13_503_essay.pdf": b""}
    assert any(
        line.strip().startswith("cy_13 ") and "0/" in line
        for line in progress(files)[1].splitlines()
    )


def test_whoever_is_missing_from_the_csv_is_named(progress):
    passes, said = progress({f"ann/{FIRST}": A, "bo/essay.pdf": b""})
    assert passes == {"ann": 1} and "It has no rows for 'bo'." in said


def test_folders_among_one_learners_lessons_do_not_count(progress):
    files = {lesson.name: copies.fresh_copy(lesson) for lesson in lesson_files()}
    passes, said = progress(files | {f"ann/{FIRST}": A})
    assert passes == {"class": 0} and "'ann' did not count" in said


def test_a_name_sends_no_control_character_to_the_terminal(progress):
    assert "\x1b" not in progress({f"ann\x1b[2J/{FIRST}": A, "\x1b.json": b""})[1]


def test_a_folder_with_no_work_fails(tmp_path):
    (tmp_path / "ann").mkdir()
    assert cli.main(["progress", str(tmp_path), "--csv", str(tmp_path / "all.csv")]) == 1
    assert not (tmp_path / "all.csv").exists()
