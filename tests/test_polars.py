"""polars' frames and series. It is large, so only the `checks` group installs it."""

import numpy as np
import pytest

from rocpr import MulticlassRanking, Ranking, intervals, report

pl = pytest.importorskip("polars")
Y, S = [1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1]
LEVELS, RATINGS = ["low", "mid", "high"], ["high", "mid", "mid", "low"]


def test_series():
    assert Ranking(pl.Series(list("abab")), pl.Series(S), positive="a").auc == 0.75
    with pytest.raises(ValueError, match="missing value at row 3"):
        Ranking(Y, pl.Series([0.9, 0.8, 0.7, None]))


def test_an_enum_has_an_order_and_a_categorical_has_none():
    assert Ranking(Y, pl.Series(RATINGS, dtype=pl.Enum(LEVELS))).y_score.tolist() == [2, 1, 1, 0]
    with pytest.raises(ValueError, match="in their own order"):
        Ranking(Y, pl.Series(RATINGS, dtype=pl.Categorical))


def test_a_frames_columns_are_matched_by_name():
    scores = pl.DataFrame({"2": [0.1, 0.2, 0.9], "0": [0.8, 0.1, 0.2], "1": [0.3, 0.7, 0.1]})
    assert MulticlassRanking([0, 1, 2], scores).macro.auc == 1
    assert MulticlassRanking([0, 1, 2], scores, classes=[1, 2, 0]).macro.auc == 1


def test_an_enums_order_casts_doubt_on_unnamed_columns():
    with pytest.warns(UserWarning, match="the order 'low', 'mid', 'high'.*classes="):
        MulticlassRanking(pl.Series(LEVELS, dtype=pl.Enum(LEVELS)), np.eye(3) + 2)


def test_a_report_takes_a_frame():
    y = np.arange(200) % 2
    s = np.random.default_rng(0).normal(y)
    found = report(pl.DataFrame({"y": y, "s": s}), label="y", scores="s")
    assert found.areas["s"] == intervals(Ranking(y, s))
