"""After Run All, any one cell can be run again, and shows what it showed the first time."""

import ast
import contextlib
import hashlib
import io

import matplotlib.pyplot as plt
import pytest

from rocpr import plot

pytestmark = pytest.mark.slow


def show(_):
    figure = plt.gcf()
    figure.set_dpi(30)
    figure.canvas.draw()
    print("a picture,", hashlib.sha256(figure.canvas.buffer_rgba()).hexdigest()[:8])
    plt.close()


def output_of(cell, names):
    code, printed = ast.parse(cell.source), io.StringIO()
    last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(printed):
        exec(compile(code, cell.id, "exec"), names)
        print(repr(eval(ast.unparse(last), names)))
    return printed.getvalue()


def test_any_cell_can_be_run_again(notebook, monkeypatch, tmp_path):
    monkeypatch.setattr(plot, "show", show)
    monkeypatch.chdir(tmp_path)
    cells, names = [cell for cell in notebook.cells if cell.cell_type == "code"], {}
    first = [output_of(cell, names) for cell in cells]
    at_the_end, changed = dict(names), []
    for cell, before in zip(cells, first):
        names.update(at_the_end)
        try:
            changed += [cell.id] * (output_of(cell, names) != before)
        except Exception as error:
            changed.append(f"{cell.id}: {error!r}")
    assert not changed, f"Use names of their own, and seeded draws, in {changed}"
