"""The course as a learner meets it, in a narrow window."""

import hashlib
from urllib.parse import urlparse

import nbformat
from playwright.sync_api import expect

from tools.lab import NOTEBOOK

OPTIONS, WIDTH = [], 1024
PROBLEMS = """.jupyter-widgets-error-widget, [role=alert],
    [data-mime-type$='stderr'], [data-mime-type$='error']"""
CLIPPED = """explorer =>
    [...explorer.querySelectorAll('.widget-label, .widget-readout, [role=status] > div')]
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
        lab.page.evaluate(
            f"text => {NOTEBOOK}.content.activeCell.model.sharedModel.setSource(text)",
            python,
        )
        lab.run_all()
        newest = max(lab.folder.glob("my_result-*.csv"), key=lambda path: path.stat().st_mtime)
        assert "标志,阳性,>=,199.5,1," in newest.read_text("utf-8-sig")
        expect(lab.activate("table = read_table(path, **")).to_contain_text("<b>$阴$")
