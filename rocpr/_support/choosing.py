"""Choosing among operating points, when equal results may have been rounded apart."""

from bisect import bisect_left
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from rocpr._support.frozen import Array
from rocpr.language import refusal


def point_at(thresholds: Array, threshold: float, lower_is_positive: bool) -> int:
    """The operating point that flags the same cases as this threshold."""
    if not isinstance(threshold, Real) or threshold != threshold:
        raise refusal("threshold must be one number, not {threshold!r}.", threshold=threshold)
    if thresholds.dtype == object and isinstance(threshold, np.generic):
        threshold = threshold.item()  # Python compares large integers exactly; numpy does not

    def unflagged(score: float) -> bool:
        return score > threshold if lower_is_positive else score < threshold

    with np.errstate(over="ignore"):
        return bisect_left(thresholds[1:], True, key=unflagged)


def _nearly_equal(values: Array, other: Any) -> Array:
    """Equal, or floats that differ by no more than rounding at the usual size of the values."""
    finite = np.isfinite(values)
    if np.result_type(values, np.asarray(other)).kind != "f" or not finite.any():
        return np.asarray(values == other)
    usual = np.median(np.abs(values[finite].astype(float)))
    return np.asarray(np.isclose(values, other, rtol=1e-13, atol=1e-13 * usual))


class Forgiving(np.ndarray[Any, Any]):
    """An array whose comparisons overlook rounding, as do those of the arrays computed from it.

    In floats 1 - 0.9 is less than 0.1, and so a limit that is met exactly could be missed.
    """

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        def plain(value: Any) -> Any:
            return np.asarray(value) if isinstance(value, Forgiving) else value

        inputs = tuple(map(plain, inputs))
        if "out" in options:
            options["out"] = tuple(map(plain, options["out"]))
        result = getattr(ufunc, method)(*inputs, **options)
        if method == "__call__" and ufunc in _COMPARISONS:
            a, b = inputs if isinstance(inputs[0], np.ndarray) else inputs[::-1]
            return np.where(_nearly_equal(a, b), ufunc(0, 0), result)
        return result.view(Forgiving) if isinstance(result, np.ndarray) else result


_COMPARISONS = (np.less, np.less_equal, np.equal, np.not_equal, np.greater_equal, np.greater)


def per_point(name: str, measure: Callable[[Any], Any], counts: Any, example: str) -> Array:
    """Call a user's function on every threshold's counts, and check what comes back."""
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            values = np.asarray(measure(counts) if callable(measure) else None)
    except ValueError as error:
        if "truth value" not in str(error):
            raise
        raise refusal(
            "{name} gets every threshold's counts at once, as arrays. Write (a) & (b) for `a and "
            "b`, np.minimum for min, and np.where for `if`.",
            name=name,
        ) from error
    kinds = "b" if name == "where" else "biuf"
    if values.shape != counts.tp.shape or values.dtype.kind not in kinds:
        raise refusal(
            "{name} must be a function of the counts with a result for each threshold, such as "
            "lambda c: {example}.",
            name=name,
            example=example,
        )
    return values


def best_points(values: Array, allowed: Array | bool = True) -> Array:
    """Every allowed point at which the value is largest. NaN is skipped."""
    if not np.any(allowed):
        raise refusal("No threshold satisfies `where`. Loosen the constraint.")
    usable = allowed & ~np.isnan(values)
    if not usable.any():
        raise refusal("The objective is undefined at every threshold that is allowed.")
    return np.flatnonzero(usable & _nearly_equal(values, values[usable].max()))
