"""Running a learner's function, and comparing its result with ours whatever container it is in."""

import contextlib
import copy
import dis
import io
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Real
from types import CodeType
from typing import Any, NamedTuple

import numpy as np


def plain(value: Any) -> Any:
    """Numbers as floats, and lists, tuples, arrays and generators as lists."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [plain(item) for item in islice(value, 10_000)]
    return value


def shape(value: Any) -> Any:
    return [shape(item) for item in value] if isinstance(value, list) else type(value)


def close(a: Any, b: Any, tolerance: float) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(close(x, y, tolerance) for x, y in zip(a, b))
    numbers = isinstance(a, float) and isinstance(b, float)
    return numbers and math.isclose(a, b, abs_tol=tolerance)


def each(change: Callable[[float], float], value: Any) -> Any:
    if isinstance(value, list):
        return [each(change, item) for item in value]
    return change(value) if isinstance(value, float) else value


def shown(value: Any) -> str:
    if isinstance(value, list):
        items = [shown(item) for item in value]
        return f"[{', '.join(items if len(items) <= 14 else [*items[:4], '...', items[-1]])}]"
    return f"{value:.4g}" if isinstance(value, float) else repr(value)[:200]


class Run(NamedTuple):
    value: Any
    printed: str
    error: str


def run(function: Callable[..., Any], arguments: Iterable[Any]) -> Run:
    """Call a function on its own copy of the arguments."""
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), warnings.catch_warnings(action="ignore"):
            return Run(plain(function(*copy.deepcopy(arguments))), output.getvalue(), "")
    except (Exception, SystemExit) as error:
        return Run(None, output.getvalue(), f"{type(error).__name__}: {error}")


def _operands(code: CodeType) -> Iterator[Any]:
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _operands(step.argval)
        elif step.arg is not None and step.opcode not in dis.hasjrel:
            yield step.argval


def same_code(a: Any, b: Any) -> bool:
    """Whether two functions use the same names, constants and operators in the same order."""
    return hasattr(a, "__code__") and list(_operands(a.__code__)) == list(_operands(b.__code__))
