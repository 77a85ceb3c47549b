"""A short run in Safari's engine. It needs WebKitWebDriver, and a display, as from xvfb-run."""

import io
import shutil

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture(scope="module")
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(options, service) as driver:
        driver.set_window_size(1000, 900)
        yield driver


def find(driver, selector):
    element = driver.find_element("css selector", selector)
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    return element


def until(driver, selector, words):
    WebDriverWait(driver, 90).until(lambda _: words in find(driver, selector).text)


def box_of_the_first_minus(driver):
    return driver.execute_script("""
        const sign = [...document.querySelectorAll('mo')].find(mo => mo.textContent == '−');
        const slide = sign.closest('section');
        if (slide) Reveal.slide(Reveal.getIndices(slide).h);
        else sign.scrollIntoView({block: 'center'});
        const {left, top, right, bottom} = sign.getBoundingClientRect();
        return [left, top - 2, right, bottom + 2].map(x => Math.round(x * devicePixelRatio))""")


def shows_the_minus(driver):
    """A new window may still be taking its size, so a picture counts only if nothing moved."""
    box = box_of_the_first_minus(driver)
    pixels = Image.open(io.BytesIO(driver.get_screenshot_as_png())).crop(box).convert("L")
    return box == box_of_the_first_minus(driver) and np.ptp(np.asarray(pixels)) > 80


@pytest.mark.parametrize(
    "page", ["11_diagnostic_tests", "zh/11_diagnostic_tests", "slides/11_diagnostic_tests"]
)
def test_a_formulas_minus_is_drawn(webkit, host, page):
    webkit.get(f"{host}{page}.html")
    WebDriverWait(webkit, 20).until(shows_the_minus, "The minus sign's place is blank.")


def test_a_slider_an_answer_python_and_search(webkit, host):
    webkit.get(f"{host}01_confusion_matrix.html")
    before = find(webkit, ".explorer .numbers").text
    find(webkit, ".explorer input").send_keys(Keys.END)
    WebDriverWait(webkit, 20).until(lambda _: find(webkit, ".explorer .numbers").text != before)
    find(webkit, "[data-name=precision_by_hand] input").send_keys("2/3", Keys.ENTER)
    until(webkit, "[data-name=precision_by_hand] .verdict", "Right")
    find(webkit, ".inputs [name=spam]").send_keys(Keys.END, "1", Keys.ENTER)
    until(webkit, ".yours", "0/11")
    webkit.get(f"{host}search.html?q=what+is+AUC")
    until(webkit, "#results", "AUC")
