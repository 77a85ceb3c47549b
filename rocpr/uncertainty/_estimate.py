"""A value with its interval."""

import math
from dataclasses import dataclass

from rocpr._support import display
from rocpr._support.display import number
from rocpr.language import later, tr

_HEADINGS = {
    "measure": later("measure"),
    "value": later("value"),
    "low": later("low"),
    "high": later("high"),
    "standard_error": later("standard error"),
    "p_value": later("p-value"),
}


@dataclass(frozen=True)
class Estimate:
    """A value and its confidence interval. A difference also has a two-sided p-value."""

    value: float
    low: float
    high: float
    standard_error: float
    p_value: float | None = None

    def _shown(self) -> dict[str, str]:
        shown = {name: number(value) for name, value in vars(self).items() if value is not None}
        if self.p_value is not None and not math.isnan(self.p_value):
            shown["p_value"] = f"{self.p_value:.2g}"
        return shown

    def __repr__(self) -> str:
        return f"Estimate({', '.join(f'{k}={v}' for k, v in self._shown().items())})"

    def _repr_html_(self) -> str:
        header = [tr(_HEADINGS[name]) for name in self._shown()]
        return display.html_table(header, [list(self._shown().values())], row_names=False)


UNDEFINED = Estimate(math.nan, math.nan, math.nan, math.nan)


class Estimates(dict[str, Estimate]):
    """Estimates by name, displayed as a table."""

    def _report(self) -> tuple[list[str], list[list[str]]]:
        shown = [{"measure": name} | estimate._shown() for name, estimate in self.items()]
        keys = [key for key in shown[0] if key != "standard_error"]
        return [tr(_HEADINGS[key]) for key in keys], [[row[k] for k in keys] for row in shown]

    def __repr__(self) -> str:
        return display.text_table(*self._report())

    def _repr_html_(self) -> str:
        return display.html_table(*self._report())


def complement(e: Estimate) -> Estimate:
    """1 minus a share, such as the FPR from the specificity."""
    return Estimate(1 - e.value, 1 - e.high, 1 - e.low, e.standard_error)
