"""What lessons 9 and 13 need of their inputs. A check's arguments are the inputs' names."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from rocpr._support.display import listing
from rocpr.files.reading import read_table
from rocpr.files.table import Table
from rocpr.language import refusal
from rocpr.multiclass import MulticlassRanking
from rocpr.reporting import cases_of, check_goals


def path_and_options(path: Any, read_options: Any) -> Path:
    if not isinstance(path, str | Path) or not (found := Path(path).expanduser()).is_file():
        files = [*Path().glob("*"), *Path().glob("uploads/*")]
        tables = [p for p in files if p.suffix in (".csv", ".tsv", ".txt", ".xlsx", ".jsonl")]
        here = sorted(p.as_posix() for p in tables if "_report" not in p.stem)
        raise refusal(
            "There is no file {path!r}. Beside this lesson are: {here}.", path=str(path), here=here
        )
    known = list(read_table.__kwdefaults__ or ())
    if not isinstance(read_options, dict) or not all(
        name in known and isinstance(value, str | int | None)
        for name, value in read_options.items()
    ):
        raise refusal(
            'Type read_options = {{}}, or options such as {{"sheet": "Results"}}. The options are '
            "{known}.",
            known=listing(known),
        )
    return found.resolve()


@lru_cache(maxsize=1)  # several cells check the same file, which may be large
def _read(path: Path, _changed: int, **options: Any) -> Table:
    return read_table(path, **options)


def _table(path: Any, options: Any) -> Table:
    found = path_and_options(path, options)
    return _read(found, found.stat().st_mtime_ns, **options)


def columns(
    path: Any, read_options: Any, label: Any, scores: Any, positive: Any, lower_is_positive: Any
) -> None:
    cases_of(_table(path, read_options), label, scores, positive, lower_is_positive)


def goals(
    path: Any,
    read_options: Any,
    label: Any,
    scores: Any,
    positive: Any,
    lower_is_positive: Any,
    weights: Any,
    groups: Any,
    cut_off: Any,
    least_recall: Any,
) -> None:
    table = _table(path, read_options)
    cases = cases_of(table, label, scores, positive, lower_is_positive, weights, groups)
    check_goals(cases, cut_off, least_recall)
    if not isinstance(cut_off, dict | tuple | list | None):
        raise refusal(
            "Give the cut-off its score's name, so that it cannot be left over from another: "
            "cut_off = {example!r}.",
            example={cases.main_name: cut_off},
        )


def judge(
    path: Any,
    label: Any,
    scores: Any,
    positive: Any,
    weights: Any,
    groups: Any,
    cut_off: Any,
    most_fpr: Any,
) -> None:
    check_goals(
        cases_of(_table(path, {}), label, scores, positive, [], weights, groups),
        cut_off,
        0.9,
        most_fpr,
    )


def many_classes(many_path: Any, many_label: Any, class_columns: Any) -> MulticlassRanking:
    if not isinstance(many_label, str) or not isinstance(class_columns, dict | list | None):
        raise refusal(
            "many_label must be one column's name. class_columns must be None, or say which "
            'column is which, as in {"cat": "p_cat", "dog": "p_dog", "fox": "p_fox"}.'
        )
    return _table(many_path, {}).multiclass_ranking(label=many_label, scores=class_columns)
