"""The notebooks run, give their stored results, and survive other inputs."""

import subprocess
import sys

import matplotlib.pyplot as plt
import nbformat
import pytest

from rocpr import plot

OTHER_INPUTS = {
    "01": [
        {"W1": "count_a, count_b, always_predict = 3, 70, 'B'"},
    ],
    "02": [
        {"W2": "letters, scores, first_thresholds = 'NPPN', [0.2, 0.7, 0.4, 0.4], [0.45]"},
        {"W2": "letters, scores, first_thresholds = 'PN' * 15, list(range(30, 60)), [40, 99]"},
    ],
    "03": [
        {
            "W3": "letters, scores = 'NPPNP', [5, 7, 2, 2, -1]",
            "W4": "y, model_1, model_2 = [0, 1, 0, 0], [3, 3, 2, 1], [4, 2, 2, 9]\n"
            "tied_positives, tied_negatives = [2, 2, 3], [2]",
        }
    ],
    "04": [
        {
            "W5": "actual, predicted, focus = list('abcdd'), list('bbbbd'), 'a'",
            "scores": "classes, truth = ['x', 'y'], ['y', 'x', 'y']\n"
            "score_rows = [[2, 3], [4, 3], [4, 5]]",
        }
    ],
    "05": [{"W6": "A, B, picks = 12, 90, 'PPPPPPPPPPNP'"}, {"W6": "A, B, picks = 4, 1, 'NP'"}],
    "06": [
        {
            "W7": "balanced_letters, balanced_flagged = 'P(PN)N', 4\n"
            "rare_letters, rare_flagged = 'NNNNP', 0",
            "W8": "letters, scores, repeats = 'PNPN', [4, 3, 3, 1], [2, 1000]",
        }
    ],
    "worksheets": [{"choices": "seed, topics, count, ties = -5, ['pr'], 20, True"}],
    "07": [{"costs": "letters, scores, miss_cost = 'NPNP', [0.9, 0.6, 0.2, 0.2], 0.5"}],
    "08": [{"ratings": "abnormal, normal = [0, 4, 9], [7, 3, 1]"}],
    "09": [
        {
            "file": "path, read_options = datasets.path('breast_cancer'), {}\n"
            "label, positive = 'Diagnosis', 'BENIGN'\n"
            f"scores, lower_is_positive = {scores}, ['area']",
            "goals": "least_recall, save_as = 1, 'out/mine'",
            "multiclass": "many_path, many_label = datasets.path('yeast'), 'predicted'\n"
            "class_columns = None",
        }
        for scores in (["area"], ["area", "radius", "texture"])
    ],
}


def nbval(notebook, folder):
    """Strict nbval, on a copy so that a notebook may write files."""
    nbformat.write(notebook, folder / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_outputs_match(notebook, tmp_path):
    result = nbval(notebook, tmp_path)
    assert result.returncode == 0, result.stdout


def test_a_changed_number_fails(lesson, tmp_path):
    notebook = lesson("00")
    data = next(cell for cell in notebook.cells if cell.get("outputs")).outputs[0].data
    data["text/plain"] = data["text/plain"].replace("TPR: 0.", "TPR: 1.")
    result = nbval(notebook, tmp_path)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.filterwarnings("ignore:The variance is zero")  # a recall of 1 rightly warns
@pytest.mark.parametrize(
    ("number", "inputs"), [(n, inputs) for n, sets in OTHER_INPUTS.items() for inputs in sets]
)
def test_worked_examples_take_other_inputs(lesson, number, inputs, monkeypatch, tmp_path):
    def draw(_):
        plt.gcf().draw_without_rendering()
        plt.close()

    monkeypatch.setattr(plot, "show", draw)
    monkeypatch.chdir(tmp_path)
    names, replaced = {}, []
    for cell in lesson(number).cells:
        tags = cell.metadata.get("tags", [])
        if "inputs" in tags:
            replaced.append(tags[1])
            exec(inputs[tags[1]], names)
        elif cell.cell_type == "code":
            exec(cell.source, names)
    assert replaced == list(inputs)
