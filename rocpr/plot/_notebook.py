"""Starting a figure in a notebook cell, writing on it, and showing it."""

import html
import io
from collections.abc import Sequence

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.text import Text
from PIL import Image

from rocpr import language
from rocpr.language import refusal
from rocpr.plot.parts.frames import make_way_for_notes
from rocpr.plot.parts.notes import Point, write
from rocpr.plot.parts.output import DPI, png_bundle
from rocpr.plot.parts.style import FONT, INK, OURS, headline, label_axes
from rocpr.plot.parts.text import literal, short_names, with_fonts

_CLEAR_PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


def panels(
    *titles: str,
    rows: int = 1,
    title: str | None = None,
    size: tuple[float, float] | None = None,
    widths: Sequence[float] | None = None,
) -> list[Axes]:
    """A new figure with one panel for each of `titles`, in reading order.

    `title` stands over them all, and alone gives one panel. `size` is in inches, and `widths` are
    the columns' shares of it.
    """
    titles = titles or ("",) * (title is not None)
    if not titles or rows < 1 or len(titles) % rows:
        raise refusal(
            "{count} titles do not fill {rows} rows. Give one per panel.",
            count=len(titles),
            rows=rows,
        )
    columns = len(titles) // rows
    width = min((4.6 if rows == 1 else 3.6) * columns, 10)
    height = 2.9 * rows if rows > 1 else 3.9 if columns < 3 else 3.5
    if title:
        width, height = max(width, min(0.115 * language.width(title), 10)), height + 0.15
    figure = plt.figure(figsize=size or (width, height), layout="constrained", gid=OURS)
    grid = figure.subplots(rows, columns, squeeze=False, width_ratios=widths)
    for ax, name in zip(grid.flat, short_names(titles, 60)):
        label_axes(ax, "", "")
        literal(ax.set_title(name, fontsize=FONT + 0.5))
    if title:
        headline(figure, title)
    return list(grid.flat)


def note(
    ax: Axes,
    text: str,
    at: Point,
    text_at: Point | None = None,
    *,
    colour: str = INK,
    align: str = "center",
) -> Axes:
    """Write on a figure: at a point or, given `text_at`, there with an arrow to the point."""
    write(ax, text, at, text_at, color=colour, ha=align)
    make_way_for_notes(ax)
    return ax


def show(description: str) -> None:
    """End a figure cell: display the current figure, with `description` as its alt text."""
    if not plt.get_fignums():
        raise refusal("There is no figure to show. Draw one first, in the same cell.")
    figure, file = plt.gcf(), io.BytesIO()
    with_fonts(*figure.findobj(Text))
    figure.savefig(file, format="tiff", dpi=DPI, facecolor="white", bbox_inches="tight")  # quick
    plt.close(figure)
    data, metadata = png_bundle(Image.open(file), description)
    display(data, metadata=metadata, raw=True)
    # JupyterLab ignores a picture's alt text, so screen readers get it from a clear pixel. Hidden
    # text would need a style, which some viewers drop.
    pixel = f'<img src="{_CLEAR_PIXEL}" width="1" height="1" alt="{html.escape(description)}">'
    display({"text/html": pixel}, raw=True)
