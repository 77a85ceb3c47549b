"""Routes, results and search."""

from playwright.sync_api import expect

from rocpr import cli
from rocpr.exercises.catalogue import LESSONS


def test_a_route_is_remembered_to_its_end(visit):
    page = visit("index.html")
    page.get_by_role("link", name="The evening route").click()
    for before, number in zip("12345", "23456"):
        page.get_by_role("link", name=f"Next: {number}.").first.click()
        expect(page.locator("[rel=prev]")).to_contain_text(f"Previous {before}.")
    expect(page.locator(".onward").first).to_contain_text("end of the route “One evening”")
    assert (
        page.evaluate("document.querySelector('.onward').nextElementSibling.id") == "going-further"
    )
    page.locator("#recap").evaluate("cell => cell.scrollIntoView()")
    page.get_by_role("link", name="Evaluating classifiers").click()
    expect(page.locator("#menu small")).to_have_text(["✓ done"] * 5)
    page.locator("article").get_by_role("link", name="Carry on with 6.").click()
    expect(page.locator("#recap")).to_be_in_viewport()
    page.get_by_role("link", name="Mark this lesson as done").first.click()
    expect(page.locator("article").get_by_text("You have finished the route")).to_be_in_viewport()
    page.go_back()
    page.get_by_role("button", name="Leave the route").first.click()
    expect(page.locator(".onward").first).to_contain_text("Next: 7.")


def test_results_go_to_another_device_and_to_the_teacher(visit, tmp_path, capsys):
    stored = (
        "localStorage['rocpr passed counts_by_hand'] = localStorage['rocpr passed e5ddda83'] = ''"
    )
    page = visit("01_confusion_matrix.html", before=stored)  # as version 1 left them
    expect(page.locator(".passed")).to_have_count(2)
    page.locator("[data-name=precision_by_hand] input").fill("14/16")
    page.keyboard.press("Enter")
    page.evaluate("rocpr.results.set('done', '05_precision_recall', '')")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    download.value.save_as(tmp_path / "ada.json")
    (tmp_path / "other.json").write_text("[]")
    other = visit("02_drawing_roc.html")
    for name, words in [("other", "not a file of results"), ("ada", "were added")]:
        with other.expect_file_chooser() as chooser:
            other.get_by_role("button", name="Load a file").click()
        chooser.value.set_files(tmp_path / f"{name}.json")
        expect(other.locator("#results-file")).to_contain_text(words)
    expect(other.locator("#menu small")).to_have_text([f"1/{len(LESSONS[1])}", "✓ done"])
    assert cli.main(["progress", str(tmp_path / "ada.json")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].endswith(f"1 of {len(LESSONS[1])} right; wrong: exercise 2")
    assert lines[3].endswith("not opened") and " 0 of " in lines[4]
    page.get_by_role("button", name="Forget them").click()
    expect(page.locator(".passed, .verdict:not(:empty)")).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Bring back").click()
    expect(page.locator(".passed")).to_have_count(2)
    expect(page.locator("[data-name=precision_by_hand] input")).to_have_value("14/16")
    expect(page.locator("[data-name=precision_by_hand] .verdict")).to_contain_text("That is recall")


def test_looking_something_up_keeps_the_place_and_the_place_travels(visit, host):
    page = visit("02_drawing_roc.html?route=1#tied-scores")
    page.get_by_placeholder("Search").click()
    for address in (
        "08_uncertainty.html#the-bootstrap",
        "02_drawing_roc.html#recap",
        "08_uncertainty.html",
    ):
        page.goto(host + address)
        page.get_by_placeholder("Search").click()
    expect(page.locator(".onward").first).to_contain_text("This lesson is not on your route")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    other = visit("index.html")
    with other.expect_file_chooser() as chooser:
        other.get_by_role("button", name="Load a file").click()
    chooser.value.set_files(download.value.path())
    other.locator("article").get_by_role("link", name="Carry on with 2.").click()
    expect(other.locator("#tied-scores")).to_be_in_viewport()
    expect(other.locator(".steps li")).to_have_count(6)


def test_the_menu_opens_by_keyboard_and_the_code_folds_away(visit):
    page = visit("03_auc.html", width=900)
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#menu")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_label("Hide the Python").check()
    page.get_by_role("link", name="Next: 4.").first.click()
    expect(page.locator("div.code:visible, details.code:visible")).to_have_count(0)
    expect(page.locator("pre.result").first).to_be_visible()
