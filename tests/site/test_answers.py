"""Questions and by-hand exercises in the book."""

import math
import random

import pytest
from playwright.sync_api import expect

from rocpr.exercises import ByHand
from rocpr.exercises.catalogue import EXERCISES, LESSONS
from rocpr.exercises.questions import read_question
from tools.lessons import tags

BLOCK_STORAGE = """Object.defineProperty(window, 'localStorage', {configurable: true,
    get() { throw new DOMException('Access is denied', 'SecurityError') }})"""


def attempts(exercise):
    """The right answer and each mistake, rounded, cut off, scaled, reordered and just missed."""
    draw = random.Random(0)
    for numbers in [exercise["expected"], *(wrong for _, wrong in exercise["mistakes"])]:
        yield from (numbers, numbers[::-1], [100 * n for n in numbers])
        for decimals in range(5):
            yield [round(n, decimals) for n in numbers]
            yield [math.trunc(n * 10**decimals) / 10**decimals for n in numbers]
            yield [round(n + draw.uniform(-0.02, 0.02), decimals) for n in numbers]


def test_the_page_judges_as_python_does(visit):
    page = visit("01_confusion_matrix.html")
    for exercise in (e for e in EXERCISES.values() if isinstance(e, ByHand)):
        exported = exercise.as_data()
        answers = list(attempts(exported))
        found = page.evaluate("([all, e]) => all.map(a => rocprJudge(a, e))", [answers, exported])
        assert found == [exercise.judge(a if len(a) > 1 else a[0]).message for a in answers]


def test_each_option_is_explained_and_each_exercise_can_be_passed(visit, lesson):
    page = visit(f"{lesson.name}.html")
    for cell in (cell for cell in lesson.cells if "question" in tags(cell)):
        question, shown = read_question(cell.source), page.locator(f"#{cell.id}")
        for letter, button in zip("ABC", shown.get_by_role("button").all(), strict=True):
            button.dispatch_event("click")
            said = shown.get_by_role("status").inner_text()
            assert said.startswith("✓") == (f"</summary>\n\n**{letter}.**" in cell.source)
            assert letter == question.right or letter in said.split()
    for name, exercise in LESSONS.get(int(lesson.name[:2]), {}).items():
        if isinstance(exercise, ByHand):
            form, expected = page.locator(f"[data-name='{name}']"), exercise.as_data()["expected"]
            for box, number in zip(form.get_by_role("textbox").all(), expected, strict=True):
                box.fill(f"{number:.3f}")
            box.press("Enter")
            expect(form.get_by_role("status")).to_have_text("✓ Right.")


def answer(page, text):
    form = page.locator("[data-name=precision_by_hand]")
    form.get_by_role("textbox").fill(text)
    form.get_by_role("button").click()
    return form.get_by_role("status").inner_text()


def test_answers_as_people_type_them(visit):
    page = visit("01_confusion_matrix.html")
    for text in [
        "14/21",
        " 2 / 3 ",
        ".67",
        "0,667",
        "66.7 %",
        "⅔",
        "０．６７",
        "14/(14+7)",
        "1 − 7÷21",
        "0。67",
    ]:
        assert answer(page, text).startswith("✓"), text
    for text in ["two thirds", "1/0", "0.6.7", "1,250", "1½", "<b>1</b>", "14, 21", "(2/3", "2//3"]:
        assert f"“{text}” is not a number" in answer(page, text)
    assert "A box is empty" in answer(page, " ")
    assert "That is recall" in answer(page, "14/16")
    assert "100 times too large" in answer(page, "66.7")


@pytest.mark.parametrize(("before", "kept"), [("", 1), (BLOCK_STORAGE, 0)])
def test_a_pass_is_remembered_where_it_can_be(visit, before, kept):
    page = visit("01_confusion_matrix.html", before=before)
    answer(page, "2/3")
    expect(page.locator("#passes")).to_contain_text(f"1 of {len(LESSONS[1])} exercises")
    page.reload()
    expect(page.locator("#passes")).to_contain_text(f"{kept} of {len(LESSONS[1])} exercises")
    expect(page.locator(".passed")).to_have_count(kept)
