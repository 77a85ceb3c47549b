"""The report that a user holds."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rocpr.export import picture_bytes, points_as_csv
from rocpr.files.reading import read_table
from rocpr.files.saving import stem_of, write_files
from rocpr.files.table import Table
from rocpr.language import sentences
from rocpr.reporting import _cautions, _page, _paragraph, _verdict
from rocpr.reporting._cases import cases_of
from rocpr.reporting._numbers import Numbers, work_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Report:
    """What `report` found. A notebook displays it, with the answer first."""

    def __init__(self, numbers: Numbers) -> None:
        n = self._numbers = numbers
        self.verdict = _verdict.verdict(n)
        self.paragraph = sentences(_paragraph.methods_and_results(n))
        kinds = _cautions.of_the_verdict, _cautions.of_the_thresholds, _cautions.assumptions
        self.cautions = [caution for kind in kinds for caution in kind(n)]
        self.areas, self.differences = n.areas, n.differences
        self.gaps = {name: gaps["auc"] for name, gaps in n.differences.items()}
        self.threshold, self.measures = n.main_rule.threshold, n.main_rule.measures

    @cached_property
    def html(self) -> str:
        """The report, to go inside a page."""
        return f'<div class="rocpr-report">{_page.body(self._numbers, folded=True)}</div>'

    @cached_property
    def page(self) -> str:
        return _page.document(self._numbers)

    @cached_property
    def csv(self) -> bytes:
        return points_as_csv(self._numbers.cases.rankings)

    def figure(self, *, pr: bool = True) -> "Figure":
        """The curves in their bands, for a journal's column. `pr=False` draws only the ROC."""
        from rocpr.plot.summary import summary  # here, since nothing else needs matplotlib

        return summary(self._numbers.cases.rankings, _page.view_of(self._numbers), with_pr=pr)

    def save(self, name: str | os.PathLike[str], *, pr: bool = True) -> list[Path]:
        """Write NAME.html, .png, .svg and .csv. A name that holds anything else gets a number."""
        figure, files = self.figure(pr=pr), {".html": self.page.encode()}
        files |= {suffix: picture_bytes(figure, suffix) for suffix in (".png", ".svg")}
        files[".csv"] = self.csv
        return write_files(stem_of(name, files, unwritable=(".docx", ".pdf")), files, once=True)

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return _page.as_text(self._numbers)


def report(
    table: Table | Mapping[str, Any] | str | os.PathLike[str],
    *,
    label: str,
    scores: str | Sequence[str],
    positive: object = None,
    lower_is_positive: str | Sequence[str] | bool = (),
    weights: str | None = None,
    groups: str | None = None,
    cut_off: float | tuple[str, float] | Mapping[str, float] | None = None,
    least_recall: float = 0.9,
    most_fpr: float | None = None,
) -> Report:
    """Judge each score, and compare the first with the others.

    They are compared at each one's `cut_off`, which was fixed in advance, or within `most_fpr`, or
    else by AUC. With neither, half of the cases choose the first score's most precise threshold
    that has `least_recall`, and the other half judge it. Incomplete rows are left out, and counted.
    """
    if not isinstance(table, Table):
        table = read_table(table) if isinstance(table, str | os.PathLike) else Table(table)
    cases = cases_of(table, label, scores, positive, lower_is_positive, weights, groups)
    return Report(work_out(cases, cut_off, least_recall, most_fpr))
