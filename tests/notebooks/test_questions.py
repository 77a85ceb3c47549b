"""A reader cannot get the questions right by their form alone."""

from collections import Counter
from pathlib import Path

import nbformat
import pytest

from rocpr.exercises.questions import read_question

PATHS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
NOTEBOOKS = {path.stem: nbformat.read(path, 4) for path in PATHS}
QUESTIONS = {
    name: found
    for name, notebook in NOTEBOOKS.items()
    if (found := [c for c in notebook.cells if "question" in c.metadata.get("tags", [])])
}


def options(question):
    return read_question(question.source).options


def answer(question):
    return read_question(question.source).right


def test_the_right_answers_are_spread_over_the_letters():
    counts = Counter(answer(q) for questions in QUESTIONS.values() for q in questions)
    assert all(0.25 <= counts[letter] / counts.total() <= 0.42 for letter in "ABC"), counts


@pytest.mark.parametrize("name", QUESTIONS)
def test_no_option_stands_out(name):
    for question in QUESTIONS[name]:
        lengths = [len(text) for text in options(question).values()]
        assert max(lengths) - min(lengths) <= 12, f"Make {question.id}'s options alike in length."
