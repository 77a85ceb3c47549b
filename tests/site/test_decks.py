"""The slides, as a room and a speaker meet them."""

import io
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from tools.decks import deck_files

DECKS = [path.stem for path in deck_files()]
FORWARD = ["PageDown", "ArrowRight", "ArrowDown"]
LOOK = """() => {
    const slide = Reveal.getCurrentSlide(), frame = slide.querySelector('.frame');
    const edge = frame.getBoundingClientRect(), scale = edge.width / 1280;
    const parts = [...frame.querySelectorAll('*')].filter(e => !e.closest('svg'))
        .map(e => e.getBoundingClientRect()).filter(box => box.height);
    const picture = slide.querySelector('.whole'), room = picture?.getBoundingClientRect();
    const property = name => getComputedStyle(picture).getPropertyValue(name);
    return {
        number: Reveal.getIndices().h, heading: slide.querySelector('h2').innerText,
        words: frame.innerText, explorer: !!slide.querySelector('.explorer'),
        fills: Math.round(edge.width) == innerWidth && Math.round(edge.height) == innerHeight,
        fits: parts.every(box => box.bottom <= edge.bottom && box.right <= edge.right),
        inch: picture ? Math.min(room.width, room.height * property('--shape')) / scale /
            property('--inches') : 100,
        answers: [...slide.querySelectorAll('.answer')]
            .map(answer => getComputedStyle(answer).visibility == 'visible'),
    }
}"""


@pytest.fixture
def deck(visit):
    def open_deck(name, query="", edition="", **options):
        page = visit(f"{edition}slides/{name}.html{query}", from_disk=True, offline=True, **options)
        page.wait_for_function("Reveal.isReady()")
        return page

    return open_deck


def go_to(page, selector):
    slide = f"document.querySelector({selector!r}).closest('section')"
    page.evaluate(f"Reveal.slide(Reveal.getIndices({slide}).h)")
    return page.locator("section.present")


@pytest.mark.parametrize("name", DECKS)
def test_a_clicker_runs_the_deck_and_every_slide_stands_alone(deck, name):
    for edition, width, height in [("", 1280, 720), ("", 1920, 1080), ("zh/", 1280, 720)]:
        page = deck(name, edition=edition, width=width, height=height)
        page.evaluate("document.fonts.load('1em Own', '中')")
        for number in range(page.evaluate("Reveal.getTotalSlides()")):
            slide = page.evaluate(LOOK)
            assert slide["number"] == number and slide["fills"] and slide["fits"], slide
            assert slide["heading"] and slide["inch"] >= 70, slide
            assert not re.search(r"\$|\\frac|<!--|\*\*|Run All|Not attempted", slide["words"])
            assert slide["explorer"] == bool(re.search(r"Try this\.|试一试。", slide["words"])), (
                slide
            )
            if slide["explorer"]:
                page.locator("section.present input").last.click()
            if slide["answers"]:
                assert slide["answers"] == [False]
                page.keyboard.press(FORWARD[number % 3])
                assert page.evaluate(LOOK)["answers"] == [True]
            page.keyboard.press(FORWARD[number % 3])


@pytest.mark.parametrize("name", DECKS[::-4])
def test_a_deck_is_accessible(visit, name):
    page = visit(f"slides/{name}.html?view=scroll")  # which shows every slide at once
    page.wait_for_function("Reveal.isReady()")
    findings = Axe().run(page).response["violations"]
    assert [f["id"] for f in findings if f["impact"] in ("serious", "critical")] == []


def test_plus_and_minus_move_a_slider_and_the_clicker_does_not(deck):
    page = deck("01_confusion_matrix")
    slide = go_to(page, ".explorer select")
    expect(slide.locator("figure")).to_have_attribute("data-showing", re.compile("."))
    start = slide.get_by_role("status").inner_text()
    page.keyboard.press("+")
    assert slide.get_by_role("status").inner_text() != start
    page.keyboard.press("-")
    for control in ("select", "input"):
        slide.locator(control).focus()
        page.keyboard.press("ArrowUp")
        expect(slide.locator("figure")).to_have_count(0)
        page.keyboard.press("ArrowDown")
        assert slide.get_by_role("status").inner_text() == start


def test_an_answer_is_hidden_again_by_a_reload_or_by_coming_back(deck):
    page = deck("90_minutes")
    answer = go_to(page, ".question").locator(".answer")
    page.keyboard.press("PageDown")
    expect(answer).to_be_visible()
    page.wait_for_url(re.compile(r"#/\d"))
    page.reload()
    expect(answer).to_have_count(1)
    expect(answer).to_be_hidden()
    for key in ("PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    expect(answer).to_have_count(1)
    expect(answer).to_be_hidden()


def test_notes_overview_and_numbers(deck):
    page = deck("90_minutes")
    go_to(page, ".question")
    expect(page.locator(".slide-number")).to_contain_text(re.compile(r"\d+\s*/\s*\d+"))
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("is tempting")
    page.keyboard.press("o")
    expect(page.locator(".reveal.overview")).to_have_count(1)


def test_a_print_has_a_page_for_each_slide_and_each_answer(deck):
    page = deck("90_minutes", "?print-pdf", before="window.print = () => { window.asked = true }")
    page.wait_for_function("window.asked")
    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    shown = deck("90_minutes")
    assert len(printed) == shown.locator("section, .answer").count()
    assert all(len(sheet.extract_text()) > 40 for sheet in printed)
    assert sum("Answer:" in sheet.extract_text() for sheet in printed) == 3
