"""The notebooks run, give their stored results, and survive other inputs."""

import subprocess
import sys

import nbformat
import pytest

pytestmark = pytest.mark.slow


def nbval(notebook, folder):
    """Strict nbval, on a copy so that a notebook may write files."""
    nbformat.write(notebook, folder / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_outputs_match(notebook, tmp_path):
    result = nbval(notebook, tmp_path)
    assert result.returncode == 0, (
        f"{result.stdout}\nIf the new output is right, run tools.refresh."
    )


def test_a_changed_number_fails(lesson, tmp_path):
    notebook = lesson("00")
    data = next(cell for cell in notebook.cells if cell.get("outputs")).outputs[0].data
    data["text/plain"] = data["text/plain"].replace("TPR: 0.", "TPR: 1.")
    result = nbval(notebook, tmp_path)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


def test_the_worksheets_take_other_inputs(lesson, run_with, tmp_path):
    run_with(lesson("worksheets"), choices="seed, topics, count, ties = -5, ['pr'], 20, True")
    problems = {p.stem: p.read_text("utf-8").count("<section>") for p in tmp_path.glob("*.html")}
    assert problems == {
        "worksheet-seed-5": 20,
        "worksheet-seed-5-key": 20,
        "homework": 60,
        "homework-keys": 60,
    }
    written = sorted(tmp_path.iterdir())
    run_with(lesson("worksheets"), choices="seed, topics, count, ties = -5, ['pr'], 20, True")
    assert sorted(tmp_path.iterdir()) == written
