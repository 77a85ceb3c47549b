"""What the figures of intervals, votes and costs show."""

import numpy as np
from pytest import approx

from rocpr import plot, wilson


def lines(ax, role):
    return [line.get_xydata() for line in ax.lines if line.get_gid() == role]


def words(ax):
    return [" ".join(text.get_text().split()) for text in ax.texts]


def test_each_interval_is_a_named_bar():
    ax, e = plot.intervals({"none": wilson(0, 0), "$9$": wilson(9, 10)}), wilson(9, 10)
    assert lines(ax, "bar")[1].tolist() == [[e.low, 1], [e.high, 1]]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["none", "$9$"]
    assert words(ax) == ["undefined", "0.900 (0.596 to 0.982)"]


def test_the_intervals_that_miss_are_marked_and_counted():
    found = [wilson(hits, 50) for hits in (30, 40, 49)]
    ax = plot.coverage(found, 0.8)
    assert lines(ax, "misses")[0].tolist() == [[found[0].low, 0], [found[2].high, 2]]
    assert words(ax) == ["the truth: 0.8", "✖ 2 of 3 are wrong"]


def test_a_vote_is_as_wide_as_its_weight():
    ax = plot.votes({"a": 0.2, "b": 1}, weights=[3, 1])
    assert [bar.get_bbox().bounds for bar in ax.patches] == [(0, 0, 3, 0.2), (3, 0, 1, 1)]
    assert lines(ax, "mean")[0][:, 1] == approx([0.4, 0.4])
    assert words(ax) == ["mean 0.400", "0.20", "1.00"]


def test_each_line_has_the_cost_that_is_written_at_its_end(fawcett):
    ax = plot.equal_costs(fawcett, 5)
    costs = [50 * (1 - line[:, 1]) + 10 * line[:, 0] for line in lines(ax, "cost")]
    assert np.array(costs) == approx(np.repeat([[2], [9], [16], [23], [30]], 2, axis=1))
    assert words(ax) == [f"cost {total}" for total in (2, 9, 16, 23, 30)]
    assert ax.get_xlabel().endswith("A miss costs 5 and a false alarm 1, so the slope is 0.2")
