import numpy as np
import pytest
from pytest import approx

from rocpr import Table, datasets, read_table
from rocpr.files.cells import fold
from rocpr.files.table import UnknownColumn


def test_columns_are_read_only_numbers_or_text():
    table = Table({"Score": ["1.5", "NA", "2"], "group": ["None", "<0.01", "b"]})
    np.testing.assert_equal(table[" score"], [1.5, np.nan, 2])
    assert table["group"].tolist() == ["None", "<0.01", "b"]
    assert not table["score"].flags.writeable
    assert not table["group"].flags.writeable


def test_keeps_its_own_copy():
    values = np.array([1.0, 2.0])
    column = Table({"x": values})["x"]
    values[0] = 9
    assert column[0] == 1


def test_drop_missing_reports_and_spares_real_values(capsys):
    table = Table({"x": ["", "NA", ".", "?", "#NULL!", "<0.01", "None", "3"]}).drop_missing("x")
    assert table["x"].tolist() == ["<0.01", "None", "3"]
    assert "Dropped 5 of 8 rows" in capsys.readouterr().out


def test_labels_ignore_case_and_spaces():
    table = Table({"y": ["Yes", "no", " YES ", "No"], "s": [4, 3, 2, 1], "w": [1, 3, 1, 1]})
    assert table.ranking(label="y", score="s", positive="yes").auc == 3 / 4
    assert table.ranking(label="y", score="s", positive="yes", weights="w").auc == 5 / 8


def test_converts_to_a_dict():
    assert {k: v.tolist() for k, v in dict(Table({"x": [1, 2]})).items()} == {"x": [1, 2]}


def test_a_dict_takes_linear_time(monkeypatch):
    looked_at = []

    class Name(str):
        __hash__ = str.__hash__

        def __eq__(self, other):
            looked_at.append(other)
            return str.__eq__(self, other)

    table = Table({f"x{i}": [i] for i in range(200)})
    monkeypatch.setattr("rocpr.files.table.fold", lambda name: looked_at.append(name) or fold(name))
    assert [table[Name(name)][0] for name in table] == list(range(200))
    assert len(looked_at) < 1000


def test_an_exact_name_wins_over_one_in_another_case():
    table = Table({"t": [1], "T": [2]})
    assert (table["t"][0], table["T"][0]) == (1, 2)


@pytest.mark.parametrize("scores", [None, ["p0", "p1"], {0: "p0"}])
def test_a_class_with_no_column_names_the_option(scores):
    table = Table({"y": [0, 1], "p0": [0.8, 0.1], "p1": [0.2, 0.9]})
    with pytest.raises(UnknownColumn, match=r"Column 'y', row \d.*scores=\{class: column"):
        table.multiclass_ranking(label="y", scores=scores)
    assert table.multiclass_ranking(label="y", scores={0: "p0", 1: "p1"}).macro.auc == 1


def test_refusals():
    with pytest.raises(ValueError, match="Column 'y' has the labels 'T', 'F'"):
        Table({"y": ["T", "F"], "s": [3, 2]}).ranking(label="y", score="s")
    table = Table({"y": ["a", "b", "a", "b", "c"], "s": [1, 2, 3, 4, 5]})
    with pytest.raises(ValueError, match="The columns are 'y', 's'"):
        table["z"]
    with pytest.raises(ValueError, match="row 4: 'c' is one of 3 labels"):
        table.ranking(label="y", score="s", positive="a")
    with pytest.raises(ValueError, match="2 rows but column 'b' has 1"):
        Table({"a": [1, 2], "b": [1]})


def test_breast_cancer():
    r = datasets.breast_cancer().ranking(label="diagnosis", score="texture", positive="malignant")
    assert (len(r.y_true), r.y_true.sum(), round(r.auc, 3)) == (569, 212, 0.776)


def test_thyroid():
    table = datasets.thyroid()
    assert (len(table), (table["diagnosis"] == "hypothyroid").sum()) == (3163, 151)
    both = table.drop_missing("TSH", "T3")
    t3 = both.ranking(label="diagnosis", score="T3", positive="hypothyroid", lower_is_positive=True)
    assert [len(both), t3.auc, t3.average_precision] == approx([2399, 0.769, 0.285], abs=5e-4)


def test_yeast():
    me2 = datasets.yeast().multiclass_ranking(label="site")["ME2"]
    assert [len(me2.y_true), me2.auc, me2.average_precision] == approx([1484, 0.88, 0.48], abs=0.01)


def test_a_mask_picks_rows_that_still_know_their_lines(tmp_path):
    (tmp_path / "a.csv").write_text("sex,ill,score\nf,1,0.9\nm,0,0.8\nf,0,NA\n")
    table = read_table(tmp_path / "a.csv")
    women = table[table["sex"] == "f"]
    assert women["ill"].tolist() == [1, 0]
    assert table[[False, True, False]]["sex"].tolist() == ["m"]
    with pytest.raises(ValueError, match="line 4"):
        women.ranking(label="ill", score="score")


@pytest.mark.parametrize("mask", [[True], [1, 0], ["a", "b"], [[True, False]]])
def test_a_mask_needs_true_or_false_for_every_row(mask):
    with pytest.raises(ValueError, match="True or False for all 2 rows"):
        Table({"a": [1, 2], "b": [3, 4]})[mask]
