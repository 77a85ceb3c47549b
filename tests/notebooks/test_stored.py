"""The committed notebooks read completely, and truly, without a kernel."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tools import checks, decks, mending
from tools.lessons import Lesson, is_folded, read_lessons, read_notebooks

REFRESH = "Run: uv run --group checks python -m tools.refresh"


def test_stored_form(path, notebook):
    nbformat.validate(notebook)
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8"), REFRESH
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), start=1):
        where = f"{path.name}, cell {cell.id}"
        assert cell.execution_count == count, f"{where} was not run in its turn. {REFRESH}"
        warned = [o.text for o in cell.outputs if o.get("name") == "stderr"]
        assert not warned, f"{where} gives a warning. Mend its cause, or catch it."
        for output in (o for o in cell.outputs if "image/png" in o.get("data", {})):
            described = "alt" in output.metadata.get("image/png", {})
            assert described, f'{where} has no alt text. End it with plot.show("what it shows").'
        if re.search(r"^(explore\.|plot\.show)", cell.source, re.MULTILINE):
            assert cell.outputs, f"{where} has no picture. {REFRESH}"


def test_the_numbers_links_and_slides_hold():
    assert not (faults := checks.faults()), "\n".join(faults)


def printing(text):
    return new_code_cell(outputs=[new_output("stream", text=text)])


def unsupported(*lessons):
    return [re.search(r"prints (\S+)\. ", fault)[1] for fault in checks.faults_in_cells(lessons)]


@pytest.mark.parametrize(
    ("prose", "faults"),
    [
        ("0.182, 0.18, 18.2%, 0.125, 0.35 and 0.4", []),
        ("0.183, 0.19 or 18.4%", ["0.183", "0.19", "18.4%"]),
        ("0.2 is too coarse", ["0.2"]),
        ("0.77 is only in code", ["0.77"]),
        ("AUC为0.77", ["0.77"]),
        ("0.611 is in the long table, but not 0.61", ["0.61"]),
        ("0.68 is before, and 0.91 after", ["0.68", "0.91"]),
        ("0.68 or 0.69 <!-- from: 01/before -->", ["0.69"]),
        ("0.68 <!-- from: 01/gone -->", ["0.68"]),
        ("0.55, not 0.68 <!-- from: 12/before -->", ["0.68"]),
        ("0.99 or 0.98 <!-- given: 0.99 -->", ["0.98"]),
        ("```\n# a comment, 0.99\n```\n0.182", []),
    ],
)
def test_a_decimal_needs_support_from_its_own_section(prose, faults):
    before = new_markdown_cell("# Before\nIt is the start.", id="before")
    content = [
        before,
        printing("AUC 0.680"),
        new_markdown_cell(f"## Here\n\n{prose}"),
        new_code_cell("scores = [0.35, 0.4]", metadata={"tags": ["inputs"]}),
        new_code_cell("threshold = 0.77"),
        printing("F1 0.182 at 12.5%"),
        printing(" ".join(f"0.{n}" for n in range(611, 622))),
        new_markdown_cell("### After"),
        printing("0.91"),
    ]
    assert unsupported(Lesson("01", content), Lesson("12", [before, printing("0.55")])) == faults


def test_a_question_leans_on_the_next_section_only():
    asked = "# Guess\n0.11, 0.22?\n- **A.** 0.33\n- **B.** no\n<details></summary>**B.**\n\n**A**"
    content = [new_markdown_cell(asked, metadata={"tags": ["question"]})]
    content += [printing("0.11"), new_markdown_cell("# Next"), printing("0.22")]
    content += [new_markdown_cell("# Later"), printing("0.33")]
    assert unsupported(Lesson("01", content)) == ["0.33"]


@pytest.mark.parametrize(
    ("slide", "words"),
    [
        ("It is 0.68.\r\n\r\n???\r\n\r\n{{01/auc}} ", None),
        ("# One\n---\nIt is 0.69.\n\n{{ 01/auc }}", "mine.md, slide 2: nothing .* prints 0.69"),
        ("{{ 01/acu }}", "The nearest names are: 01/auc"),
        ("{{ 01/auc big }}", "followed by code or rewind"),
    ],
)
def test_a_slides_numbers_and_cells_are_checked(slide, words, tmp_path, monkeypatch):
    (tmp_path / "slides").mkdir()
    (tmp_path / "slides/mine.md").write_bytes(slide.encode())
    monkeypatch.setattr(decks, "REPOSITORY", tmp_path)
    lesson = Lesson("01", [new_markdown_cell("# AUC", id="auc"), printing("0.680")])
    found = " ".join(checks.faults_in_slides([lesson]))
    assert re.search(words, found) if words else not found


def test_a_teachers_deck_can_name_any_released_cell(tmp_path):
    """The file has a slide for each cell of the released lessons, and then the released decks."""
    shutil.unpack_archive(Path(__file__).parents[1] / "released/decks_1.zip", tmp_path)
    lessons = read_lessons()
    for path in tmp_path.glob("*.md"):
        slides = decks.read_deck(path, lessons)
        assert len(slides) == path.read_text("utf-8").count("\n---\n") + 1


def test_the_first_six_lessons_fit_an_evening():
    cells = []
    for lesson in read_notebooks("0[1-6]*"):
        cells += lesson.cells[: [cell.id for cell in lesson.cells].index("going-further")]
    words = sum(len(cell.source.split()) for cell in cells if cell.cell_type == "markdown")
    code = [cell.source for cell in cells if cell.cell_type == "code" and not is_folded(cell)]
    assert words <= 7500 and len("\n".join(code).splitlines()) <= 300


def test_a_reworded_sentence_is_paired_with_its_new_form():
    before = [new_markdown_cell("## What makes the shpae\n\nOne stays. Two of them go: too late.")]
    after = [new_markdown_cell("## What makes the shape\n\nOne stays. A new one is here.")]
    assert list(mending.reworded(before, after)) == [
        ("What makes the shpae", "What makes the shape")
    ]


def test_a_new_answer_cell_gets_the_id_that_results_are_read_by():
    source = 'x = ...\nexercises.check("my_new_one", x)'
    cells = [new_code_cell(source, id="0a1b2c3d", metadata={"tags": ["answer"]})]
    mending.name_new_cells(cells, "01")
    assert cells[0].id == "answer-my-new-one"


def test_links_and_folds_suit_vs_code_and_colab(notebook):
    text = "".join(cell.source for cell in notebook.cells)
    for target in re.findall(r"\]\((#.*?)\)", text):
        assert f'<a id="{re.sub("[#=]", "", target)}">' in text, REFRESH
    for cell in notebook.cells:
        assert ("jupyter" in cell.metadata) == (cell.metadata.get("cellView") == "form"), REFRESH


def test_a_new_cell_is_named_after_its_first_words():
    cells = [
        new_code_cell("# Draws a curve\n", id=name) for name in ("0a1b2c3d", "4e5f6a7b", "mine")
    ]
    mending.name_new_cells(cells, "01")
    assert [cell.id for cell in cells] == ["draws-a-curve", "draws-a-curve-4e5f6a7b", "mine"]
