"""The classes of a multiclass ranking that have a curve."""

from contextlib import suppress
from typing import Any

from rocpr.multiclass import MulticlassRanking
from rocpr.ranking import Ranking


def class_rankings(value: MulticlassRanking) -> dict[Any, Ranking]:
    rankings = {}
    for label in value.classes:
        with suppress(ValueError):  # a class with no cases
            rankings[label] = value[label]
    return rankings
