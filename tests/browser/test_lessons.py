"""The course as a learner meets it, in a narrow window."""

import hashlib
import re
from urllib.parse import urlparse

import nbformat
import pytest
from playwright.sync_api import expect

OPTIONS, WIDTH = [], 1024
PROBLEMS = """.jupyter-widgets-error-widget, [role=alert],
    [data-mime-type$='stderr'], [data-mime-type$='error']"""
CLIPPED = """explorer =>
    [...explorer.querySelectorAll('.widget-label, [role=status] > div')]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"""


def sources(lab, name, kind):
    return [c.source for c in nbformat.read(lab.folder / name, 4).cells if c.cell_type == kind]


def state(explorer):
    picture = explorer.locator("img")
    picture.evaluate("image => image.decode()")
    pixels = picture.evaluate("""image => {
        const canvas = new OffscreenCanvas(300, 100).getContext('2d');
        canvas.drawImage(image, 0, 0, 300, 100);
        return canvas.getImageData(0, 0, 300, 100).data.join();
    }""")
    return hashlib.sha1(pixels.encode()).hexdigest(), explorer.get_by_role("status").text_content()


def slide_to_the_other_end(explorer, handle):
    """By keyboard. Returns the picture and the numbers before and after."""
    before = state(explorer)
    past_middle = handle.evaluate("h => 2 * h.ariaValueNow >= +h.ariaValueMin + +h.ariaValueMax")
    handle.press("Home" if past_middle else "End")
    expect(explorer.get_by_role("status")).not_to_have_text(before[1])
    return before, state(explorer)


def test_every_slider_moves_its_picture(lab, name):
    with lab.opened(name):
        lab.run_all()
        calls = [source for source in sources(lab, name, "code") if "explore." in source]
        assert calls or name == "worksheets.ipynb"
        for call in calls:
            explorer = lab.activate(call).locator(".widget-vbox")
            expect(
                explorer.get_by_role("img", name=" ")
            ).to_be_visible()  # it has a text alternative
            state(explorer)
            height, handles = (
                explorer.bounding_box()["height"],
                explorer.get_by_role("slider").all(),
            )
            assert handles or "own_file" in call
            for handle in handles:
                before, after = slide_to_the_other_end(explorer, handle)
                assert after[0] != before[0]
                assert explorer.bounding_box()["height"] == height
                assert explorer.evaluate(CLIPPED) == []
        expect(lab.panel.locator(PROBLEMS)).to_have_count(0)
        for formula in (source for source in sources(lab, name, "markdown") if "$" in source):
            text = lab.activate(formula).locator(".jp-RenderedMarkdown")
            expect(text).not_to_contain_text("$")
            expect(text.locator("mjx-merror")).to_have_count(0)
        hosts = {
            urlparse(url).hostname for url in lab.requests if not url.startswith(("blob:", "data:"))
        }
        assert hosts == {"127.0.0.1"}


def test_a_saved_notebook_reopens_with_pictures(lab):
    name = "00_start_here.ipynb"
    with lab.opened(name):
        lab.run_all()
        expect(lab.activate("explore.threshold").get_by_role("slider")).to_be_visible()
        before = (lab.folder / name).stat().st_mtime_ns
        lab.command("docmanager:save")
        assert (lab.folder / name).stat().st_mtime_ns > before
    with lab.opened(name):
        cell = lab.activate("explore.threshold")
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
        expect(cell).not_to_contain_text("model not found")


def test_an_upload_goes_from_the_form_to_the_saved_files(lab, tmp_path):
    # Padded past the 10 MB that a Jupyter server accepts by default.
    rows = [f"{'阳性' if i % 2 else '<b>$阴$'};{i},5;{'x' * 60_000}" for i in range(200)]
    (tmp_path / "mine.csv").write_text("\n".join(["诊断;标志;note", *rows]), encoding="gb18030")
    with lab.opened("09_your_own_data.ipynb"):
        lab.run_all()
        form = lab.activate("explore.own_file").locator(".widget-vbox")
        with lab.page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / "mine.csv")
        expect(form.get_by_role("alert")).to_contain_text("Choose the positive class")
        form.get_by_label("Positive class").select_option("阳性")
        expect(form.get_by_role("status")).to_contain_text("AUC0.505")
        python = form.locator("pre").inner_text()
        lab.activate("# for your own file")
        lab.type_over(python)
        lab.run_all()
        assert "标志,阳性,>=,199.5,1," in (lab.folder / "mine_report.csv").read_text("utf-8-sig")
        expect(lab.activate("explore.own_file")).to_contain_text("shows mine.csv, as the cell")
        expect(lab.activate("table = read_table(path, **")).to_contain_text("<b>$阴$")


def test_the_arrow_keys_work_after_a_click_on_a_sliders_track(lab):
    with lab.opened("00_start_here.ipynb"):
        lab.run_all()
        explorer = lab.activate("explore.threshold").locator(".widget-vbox")
        track = explorer.locator(".noUi-base")
        track.click(position={"x": 2, "y": 1}, force=True)
        expect(explorer.get_by_role("status")).to_contain_text("above all")
        lab.page.keyboard.press("ArrowRight")
        expect(explorer.get_by_role("status")).to_contain_text("flagged1")


def test_after_a_slip_run_all_leaves_the_error_in_view(lab):
    with lab.opened("02_drawing_roc.ipynb"):
        lab.activate("first_thresholds = [")
        lab.type_over("letters, scores, first_thresholds = 'PNP', [2, 1], [1]")
        lab.run_all()
        error = lab.panel.get_by_text("letters has 3 entries but scores has 2")
        expect(error).to_be_attached()
        lab.page.wait_for_timeout(1500)  # it must stay there, once the cells above are laid out
        expect(error).to_be_in_viewport()
        lab.panel.hover()
        lab.page.mouse.wheel(0, 2000)
        lab.page.wait_for_timeout(500)
        expect(error).not_to_be_in_viewport(timeout=500)


def test_a_sliders_reading_follows_it_and_cannot_be_typed_over(lab):
    with lab.opened("06_imbalance.ipynb"):
        lab.run_all()
        controls = lab.activate("explore.people").locator(".rocpr-controls")
        controls.get_by_role("slider").press("End")
        expect(controls.get_by_text("50%").last).to_be_visible()
        expect(controls.locator("[contenteditable=true]:visible")).to_have_count(0)


def test_a_double_click_on_a_hint_does_not_show_the_solution(lab):
    with lab.opened("03_auc.ipynb"):
        cell = lab.activate("There are two strips")
        cell.get_by_text("Hint", exact=True).dblclick()
        expect(cell.locator(".jp-RenderedMarkdown")).to_be_visible()
        expect(cell.locator(".cm-content")).to_be_hidden()


@pytest.mark.parametrize(
    ("example", "inputs", "result"),
    [
        ("W1", "real, spam = 7, 3", "accuracy 0.700"),
        ("W2", "letters, scores, first_thresholds = 'np p', [2, 7, 2], [7]", "FPR 0/1, TPR 1/2"),
        ("W3", "letters, scores = 'np p', [2, 7, 2]", "making 0.750"),
        (
            "W4",
            "y, model_1, model_2, tied_positives = [1, 0], [3, 2], [2, 3], [2]\n"
            "tied_negatives = [2]",
            "AUC = 1/1",
        ),
        ("W5", "actual, predicted, focus = list('aab'), list('abb'), 'a'", "micro 0.667"),
        ("W6", "A, B, picks = 10, 5, 'ppnp'", "recall 3/10"),
        (
            "W7",
            "balanced_letters, balanced_flagged, rare_letters, rare_flagged = 'pn', 1, 'nnp', 3",
            "precision 1/3",
        ),
        ("W8", "letters, scores, repeats = 'pnp', [4, 3, 2], [2]", "AUC 0.500, AP 0.750"),
    ],
)
def test_a_worked_example_runs_alone_from_its_link(lab, example, inputs, result):
    start = "00_start_here.ipynb"
    name = re.search(rf"\[{example}\]\((.*?)#", "".join(sources(lab, start, "markdown")))[1]
    cells = [
        c
        for c in nbformat.read(lab.folder / name, 4).cells
        if example in c.metadata.get("tags", [])
    ]
    first = next(i for i, cell in enumerate(cells) if "inputs" in cell.metadata.tags)
    with lab.opened(start):
        lab.activate("## The worked examples").get_by_role("link", name=example).click()
        heading = lab.panel.get_by_role("heading", name=f"Worked example {example}")
        expect(heading).to_be_in_viewport()
        with lab.opened(name):
            lab.activate(cells[first - 1].source)
            lab.run_cells()
            lab.type_over(inputs)
            lab.run_cells(len(cells) - first)
            outputs = lab.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON()")["cells"]
    outputs = [output for cell in outputs for output in cell.get("outputs", [])]
    assert [output for output in outputs if output["output_type"] == "error"] == []
    assert result in "".join("".join(output.get("text", "")) for output in outputs)
    assert any("image/png" in output.get("data", {}) for output in outputs)
