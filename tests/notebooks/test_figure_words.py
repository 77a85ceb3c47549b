"""Change a number in a cell that the reader sees, and the words on the figures follow."""

import matplotlib.pyplot as plt
import pytest
from matplotlib.text import Text

from rocpr import plot

pytestmark = pytest.mark.slow

CHANGES = {
    "01": {
        "threshold = 0.5": ("threshold = 0.3", "misses: 0", "false alarms: 3", "4 / (4 + 0)"),
        "p, r = 1.0, 0.1": ("p, r = 0.6, 0.3", "precision 0.6 and recall 0.3 (●) earn 0.40"),
    },
    "02": {"five = [16.5,": ("five = [15, 16.5,", "6 positives")},
    "03": {
        "max_fpr = 0.3": ("max_fpr = 0.4", "FPR of 0.4", "0.24"),
        '("radius", "small': ('("full_model", "small', "curve, full_model,"),
    },
    "04": {'["cat"] * 90 + ["dog"] * 5': ('["cat"] * 80 + ["dog"] * 15', "80%, 15%, 5%")},
    "05": {
        "[1] * 500 + [0] * 4500": ("[1] * 1000 + [0] * 4000", "20% of the cases"),
        '"N" * 30': ('"N" * 50', "ends at 10/60"),
        'sequence("PNPPN")': ('sequence("NPNNP")', "P no. 2: 2/5"),
        '"N" * 99': ('"N" * 49', "all 50 cases"),
    },
    "06": {
        "at_prevalence(0.01)": ("at_prevalence(0.05)", "5 in 100 are ill"),
        "simulate(2, 500, 49_500)": ("simulate(2, 500, 500)", "strong, at 1 in 2:", "the strong"),
    },
    "07": {
        "least_recall = 0.9": ("least_recall = 0.7", "of 70% or more"),
        "k = 5": ("k = 3", "1 / (1 + 3)", "1/4 costs"),
    },
    "08": {
        "truth = 0.8": ("truth = 0.6", "true recall: 60%", "the truth: 0.6"),
        "(9, 10), (90": ("(7, 10), (90", "7 of 10", "0.700 (0.397 to 0.892)"),
    },
    "11": {"0.9, 0.8, 0.8": ("0.95, 0.8, 0.9", "the aim: 90%", "enough in at least 90%")},
    "10": {
        "least_recall = 0.9": ("least_recall = 0.8", "goal: 80%"),
        "StratifiedKFold(5": ("StratifiedKFold(3", "3 folds"),
    },
}


@pytest.mark.parametrize("number", CHANGES)
def test_the_words_on_a_figure_come_from_its_data(number, lesson, run_with, monkeypatch):
    notebook, words = lesson(number), []

    def read_figure(_):
        words.extend(" ".join(text.get_text().split()) for text in plt.gcf().findobj(Text))
        plt.close()

    for old, (new, *_) in CHANGES[number].items():
        (cell,) = [c for c in notebook.cells if c.cell_type == "code" and old in c.source]
        cell.source = cell.source.replace(old, new)
    monkeypatch.setattr(plot, "show", read_figure)
    run_with(notebook)
    for _, *expected in CHANGES[number].values():
        assert [text for text in expected if text not in " | ".join(words)] == []
