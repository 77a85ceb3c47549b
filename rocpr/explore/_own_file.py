"""A form for the reader's own file: upload it, pick its columns, and see its curves."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from rocpr import datasets, plot
from rocpr._support.display import escape, number
from rocpr.explore._live import Explorer, Scene
from rocpr.explore._picker import Picker
from rocpr.language import later, tr
from rocpr.reporting import cases_of

_BACKWARDS = later(
    'The AUC is below one half. Check "Positive class" and "Lower scores are positive".'
)


class _Form(Explorer):
    """A picker with its picture, which says whether it shows what the lesson uses."""

    def __init__(self, picker: Picker, wanted: dict[str, Any], in_lesson: bool) -> None:
        self._picker, self._in_lesson = picker, in_lesson
        self._file, self._wanted = picker.path.name, wanted
        self._lesson: tuple[Any, ...] = ()
        self._lesson_scores: dict[str, bool] = {}
        self._notice, self._doubts, self._python = widgets.HTML(), widgets.HTML(), widgets.HTML()
        names = ("upload", "label", "positive", "score", "lower", "drop")
        controls = {name: getattr(picker, name) for name in names} | picker.options.controls
        # It starts blank, so that a file which cannot be read gets a message and not a traceback.
        super().__init__(
            tr("The ROC and PR curves of the chosen columns."),
            controls,
            lambda _: Scene([], dict),
            redraw_on=controls,
            height=3,
        )
        box, picture, readout = self.widget.children
        heading = widgets.Label(tr("Reading options, if a message asks for one"))
        heading.layout.width = "100%"
        box.children = (*box.children[: len(names)], heading, *box.children[len(names) :])
        self.widget.children = (box, readout, self._doubts, self._notice, picture, self._python)
        self._panels = self._curves
        self._update(redraw=True)

    def _start_as_the_lesson_does(self) -> None:
        wanted, self._wanted = self._wanted, {}
        self._picker.load()
        cases = cases_of(self._picker.table, **wanted)
        self._lesson_scores = {name: r.lower_is_positive for name, r in cases.rankings.items()}
        self._picker.choose(cases.label, cases.main_name, cases.main)
        self._lesson = self._picker.choices()

    def _is_the_lessons(self) -> bool:
        p = self._picker
        return (
            p.choices() == self._lesson and self._lesson_scores.get(p.score.value) == p.lower.value
        )

    def _curves(self, figure: Figure) -> Scene:
        picker, same = self._picker, False
        self._python.value = ""
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                if self._wanted:
                    self._start_as_the_lesson_does()
                picker.load()
                picker.list_classes()
                same = self._in_lesson and self._is_the_lessons()
                r = picker.ranking(complete_in=list(self._lesson_scores) * same)
                if r.auc < 0.5:
                    warnings.warn(tr(_BACKWARDS), stacklevel=1)
            finally:
                self._say(picker.read_warnings + caught, same)
        left, right = figure.subplots(1, 2)
        plot.roc(r, ax=left)
        plot.pr(r, ax=right)
        if not same:
            code = escape(picker.python(whole=not self._in_lesson))
            self._python.value = f'<pre style="line-height:1.4;white-space:pre-wrap">{code}</pre>'
        numbers = {
            tr("rows dropped"): tr(
                "{part:,} of {whole:,}",
                part=len(picker.table) - len(r.y_true),
                whole=len(picker.table),
            ),
            tr("positives"): f"{r.y_true.sum():,}",
            "AUC": number(r.auc),
            "AP": number(r.average_precision),
        }
        return Scene([], lambda: numbers)

    def _say(self, caught: list[warnings.WarningMessage], same: bool) -> None:
        """JupyterLab hides a warning that is raised while a control changes."""
        doubts = [str(w.message) for w in caught if w.category is UserWarning]
        self._doubts.value = "".join(
            f'<p role="alert">⚠ {escape(doubt)}</p>' for doubt in dict.fromkeys(doubts)
        )
        shown = tr("This form shows {name}", name=escape(self._picker.path.name))
        if same:
            notice = tr(
                "{shown}, as the cell of inputs did when the form was last run.", shown=shown
            )
        elif self._in_lesson:
            notice = tr(
                "<b>{shown}, and does not match the cell of inputs. The rest of the lesson "
                "follows that cell, which named {file}.</b> Once the form draws its curves, paste "
                "the Python under them over that cell, and choose Run ▸ Run All Cells.",
                shown=shown,
                file=escape(self._file),
            )
        else:
            notice = tr("{shown}. It changes no other cell.", shown=shown)
        self._notice.value = f'<p style="line-height:1.4">{notice}</p>'


def own_file(
    path: str | os.PathLike[str] | None = None,
    *,
    read_options: Mapping[str, Any] | None = None,
    label: str = "diagnosis",
    positive: object = "hypothyroid",
    scores: Sequence[str] = ("TSH",),
    lower_is_positive: Sequence[str] = (),
) -> Explorer:
    """Pick the columns of an uploaded file. It starts with the bundled thyroid data.

    Given a lesson's inputs, it starts with those, and says when it has moved away from them.
    """
    file = Path(path or datasets.path("thyroid")).expanduser()
    wanted = {"label": label, "positive": positive, "scores": scores}
    in_lesson = path is not None  # and the lesson leaves out incomplete rows
    picker = Picker(file, read_options or {}, drops=in_lesson)
    return _Form(picker, wanted | {"lower_is_positive": lower_is_positive}, in_lesson)
