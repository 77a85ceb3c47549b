"""Checks on columns, scores, weights and options. Rows are numbered from 0, as Python does."""

import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from rocpr._checking.origins import first_difference, rows_of
from rocpr._support.display import listing
from rocpr._support.frozen import Array
from rocpr.language import later, refusal, tr

_SEVERAL_LABELS = later("If a case can have several labels, or none, judge each label on its own.")
SWAP_HINT = later(" Are the arguments swapped? The true labels come first.")


_collected: ContextVar[list[str] | None] = ContextVar("doubts", default=None)


@contextmanager
def doubts_collected() -> Iterator[list[str]]:
    """Keep this package's warnings in a list, and do not show them."""
    doubts: list[str] = []
    before = _collected.set(doubts)
    try:
        yield doubts
    finally:
        _collected.reset(before)


@contextmanager
def each_doubt_once() -> Iterator[None]:
    with doubts_collected() as doubts:
        yield
    for doubt in dict.fromkeys(doubts):
        warn(doubt)


def warn(english: str, /, **gaps: object) -> None:
    """Warn in the current language, pointing at the caller's line and not at this package."""
    message = tr(english, **gaps)
    if (doubts := _collected.get()) is not None:
        return doubts.append(message)
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(("rocpr.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def refuse_rows(bad: Array, values: Array, name: str, problem: str, fix: str) -> None:
    """Raise for the first row that is marked bad, if there is one."""
    if bad.any():
        row = int(bad.argmax())
        raise refusal(
            "{name} has {problem} at row {row}: {values}. {fix}",
            name=name,
            problem=problem,
            row=row,
            values=listing([values[row]]),
            fix=fix,
        )


def is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value) or (isinstance(value, str) and not value)
    except TypeError:  # pandas' NA refuses to be true or false
        return True
    except ValueError:  # so does an array, which is not missing
        return False


def _holds_many(kind: type) -> bool:
    return issubclass(kind, list | set | dict | np.ndarray)  # a tuple can be a label


def as_array(values: Any, name: str) -> Array:
    """The values, with masked entries as None. It may be the caller's own array."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        return np.where(values.mask, np.array(None), values.data)
    try:
        array = np.asarray(values)
    except ValueError:
        raise refusal(
            "{name} has rows of unequal length. Give one entry per case.", name=name
        ) from None
    # numpy would turn the NaN of ["a", NaN] into the text "nan".
    return np.array(values, dtype=object) if array.dtype.kind in "UT" else array


def _advice_for_many_columns(array: Array, name: str) -> str:
    if name == "y_score":
        return tr(
            "Pass the positive class's column, which is [:, 1] if that class comes second (see "
            "the model's classes_), or use MulticlassRanking."
        )
    if name not in ("y_true", "y_pred") or array.ndim != 2:
        return tr("Give one value per case.")
    if not np.isin(array, [0, 1]).all():
        return tr("Give one label per case. For a score for each class, use MulticlassRanking.")
    if (array.sum(axis=1) == 1).all():
        return tr("Turn one-hot rows into labels: np.array(classes)[rows.argmax(axis=1)].")
    return tr(_SEVERAL_LABELS)


def column(values: Any, name: str) -> Array:
    """One value per case, none of them missing."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise refusal(
            "{name} must be a list, array or series, not {kind}.",
            name=name,
            kind=type(values).__name__,
        )
    if array.ndim > 1:
        fix = _advice_for_many_columns(array, name)
        raise refusal(
            "{name} must be one column, but its shape is {shape}. {fix}",
            name=name,
            shape=array.shape,
            fix=fix,
        )
    if len(array) == 0:
        raise refusal("{name} is empty. Give at least one case.", name=name)
    if array.dtype == object and any(map(_holds_many, set(map(type, array)))):
        bad = np.array([_holds_many(type(cell)) for cell in array])
        fix = tr("Give one value per case.") + f" {tr(_SEVERAL_LABELS)}" * (
            name in ("y_true", "y_pred")
        )
        refuse_rows(bad, array, name, tr("several values in one cell"), fix)
    if array.dtype.kind in "OfmM":
        bad = np.fromiter(map(is_missing, array), bool) if array.dtype == "O" else np.isnan(array)
        fix = tr("Fill it in, or drop that row from every argument.")
        refuse_rows(bad, array, name, tr("a missing value"), fix)
    return array


def numbers(values: Any, name: str) -> Array:
    """A copy of a column of numbers, in their own dtype so that no two are rounded into a tie."""
    array = column(values, name)
    if array.dtype.kind not in "biuf":
        numeric = np.array([isinstance(v, Real | Decimal | np.bool_) for v in array])
        fix = tr("Convert the column to numbers.")
        if name == "y_score":
            fix += tr(
                " Number ratings in their own order, not the alphabet's.{swap_hint}",
                swap_hint=tr(SWAP_HINT),
            )
        refuse_rows(~numeric, array, name, tr("something that is not a number"), fix)
        plain = np.array(array.tolist())
        if plain.dtype == object:
            plain = array.astype(float)
            rounded = np.array([isinstance(v, Integral) and v != float(v) for v in array])
            refuse_rows(
                rounded, array, name, tr("an integer past 64 bits"), tr("Use ranks instead.")
            )
        array = plain
    return array.astype(np.uint8 if array.dtype == bool else array.dtype)


def categories(values: Any) -> list[Any] | None:
    """The categories that a pandas categorical or a polars Enum declares, in their order."""
    declared = getattr(getattr(values, "dtype", None), "categories", None)
    return declared.to_list() if declared is not None and hasattr(declared, "to_list") else None


class Order(NamedTuple):
    """The categories of an ordered pandas categorical or of a polars Enum, lowest first."""

    categories: list[Any]
    by_pandas: bool

    @property
    def words(self) -> list[str]:
        """The categories as text, unless all are numbers."""
        try:
            [float(category) for category in self.categories]
        except (TypeError, ValueError):
            return [str(category).strip() for category in self.categories]
        return []

    def scores(self, cells: Array, name: str) -> Array:
        """Words are scored 0, 1, 2... and numbers as themselves."""
        order = self.categories
        if words := self.words:
            if self.by_pandas and all(isinstance(x, str) for x in order) and order == sorted(order):
                warn(
                    "{name} has its categories in alphabetical order, {order}, which is "
                    "pandas' default. Declare them from lowest to highest or, if they are, "
                    "pass .cat.codes.",
                    name=name,
                    order=listing(order),
                )
            place = {word: i for i, word in enumerate(words)}
            return np.array([place[str(cell).strip()] for cell in cells.tolist()])
        if order != sorted(order, key=float):
            warn(
                "{name} has its categories in the order {order}, but is ranked by the numbers. "
                "Pass the numbers themselves, or to rank by the categories pass .cat.codes (in "
                "polars, .to_physical()).",
                name=name,
                order=listing(order),
            )
        return cells.astype(float) if isinstance(cells[0], str) else numbers(cells, name)


def order_of(values: Any) -> Order | None:
    if (declared := categories(values)) is None or not getattr(values.dtype, "ordered", True):
        return None
    return Order(declared, hasattr(values.dtype, "ordered"))  # an Enum is always ordered


def scores(values: Any, name: str) -> Array:
    """A column of numbers, or of ordered categories."""
    if len(getattr(values, "columns", ())) == 1:
        values = values[values.columns[0]]
    order = order_of(values)
    return order.scores(column(values, name), name) if order else numbers(values, name)


def case_weights(weights: Any) -> Array | None:
    if weights is None:
        return None
    array = numbers(weights, "weights").astype(float)
    bad = (array < 0) | np.isinf(array)
    refuse_rows(
        bad, array, "weights", tr("a negative or infinite value"), tr("Use finite weights >= 0.")
    )
    if not 0 < array.max() < 1e300 / len(array):
        raise refusal("weights must add up to more than 0 and less than 1e300. Rescale them.")
    return array


def check_aligned(**arguments: Any) -> None:
    """The arguments must describe the same cases in the same order."""
    (first_name, first), *others = [(k, v) for k, v in arguments.items() if v is not None]
    for name, other in others:
        if len(other) != len(first):
            raise refusal(
                "{first_name} has {count} rows but {name} has {other}. Give one of each per case.",
                first_name=first_name,
                count=len(first),
                name=name,
                other=len(other),
            )
    indexes = {k: v.index for k, v in arguments.items() if hasattr(v, "iloc")}
    for (name_a, a), (name_b, b) in zip(indexes.items(), list(indexes.items())[1:]):
        if not a.equals(b):
            fix = tr(
                "{name_a} has another index there. If the indexes name the cases, reorder with "
                "{name_b}.loc[{name_a}.index]. If the rows already match, pass .to_numpy().",
                name_a=name_a,
                name_b=name_b,
            )
            bad = np.array([i != j for i, j in zip(a, b)])
            refuse_rows(bad, b.to_numpy(), name_b, tr("an index that disagrees"), fix)
    of_tables = [(k, rows_of(v)) for k, v in arguments.items() if isinstance(v, np.ndarray)]
    for (name_a, a), (name_b, b) in pairwise(of_tables):
        if (row := first_difference(a, b)) is not None:
            raise refusal(
                "{name_a} and {name_b} are different rows of their tables, from row {row} on. "
                "Take both from one table, after a single drop_missing.",
                name_a=name_a,
                name_b=name_b,
                row=row,
            )


def counts(**cells: Any) -> dict[str, Any]:
    """The cells of a confusion matrix, as Python numbers or as int64 or float64 arrays."""
    checked: dict[str, Any] = {}
    for name, value in cells.items():
        if type(value) is int and value >= 0:  # Python's own integers never overflow
            checked[name] = value
            continue
        array = numbers([value] if np.ndim(value) == 0 else value, name)
        bad = (array < 0) | (array.astype(float) > 1e300)
        refuse_rows(
            bad, array, name, tr("a negative or infinite count"), tr("Use finite counts >= 0.")
        )
        exact = array.dtype.kind != "f" and int(array.max()) < 2**60
        wide = array.astype(np.int64 if exact else np.float64)
        checked[name] = array.item() if np.ndim(value) == 0 else wide
    if len({np.shape(value) for value in checked.values()}) > 1:
        sizes = ", ".join(
            tr("{name} has {value}", name=name, value=np.size(value))
            for name, value in checked.items()
        )
        raise refusal("Give four numbers, or four arrays of equal length: {sizes}.", sizes=sizes)
    return checked


def rounding_of(numbers: Any) -> float:
    """How far a sum of shares may have strayed, in the precision in which it is kept."""
    dtype = np.asarray(numbers).dtype
    return max(1e-13, 8 * float(np.finfo(dtype).eps)) if dtype.kind == "f" else 0


def check_between(name: str, value: Any, low: float, high: float, *, ends: str = "()") -> Any:
    """The value. `ends` says, as in interval notation, whether low and high are allowed.

    A value that rounding has taken just past an allowed end comes back as that end.
    """
    if isinstance(value, Real) and not isinstance(value, bool):
        if low < float(value) < high:
            return value
        for end, bracket in zip((low, high), ends):
            if bracket in "[]" and abs(float(value) - end) <= rounding_of(value) * max(1, end):
                return end
    above = tr("at least") if ends[0] == "[" else tr("above")
    below = tr("at most") if ends[1] == "]" else tr("below")
    raise refusal(
        "{name} must be a number {above} {low:g} and {below} {high:g}, not {value!r}.",
        name=name,
        above=above,
        low=low,
        below=below,
        high=high,
        value=value,
    )


def whole_count(name: str, value: Any) -> int:
    if isinstance(value, Real) and 0 <= float(value) < np.inf and value % 1 == 0:
        return int(value)  # type: ignore[call-overload,no-any-return]
    raise refusal(
        "{name} must be a whole number of cases, 0 or more, not {value!r}.", name=name, value=value
    )


def check_flag(name: str, value: Any) -> None:
    if value not in (True, False):  # the text "False" would count as true
        raise refusal("{name} must be True or False, not {value!r}.", name=name, value=value)
