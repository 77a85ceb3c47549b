"""The report that a user holds."""

import os
import textwrap
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rocpr.export import picture_bytes, points_as_csv
from rocpr.files.reading import read_table
from rocpr.files.saving import stem_of, write_files
from rocpr.files.table import Table
from rocpr.language import tr
from rocpr.reporting import _page, _words
from rocpr.reporting._cases import cases_of
from rocpr.reporting._numbers import Numbers, work_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Report:
    """What `report` found. A notebook displays the whole of it."""

    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers
        self.paragraph, self.cautions = _words.paragraph(numbers), _words.cautions(numbers)
        self.areas, self.gaps = numbers.areas, numbers.gaps
        self.threshold, self.measures = numbers.threshold, numbers.measures

    @cached_property
    def html(self) -> str:
        """The report, to go inside a page."""
        return f'<div class="rocpr-report">{_page.body(self._numbers, "h4")}</div>'

    @cached_property
    def page(self) -> str:
        return _page.document(self._numbers)

    @cached_property
    def csv(self) -> bytes:
        return points_as_csv(self._numbers.cases.rankings)

    def figure(self) -> "Figure":
        """The curves in their bands, for a journal's column."""
        from rocpr.plot.summary import summary  # here, since nothing else needs matplotlib

        n, rule = self._numbers, _words.rule(self._numbers)
        words = tr("{rule}, on the half that judged it", rule=rule) if n.chosen else rule
        return summary(n.cases.rankings, n.counts, words)

    def save(self, name: str | os.PathLike[str]) -> list[Path]:
        """Write NAME.html, .png, .svg and .csv. A name that holds anything else gets a number."""
        figure, files = self.figure(), {".html": self.page.encode()}
        files |= {suffix: picture_bytes(figure, suffix) for suffix in (".png", ".svg")}
        files[".csv"] = self.csv
        return write_files(stem_of(name, files, unwritable=(".docx", ".pdf")), files, once=True)

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        others = [
            tr("Caution: {text}", text=text) for text in self.cautions if text not in self.paragraph
        ]
        return "\n".join(textwrap.fill(text, 95) for text in [self.paragraph, *others])


def report(
    table: Table | Mapping[str, Any] | str | os.PathLike[str],
    *,
    label: str,
    scores: str | Sequence[str],
    positive: object = None,
    lower_is_positive: str | Sequence[str] | bool = (),
    weights: str | None = None,
    groups: str | None = None,
    cut_off: float | tuple[str, float] | None = None,
    least_recall: float = 0.9,
    most_fpr: float | None = None,
) -> Report:
    """Judge each score, compare the first with the others, and judge a threshold for the first.

    `cut_off` is a threshold that was fixed in advance. Without one, half of the cases choose the
    most precise threshold that has `least_recall`, or else the most recall within `most_fpr`, and
    the other half judge it. Rows that lack the label or a score are left out, and counted.
    """
    if not isinstance(table, Table):
        table = read_table(table) if isinstance(table, str | os.PathLike) else Table(table)
    cases = cases_of(table, label, scores, positive, lower_is_positive, weights, groups)
    return Report(work_out(cases, cut_off, least_recall, most_fpr))
