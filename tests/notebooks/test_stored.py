"""The committed notebooks read completely, and truly, without a kernel."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
NUMBER = re.compile(r"-?\d*\.?\d+(?:e[+-]?\d+)?")
QUOTED_DECIMAL = re.compile(r"(?<![\w.])(\d+\.\d+)(%?)(?!\w|\.\d)")
GIVEN = re.compile(r"<!-- given: (.*?) -->")


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def test_stored_form(path, notebook):
    nbformat.validate(notebook)
    code = cells(notebook, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")
    assert path.stat().st_size < 1_000_000
    for cell in code:
        assert all(o.output_type != "error" and o.get("name") != "stderr" for o in cell.outputs)
        if re.search(r"^(explore\.|plot\.show)", cell.source, re.MULTILINE):
            pictures = [o for o in cell.outputs if "image/png" in o.get("data", {})]
            assert pictures, cell.source
            assert all(picture.metadata["image/png"]["alt"] for picture in pictures)


def test_every_cell_has_a_slide_type_and_explorers_are_on_slides(notebook):
    kinds = [cell.metadata.slideshow.slide_type for cell in notebook.cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "fragment", "notes", "skip"}
    for cell, kind in zip(notebook.cells, kinds):
        assert "<details open" not in cell.source
        assert kind == "slide" or not re.search(r"^explore\.", cell.source, re.MULTILINE)


def unsupported_decimals(notebook):
    """Decimals in the prose that no output or input cell holds, and that are not marked given."""
    texts = [c.source for c in cells(notebook, "code") if "inputs" in c.metadata.get("tags", [])]
    for output in (output for cell in cells(notebook, "code") for output in cell.outputs):
        if "alt" not in output.get("metadata", {}).get("image/png", {}):
            texts.append(output.get("text") or output.data.get("text/plain", ""))
    known = [abs(float(number)) for text in texts for number in NUMBER.findall(text)]
    found = []
    for cell in cells(notebook, "markdown"):
        given = " ".join(GIVEN.findall(cell.source)).split()
        prose = re.sub(r"```.*?```|\]\(.*?\)|<!--.*?-->|CC BY 4.0", "", cell.source, flags=re.S)
        for digits, percent in QUOTED_DECIMAL.findall(prose):
            scale, slack = 100 if percent else 1, 0.5000001 / 10 ** len(digits.split(".")[1])
            if digits not in given and all(abs(k * scale - float(digits)) > slack for k in known):
                found.append(digits + percent)
    return found


def test_quoted_decimals_are_computed_or_given(notebook):
    assert unsupported_decimals(notebook) == []


def test_a_wrong_decimal_is_caught(lesson):
    notebook = lesson("01")
    notebook.cells.append(nbformat.v4.new_markdown_cell("F1 is 0.182, not 0.183 or 18.4%."))
    assert unsupported_decimals(notebook) == ["0.183", "18.4%"]


def markdown(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in cells(nbformat.read(path, 4), "markdown"))


@pytest.mark.parametrize(
    "page",
    [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/*.ipynb")],
    ids=lambda page: page.name,
)
def test_links_resolve(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", markdown(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", markdown(target), re.MULTILINE)
            anchors = [heading.replace(" ", "-") for heading in headings]
            assert anchor in (map(str.lower, anchors) if target.suffix == ".md" else anchors)
