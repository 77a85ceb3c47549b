"""`rocpr start --language zh`."""

from playwright.sync_api import expect

OPTIONS, WIDTH = ["--language", "zh"], 1280


def test_the_menus_the_lesson_and_a_first_verdict_are_chinese(lab):
    expect(lab.page.get_by_role("menuitem", name="运行")).to_be_visible()
    assert lab.page.evaluate("document.fonts.load('1em Own', '中').then(found => found.length)")
    with lab.opened("01_confusion_matrix.ipynb"):
        cell = lab.activate('check("precision_by_hand"')
        source = lab.page.evaluate(
            "jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.source"
        )
        lab.type_over(source.replace("...", "14 / 16", 1))
        lab.command("notebook:run-cell")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("召回率")
