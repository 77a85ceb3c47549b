import html
import re
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from rocpr import datasets, explore, read_table

pytestmark = pytest.mark.slow

FILE = "id;<b>group;it's $x$\n1;1;0,9\n2;2;0,8\n3;1;0,7\n4;2;0,1\n5;2;NA\n"


def upload(explorer, name, text):
    content = memoryview(text.encode() if isinstance(text, str) else text)
    file = {"name": name, "type": "", "size": len(content), "content": content}
    explorer.controls["upload"].value = [{**file, "last_modified": datetime.now(UTC)}]


def run_the_python_shown(explorer):
    code = html.unescape(re.sub("<.*?>", "", explorer.widget.children[-1].value))
    *steps, last = code.splitlines()
    names = {"read_table": read_table, "datasets": datasets}
    exec("\n".join(steps), names)
    return eval(last, names)


@pytest.fixture
def explorer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return explore.own_file()


def test_the_bundled_file(explorer):
    explorer.controls["score"].value = "T3"
    explorer.controls["lower"].value = True
    rows = pd.read_csv(datasets.path("thyroid"), na_values="?").dropna(subset="T3")
    auc = roc_auc_score(rows["diagnosis"] == "hypothyroid", -rows["T3"])
    assert explorer.numbers["AUC"] == f"{run_the_python_shown(explorer).auc:.3f}" == f"{auc:.3f}"


def test_an_upload_guesses_nothing_and_drops_nothing(explorer):
    upload(explorer, "mine.csv", FILE)
    assert explorer.error == "Choose the positive class."
    explorer.controls["positive"].value = 1
    assert "line 6: 'NA'" in explorer.error
    explorer.controls["drop"].value = True
    assert explorer.numbers == {
        "rows dropped": "1 of 5",
        "positives": "2",
        "AUC": "0.750",
        "AP": "0.833",
    }
    assert run_the_python_shown(explorer).auc == 0.75


def test_warnings_are_shown_in_the_form(explorer):
    doubts = explorer.widget.children[2]
    upload(explorer, "mine.tsv", "y\tamount\nill\t<b>mg\n1\t1.250\n0\t85\n")
    assert "header_line=" in doubts.value and "&lt;b&gt;mg" in doubts.value
    explorer.controls["positive"].value = 1
    assert "header_line=" in doubts.value and "decimal=" in doubts.value
    upload(explorer, "clean.csv", FILE)
    assert doubts.value == ""


def test_uploads_stay_in_their_folder_and_never_overwrite(explorer):
    upload(explorer, "../mine.csv", FILE)
    upload(explorer, "mine.csv", "nothing")
    assert "Cannot read mine-2.csv" in explorer.error
    assert explorer.widget.children[-1].value == ""
    upload(explorer, "mine.csv", FILE)
    assert explorer.controls["score"].value == "it's $x$"
    assert sorted(p.as_posix() for p in Path().rglob("*.csv")) == [
        "uploads/mine-2.csv",
        "uploads/mine.csv",
    ]
    assert Path("uploads/mine.csv").read_text() == FILE


def test_a_corrected_file_keeps_the_choices_made(explorer):
    upload(explorer, "mine.csv", "y,s\n1,0.9\n0,0.5\n0,0.3\n")
    explorer.controls["positive"].value = 1
    upload(explorer, "mine.csv", "y,s\n1,0.9\n0,<0.2\n0,<0.2\n")
    assert "Give each such cell (2 here) one value below all the measured ones" in explorer.error
    upload(explorer, "mine.csv", "y,s\n1,0.4\n0,0.5\n0,0.1\n")
    assert explorer.numbers["AUC"] == "0.500"


def notice(explorer):
    return explorer.widget.children[3].value


@pytest.mark.parametrize(
    ("content", "control", "value", "option"),
    [
        ("y;s\n1;1,250\n0;1,100\n1;2,000\n1;980\n", "decimal", ",", ","),
        (b"y,s\n1,0.9\n0,0.1\n", "encoding", "cp1252", "cp1252"),
        ("1,0.9\n0,0.1\n1,0.8\n", "header_line", "0", 0),
    ],
)
def test_a_message_names_the_control_that_settles_it(explorer, content, control, value, option):
    upload(explorer, "mine.csv", content)
    if control == "encoding":
        explorer.controls[control].value = "utf-32"  # a wrong one
    if explorer.error == "Choose the positive class.":
        explorer.controls["positive"].index = 0
    assert explorer.controls[control].description in explorer.error
    explorer.controls[control].value = value
    explorer.controls["positive"].index = 0
    assert explorer.numbers["AUC"] == "1.000" == f"{run_the_python_shown(explorer).auc:.3f}"
    assert f"{control!r}: {option!r}" in html.unescape(explorer.widget.children[-1].value)


def test_a_workbooks_sheets_are_offered(explorer, tmp_path):
    book = openpyxl.Workbook()
    for sheet, scores in [(book.active, [0.9, 0.1]), (book.create_sheet("2024"), [0.1, 0.9])]:
        for row in [["y", "s"], *zip([1, 0], scores)]:
            sheet.append(row)
    book.save("book.xlsx")
    upload(explorer, "book.xlsx", Path("book.xlsx").read_bytes())
    assert explorer.controls["sheet"].description in explorer.error
    explorer.controls["sheet"].label = "2024"
    explorer.controls["positive"].value = 1
    assert explorer.numbers["AUC"] == "0.000"
    explorer.controls["sheet"].label = "Sheet"
    assert explorer.numbers["AUC"] == "1.000"
    upload(explorer, "mine.csv", FILE)
    assert explorer.error == "Choose the positive class."


def test_the_form_starts_with_the_lessons_rows_and_says_when_it_leaves_them():
    form = explore.own_file(
        datasets.path("thyroid"), scores=["tsh", "T3"], lower_is_positive=["T3"]
    )
    assert (form.numbers["rows dropped"], form.numbers["AUC"]) == ("764 of 3,163", "0.969")
    assert "as the cell of inputs did" in notice(form)
    form.controls["score"].value = "T3"
    assert "does not match the cell of inputs" in notice(form)
    assert "below one half" in form.widget.children[2].value
    form.controls["lower"].value = True
    assert form.widget.children[2].value == ""
    assert "as the cell of inputs did" in notice(form) and form.numbers["AUC"] == "0.769"


def test_the_python_that_is_pasted_brings_back_the_same_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = explore.own_file(datasets.path("thyroid"))
    upload(form, "mine.csv", FILE)
    assert re.search("shows mine.csv.*named thyroid.csv", notice(form))
    form.controls["positive"].value = 2
    assert form.numbers["rows dropped"] == "1 of 5"  # as the lesson would
    form.controls["drop"].value = False
    assert 'tick "Drop rows with a missing value"' in form.error
    form.controls["drop"].value = form.controls["lower"].value = True
    inputs = {}
    exec(html.unescape(re.sub("<.*?>", "", form.widget.children[-1].value)), {}, inputs)
    again = explore.own_file(**inputs)
    assert again.numbers == form.numbers != {}
    assert "mine.csv, as the cell of inputs did" in notice(again)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"path": "gone.csv"}, "gone.csv"),
        ({"label": "ill"}, "no column 'ill'"),
        ({"positive": "yes"}, "'yes' is not one of the labels"),
    ],
)
def test_wrong_inputs_leave_a_form_that_works(inputs, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = explore.own_file(**{"path": datasets.path("thyroid")} | inputs)
    assert words in form.error
    upload(form, "mine.csv", "y,s\n1,0.9\n0,0.1\n")
    form.controls["positive"].value = 1
    assert form.numbers["AUC"] == "1.000"
