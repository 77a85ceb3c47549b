"""The look that every figure shares."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from rocpr.language import refusal, tr
from rocpr.plot.parts.text import drawable, literal, with_fonts

FONT = 12
OURS = "rocpr"  # marks a figure that this package made, and so may resize
POSITIVE, NEGATIVE = "#D55E00", "#0072B2"  # from Okabe and Ito's colour-blind-safe palette
INK, GREY, AREA = "#222222", "#6B6B6B", "#BFE3D6"
GREEN, PURPLE, GOLD = "#009E73", "#AA4499", "#B07D00"
_COLOURS = (INK, GREEN, PURPLE, GOLD, "#332288")
_DASHES = ("-", (0, (4, 1.3)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)))


def model_style(number: int) -> dict[str, Any]:
    """A colour and a dash pattern, so that curves differ in black and white too."""
    return {"color": _COLOURS[number % 5], "linestyle": _DASHES[number % 4], "linewidth": 2}


def pale(colour: str, strength: float = 0.3) -> tuple[float, float, float]:
    """The colour mixed with white."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def axes(ax: Axes | None, width: float = 4.6, height: float = 3.9) -> Axes:
    """The axes given, or else those of a new figure."""
    return (
        plt.subplots(figsize=(width, height), layout="constrained", gid=OURS)[1]
        if ax is None
        else ax
    )


def label_axes(ax: Axes, x: str, y: str) -> None:
    ax.set_xlabel(x, fontsize=FONT)
    ax.set_ylabel(y, fontsize=FONT)
    ax.tick_params(labelsize=FONT - 1)
    with_fonts(ax.xaxis.label, ax.yaxis.label)
    ax.spines[["top", "right"]].set_visible(False)


def headline(figure: Figure, title: str) -> None:
    """The one sentence that says what a figure shows."""
    literal(figure.suptitle(drawable(title), size=FONT + 1.5, weight="bold", wrap=True))


def marker(ax: Axes) -> Line2D:
    """The large dot that marks the current operating point, not yet placed."""
    (dot,) = ax.plot([], [], "o", ms=12, mfc="#F0E442", mec=INK, mew=2, zorder=6, clip_on=False)
    dot.set_gid("point")
    return dot


def require(value: object, *kinds: type) -> None:
    if not isinstance(value, kinds):
        names = tr(" or ").join(kind.__name__ for kind in kinds)
        raise refusal(
            "Expected a {names}, not {kind}. Make one and pass it.",
            names=names,
            kind=type(value).__name__,
        )
