"""Python in the page, against the same code run here."""

import json
import re
from itertools import product

import numpy as np
import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from rocpr import read_table, report
from rocpr.exercises import Function, check
from rocpr.exercises.catalogue import EXERCISES
from tools.lessons import read_lessons, tags
from tools.site.boxes import BOXES
from tools.site.browser import tasks
from tools.site.cells import example_of
from tools.site.prose import plain_text

SLOW = {"timeout": 40_000}
LESSONS = read_lessons()
OTHER_INPUTS = {
    "W1": {"real": "3", "spam": "７"},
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
    expect(form.get_by_role("status")).to_contain_text("for your inputs", **SLOW)
    expected = plain_text(tasks.rework(typed=typed, **example)["html"])
    assert squeezed(form.locator(".yours > div").text_content()) == squeezed(expected) != ""
    assert page.locator("[data-note='With the original inputs']").count() > 0
    form.get_by_role("textbox").first.fill("")
    form.get_by_role("button", name="Work it out").click()
    expect(form.locator("[aria-invalid] + .reading")).to_have_text("This box is empty.")
    expect(form.locator(".yours")).to_be_hidden()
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


@pytest.mark.parametrize(
    ("text", "like", "value"),
    [
        ("no disease, mild", ["a"], ["no disease", "mild"]),
        ("None mild 1", ["a"], ["None", "mild", "1"]),
        ("Crohn's、Graves'，None", ["a"], ["Crohn's", "Graves'", "None"]),
        ("""["a, b", 'c']""", ["a"], ["a, b", "c"]),
        ("90%, 1/2, 1 / 4, −1e-2", [0.5], [0.9, 0.5, 0.25, -0.01]),
        ("0.3, 0.1，0.05", [0.5], [0.3, 0.1, 0.05]),
        ("0.9,0.8\n0.7", [0.5], [0.9, 0.8, 0.7]),
        ("1,1,-1,-1", [1], [1, 1, -1, -1]),
        ("P，N，P", "PN", "PNP"),
        ("1 000", 1, 1000),
        ("9,8,7", [0.5], [9, 8, 7]),
        ("1,000,000", 1, 1_000_000),
        ("[[1, 2], [3, 4]]", [[0.5]], [[1, 2], [3, 4]]),
    ],
)
def test_a_box_is_read_as_it_was_meant(text, like, value):
    assert tasks.fields.read(text, like) == value


@pytest.mark.parametrize(
    ("text", "like"), [("0,9 0,8", [0.5]), ("0,5", [0.5]), ("0,500", 1), ("1,0, 2", [1])]
)
def test_a_comma_that_may_be_a_decimal_mark_is_refused(text, like):
    with pytest.raises(ValueError, match="Use a point for decimals"):
        tasks.fields.read(text, like)


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda lesson: lesson.number)
def test_every_box_has_a_label_and_no_refusal_holds_python(lesson):
    for cell in lesson.cells:
        if "inputs" in tags(cell) and "own-file" not in tags(cell):
            example = example_of(cell, lesson)
            typed = {name: tasks.fields.as_typed(x) for name, x in example["originals"].items()}
            assert typed.keys() <= BOXES.keys()
            for name, odd in product(typed, ["x", "-1", "0.5", "2, x", "1/0", "PP", "nan", "a, a"]):
                fault = tasks.rework(typed=typed | {name: odd}, **example).get("fault", "")
                assert not re.search(r"[_`=\[]", fault), (name, odd, fault)


def test_the_page_shows_how_it_read_a_list_and_keeps_it(visit):
    page = visit("04_multiclass_averaging.html")
    form = page.locator("#inputs-w5 form")
    form.get_by_label("Actual classes").fill("no disease, mild")
    form.get_by_label("Predicted classes").fill("no disease, mild, mild")
    page.reload()
    form.get_by_role("button", name="Work it out").click()
    expect(form.locator("[name=actual] + .reading span")).to_have_text(
        ["no disease", "mild"], **SLOW
    )
    expect(form).to_contain_text("“Actual classes” has 2 entries but “Predicted classes” has 3")
    form.get_by_label("Actual classes").fill("no disease, no disease, mild")
    for name, tp_fn in (("mild", ["TP = 1", "FN = 0"]), ("no disease", ["TP = 1", "FN = 1"])):
        form.get_by_label("The class to look at").fill(name)
        form.get_by_role("button", name="Work it out").click()
        expect(form.locator("table").last.locator("tbody td")).to_contain_text(tp_fn)


def test_after_a_new_build_the_page_offers_a_reload(browser, host):
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{host}01_confusion_matrix.html")
        page.route("**/*.bin", lambda route: route.fulfill(status=404))
        page.get_by_role("button", name="Work it out").click()
        expect(page.get_by_role("button", name="Reload the page")).to_be_visible()


def test_code_is_never_lost_to_another_tab_or_a_loaded_file(visit, tmp_path):
    desk, selector = visit("01_confusion_matrix.html"), "[data-name=recall_from_matrix]"
    (tab := desk.context.new_page()).goto(desk.url)
    phone = visit("01_confusion_matrix.html")
    start, task = "def recall_from_matrix(m): return ", desk.locator(selector)
    judged(answer(task, start + "2"))
    expect(tab.locator(selector).get_by_role("textbox")).to_have_text(start + "2")
    desk.reload()
    expect(task.get_by_role("status")).to_have_attribute("data-outcome", "wrong")
    right = start + "m[1][1] / (m[1][1] + m[1][0])"
    assert judged(answer(phone.locator(selector), right)).startswith("✓")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Save your results").first.click()
    with desk.expect_file_chooser() as chooser:
        desk.get_by_role("button", name="Load a file").click()
    chooser.value.set_files(download.value.path())
    expect(task.get_by_role("textbox")).to_have_text(right)
    task.get_by_text("Your other versions").click()
    task.get_by_role("button", name="Use this one").click()
    expect(task.get_by_role("textbox")).to_have_text(start + "2")
    expect(task.locator(".versions pre")).to_have_text(right)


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
            expect(form).to_contain_text("When the cells are ready")
            form.get_by_role("button", name="Read the pasted").click()
        else:
            form.locator("[type=file]").set_input_files(path)
        form.get_by_label("true classes").select_option("诊断", **SLOW)
        expect(form.get_by_label("Its direction")).to_have_value("")
        form.get_by_label("looking for").select_option("<b>阳性")
        form.get_by_label("The main score", exact=False).first.select_option("marker")
        form.get_by_label("Its direction").select_option("lower")
        form.get_by_label("Weights").select_option("w")
        form.get_by_role("button", name="Make the report").click()
        options = {"label": "诊断", "positive": "<b>阳性", "scores": "marker", "weights": "w"}
        expected = report(read_table(path), lower_is_positive=True, **options)
        shown = form.locator(".rocpr-report details > p")
        expect(shown.nth(1)).to_contain_text(expected.paragraph[-200:], **SLOW)
        assert " ".join(shown.all_text_contents()[:2]) == expected.paragraph
        with page.expect_download() as download:
            form.get_by_role("link", name=f"{path.stem}_report.csv").click()
        assert download.value.path().read_bytes() == expected.csv
    assert not any(sent)
    with page.expect_download() as download:
        form.get_by_role("link", name="_report.png").click()
    picture = np.asarray(Image.open(download.value.path()).convert("L"))
    assert min((half < 99).mean() for half in np.hsplit(picture, 2)) > 0.005
    form.get_by_label("Its cut-off").fill("high")
    form.get_by_role("button", name="Make the report").click()
    expect(form).to_contain_text("“high” is not a number")
    expect(form.locator(".rocpr-report")).to_have_count(0)
    form.get_by_text("Reading options").click()
    form.locator("[name=header_line]").fill("1")
    page.keyboard.press("Enter")
    expect(form.get_by_label("true classes")).to_be_visible()
    form.locator("textarea").fill("y\ts")
    expect(form.get_by_label("true classes")).to_be_hidden()


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_a_phones_first_screen_has_the_slider_and_the_way_in(visit, edition):
    page = visit(f"{edition}index.html", width=375, height=630)
    for part in (page.get_by_role("slider"), page.locator(".begin a")):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("lesson", LESSONS[1:7], ids=lambda lesson: lesson.number)
def test_a_phone_reaches_a_slider_early(visit, lesson):
    page = visit(f"{lesson.name}.html", width=390, height=660)
    assert page.get_by_role("slider").first.bounding_box()["y"] < 6 * 660
