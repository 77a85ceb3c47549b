"""Saving results. A name that is taken gets a number, unless you ask to overwrite."""

import io
import os
from collections.abc import Iterator, Mapping
from itertools import chain, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rocpr.files.saving import csv_bytes, stem_of, write_files
from rocpr.language import refusal
from rocpr.ranking import Ranking

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["figure", "operating_points"]

_METRICS = (
    "tp",
    "fn",
    "fp",
    "tn",
    "tpr",
    "fpr",
    "precision",
    "npv",
    "accuracy",
    "f1",
    "specificity",
)
_OTHER_PICTURES = (".eps", ".jpeg", ".jpg", ".pdf", ".ps", ".svgz", ".tif", ".tiff", ".webp")
_UNWRITABLE_PICTURES = (".avif", ".bmp", ".emf", ".gif", ".heic", ".pgf", ".wmf")
_UNWRITABLE_TABLES = (".json", ".ods", ".parquet", ".tsv", ".xls", ".xlsx")


def figure(
    figure: "Figure", path: str | os.PathLike[str], *, overwrite: bool = False
) -> list[Path]:
    """Save a figure as a 300 dpi PNG and as an SVG, and return the paths.

    A name that ends in another format, such as .pdf or .tiff, gives that one file instead.
    """
    figure = getattr(figure, "figure", figure)  # the drawing functions return axes
    asked = Path(path).suffix
    suffixes = [asked] if asked.lower() in _OTHER_PICTURES else [".png", ".svg"]
    stem = stem_of(path, [suffix.lower() for suffix in suffixes], unwritable=_UNWRITABLE_PICTURES)
    contents = {suffix: picture_bytes(figure, suffix) for suffix in suffixes}
    return write_files(stem, contents, overwrite=overwrite)


def picture_bytes(figure: "Figure", suffix: str) -> bytes:
    from matplotlib import rc_context

    file = io.BytesIO()
    undated: dict[str, Any] = {"metadata": {"Date": None}} if suffix == ".svg" else {}
    with rc_context({"svg.hashsalt": "rocpr"}):  # so that the same figure gives the same file
        figure.savefig(
            file, format=suffix[1:], dpi=300, bbox_inches="tight", facecolor="white", **undated
        )
    return file.getvalue()


def operating_points(
    rankings: Ranking | Mapping[str, Ranking],
    path: str | os.PathLike[str],
    *,
    overwrite: bool = False,
) -> Path:
    """Save a CSV with a row for every threshold of each ranking. Undefined cells are empty."""
    stem = stem_of(path, [".csv"], unwritable=_UNWRITABLE_TABLES)
    return write_files(stem, {".csv": points_as_csv(rankings)}, overwrite=overwrite)[0]


def points_as_csv(rankings: Ranking | Mapping[str, Ranking]) -> bytes:
    def rows(name: str, r: Ranking) -> Iterator[list[object]]:
        if not isinstance(r, Ranking):
            raise refusal(
                "Expected a Ranking or a dict of them, not {kind}.", kind=type(r).__name__
            )
        lead = [name, r.positive, "<=" if r.lower_is_positive else ">="]
        columns = [r.thresholds, *(getattr(r.counts, metric) for metric in _METRICS)]
        for row in zip(*(column.tolist() for column in columns)):
            yield [*lead, *(value if value == value else "" for value in row)]

    named = rankings if isinstance(rankings, Mapping) else {"score": rankings}
    header = ["score", "positive_class", "rule", "threshold", *_METRICS]
    return csv_bytes(header, chain.from_iterable(starmap(rows, named.items())))
