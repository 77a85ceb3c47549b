"""The Chinese edition, against the English one."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tools.lessons import read_notebooks

SLOW = {"timeout": 40_000}


def numbers_in(cell):
    assert all(output.get("name") != "stderr" for output in cell.outputs), cell.id
    plain = [o for o in cell.outputs if "image/png" not in o.get("data", {})]
    text = "".join(o.get("text") or o.data.get("text/plain", "") for o in plain)
    return Counter(re.findall(r"\d+\.\d+", text)), len(cell.outputs) - len(plain)


def test_each_lesson_ran_and_gave_the_english_ones_numbers(site):
    for english, chinese in zip(read_notebooks(), read_notebooks("*", site / "zh"), strict=True):
        for a, b in zip(english.cells, chinese.cells, strict=True):
            assert a.cell_type != "code" or numbers_in(a) == numbers_in(b), english.key(a)


def test_a_lesson_fits_a_phone_and_shows_no_markup(visit, lesson):
    page = visit(f"zh/{lesson.name}.html", width=390)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    text = page.locator("article").inner_text()
    assert re.findall(r"\$|\\frac|<!--|\*\*[^\x00-\x7f]|\{to-|rocpr\.language", text) == []


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("03_auc.html", "#recap"),
        ("teaching.html", "#worksheets"),
        ("slides/03_auc.html", "#/4"),
        ("glossary.html", "#term-4"),
    ],
)
def test_a_page_links_to_its_twin_at_the_same_place(visit, host, name, place):
    page = visit(name + place)
    for link, address in {"中文": f"zh/{name}", "English": name}.items():
        page.get_by_role("link", name=link, exact=True).click()
        page.wait_for_url(host + address + place)


def test_an_english_page_fetches_nothing_chinese(visit):
    page = visit("01_confusion_matrix.html")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert fetched and not any(re.search(r"/zh/|\.woff", name) for name in fetched)


def test_the_whole_font_is_fetched_only_for_a_character_that_the_course_lacks(visit):
    page = visit("zh/01_confusion_matrix.html")
    page.evaluate("document.fonts.ready")
    whole = "performance.getEntriesByType('resource').some(entry => entry.name.endsWith('.otf'))"
    assert not page.evaluate(whole)
    page.locator("[data-name=precision_by_hand]").get_by_role("textbox").fill("１４龄")
    page.wait_for_function(whole)


def test_answers_python_and_passes(visit):
    page = visit("zh/01_confusion_matrix.html")
    task = page.locator("[data-name=precision_by_hand]")
    for typed, outcome in {"０。８７５": "wrong", "１４／２１": "right"}.items():
        task.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(task.get_by_role("status")).to_have_attribute("data-outcome", outcome)
    form = page.locator("form.inputs")
    for typed, words in {"０": "必须是整数", "３": "你的输入"}.items():
        form.locator("[name=real]").fill(typed)
        page.keyboard.press("Enter")
        expect(form).to_contain_text(words, use_inner_text=True, **SLOW)
    task = page.locator("[data-name=recall_from_matrix]")
    task.get_by_role("button").click()
    task.get_by_role("textbox").fill(
        "def recall_from_matrix(m): return m[1][1] / (m[1][1] + m[0][1])"
    )
    page.keyboard.press("Shift+Enter")
    expect(task.get_by_role("status")).to_contain_text("精确率", **SLOW)
    page.get_by_role("link", name="English", exact=True).click()
    expect(page.locator("[data-name=precision_by_hand].passed")).to_have_count(1)


@pytest.mark.parametrize("edition", ["", "zh/"])
def test_search_finds_each_synonym(visit, edition):
    page, terms = visit(f"{edition}search.html"), {"ROC曲线": "ROC", "ROC 曲线": "ROC"}
    terms |= {"查准率": "精确率", "查全率": "召回率", "特异度": "真负例率", "假阳性": "假正例"}
    terms |= dict.fromkeys(["灵敏度", "真阳性率", "真正类率"], "真正例率") | {"真正例": "真阳性"}
    for words, term in terms.items():
        page.goto(page.url.partition("?")[0] + f"?q={words}")
        expect(page.locator("#results li").first).to_contain_text(term)


def test_a_saved_report_carries_its_font(visit):
    page = visit("zh/09_your_own_data.html")
    form = page.locator("form.own-file")
    rows = "类别,概率\n" + "".join(f"{'正负'[i % 2]},{i}\n" for i in range(20))
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": rows.encode("gbk")}
    form.locator("[type=file]").set_input_files(file)
    form.locator("[name=label]").select_option("类别", **SLOW)
    form.locator("[name=positive]").select_option("负")
    form.locator("[data-part=score] select").first.select_option("概率")
    form.evaluate("form => form.requestSubmit()")
    with page.expect_download() as download:
        form.locator("a[download$='.html']").click(**SLOW)
    page.set_content(download.value.path().read_text("utf-8"))
    loaded = "document.fonts.load('1em Own', '灵敏度').then(faces => faces.length)"
    assert page.evaluate(loaded) == 1 and "灵敏度" in page.inner_text("body")
