import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from rocpr import MulticlassConfusion, MulticlassRanking

LABEL = st.integers(0, 2)
TIED_SCORES = st.lists(st.integers(1, 4), min_size=3, max_size=3)


@given(st.lists(st.tuples(LABEL, LABEL), max_size=20))
def test_label_averages_agree_with_scikit_learn(rows):
    y, guess = zip(*rows, (0, 1), (1, 2), (2, 0))
    m = MulticlassConfusion(y, guess)
    assert m.matrix.tolist() == metrics.confusion_matrix(y, guess).tolist()
    for name in ("macro", "weighted", "micro"):
        ours = getattr(m, name)
        theirs = metrics.precision_recall_fscore_support(y, guess, average=name)[:3]
        assert [ours.precision, ours.recall, ours.f1] == approx(theirs)
    assert m.accuracy == approx(m.weighted.recall)


@given(st.lists(TIED_SCORES, min_size=3, max_size=20), st.randoms())
def test_score_averages_agree_with_scikit_learn(rows, random):
    y = [0, 1, 2, *random.choices(range(3), k=len(rows) - 3)]
    scores = np.array(rows) / np.sum(rows, axis=1, keepdims=True)
    m, one_hot = MulticlassRanking(y, scores), np.eye(3)[y]
    for name in ("macro", "weighted", "micro"):
        ours = getattr(m, name)
        assert ours.auc == approx(metrics.roc_auc_score(one_hot, scores, average=name))
        ap = metrics.average_precision_score(one_hot, scores, average=name)
        assert ours.average_precision == approx(ap)
    assert m.one_vs_one_auc == approx(metrics.roc_auc_score(y, scores, multi_class="ovo"))
    for mean in (m.macro, m.weighted):
        assert np.trapezoid(mean.tpr, mean.fpr) == approx(mean.auc)
        assert [mean.tpr[0], mean.tpr[-1]] == approx([0, 1])


def test_data_frames_are_matched_by_name():
    scores = pd.DataFrame({"2": [0.1, 0.2, 0.9], "0": [0.8, 0.1, 0.2], "1": [0.3, 0.7, 0.1]})
    assert MulticlassRanking([0, 1, 2], scores).macro.auc == 1
    assert MulticlassRanking([0, 1, 2], scores, classes=[1, 2, 0]).macro.auc == 1


def test_an_absent_class_is_named_and_left_out():
    with pytest.warns(UserWarning, match="'c'"):
        m = MulticlassRanking(["a", "b"], [[5, 2, 9], [2, 5, 9]], classes=["a", "b", "c"])
    assert [m.macro.auc, m.micro.auc, m.one_vs_one_auc] == [1, 1, 1]
    assert "undefined" in repr(m)
    with pytest.raises(ValueError, match="no cases of 'c'"):
        m["c"]


def test_an_undefined_precision_counts_as_zero_with_a_warning():
    m = MulticlassConfusion(["a", "b"], ["a", "a"])
    with pytest.warns(UserWarning, match="precision of 'b'"):
        assert m.macro.precision == 0.25


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MulticlassConfusion(range(5001), range(5001)), "limit is 5,000"),
        (lambda: MulticlassConfusion([0, 3], [0, 1], classes=[0, 1]), "y_true.*row 1: 3"),
        (lambda: MulticlassConfusion([0, 1], [0, 1], classes=[0, 1, 1]), "repeat"),
        (lambda: MulticlassConfusion([0, 1], ["0", "1"]), "mix types"),
        (lambda: MulticlassConfusion([0, 1], [0.2, 0.9]), "looks like a score"),
        (lambda: MulticlassRanking([0, 1], [[2, 3, 4], [4, 3, 2]]), "classes="),
        (lambda: MulticlassRanking([0, 1], [[2, 3], [4, np.nan]]), "column 1.*missing.*row 1"),
        (lambda: MulticlassRanking(["a", "b"], pd.DataFrame(np.eye(2))), "no column for 'a'"),
        (lambda: MulticlassRanking([0, 0], [[2, 3], [3, 2]], classes=[0, 1]), "only the class"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_class_names_stay_text_in_html():
    page = MulticlassConfusion(["<b>", "$x$"], ["<b>", "$x$"])._repr_html_()
    assert "&lt;b&gt;" in page
    assert "$x$" not in page


LEVELS = ["low", "mid", "high"]


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        (pd.Categorical(LEVELS, LEVELS, ordered=True), LEVELS),
        (["c1", "c2", "c10"], ["c1", "c2", "c10"]),
        (LEVELS * 10, LEVELS),
    ],
)
def test_unnamed_columns_that_seem_to_be_in_another_order(labels, order):
    scores = np.tile(np.eye(3) + 2, (len(labels) // 3, 1))
    with pytest.warns(UserWarning, match=f"the order {str(order)[1:-1]}.*classes="):
        assert MulticlassRanking(labels, scores).classes == tuple(sorted(order))
    assert MulticlassRanking(labels, scores, classes=order).macro.auc == 1


@pytest.mark.parametrize("skill", [0, 3])
def test_columns_in_sorted_order_give_no_warning(skill):
    for seed in range(100):
        rng, truth = np.random.default_rng(seed), np.arange(60) % 2
        scores = rng.normal(size=(60, 2)) + skill * np.eye(2)[truth]
        assert MulticlassRanking(np.take(["a", "b"], truth), scores).classes == ("a", "b")


def test_scores_that_fit_the_sorted_order_overrule_a_declared_one():
    labels = pd.Categorical(sorted(LEVELS) * 20, LEVELS, ordered=True)
    rows = pd.Series(list(np.tile(np.eye(3) + 2, (20, 1))))
    assert MulticlassRanking(labels, rows).macro.auc == 1
