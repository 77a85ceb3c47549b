import math
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from rocpr import Confusion, MulticlassConfusion, Ranking

Y, S = [1, 0, 1, 0], [0.9, 0.8, 0.7, 0.1]


@pytest.mark.parametrize(
    ("y", "s", "options"),
    [
        ([1, -1, 1, -1], S, {}),
        (np.c_[Y], np.c_[S], {}),
        (np.array(Y, float), [Decimal(str(s)) for s in S], {}),
        (pd.Series(Y, dtype="boolean"), pd.Series(S, dtype="Float32"), {}),
        (pd.Series(list("abab"), dtype="category"), pd.DataFrame({"s": S}), {"positive": "a"}),
        (Y, pd.Series([2**60 + k for k in (4, 3, 2, 1)], dtype="Int64"), {}),
        ([0, 1, 0, 1], S, {"positive": 0}),
    ],
)
def test_accepted(y, s, options):
    assert Ranking(y, s, **options).auc == 0.75


@pytest.mark.parametrize(
    ("y", "s", "options", "message"),
    [
        (Y, [0.9, None, 0.7, 0.1], {}, "y_score has a missing value at row 1"),
        (Y, np.ma.array(S, mask=[0, 0, 1, 0]), {}, "missing value at row 2"),
        (["a", math.nan, "a", "b"], S, {"positive": "a"}, "y_true has a missing value at row 1"),
        (["a", "", "a", ""], S, {"positive": "a"}, "missing value at row 1"),
        (pd.Series([True, None, True, False], dtype="boolean"), S, {}, "missing value at row 1"),
        (Y, ["0.9", "0.8", "0.7", "0.1"], {}, "not a number at row 0: '0.9'"),
        (Y, [2**70, 2**70 + 1, 3, 4], {}, "past 64 bits at row 1"),
        ([1, 2, 1, 2], S, {}, "labels 1, 2.*positive="),
        ([1, 0, 2, 0], S, {}, "third label at row 2: 2"),
        (Y, S, {"positive": "1"}, "positive='1' is not one of the labels 1, 0"),
        ([1, 1, 1, 1], S, {}, "no negative"),
        (Y, S, {"weights": [0, 1, 0, 1]}, "no positive cases with a weight"),
        (Y, S, {"weights": [1, 1, math.inf, 1]}, "weights.*row 2"),
        (Y, S, {"weights": [1, 1]}, "4 rows but weights has 2"),
        (Y, S, {"lower_is_positive": "False"}, "True or False"),
        (S, Y, {}, "swapped"),
        (S, list("abab"), {}, "swapped"),
        (Y, np.c_[S, S], {}, r"\[:, 1\]"),
        ([], [], {}, "empty"),
        (iter(Y), S, {}, "list, array or series"),
        (pd.Series(Y), pd.Series(S, index=[0, 1, 3, 2]), {}, "index that disagrees at row 2"),
    ],
)
def test_refused(y, s, options, message):
    with pytest.raises(ValueError, match=message):
        Ranking(y, s, **options)


@pytest.mark.parametrize("sequence", ["", "PPP", "PXN", "P(N", "P()N", "((PN))", 3])
def test_bad_sequences(sequence):
    with pytest.raises(ValueError, match="sequence"):
        Ranking.from_sequence(sequence)


@pytest.mark.parametrize("threshold", [math.nan, "0.5", None, [0.5]])
def test_bad_thresholds(threshold):
    with pytest.raises(ValueError, match="threshold"):
        Ranking(Y, S).at(threshold)


@pytest.mark.parametrize("hard", [[1, 1, 1, 0], [True, True, True, False], [1, 1, 1, -1]])
def test_hard_labels_warn_at_the_callers_line(hard):
    with pytest.warns(UserWarning, match="predicted labels") as caught:
        Ranking(Y, hard)
    assert caught[0].filename == __file__


LEVELS, RATINGS = ["low", "mid", "high"], ["high", "mid", "mid", "low"]


@pytest.mark.parametrize(
    "ratings",
    [
        pd.Categorical(RATINGS, LEVELS, ordered=True),
        pd.DataFrame({"r": pd.Categorical(RATINGS, LEVELS, ordered=True)}),
        pd.cut(pd.Series([9, 5, 6, 1]), 3),
    ],
)
def test_ordered_categories_are_scored_in_their_order(ratings):
    assert Ranking(Y, ratings).y_score.tolist() == [2, 1, 1, 0]


def test_categories_in_doubt():
    with pytest.raises(ValueError, match="in their own order"):
        Ranking(Y, pd.Categorical(RATINGS))
    assert Ranking(Y, pd.Categorical(S, ordered=True)).y_score.tolist() == S
    with pytest.warns(UserWarning, match="cat.codes"):
        assert Ranking(Y, pd.Categorical(S, S, ordered=True)).auc == 0.75


@pytest.mark.parametrize(
    ("y", "guess", "positive"),
    [
        (["1", "1"], [1, 1], 1),
        (["1", "0"], [1, 0], 1),
        (["ill", "ill"], [1, 1], "ill"),
        ([True, True], ["True", "True"], True),
        ([1, 1], [1, 1], "1"),
        (["Yes"], ["Yes"], "yes"),
    ],
)
def test_text_is_not_quietly_compared_with_numbers(y, guess, positive):
    with pytest.raises(ValueError, match="type"):
        Confusion.from_predictions(y, guess, positive=positive)


@pytest.mark.parametrize("cells", [[[0, 1], [1]], [{0}, {1}], [np.ones(2), np.ones(3)]])
@pytest.mark.parametrize("make", [Ranking, Confusion.from_predictions, MulticlassConfusion])
def test_cells_that_hold_several_values(make, cells):
    with pytest.raises(ValueError, match="y_true has several values in one cell at row 0"):
        make(pd.Series(cells), [0, 1])
    with pytest.raises(ValueError, match="several values in one cell"):
        make([0, 1], pd.Series(cells))


@pytest.mark.parametrize(
    ("rows", "advice"),
    [([[1, 0], [0, 1]], "argmax"), ([[1, 1], [0, 1]], "on its own"), ([[0, 0], [0, 1]], "its own")],
)
def test_argmax_is_advised_only_for_one_hot_rows(rows, advice):
    with pytest.raises(ValueError, match=advice) as error:
        MulticlassConfusion(rows, [0, 1])
    assert ("argmax" in str(error.value)) == (advice == "argmax")


def test_no_label_is_suggested_as_the_positive_one():
    with pytest.raises(ValueError, match=r"'no', 'yes'.*with positive=\.$"):
        Ranking(["no", "yes"], [2, 3])


def test_ordered_categories_that_pandas_put_in_alphabetical_order():
    with pytest.warns(UserWarning, match="alphabetical order, 'high', 'low', 'mid'"):
        Ranking(Y, pd.Categorical(RATINGS, ordered=True))
    with pytest.warns(UserWarning, match="ranked by the numbers"):
        assert Ranking(Y, pd.Categorical(["10", "3", "2", "1"], ordered=True)).auc == 0.75
    assert Ranking(Y, pd.Categorical(list("5321"), ordered=True)).y_score.tolist() == [5, 3, 2, 1]
