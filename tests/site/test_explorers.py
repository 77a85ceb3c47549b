"""The recorded explorers against the live ones, and under a mouse, a finger and a keyboard."""

import io
import random
import re

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from rocpr.explore import Explorer
from tools.site.capture.running import run, steps

FULL_SIZE = ".measured .whole { position: fixed; left: 0; top: 0; width: 1500px; z-index: 99 }"
TOLERANCE = 60  # of 255, in any channel of any pixel, after a slight blur


def difference(screenshot, explorer):
    """Blurred, since a browser and matplotlib shade edges differently."""
    web, python = (
        Image.open(io.BytesIO(screenshot)).convert("RGB"),
        explorer.frame().convert("RGB"),
    )
    python = python.crop((0, python.height - web.height, *python.size))  # the title is text
    a, b = (np.array(i.filter(ImageFilter.GaussianBlur(3)), int)[4:] for i in (web, python))
    return np.abs(a - b).max()


def shown_numbers(figure):
    pairs = "ns => ns.map(n => [n.firstChild.data.trim(), n.lastChild.textContent])"
    return dict(figure.locator(".numbers > div").evaluate_all(pairs))


def choose(figure, explorer, pick):
    """Put both editions in the state that `pick` chooses from each control's stops."""
    sliders, scene = iter(figure.locator("input").all()), 0
    for control in explorer.controls.values():
        if isinstance(control, widgets.Dropdown | widgets.Text):
            labels = figure.locator("option").all_inner_texts()
            scene = pick(range(len(labels)))
            figure.locator("select").select_option(index=scene)
            setattr(
                control, "value" if isinstance(control, widgets.Text) else "label", labels[scene]
            )
    name = figure.get_attribute("data-name")
    figure.page.locator(f"[data-showing^='{name}-{scene} ']").wait_for()
    for control in explorer.controls.values():
        if isinstance(control, widgets.IntSlider):
            stops, slider = range(control.max + 1), next(sliders)
            position = control.value = pick(stops)
        elif isinstance(control, widgets.SelectionSlider):
            stops, slider = range(len(control.options)), next(sliders)
            position = control.index = pick(stops)
        else:
            continue
        assert slider.get_attribute("max") == str(stops[-1])
        slider.fill(str(position))
        if isinstance(control, widgets.SelectionSlider):
            assert slider.get_attribute("aria-valuetext") == control.options[position][0]


def test_each_explorer_shows_what_python_shows(visit, lesson):
    page = visit(f"{lesson.name}.html", width=1700, height=1000)
    page.add_style_tag(content=FULL_SIZE)
    live = [result for _, result in run(steps(lesson)) if isinstance(result, Explorer)]
    draw = random.Random(0).choice
    for figure, explorer in zip(page.locator(".explorer").all(), live, strict=True):
        figure.evaluate(
            "f => { f.classList.add('measured'); f.scrollIntoView({behavior: 'instant'}) }"
        )
        assert shown_numbers(figure) == explorer.numbers
        picture = figure.locator(".whole").screenshot()
        assert difference(picture, explorer) < TOLERANCE
        for pick in (min, max, draw, draw, draw):
            choose(figure, explorer, pick)
            if pick is max:
                assert difference(picture, explorer) > TOLERANCE  # so a stale picture would fail
            picture = figure.locator(".whole").screenshot()
            assert shown_numbers(figure) == explorer.numbers
            assert difference(picture, explorer) < TOLERANCE, explorer
        figure.evaluate("f => f.classList.remove('measured')")


@pytest.mark.parametrize("from_disk", [True, False])
def test_the_front_pages_explorer_follows_mouse_and_keyboard(visit, from_disk):
    page = visit("index.html", from_disk=from_disk, offline=from_disk)
    slider, numbers = page.get_by_role("slider"), page.locator(".numbers")
    slider.click(position={"x": 2, "y": 12})
    expect(numbers).to_contain_text("flagged 0")
    page.keyboard.press("ArrowRight")
    expect(numbers).to_contain_text("flagged 1")


def test_a_phone_stacks_the_panels_and_keeps_the_slider_in_view(visit, lesson):
    page = visit(f"{lesson.name}.html", width=390, height=660, has_touch=True, is_mobile=True)
    for figure in page.locator(".explorer").all():
        figure.evaluate(
            "f => scrollBy({top: f.getBoundingClientRect().top - 60, behavior: 'instant'})"
        )
        for slider in figure.get_by_role("slider").all():
            expect(slider).to_be_in_viewport(ratio=1)
        boxes = [panel.bounding_box() for panel in figure.locator(".panels svg").all()]
        assert min(box["width"] for box in boxes) > 170
        assert len(boxes) == 1 or boxes[-1]["y"] > boxes[0]["y"]
        expect(figure).to_have_attribute("data-showing", re.compile("."))
        before = figure.locator(".panels svg").last.screenshot()
        slider.tap(position={"x": slider.bounding_box()["width"] * 0.93, "y": 15})
        assert figure.locator(".panels svg").last.screenshot() != before
