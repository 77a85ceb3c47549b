"""Test inputs that several exercises share.

They are drawn at random, so that no wrong method fits them by habit, and from a fixed seed, so that
an answer always gets the same result. Small ones use round numbers, to be worked by hand.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

Case = dict[str, Any]  # a function's arguments, by name


def scores(random: Random, size: int, *, tied: bool) -> list[float]:
    """Scores between 0 and 1: tenths if there are few, and otherwise some that are very close."""
    if size <= 5:
        pool = [tenth / 10 for tenth in range(1, 10)]
    else:
        centres = random.sample(range(10, 990, 10), size)
        pool = [
            (centre + step) / 1000 for centre in centres for step in random.sample(range(10), 2)
        ]
    if tied:
        return random.choices(random.sample(pool, 1 + size // 3), k=size)
    return random.sample(pool, size)


def weighted_rows() -> Iterator[tuple[list[int], list[float], list[int]]]:
    """Labels, scores and weights of 2 to 10 cases. Both classes are always there."""
    yield [1, 0], [0.5, 0.5], [1, 1]
    yield [0, 1], [0.5, 0.5], [2, 1]
    yield [1, 0, 1, 1], [0.6, 0.3, 0.6, 0.2], [2, 3, 2, 1]  # a row may be repeated whole
    yield [0, 1, 0, 0], [0.6, 0.3, 0.6, 0.2], [2, 3, 2, 1]
    yield [1, 0, 0, 1], [-0.2, -1.5, 0.4, 2.5], [2, 4, 1, 3]  # a score need not be a probability
    yield [0, 1, 0, 1], [0.0, 1.0, 1.0, 0.0], [3, 1, 2, 4]
    random = Random(0)
    for size in range(2, 11):
        for tied in (False, False, False, True, True, True):
            labels = random.sample([0, 1, *random.choices([0, 1], k=size - 2)], size)
            weights = random.choices(range(1, 3 * size), k=size)
            yield labels, scores(random, size, tied=tied), weights


def rating_tables() -> Iterator[tuple[list[int], list[int]]]:
    """How many positives and negatives got each of 1 to 7 ratings. Every rating is used."""
    yield [1], [1]
    yield [3, 1], [1, 4]
    yield [2, 0], [0, 1]
    yield [0, 1], [3, 0]
    yield [1, 1, 2], [2, 2, 0]
    random = Random(0)
    for size in range(1, 8):
        for _ in range(5):
            positives, negatives = (
                random.choices([0, 0, *range(1, 2 * size + 2)], k=size) for _ in "PN"
            )
            if any(positives) and any(negatives) and all(map(max, positives, negatives)):
                yield positives, negatives
