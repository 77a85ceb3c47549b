"""What a learner is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rocpr._support.display import escape, gap
from rocpr.language import later, tr


class Outcome(StrEnum):
    NOT_ATTEMPTED = later("not attempted")
    NOT_RUN = later("not run")  # of a saved answer that was typed or edited, and then not checked
    RIGHT = later("right")
    WRONG = later("wrong")


LOOK = {
    Outcome.NOT_ATTEMPTED: (later("○ Not attempted."), "#888888"),
    Outcome.RIGHT: (later("✓ Right."), "#009E73"),
    Outcome.WRONG: (later("✗ Wrong."), "#D55E00"),
}


@dataclass(frozen=True)
class Result:
    """An outcome, a sentence about it, and for a wrong answer the evidence."""

    outcome: Outcome
    message: str = ""
    evidence: str = ""
    _folded: bool = False  # evidence that would give the answer away waits for a click
    _verdict: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.outcome == Outcome.RIGHT

    def __repr__(self) -> str:
        return f"{tr(LOOK[self.outcome][0])} {self.message}\n{self.evidence}".strip()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, str]]:
        """The output's metadata, which is what is read back from a saved notebook."""
        return {}, {"rocpr": self._verdict}

    def _repr_html_(self) -> str:
        title, colour = LOOK[self.outcome]
        evidence = f"<pre>{escape(self.evidence)}</pre>" if self.evidence else ""
        if self._folded:
            evidence = tr(
                "<details><summary>Show the expected answer</summary>{evidence}</details>",
                evidence=evidence,
            )
        return (
            f'<div style="border-left:4px solid {colour};padding-left:8px">'
            f"<b>{tr(title)}</b> {escape(self.message)}{evidence}</div>"
        )


def untouched() -> Result:
    return Result(Outcome.NOT_ATTEMPTED, tr("Replace the ... and run this cell again."))


def wrong(message: str, lines: Mapping[str, str], *, folded: bool = False) -> Result:
    """A wrong result, with its English message translated."""
    evidence = "\n".join(f"{name}:{gap(name, 9)}{text}" for name, text in lines.items())
    return Result(Outcome.WRONG, tr(message), evidence, folded)
