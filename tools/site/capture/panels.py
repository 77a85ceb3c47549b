"""Finding a drawn figure's panels, and saving its picture."""

import base64
import io
from itertools import combinations, pairwise
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from rocpr.plot.parts.output import DPI, png_bundle
from rocpr.plot.parts.text import with_fonts
from tools.site.picture import Box, Picture, Sheet, drawing

_MARGIN = 8  # pixels
_TOO_WIDE, _NARROW = 6.9, 6  # inches: a phone would shrink such a panel's words, so it is redrawn


def panel_bounds(figure: Figure) -> list[Bbox]:
    """The parts that can stand alone, in reading order. Those that overlap stay together."""
    texts = [text for text in figure.texts if text.get_text() != figure.get_suptitle()]
    found = (artist.get_tightbbox() for artist in (*figure.axes, *figure.legends, *texts))
    bounds = [box for box in found if box is not None]
    while pair := next((p for p in combinations(bounds, 2) if p[0].overlaps(p[1])), None):
        bounds[bounds.index(pair[0])] = Bbox.union(pair)
        bounds.remove(pair[1])
    return [box.padded(_MARGIN) for box in bounds]


def as_box(bounds: Bbox, figure: Figure) -> Box:
    top = figure.bbox.height - bounds.y1
    return round(bounds.x0), round(top), round(bounds.width), round(bounds.height)


def save(image: Image.Image, path: Path) -> None:
    path.write_bytes(base64.b64decode(png_bundle(image, "")[0]["image/png"]))


def _save_figure(figure: Figure, figures: Path, file: str) -> Sheet:
    figure.draw_without_rendering()
    bounds = panel_bounds(figure)
    body, pixels = Bbox.union(bounds), io.BytesIO()
    inches = body.transformed(figure.dpi_scale_trans.inverted())
    engine = figure.get_layout_engine()
    figure.set_layout_engine("none")  # the panels must stay where they were measured
    figure.savefig(pixels, format="tiff", dpi=DPI, facecolor="white", bbox_inches=inches)
    figure.set_layout_engine(engine)
    save(Image.open(pixels), figures / file)
    return Sheet(file, as_box(body, figure), [as_box(box, figure) for box in bounds])


def _narrow(figure: Figure) -> None:
    figure.set_figwidth(_NARROW)
    figure.draw_without_rendering()
    for ax in figure.axes:
        labels = [label.get_window_extent() for label in ax.get_xticklabels()]
        if any(a.overlaps(b) for a, b in pairwise(labels)):
            ax.tick_params(axis="x", labelrotation=90)


def still_picture(figure: Figure, alt: str, figures: Path, name: str) -> Picture:
    """The title is left out of the file, since the page shows it as text."""
    figure.set_dpi(DPI)
    with_fonts(*figure.findobj(Text))
    title = figure.get_suptitle()
    figure.suptitle("")
    sheet = for_phones = _save_figure(figure, figures, f"{name}.png")
    if max(width for _, _, width, _ in sheet.panels) > _TOO_WIDE * DPI:
        _narrow(figure)
        for_phones = _save_figure(figure, figures, f"{name}-narrow.png")
    return Picture(name, title, alt, *sheet.body[2:], drawing(sheet, for_phones, alt))
