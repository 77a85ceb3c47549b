"""Python in the page, against the same code run here."""

import json
import re

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from rocpr import read_table, report
from rocpr.exercises import Function, check
from rocpr.exercises.catalogue import EXERCISES
from tools.lessons import read_lessons, tags
from tools.site.browser import tasks
from tools.site.cells import example_of
from tools.site.prose import plain_text

SLOW = {"timeout": 40_000}
LESSONS = read_lessons()
OTHER_INPUTS = {
    "W1": {"count_a": "3", "count_b": "７", "always_predict": "b"},
    "W2": {"letters": "np p", "scores": "2 7 2", "first_thresholds": "[7]"},
    "W3": {"letters": '"NPP"', "scores": "0。2，.7, 0.2"},
    "W4": {"y": "1, −1", "model_1": "3, 2", "model_2": "2, 3"},
    "W5": {"actual": "cat cat dog", "predicted": "'cat', 'dog', 'dog'", "focus": "cat"},
    "scores": {"classes": "a b", "truth": "a a b", "score_rows": "3 1\n1 2\n[2, 3]"},
    "W6": {"A": "10", "B": "5,000", "picks": "ppnp"},
    "W7": {"rare_letters": "nnp", "rare_flagged": "3"},
    "W8": {"repeats": "2"},
    "costs": {"miss_cost": "0.5"},
    "ratings": {"abnormal": "1 5", "normal": "4 2"},
    "table": {"tp": "5", "fp": "0"},
}


def squeezed(text):
    return re.sub(r"[\s;]", "", text)


def answer(task, source):
    if task.get_by_role("button", name="Write your answer").count():
        task.get_by_role("button", name="Write your answer").click()
    task.get_by_role("textbox").fill(source)
    task.get_by_role("button", name="Check").click()
    return task.get_by_role("status")


def judged(status):
    expect(status).to_have_attribute("data-outcome", re.compile("right|wrong|not att"), **SLOW)
    return status.inner_text()


def try_exercise(page, stub, solution):
    name, variable = re.search(r'check\("(\w+)", (\w+)\)', stub.source).groups()
    task = page.locator(f".in-python[data-name={name}]")
    imports = "".join(re.findall(r"(?m)^(?:from \S+ )?import .*\n", stub.source))
    right = imports + re.search(r"```python\n(.*?)```", solution.source, re.S)[1]
    if isinstance(EXERCISES[name], Function):
        mistake = EXERCISES[name].mistakes[0]
        wrong = (
            "from rocpr.exercises.catalogue import EXERCISES\n"
            f"def {variable}(*given): return EXERCISES['{name}'].mistakes[0].function(*given)"
        )
        words = mistake.message
    else:
        wrong, words = f"{variable} = 'PN', 'NP'", check(name, ("PN", "NP")).message
    assert words in judged(answer(task, wrong))
    assert judged(answer(task, right)).startswith("✓ Right.")


def try_example(page, lesson, cell):
    form, example = page.locator(f"#{cell.id} form"), example_of(cell, lesson)
    stored = page.locator("article").inner_text()
    for name, text in OTHER_INPUTS[tags(cell)[1]].items():
        form.locator(f"[name={name}]").fill(text)
    typed = form.evaluate("form => Object.fromEntries(new FormData(form))")
    form.get_by_role("button", name="Work it out").click()
    expect(form.get_by_role("status")).to_contain_text("are for your inputs", **SLOW)
    expected = tasks.rework(typed=typed, **{k: v for k, v in example.items() if k != "figures"})
    assert any(expected["results"].values())
    for name, html in expected["results"].items():
        shown = page.locator(f"#{name} .outputs").text_content()
        assert squeezed(shown) == squeezed(plain_text(html)), name
    expect(page.locator(".own-picture .sketch")).to_have_count(int(bool(example["curves"])))
    for name in example["figures"]:
        expect(page.locator(f"#{name}")).to_be_hidden()
    form.get_by_role("textbox").first.fill("")
    form.get_by_role("button", name="Work it out").click()
    expect(form.get_by_role("status")).to_have_attribute("data-outcome", "wrong")
    assert not any(page.locator(f"#{name} .outputs").inner_text() for name in example["cells"])
    form.get_by_role("button", name="Restore").click()
    assert page.locator("article").inner_text() == stored


def test_every_exercise_and_example(visit, lesson):
    page = visit(f"{lesson.name}.html")
    for cell, following in zip(lesson.cells, lesson.cells[1:]):
        if "inputs" in tags(cell) and "own-file" not in tags(cell):
            try_example(page, lesson, cell)
        elif "answer" in tags(cell) and not page.locator(f"#{cell.id} .by-hand").count():
            try_exercise(page, cell, following)


def test_slips_in_the_editor_on_a_phone(visit, site):
    page, fetched = visit("01_confusion_matrix.html", width=390, has_touch=True), []
    assert not page.evaluate("performance.getEntries().some(e => /python\\/|editor/.test(e.name))")
    page.on(
        "response", lambda response: ".bin" in response.url and fetched.append(len(response.body()))
    )
    task, start = page.locator("[data-name=weighted_counts]"), "def weighted_counts(*given):\n"
    for source, words in [
        (start + "return 1", "Line 2: return 1\nIndentationError"),
        ("x = 1\nprint(y)", "Line 2: print(y)\nNameError"),
        (start + "    return given[9]", "line:     2: return given[9]"),
        ("def other(): pass", "Keep the name weighted_counts"),
    ]:
        assert words in judged(answer(task, source))
    status = answer(task, start + "    while True: pass")
    status.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped.")
    assert "The result is the same" in judged(answer(task, start + "    return 1, 1, 1, 1"))
    expect(answer(task, start + "    while True: pass")).to_contain_text("Running")
    answer(task, start + "    return 1, 1, 1, 1")  # which stops the loop that it replaces
    expect(status).to_contain_text("The result is the same", **SLOW)
    assert 5e6 < sum(fetched) + sum(f.stat().st_size for f in site.glob("_static/editor/*")) < 11e6
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for name in ("Start again", "Undo"):
        task.get_by_role("button", name=name).click()
    page.reload()
    expect(task.get_by_role("textbox")).to_contain_text("return 1, 1, 1, 1")
    task.get_by_role("textbox").press("Escape")
    page.keyboard.press("Tab")
    expect(task.get_by_role("button", name="Check")).to_be_focused()


def test_a_dropped_connection_and_a_typed_sequence(visit):
    page = visit("05_precision_recall.html")
    page.route("**/*.bin", lambda route: route.fulfill(body="cut short"), times=1)
    form = page.locator("form.sequence")
    form.get_by_role("textbox").fill("n(pn)p")
    form.get_by_role("button", name="Draw it").click()
    form.get_by_role("button", name="Try again").click()
    form.get_by_role("button", name="One step right").click(**SLOW)
    assert form.locator("tbody").inner_text().split() == ["3", "1", "2", "1.000", "0.500", "0.333"]


@pytest.mark.parametrize(("text", "like"), [("0,9 0,8", [0.5]), ("0,5", 0.5), ("1,0, 2", [1])])
def test_a_comma_that_may_be_a_decimal_mark_is_refused(text, like):
    with pytest.raises(ValueError, match="Use a point for decimals"):
        tasks.fields.read(text, like)


def test_from_disk_the_page_says_how_to_serve_it(visit):
    page = visit("01_confusion_matrix.html", from_disk=True, offline=True)
    for name in ("Work it out", "Write your answer"):
        page.get_by_role("button", name=name).first.click()
    expect(page.get_by_text("python -m http.server")).to_have_count(2)


def test_a_file_in_each_form_gives_the_report_that_python_gives(visit, tmp_path):
    rng, page = np.random.default_rng(0), visit("09_your_own_data.html")
    ill = rng.random(100_000) < 0.3
    columns = (
        np.where(ill, "<b>阳性", "阴性"),
        (rng.normal(size=len(ill)) - ill).round(3),
        ill * 0 + 2,
    )
    rows = [["诊断", "marker", "w"], *zip(*(column.tolist() for column in columns))]
    (tmp_path / "a.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), "gb18030")
    lines = (json.dumps(dict(zip(rows[0], row))) for row in rows[1:60])
    (tmp_path / "b.jsonl").write_text("\n".join(lines))
    book = openpyxl.Workbook()
    for row in rows[:80]:
        book.active.append(row)
    book.save(tmp_path / "c.xlsx")
    (tmp_path / "pasted cells.txt").write_text(
        "\n".join("\t".join(map(str, r)) for r in rows[:50]), "utf-8"
    )
    form, sent = page.locator("form.own-file"), []
    page.on("request", lambda request: sent.append(request.post_data))
    for path in sorted(tmp_path.iterdir()):
        if path.suffix == ".txt":
            form.locator("textarea").fill(path.read_text("utf-8"))
            form.get_by_role("button", name="Read the pasted").click()
        else:
            form.locator("[type=file]").set_input_files(path)
        form.get_by_label("true classes").select_option("诊断", **SLOW)
        form.get_by_label("looking for").select_option("<b>阳性")
        form.get_by_label("The main score", exact=False).first.select_option("marker")
        form.get_by_label("Its direction").select_option("lower")
        form.get_by_label("Weights").select_option("w")
        form.get_by_role("button", name="Make the report").click()
        options = {"label": "诊断", "positive": "<b>阳性", "scores": "marker", "weights": "w"}
        expected = report(read_table(path), lower_is_positive=True, **options)
        shown = form.locator(".rocpr-report details > p")
        expect(shown.nth(1)).to_contain_text(expected.paragraph[-300:], **SLOW)
        assert " ".join(shown.all_text_contents()[:2]) == expected.paragraph
        with page.expect_download() as download:
            form.get_by_role("link", name=f"{path.stem}_report.csv").click()
        assert download.value.path().read_bytes() == expected.csv
    assert not any(sent)
    form.get_by_label("Its cut-off").fill("high")
    form.get_by_role("button", name="Make the report").click()
    expect(form).to_contain_text("cut_off is {'marker': 'high'}")
    expect(form.locator(".rocpr-report")).to_have_count(0)


@pytest.mark.parametrize("lesson", LESSONS[1:7], ids=lambda lesson: lesson.number)
def test_a_phone_reaches_a_slider_early(visit, lesson):
    page = visit(f"{lesson.name}.html", width=390, height=660)
    assert page.get_by_role("slider").first.bounding_box()["y"] < 6 * 660
