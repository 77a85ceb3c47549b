"""Controls that pick a file and its columns, and the Python that does the same."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

import ipywidgets as widgets
import numpy as np

from rocpr import datasets
from rocpr._checking.labels import MISSING
from rocpr.explore._live import dropdown
from rocpr.explore._read_options import ReadOptions
from rocpr.files.cells import label_key, readings
from rocpr.files.reading import read_table
from rocpr.files.saving import write_files
from rocpr.language import later, refusal, tr
from rocpr.ranking import Ranking

_INPUTS = later("""path = {path}  # the file
read_options = {options!r}  # how to read it
label = {label!r}  # the column of true classes
positive = {positive!r}  # the class that you are looking for
scores = {scores!r}  # one or more columns of scores, the main one first
lower_is_positive = {lower!r}  # those of them in which a low value points to the positive class""")
_RANKING = """

table = read_table(path, **read_options){drop}
table.ranking(label=label, score=scores[0], positive=positive, lower_is_positive={lower})"""


def _file_in(upload: Any) -> tuple[str, bytes]:
    """The name and the content. ipywidgets 7, which Colab has, gives a dict by name."""
    if isinstance(upload, dict):
        return next((name, file["content"]) for name, file in upload.items())
    return upload[0]["name"], bytes(upload[0]["content"])


def _keep(name: str, content: bytes) -> Path:
    """Store an upload in uploads/, so that the Python shown has a file to read."""
    path = Path("uploads", PureWindowsPath(name).name.lstrip(".") or "upload")
    if path.is_file() and path.read_bytes() == content:
        return path
    return write_files(path.with_suffix(""), {path.suffix: content})[0]


def _in_python(path: Path) -> str:
    bundled = path.parent == datasets.path("thyroid").parent
    return f'datasets.path("{path.stem}")' if bundled else repr(path.as_posix())


class Picker:
    """The form's controls, and the ranking that they describe."""

    def __init__(self, path: Path, options: Mapping[str, Any], *, drops: bool) -> None:
        self._drops = drops  # whether a new file starts with its incomplete rows left out
        self.upload = widgets.FileUpload(description=tr("Upload a file"), layout={"width": "14em"})
        self.label, self.positive = (
            dropdown(tr("Label column"), []),
            dropdown(tr("Positive class"), []),
        )
        self.score = dropdown(tr("Score column"), [])
        self.lower = widgets.Checkbox(
            False, description=tr("Lower scores are positive"), indent=False
        )
        self.drop = widgets.Checkbox(
            True, description=tr("Drop rows with a missing value"), indent=False
        )
        self.options = ReadOptions()
        self.options.show(options)
        self.path = path
        self.read_warnings: list[warnings.WarningMessage] = []
        self.uploaded: Any = ()
        self.read_as: Any = None
        self.classes_of: str | None = None

    def load(self) -> None:
        """Read the file if it, or the way to read it, has changed."""
        if self.upload.value and self.upload.value != self.uploaded:
            name, content = _file_in(self.upload.value)
            corrected = self.uploaded and _file_in(self.uploaded)[0] == name
            self.uploaded, self.read_as = self.upload.value, None
            self.path = _keep(name, content)
            if not corrected:
                self.label.options = self.score.options = self.positive.options = []
                self.drop.value, self.lower.value = self._drops, False
                self.options.show({})
        options = self.options.chosen()
        if options == self.read_as:
            return
        self.read_as, self.classes_of = None, None
        self.options.list_sheets(self.path)
        with warnings.catch_warnings(record=True, action="always") as self.read_warnings:
            self.table = read_table(self.path, **options)
        self.read_as = options
        self.list_columns()

    def list_columns(self) -> None:
        self.columns = {column.name: column for column in self.table.contents}
        starts = {
            name: column.cells[:1000].astype(str).tolist() for name, column in self.columns.items()
        }
        if list(self.label.options) == list(starts):
            return  # the choices still hold
        sizes = {n: len(set(map(label_key, set(c) - MISSING))) for n, c in starts.items()}
        self.label.options = self.score.options = list(starts)
        self.label.value = next((name for name in starts if sizes[name] == 2), None)
        numeric = [n for n, cells in starts.items() if any(map(readings, cells))]
        candidates = [name for name in numeric if name != self.label.value]
        # Row numbers would make a plausible but meaningless score, so only fractions are offered.
        fractional = [n for n in candidates if any("." in c or "," in c for c in starts[n])]
        self.score.value = next(iter(fractional), None)

    def list_classes(self) -> None:
        if self.label.value is None or self.label.value == self.classes_of:
            return
        kept = self.positive.value if self.classes_of is None else None  # the file was read again
        self.positive.options = []
        column = self.columns[self.label.value]
        if self.table.columns.count(column.name) > 1:
            raise refusal(
                "More than one column is called {name!r}. Rename all but one.", name=column.name
            )
        labels = list(column.select(~column.missing).labels()[0].values())[:50]
        self.positive.options = [(str(label), label) for label in labels]
        self.positive.value = kept if kept in labels else None  # never guessed
        self.classes_of = self.label.value

    def choose(self, label: str, score: str, ranking: Ranking) -> None:
        self.label.value, self.score.value = label, score
        self.lower.value = ranking.lower_is_positive
        self.list_classes()
        labels = {label_key(value): value for _, value in self.positive.options}
        self.positive.value = labels[label_key(ranking.positive)]

    def ranking(self, complete_in: Sequence[str]) -> Ranking:
        for control in (self.label, self.positive, self.score):
            if control.value is None:
                raise refusal("Choose the {control}.", control=control.description.lower())
        label, score = self.label.value, self.score.value
        used = [self.columns[name] for name in (label, score, *complete_in)]
        gaps = np.any([column.missing for column in used], axis=0)
        if gaps.any() and not self.drop.value:
            row = int(gaps.argmax())
            column = next(column for column in used if column.missing[row])
            raise refusal(
                '{cell} is a missing value. Fill it in, or tick "{drop}".',
                cell=column.describe(row),
                drop=self.drop.description,
            )
        return self.table[np.asarray(~gaps)].ranking(
            label=label,
            score=score,
            positive=self.positive.value,
            lower_is_positive=self.lower.value,
        )

    def choices(self) -> tuple[Any, ...]:
        return self.path, self.read_as, self.label.value, self.positive.value

    def python(self, *, whole: bool) -> str:
        score, lower = self.score.value, self.lower.value
        inputs = tr(
            _INPUTS,
            path=_in_python(self.path),
            options=self.read_as,
            label=self.label.value,
            positive=self.positive.value,
            scores=[score],
            lower=[score] * lower,
        )
        drop = ".drop_missing(label, *scores)" * self.drop.value
        return inputs + _RANKING.format(drop=drop, lower=lower) * whole
