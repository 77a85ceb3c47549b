"""Three real data sets from the UCI repository. CREDITS.md, beside this file, credits them."""

import csv
from importlib.resources import files

import numpy as np

from rocpr._column import Column
from rocpr.table import Table

__all__ = ["breast_cancer", "thyroid", "yeast"]


def _load(name: str) -> Table:
    header, *rows = csv.reader(files(__name__).joinpath(name).read_text("utf-8").splitlines())
    lines = np.arange(2, len(rows) + 2)
    return Table._of(Column(n, np.array(c, object), lines) for n, c in zip(header, zip(*rows)))


def breast_cancer() -> Table:
    """569 breast lumps, of which 212 are malignant.

    Columns: `diagnosis` (malignant or benign); the mean `texture`, `radius` and `area` of the
    cell nuclei; and out-of-fold probabilities of malignancy from logistic regression on three
    weak measurements (`small_model`) and on all thirty (`full_model`).
    """
    return _load("breast_cancer.csv")


def thyroid() -> Table:
    """3,163 patients, of whom 151 have an underactive thyroid.

    Columns: `diagnosis` (hypothyroid or negative), and the lab values `TSH`, `T3`, `TT4` and
    `FTI`, with missing cells. The disease raises TSH and lowers the other three.
    """
    return _load("thyroid.csv")


def yeast() -> Table:
    """1,484 yeast proteins, each found at one of ten sites in the cell.

    Columns: the true `site`; the site `predicted` by logistic regression, out of fold; and that
    model's probability for each site, in a column named after it.
    """
    return _load("yeast.csv")
