"""A picture as a notebook stores it."""

import base64
import io
from typing import Any

from PIL import Image

DPI = 150  # shown at 100 pixels an inch, so that it stays sharp on a dense screen


def png_bundle(picture: Image.Image, description: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture as notebook output. A palette makes it about a third of the size."""
    file = io.BytesIO()
    palette = picture.convert("RGB").quantize(200, Image.Quantize.MAXCOVERAGE)
    palette.save(file, "png")
    data = {"image/png": base64.b64encode(file.getvalue()).decode(), "text/plain": description}
    return data, {"image/png": {"width": picture.width * 100 // DPI, "alt": description}}
