"""Ordinary files that give the right numbers, or a message with the true cause."""

import json
import xml.etree.ElementTree as ET

import numpy as np
import pytest

from rocpr import Ranking, Table, read_table, report, worksheets

Y = np.arange(300) % 3 == 0
S = np.random.default_rng(0).normal(Y).round(6)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (path := tmp_path / "a").write_bytes(content.encode() if type(content) is str else content)
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    "odd", [None, '1,NA,"a"', "1,0.5,b ", ",,", "", '1,0.5,"a\nb"', "1,1e999,a"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_shortcut_for_a_long_text_changes_nothing(read, monkeypatch, odd, end):
    lines = [f'{y:d},{s},"x, {y}"' for y, s in zip(Y, S)]
    lines[200:200] = [odd] * (odd is not None)
    text = end.join(["A title", "", "y,s,note", *lines, ""])
    quick = read(text)
    monkeypatch.setattr("rocpr.files._columns._in_one_go", lambda *_: None)
    for ours, careful in zip(quick.contents, read(text).contents, strict=True):
        np.testing.assert_array_equal(ours.values(), careful.values())
        np.testing.assert_array_equal(ours.lines, careful.lines)


def test_json_keeps_the_usual_keys_of_a_field_and_long_lists(read):
    cases = [
        {"y": int(y), "top": {"Yes": s, f"token {i}": -9.0}, "p": [s] * 30}
        for i, (y, s) in enumerate(zip(Y, S))
    ]
    for text in ("\n".join(map(json.dumps, cases)), json.dumps(cases, indent=2)):
        table = read(text)
        assert table.columns[:3] == ("y", "top.Yes", "p.0") and len(table.columns) == 32
        assert table.ranking(label="y", score="p.29").auc == Ranking(Y, S).auc
        with pytest.raises(ValueError, match="over 200 entries"):
            table["top.token 3"]


def test_verdicts_in_the_labels_own_words():
    table = Table({"y": np.where(Y, "unsafe", "safe"), "s": np.where(S > 0, "Unsafe", "safe")})
    with pytest.warns(UserWarning, match="only 0 and 1"):
        read = table.ranking(label="y", score="s", positive="safe")
    assert read.auc == (np.mean(S[Y == 1] > 0) + np.mean(S[Y == 0] <= 0)) / 2


@pytest.mark.parametrize("cell", ["＜0.01", "≤0.01"])
def test_a_limit_of_detection_is_not_to_be_emptied(read, cell):
    with pytest.raises(ValueError, match="one value below"):
        read(f"y,s\n1,2.5\n0,1.5\n0,{cell}\n").ranking(label="y", score="s")


def test_half_a_character(read):
    with pytest.raises(ValueError, match=r"Line 2 .* cut off"):
        read("y,注\n1,好".encode("gbk")[:-1] + b"\n0,a\n", encoding="gb18030")


def test_failures_coded_minus_one_among_ratings():
    with pytest.warns(UserWarning, match="-1 in 2 of its rows"):
        Ranking([1, 1, 1, 0, 0, 0], [-1, -1, 9, 1, 4, 6])
    Ranking([1, 1, 1, 0, 0, 0], [2, 1, 0, -1, -1, 0])  # an ordinary short scale


def test_every_failure_code_is_named_at_once():
    with pytest.warns(UserWarning, match="-2 or -1 in 3 of its rows"):
        Ranking([1, 1, 1, 1, 1, 0, 0, 0], [-2, -2, -1, 7, 9, 1, 4, 6])


@pytest.mark.parametrize(
    ("counts", "doubted"),
    [
        ({-2: 1, -1: 29, 1: 90, 5: 90, 9: 90}, True),
        ({-1: 10, 0: 190, 1: 100}, True),
        ({-1: 1, 1: 99, 3: 100, 5: 100}, True),
        ({-1: 60, 0: 60, 1: 60, 2: 60, 3: 60}, False),
        ({-2: 20, -1: 60, 0: 140, 1: 60, 2: 20}, False),
    ],
)
def test_small_negative_codes_are_told_from_a_scale_through_zero(recwarn, counts, doubted):
    Ranking(Y, np.repeat(list(counts), list(counts.values())))
    assert any("looks like a code" in str(doubt.message) for doubt in recwarn) == doubted


def test_a_failure_among_verdicts_is_the_cell_that_is_named(read):
    table = read("y,s\nsafe,-1\nsafe,safe\nunsafe,unsafe\nunsafe,safe\n")
    with pytest.raises(ValueError, match="line 2: '-1' is not one of"):
        table.ranking(label="y", score="s", positive="unsafe")


def test_cases_inside_a_json_object(read):
    cases = [{"y": 1, "s": 0.9}, {"y": 0, "s": 0.2}]
    for indent in (None, 2):
        assert len(read(json.dumps({"model": "x", "results": cases}, indent=indent))) == 2
    with pytest.raises(ValueError, match='orient="records"'):
        read('{"y": {"0": 1, "1": 0}, "s": {"0": 0.9, "1": 0.2}}')


def test_ids_that_look_like_decimals_stay_apart_in_a_long_file(read):
    rows = "".join(f"{y:d},{s},1.{i % 100}\n" for i, (y, s) in enumerate(zip(Y, S)))
    table = read("y,s,g\n" + rows)[np.arange(300) >= 100]
    assert len(set(table.ranking(label="y", score="s", groups="g").group_numbers)) == 100


def test_groups_are_ids(read):
    table = read("y,s,g\n1,5,7\n1,4,7.0\n0,3,aX1\n0,2,Ax1\n0,1,07\n")
    assert table.ranking(label="y", score="s", groups="g").group_numbers.tolist() == [0, 0, 1, 2, 3]


def test_a_report_doubts_very_few_groups_and_doubled_rows():
    def cautions(times=1, **options):
        table = {"y": Y.repeat(times), "s": S.repeat(times), "g": np.arange(300 * times) % 3}
        return " ".join(report(table, label="y", scores="s", cut_off=0.5, **options).cautions)

    assert "only 3 groups" in cautions(groups="g") and "sets of 2" in cautions(2)
    partly = {"y": np.r_[Y, Y[:200]], "s": np.r_[S, S[:200]]}
    assert "sets of 2" in " ".join(report(partly, label="y", scores="s").cautions)
    assert "only" not in cautions().replace("hold only", "") and "sets of" not in cautions()


def test_a_control_character_in_a_name_is_shown_as_a_code(tmp_path):
    found = report({"y": Y, "a\x1b[0m": S}, label="y", scores="a\x1b[0m")
    assert "\x1b" not in repr(found) + found.page
    ET.parse(found.save(tmp_path / "r")[2])


def test_names_on_one_line():
    assert repr(worksheets.class_set("张伟、李娜，王芳\nLee, Ann")) == "ClassSet(4 sheets)"
