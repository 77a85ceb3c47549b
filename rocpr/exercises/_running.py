"""Running a learner's function, and telling whether it has been edited."""

import contextlib
import copy
import dis
import io
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from types import CodeType
from typing import Any, NamedTuple

from rocpr.exercises._answers import plain


class Run(NamedTuple):
    value: Any
    printed: str
    error: str
    line: str = ""  # the number and the text of the one that raised the error


def run(function: Callable[..., Any], arguments: Iterable[Any]) -> Run:
    """Call a function on its own copy of the arguments."""
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), warnings.catch_warnings(action="ignore"):
            return Run(plain(function(*copy.deepcopy(arguments))), output.getvalue(), "")
    except (Exception, SystemExit) as error:
        own = getattr(getattr(function, "__code__", None), "co_filename", None)
        lines = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own]
        where = f"{lines[-1].lineno}: {lines[-1].line}" if lines and lines[-1].line else ""
        return Run(None, output.getvalue(), f"{type(error).__name__}: {error}"[:300], where)


def _operands(code: CodeType) -> Iterator[Any]:
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _operands(step.argval)
        elif step.arg is not None and step.opcode not in dis.hasjrel:
            yield step.argval
        elif step.opname.startswith("UNARY"):
            yield step.opname


def same_code(a: Any, b: Any) -> bool:
    """Whether two functions use the same names, constants and operators in the same order."""
    return hasattr(a, "__code__") and list(_operands(a.__code__)) == list(_operands(b.__code__))
