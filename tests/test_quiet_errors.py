"""Input that looks fine, and would give a wrong number if it were taken as it stands."""

import numpy as np
import pandas as pd
import pytest

from rocpr import (
    Confusion,
    MulticlassConfusion,
    MulticlassRanking,
    Ranking,
    Table,
    bootstrap,
    delong,
    intervals,
    plot,
    read_table,
)

NAN = float("nan")


def bootstrap_auc(a, b):
    return bootstrap(lambda r: r.auc, a, b, resamples=50)


@pytest.fixture
def gappy():
    """Each score lacks one negative, so the labels that are left line up."""
    return Table(
        {
            "ill": [1, 1, 1, 0, 0, 0, 0, 0],
            "old": [8, 3, 6, NAN, 4, 2, 7, 1],
            "new": [5, 9, 7, 6, 1, 8, 2, NAN],
        }
    )


@pytest.mark.parametrize("paired", [delong, bootstrap_auc])
@pytest.mark.filterwarnings("ignore:This interval is likely")
def test_a_pair_must_hold_the_same_rows_of_its_table(gappy, paired):
    tables = {score: gappy.drop_missing(score) for score in ("old", "new")}
    for make in (
        lambda table, score: table.ranking(label="ill", score=score),
        lambda table, score: Ranking(table["ill"], table[score]),
    ):
        with pytest.raises(ValueError, match=r"different rows.*drop_missing"):
            paired(*(make(table, score) for score, table in tables.items()))
        both = gappy.drop_missing("old", "new")
        assert paired(make(both, "old"), make(both, "new")).value == pytest.approx(-1 / 9)


def test_one_ranking_must_come_from_the_same_rows(gappy):
    with pytest.raises(ValueError, match="different rows"):
        Ranking(gappy.drop_missing("old")["ill"], gappy.drop_missing("new")["new"])


@pytest.mark.parametrize("paired", [delong, bootstrap_auc])
def test_a_pair_must_have_its_index_in_one_order(paired):
    frame = pd.DataFrame({"y": [1, 1, 1, 0, 0, 0], "a": [3, 6, 5, 4, 1, 2]}, index=list("uvwxyz"))
    frame["b"] = [6, 2, 4, 1, 3, 5]
    other = frame.sort_values(["y", "b"], ascending=False)
    with pytest.raises(ValueError, match="another index"):
        paired(Ranking(frame.y, frame.a), Ranking(other.y, other.b))


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        (Ranking([1, 0, 1, 0], [4, 3, 2, 1], weights=[1, 20, 1, 20]).at(2), "weight"),
        (Ranking([1, 0, 1, 0], [4, 3, 2, 1], weights=[1, 20, 1, 20]).top(2), "weight"),
        (Confusion.from_predictions([1, 0, 1], [1, 1, 0], weights=[5, 5, 5]), "weight"),
        (Confusion(tp=8, fn=2, fp=10, tn=80).at_prevalence(0.1), "at_prevalence"),
        (MulticlassConfusion([0, 1, 2, 2], [0, 2, 2, 1]).micro, "more than once"),
    ],
)
def test_counts_that_are_not_cases_get_no_interval(counts, cause):
    with pytest.raises(ValueError, match=cause):
        intervals(counts)


def test_a_statistic_may_not_lean_on_the_order_of_the_rows():
    rng = np.random.default_rng(3)
    y, young = rng.random(200) < 0.5, rng.random(200) < 0.4
    ranking = Ranking(y, rng.normal(size=200) + y * np.where(young, 0.2, 2))
    with pytest.raises(ValueError, match="no outside array"):
        bootstrap(lambda r: Ranking(r.y_true[young], r.y_score[young]).auc, ranking)
    with pytest.raises(ValueError, match="no outside array"):
        bootstrap(lambda r: r.y_score[y].mean(), ranking)
    own = bootstrap(lambda r: r.y_score[r.y_true].mean(), ranking, resamples=200)
    assert own.low < own.value < own.high


def class_scores(shares, skill, size=600):
    rng = np.random.default_rng(1)
    y = rng.choice(len(shares), size, p=shares)
    logits = np.log(shares) + rng.normal(size=(size, len(shares))) + skill * np.eye(len(shares))[y]
    return y, np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)


@pytest.mark.parametrize("names", [[0, 1, 2, 3], list("abcd")])
@pytest.mark.parametrize("order", [[0, 1, 3, 2], [1, 2, 3, 0]])
@pytest.mark.parametrize("skill", [1.5, 5])
def test_misordered_columns_are_seen_even_in_rare_classes(names, order, skill):
    y, scores = class_scores([0.8, 0.1, 0.05, 0.05], skill)
    labels, classes = np.array(names)[y], [names[i] for i in order]
    with pytest.warns(UserWarning, match="classes=") as caught:
        MulticlassRanking(labels, scores[:, order])
    assert f"the order {', '.join(map(repr, classes))}" in str(caught[0].message).split("But")[1]
    named = MulticlassRanking(labels, scores[:, order], classes=classes)
    assert named.macro.auc == pytest.approx(MulticlassRanking(labels, scores).macro.auc)


def test_useless_columns_are_not_called_misordered():
    assert MulticlassRanking(*class_scores([0.5, 0.3, 0.2], 0)).macro.auc < 0.56


@pytest.mark.parametrize("mark", ["NA", ".", ""])
def test_a_tables_missing_label_is_no_class(mark):
    table = Table({"truth": ["oak", mark, "elm", "ash"], "guess": ["oak", "elm", "elm", "oak"]})
    with pytest.raises(ValueError, match="missing value at row 1"):
        MulticlassConfusion(table["truth"], table["guess"])


@pytest.mark.parametrize("guess", [[" A", " B", " C"], ["a", "b", "c"], ["A", "B ", "C"]])
def test_a_prediction_spelled_another_way_is_not_scored_as_wrong(guess):
    with pytest.raises(ValueError, match="Write them alike"):
        MulticlassConfusion(list("ABC"), guess)


def test_spellings_that_could_be_classes():
    genotypes = ["AA", "Aa", "aa", "aa"]
    assert MulticlassConfusion(genotypes, genotypes, classes=genotypes[:3]).accuracy == 1
    table = Table({"y": [*genotypes, "b"], "s": [5, 4, 3, 2, 1]})
    with pytest.warns(UserWarning, match="'AA', 'Aa', 'aa', which were read as one"):
        table.ranking(label="y", score="s", positive="b")
    assert Table({"y": ["Yes", "YES", "no"], "s": [3, 2, 1]}).ranking(
        label="y", score="s", positive="yes"
    ).y_true.tolist() == [True, True, False]


def test_an_average_says_what_it_made_of_an_undefined_value():
    assert "undefined value as 0" in repr(MulticlassConfusion([0, 1, 2], [0, 1, 1]))
    assert "undefined" not in repr(MulticlassConfusion([0, 1, 2], [0, 2, 1]))


@pytest.mark.parametrize(
    ("code", "others"),
    [
        (-99, [0.9, 0.2, 0.4, 0.7]),
        (999, [130, 88, 154, 101]),
        (-9999, [-1.5, 2.2, 0.3, 0.9]),
        (99, [1, 5, 3, 4]),
        (-1, [0.9, 0.2, 0.4, 0.7]),
    ],
)
def test_a_code_for_not_measured(code, others):
    table = Table({"y": [1, 0] * 3, "risk": [code, code, *others]})
    with pytest.warns(UserWarning, match=f"Column 'risk' has {code} in 2 of its rows"):
        table.ranking(label="y", score="risk")


@pytest.mark.parametrize("scores", [[99, 99, 95, 60, 72, 40], [-1, -1, 0, 1, 2, 2]])
def test_a_score_that_only_looks_like_a_code(scores):
    assert Ranking([1, 0] * 3, scores).y_score.tolist() == scores


def test_a_probability_that_rounding_took_past_one():
    ax = plot.reliability(Ranking([0, 1, 1], [0.1, 1 + 2e-16, 1 + 2e-16]))
    assert ax.collections[0].get_offsets()[-1].tolist() == [1, 1]
    assert Confusion(tp=1, fn=1, fp=1, tn=1).at_prevalence(1 + 2e-16).prevalence == 1


def test_a_wide_table_is_abridged():
    table = Table({f"gene {i}": [i, i + 1] for i in range(5000)})
    for shown in (repr(table), table._repr_html_()):
        assert len(shown) < 1000
        assert "gene 4999" in shown and "5,000 columns" in shown


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [("gbk", "阳性 阴性"), ("gbk", "是 否"), ("big5", "陽性 陰性"), ("cp949", "양성 음성")],
)
def test_short_labels_under_an_english_header(tmp_path, encoding, labels):
    text = "label,score\n" + "{},0.9\n{},0.1\n".format(*labels.split()) * 50
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    assert read_table(tmp_path / "a.csv")["label"][:2].tolist() == labels.split()


@pytest.mark.parametrize("ending", [[-99.99] * 2, [999.99] * 2, [-99.9] * 2, [-999, -999, -np.inf]])
@pytest.mark.parametrize("kind", [np.float32, float])
def test_a_missing_code_in_any_dress(ending, kind):
    scores = np.array([*np.linspace(-2, -1, 20), *ending], kind)
    with pytest.warns(UserWarning, match=f"has {ending[0]} in 2 of its rows"):
        Ranking(np.arange(len(scores)) % 2, scores)


def test_json_lines_with_a_null_parent_and_half_an_emoji(tmp_path):
    (tmp_path / "a").write_text('{"t": "ab\\ud83d", "j": {"s": 0.9}}\n{"t": "c", "j": null}')
    table = read_table(tmp_path / "a").drop_missing()
    assert repr(table).split() == ["t", "j.s", "ab?", "0.9"]


@pytest.mark.parametrize("option", [{"header_line": "1"}, {"delimiter": 9}])
def test_an_option_of_the_wrong_type(option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        read_table("any.csv", **option)
