"""Four real data sets, and a small published example. CREDITS.md credits them."""

from pathlib import Path

from rocpr._support.display import listing
from rocpr.files.reading import read_table
from rocpr.files.table import Table
from rocpr.language import refusal
from rocpr.ranking import Ranking

__all__ = ["breast_cancer", "fawcett", "path", "spam", "thyroid", "yeast"]


def path(name: str) -> Path:
    """The file of "breast_cancer", "spam", "spam_sample", "thyroid" or "yeast"."""
    files = {file.stem: file for file in sorted(Path(__file__).parent.iterdir())}
    names = [stem for stem, file in files.items() if file.suffix in (".csv", ".jsonl")]
    if name not in names:
        raise refusal(
            "The data sets are {names}, not {name!r}. For a file of your own, leave out "
            "datasets.path, as in path = {name!r}.",
            names=listing(names),
            name=name,
        )
    return files[name]


def breast_cancer() -> Table:
    """569 breast lumps, of which 212 are malignant.

    Columns: `diagnosis` (malignant or benign); the mean `texture`, `radius` and `area` of the
    cell nuclei; and out-of-fold probabilities of malignancy from logistic regression on three
    weak measurements (`small_model`) and on all thirty (`full_model`).
    """
    return read_table(path("breast_cancer"))


def fawcett() -> Ranking:
    """The twenty cases of worked example W2, from Figure 3 of Fawcett (2006)."""
    scores = [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505]
    scores += [0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1]
    return Ranking.from_sequence("PPNPPPNNPNPNPNNNPNPN", scores)


def spam() -> Table:
    """5,574 text messages, of which 747 are spam. Their words are left out.

    Columns: the true `label` (spam or ham); the `campaign`, which messages that begin alike share;
    the `length` in characters; and three language models' probabilities of answering yes:
    `small_model`, `is_spam` and `is_offer`. CREDITS.md gives the models and the prompts.
    """
    return read_table(path("spam"))


def thyroid() -> Table:
    """3,163 patients, of whom 151 have an underactive thyroid.

    Columns: `diagnosis` (hypothyroid or negative), and the lab values `TSH`, `T3`, `TT4` and
    `FTI`, with missing cells. The disease raises TSH and lowers the other three.

    UCI's description says that Quinlan believes this file to be corrupted. Use it to practise, and
    draw no medical conclusion from it.
    """
    return read_table(path("thyroid"))


def yeast() -> Table:
    """1,484 yeast proteins, each found at one of ten sites in the cell.

    Columns: the true `site`; the site `predicted` by logistic regression, out of fold; and that
    model's probability for each site, in a column named after it.
    """
    return read_table(path("yeast"))
