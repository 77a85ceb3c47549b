"""The guard at the top of every cell that uses a cell of inputs."""

import inspect
import re
import sys
import warnings
from typing import Any

from rocpr._support.display import listing
from rocpr.examples._checks import CHECKS, TIDY
from rocpr.language import tr

__all__ = ["Refusal", "checked"]

_ASSIGNED = re.compile(r"^(\w+(?:, *\w+)*) *\+?=", re.MULTILINE)
# Run All stops at an error, yet scrolls to the end of the lesson, and on a slow machine it does
# so late. This holds the error in view for five seconds, or until the reader does anything.
_SHOW_THE_ERROR = """<link rel="stylesheet" href="data:text/css," onload="
const output = this.parentElement, release = () => clearInterval(holding);
const holding = setInterval(() => output.scrollIntoView({block: 'center'}), 100);
for (const act of ['wheel', 'keydown', 'pointerdown'])
  window.addEventListener(act, release, {capture: true, once: true});
setTimeout(release, 5000); this.remove()">"""
_spoiled: set[str] = set()  # names whose cell failed, and which so may hold older values


class Refusal(ValueError):
    """An input that cannot be right. A notebook shows only its sentence."""

    def __init__(self, marked: str) -> None:
        super().__init__(marked.replace("`", ""))
        self.marked = marked  # with the inputs' names in backticks

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def checked(example: str) -> Any:
    """Check the example's inputs, as the calling cell has them, and return what they describe.

    Letters are tidied in place, so that "p n" is "PN" from then on.
    """
    check, names = CHECKS[example], sys._getframe(1).f_globals
    wanted = list(inspect.signature(check).parameters)
    if _spoiled.intersection(wanted):
        raise Refusal(tr("The cell of inputs stopped at an error. Mend it, and run it again."))
    if missing := [name for name in wanted if name not in names]:
        raise Refusal(
            tr(
                "Run the cell of inputs first. It must give a value to {missing}.",
                missing=listing(missing),
            )
        )
    for name in TIDY.intersection(wanted):
        if isinstance(names[name], str):
            names[name] = "".join(names[name].upper().split())
    try:
        with warnings.catch_warnings(action="ignore"):  # or every cell would repeat them
            return check(*(names[name] for name in wanted))
    except (ValueError, OSError) as error:
        raise Refusal(str(error)) from None


def _after_cell(run: Any) -> None:
    if run is not None:
        assigned = set(re.findall(r"\w+", " ".join(_ASSIGNED.findall(run.info.raw_cell))))
        (_spoiled.difference_update if run.success else _spoiled.update)(assigned)
        if not run.success:
            _shell.display_pub.publish({"text/html": _SHOW_THE_ERROR, "text/plain": ""})


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _shell.events.register("post_run_cell", _after_cell)
    _after_cell(_shell.last_execution_result)  # the inputs may have been the kernel's first cell
