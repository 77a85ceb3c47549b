import io
import zipfile
from itertools import permutations

import openpyxl
import pytest

from rocpr import read_table
from rocpr.files import _workbook

CLEAN = "label,score\n1,0.91\n0,0.2\n1,0.35\n0,0.62\n"
EXPECTED = ([True, False, True, False], [0.91, 0.2, 0.35, 0.62])


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


def rows_of(table, label="label", score="score", **options):
    ranking = table.ranking(label=label, score=score, **options)
    return ranking.y_true.tolist(), ranking.y_score.tolist()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(content, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(
                name.replace(old.decode(), new.decode()), source.read(name).replace(old, new)
            )
    return file.getvalue()


def strict(content):
    return edited(
        content, b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml"
    )


SHEET = [["label", "score"], [1, 0.91], [0, 0.2], [1, 0.35], [0, 0.62]]
SAME_DATA = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "old mac": CLEAN.replace("\n", "\r"),
    "european": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=|\r\n" + CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'label,score\n1,"0,91"\n0,"0,2"\n1,"0,35"\n0,"0,62"',
    "titles": "Results, ward 3\nMarch\n\n" + CLEAN,
    "preamble": "Year,2024\n\n" + CLEAN,
    "narrow preamble": "By,me\nN,4\nid,label,score\n1,1,0.91\n2,0,0.2\n3,1,0.35\n4,0,0.62\n",
    "blank rows": CLEAN.replace("\n", "\n\n,\n"),
    "styles": " Label , SCORE\nTRUE,91%\nfalse,2e-1\n1.0 , .35\n0.0,62 %\n",
    "trailing delimiters": "label,score\n1,0.91,\n0,0.2,\n1,0.35,\n0,0.62,\n",
    "line break": 'note,label,score\n"a\nb",1,0.91\n"c,""d""" ,0,0.2\n,1,0.35\ne,0,0.62\n',
    "semicolons in text": "label,score,tags\n1,0.91,a;b\n0,0.2,a;c\n1,0.35,b;c\n0,0.62,a;b\n",
    "R write.csv": '"","label","score"\n"1",1,0.91\n"2",0,0.2\n"3",1,0.35\n"4",0,0.62\n',
    "R write.table": '"label" "score"\n"1" 1 0.91\n"2" 0 0.2\n"3" 1 0.35\n"4" 0 0.62\n',
    "R without quotes": "label\tscore\n1\t1\t0.91\n2\t0\t0.2\n3\t1\t0.35\n4\t0\t0.62\n",
    "R with named rows": '"label","score"\r\n"a",1,0.91\r\n"b",0,0.2\r\n"c",1,0.35\r\n"d",0,0.62',
    "savetxt": "# label score\n1.0e+00 9.1e-01\n0.0e+00 2e-01\n1.0e+00 3.5e-01\n0.0e+00 6.2e-01\n",
    "savetxt with a title": "# Run 3\n# " + CLEAN,
    "json lines": "".join(f'{{"label": {y}, "score": {s}}}\n' for y, s in SHEET[1:]),
    "json lines, untidy": '\ufeff{"score": 0.91, "label": true, "x": [1]}\r\n\r\n'
    '{"label": false, "score": 0.2}\n{"label": 1, "score": "0.35"}\n{"label": 0, "score": 62e-2}',
    "workbook": workbook(data=SHEET),
    "workbook with its main part elsewhere": edited(
        edited(workbook(data=[*SHEET[:4], [0, "=0.62"]]), b"<v />", b"<v>0.62</v>"),
        b"workbook.xml",
        b"workbook2.xml",
    ),
    "workbook with notes": workbook(about=[["Read me"]], data=[["Title"], [], *SHEET]),
    "workbook of text": workbook(data=[SHEET[0], [True, "0,91"], ["0", "20%"], *SHEET[3:]]),
    "stored formula": edited(
        workbook(data=[*SHEET[:4], [0, "=0.62"]]), b"0.62</f><v />", b"0.62</f><v>0.62</v>"
    ),
}


@pytest.mark.parametrize("name", SAME_DATA)
def test_the_same_data_gives_the_same_result(read, name):
    assert rows_of(read(SAME_DATA[name])) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "label", "yes", "no"),
    [
        ("gb18030", "诊断", "阳性", "阴性"),
        ("gb18030", "label", "是", "否"),
        ("big5", "診斷結果", "陽性", "陰性"),
        ("cp949", "진단", "양성", "음성"),
        ("cp932", "診断の結果", "はい", "いいえ"),
        ("cp1251", "диагноз", "болен", "здоров"),
        ("cp1252", "Größe", "élevé", "négatif"),
        ("cp1252", "condição", "sim", "não"),
        ("utf-8", "Disease", "disease", "healthy"),
        ("utf-8", "severity", "Mild", "None"),
    ],
)
def test_labels_survive(read, encoding, label, yes, no):
    text = f"{label},score\n{yes},0.91\n{no},0.2\n{yes},0.35\n{no},0.62\n"
    assert rows_of(read(text.encode(encoding)), label, positive=yes) == EXPECTED


@pytest.mark.parametrize(
    "cell", ["", "NA", ".", ".a", ".z", "?", "#NULL!", "<0.01", "1_0", "20%%", "1e999"]
)
@pytest.mark.parametrize("first", [False, True])
def test_a_bad_cell_is_named_with_its_column_and_line(read, cell, first):
    top, rest = "Title\n\nnote,label,score\n", '"a\nb",1,0.9\nc,0,0.2\n'
    table = read(top + (f"d,1,{cell}\n{rest}" if first else f"{rest}d,1,{cell}\n"))
    with pytest.raises(ValueError) as error:
        rows_of(table)
    assert f"Column 'score', line {4 if first else 7}: {cell!r}" in str(error.value)


@pytest.mark.parametrize("stored", [b"<v />", b"<v>0</v>"])
@pytest.mark.parametrize("row", [[1, "=1/2"], ["=0+1", 0.5]])
def test_a_formula_that_was_never_calculated(read, stored, row):
    table = read(edited(workbook(data=[*SHEET, row]), b"<v />", stored)).drop_missing()
    with pytest.raises(ValueError, match=r"line 6: '=.*no stored value"):
        rows_of(table)


def test_lines_keep_their_numbers_after_a_drop(read):
    table = read(CLEAN + "1,NA\n0,<1\n").drop_missing("score")
    with pytest.raises(ValueError, match="line 7: '<1'"):
        rows_of(table)


@pytest.mark.parametrize(
    ("content", "option", "value", "column", "expected"),
    [
        ("a;b\n1;1,234\n0;2,500\n", "decimal", ",", "b", [1.234, 2.5]),
        ("a;b\n1;1.234\n0;2.500\n", "decimal", ",", "b", [1234, 2500]),
        ('a,b\n1,"1,234"\n0,0.5\n1,"0,5"\n', "decimal", ".", "b", [1234, 0.5, 0.5]),
        ("κλάση,b\n1,2\n".encode("cp1253"), "encoding", "cp1253", "κλάση", [1]),
        ("1,0.9\n0,0.2\n", "header_line", 0, "column 2", [0.9, 0.2]),
        ("ill,0.9\nwell,0.2\nwell,0.3\n", "header_line", 0, "column 2", [0.9, 0.2, 0.3]),
        ("By,me\nN,4\n\na,b\n1,2\n", "header_line", 4, "b", [2]),
        ("a;b\n250.1;1,250\n401.9;2\n", "decimal", ",", "b", [1.25, 2]),
        ("a\tb\n1\t1.250\n0\t980\n", "decimal", ",", "b", [1250, 980]),
        ("a,b\n1,1.250\n0,980\n", "decimal", ",", "b", [1250, 980]),
        ("ill,NA\nwell,0.2\nill,0.3\n", "header_line", 0, "column 1", ["ill", "well", "ill"]),
        ("0,1\n0.9,0.1\n", "header_line", 1, "1", [0.1]),
        (workbook(a=SHEET, b=SHEET[:3]), "sheet", "b", "score", [0.91, 0.2]),
    ],
    ids=range(13),
)
def test_doubt_names_the_option_that_settles_it(read, content, option, value, column, expected):
    with pytest.raises(ValueError, match=f"{option}="):
        read(content)[column]
    assert read(content, **{option: value})[column].tolist() == expected


@pytest.mark.parametrize(
    ("content", "presumed", "decimal", "expected"),
    [
        ("a;b;time\n1;1.250;9.30\n0;980;10.15\n", [1.25, 980], ",", [1250, 980]),
        ("a;b;time\n1;1.250;9.30\n0;2.500;10.15\n", [1.25, 2.5], ",", [1250, 2500]),
        ("a\tb\n1\t1.250\n0\t85\n", [1.25, 85], ",", [1250, 85]),
        ("a,b\n1,1.250\n0,85\n", [1.25, 85], ",", [1250, 85]),
        ("a\tb\n9.30\t1,250\n9.45\t2\n", [1250, 2], ",", [1.25, 2]),
        ("a;b\n0,5;1,234\n", [1.234], ",", [1.234]),
        ("a;b\n0,5;1,234\n", [1.234], ".", [1234]),
        (workbook(data=[["a", "b"], [1, "1.250"], [0, 85]]), [1.25, 85], ",", [1250, 85]),
    ],
    ids=range(8),
)
def test_a_presumed_decimal_mark_warns_at_each_use(read, content, presumed, decimal, expected):
    table = read(content).drop_missing()
    assert len(table["a"]) == len(expected)
    for _ in range(2):
        with pytest.warns(UserWarning, match="Column 'b', line 2.*decimal=") as caught:
            assert table["b"].tolist() == presumed
        assert caught[0].filename == __file__
    assert read(content, decimal=decimal)["b"].tolist() == expected


def test_a_decimal_mark_that_a_column_contradicts_warns(read):
    table = read("a;b\n1.250;1.234\n980;0.5\n", decimal=",")
    assert table["a"].tolist() == [1250, 980]
    with pytest.warns(UserWarning, match="'1.234' could be.*read as 1234"):
        table["b"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a,b\n1,1.234\n0,85.5\n", [1.234, 85.5]),
        ("a\tb\n1\t1.234\n0\t12.500\n", [1.234, 12.5]),
        ("a;b\n1;1.234,5\n0;2.500\n", [1234.5, 2500]),
        ("a;b\n9.30;1,234\n9.45;0,5\n", [1.234, 0.5]),
        ("a;b\n0,5;1.234\n1;V10\n", ["1.234", "V10"]),
    ],
)
def test_a_settled_decimal_mark_is_quiet(read, content, expected):
    assert read(content)["b"].tolist() == expected


@pytest.mark.parametrize(
    ("top", "second"),
    [
        ("id,label,score\n", "P1,unknown,pending\n"),
        ("id,label,score\n\n", "P1,unknown,pending\n"),
        ("id,label,score\n", "code,0/1,mg/L\n"),
        (",label,score\n", "P1,unknown,pending\n"),
    ],
)
def test_a_wide_row_above_the_header_is_not_dropped_quietly(read, top, second):
    content = top + second + "P2,well,0.2\nP3,ill,0.7\n"
    with pytest.warns(UserWarning, match="taken for the header.*header_line="):
        read(content)
    table = read(content, header_line=1)
    assert (table.columns[1:], len(table)) == (("label", "score"), 3)


@pytest.mark.parametrize("newline", ["\n", "\n\n"])
def test_units_under_two_names(read, newline):
    with pytest.warns(UserWarning, match="header_line="):
        read(CLEAN.replace("score\n", "score\n(0/1),mg/L\n").replace("\n", newline))


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("ids", ["AB", "12", ['"A"', '"B"']])
def test_a_header_that_is_one_name_short(read, delimiter, ids):
    def read_with(header):
        return read(f"{header}\n{ids[0]},1,0.9,0.1\n{ids[1]},0,0.2,0.8\n".replace(",", delimiter))

    with pytest.warns(UserWarning, match="one name short"):
        assert read_with("id,label,score")["score"].tolist() == [0.1, 0.8]
    assert read_with("id,label,score,other")["score"].tolist() == [0.9, 0.2]


@pytest.mark.parametrize("stray", ['"Great" film', '"Great film', '"', ' "a" "b"', '5" nail'])
def test_a_stray_quote_mark_in_a_tsv_is_text(read, stray):
    rows = f'{stray}\t1\t0.91\nok\t0\t0.2\n"a\tb\n""c"""\t1\t0.35\n"Bad\t0\t0.62\n'
    table = read('"note"\tlabel\tscore\n' + rows)
    assert rows_of(table) == EXPECTED
    assert table["note"].tolist() == [stray.strip(), "ok", 'a\tb\n"c"', '"Bad']


@pytest.mark.parametrize(("saved", "typed"), [*permutations(["caf\u00e9", "cafe\u0301"])])
def test_both_spellings_of_an_accent_are_one(read, saved, typed):
    rows = [[saved, "score"], [saved, 0.91], ["no", 0.2], [typed.upper(), 0.35], ["no", 0.62]]
    table = read(workbook(**{"other": SHEET, saved: rows}), sheet=typed)
    assert rows_of(table, typed, positive=typed) == EXPECTED


@pytest.mark.parametrize("flag", [b'"1"', b'"true"'])
def test_a_zero_from_a_program_that_cannot_calculate_is_no_value(read, flag):
    content = workbook(data=[["real", "unset"], ["=1-1", "=1/2"], ["=1/4", "=1/3"]])
    content = edited(content, b"1/4</f><v />", b"1/4</f><v>0.25</v>")
    content = edited(content, b"<v />", b"<v>0</v>")
    table = read(edited(content, b'fullCalcOnLoad="1"', b"fullCalcOnLoad=" + flag))
    assert table["real"].tolist() == ["=1-1", "0.25"]
    assert table["unset"].tolist() == ["=1/2", "=1/3"]
    calculated = read(edited(content, b'fullCalcOnLoad="1"', b""))
    assert calculated["unset"].tolist() == [0, 0]


def test_a_formula_that_gives_empty_text_is_missing(read):
    content = workbook(data=[*SHEET, [1, '=""']])
    table = read(edited(content, b'<c r="B6">', b'<c r="B6" t="str">'))
    assert rows_of(table.drop_missing()) == EXPECTED


def test_a_sep_line_counts_as_a_line(read):
    with pytest.raises(ValueError, match="line 4: 'x'"):
        rows_of(read("sep=;\r\nlabel;score\r\n1;2\r\n0;x\r\n"))


def test_classes_may_be_numbered_columns(read):
    table = read("label,0,1,2\n0,0.8,0.1,0.1\n1,0.2,0.7,0.1\n2,0.3,0.3,0.4\n")
    assert table.multiclass_ranking(label="label").macro.auc == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "at least one row"),
        (CLEAN + '1,"0.5\n0,0.4\n', "line 6.*quotation"),
        (CLEAN + "1,0,5\n", "Line 6 has 3 cells"),
        ("id,score,label\n1,0,91,1\n2,0,2,0\n", "Line 2 has 4 cells"),
        ("a b c\n1 2 3\n4 5\n", "Line 3 has 2 cells"),
        (b"\xd0\xcf\x11\xe0rest", "old .xls"),
        (b"PK\x03\x04rest", "damaged"),
        ("y,s,note\n1,0,9,\n1,0.8,\n0,0.3,seen\n", "Line 2 has 4 cells"),
        ("y,s\n1,0.8\n0,0.3,\n1,0.2\n", "Line 3 has 3 cells"),
        (b"<stata_dta><header>", "Stata"),
        (b"\x72\x02\x01\x00\x02\x00", "Stata"),
        (strict(workbook(data=SHEET)), "Strict Open XML"),
        ('{"y": 1, "s": 0.9}\n{"y": 0, "s": \n', "Line 2 is not a whole JSON object"),
        ('[\n{"y": 1, "s": 0.9},\n{"y": 0, "s": 0.1}\n', "not a whole JSON array"),
        ('# run 3\n{"y": 1, "s": 0.9}\n{"y": 0, "s": 0.1}\n', "Line 1 is not a whole JSON"),
        ("<html><table><tr><td>y</td><td>s</td></tr>", "a web page"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(ValueError, match=f"data.csv.*{message}"):
        read(content)


def test_stray_quotes_that_enclose_rows_warn(read):
    with pytest.warns(UserWarning, match="line 3 runs over 2 lines"):
        read('label,score,note\n1,0.9,fasting\n0,0.2,"\n1,0.7,"\n0,0.1,ok\n')


def test_a_first_row_of_words_does_not_replace_the_header(read):
    table = read("id,y,s,\np1,ill,pending,clotted\np2,well,0.2,\np3,ill,0.7,\np4,well,0.1,\n")
    assert (table.columns[:3], len(table)) == (("id", "y", "s"), 4)


def test_two_columns_with_one_name_are_not_guessed_between(read):
    with pytest.raises(ValueError, match="2 columns are called 'score'"):
        read("score,score\n0.1,0.2\n")["score"]


def test_size_limits(read, tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50_000_000_000)  # reading this before refusing it would exhaust the memory
    with pytest.raises(ValueError, match="100 MB"):
        read_table(tmp_path / "big.csv")
    content = workbook(data=SHEET)
    monkeypatch.setattr(_workbook, "_MAX_UNPACKED", len(content))
    with pytest.raises(ValueError, match="unpacks to over the limit"):
        read(content)


def test_a_label_that_is_not_found_names_the_encoding_that_was_guessed(read):
    table = read("y,s\nναι,0.9\nόχι,0.1\n".encode("cp1253"))
    with pytest.raises(ValueError, match=r"guessed to be \w+.*encoding="):
        table.drop_missing().ranking(label="y", score="s", positive="ναι")
    with pytest.raises(ValueError) as error:
        read(CLEAN)["other"]
    assert "encoding" not in str(error.value)


def test_the_whole_file_counts_towards_its_encoding(read):
    table = read(("y,s\n" + "no,0.1\n" * 50_000 + "décédé,0.9\n").encode("cp1252"))
    assert table["y"][-1] == "décédé"


def test_json_lines_nest_and_leave_out(read):
    table = read(
        '{"doc": {"gold": "a"}, "p": [0.250, 0.75], "note": null}\n'
        '{"doc": {"gold": "b"}, "p": [1.250, NaN], "late": 3}\n'
    )
    assert table.columns == ("doc.gold", "p.0", "p.1", "note", "late")
    assert table["p.0"].tolist() == [0.25, 1.25]
    assert table.drop_missing("p.1")["doc.gold"].tolist() == ["a"]
    with pytest.raises(ValueError, match="Column 'late', line 1"):
        table.ranking(label="doc.gold", score="late", positive="a")


def changed_sheet(rows, change):
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(data=rows))), io.BytesIO()
    change(book.active)
    book.save(file)
    return file.getvalue()


def test_cells_merged_down_a_column_all_hold_its_value(read):
    rows = [SHEET[0], [1, 0.9], [None, 0.8], [0, 0.3], [None, 0.2]]
    content = changed_sheet(rows, lambda s: [s.merge_cells(area) for area in ("A2:A3", "A4:A5")])
    assert read(content)["label"].tolist() == [1, 1, 0, 0]


def test_hidden_rows_are_read_and_counted(read):
    content = changed_sheet(SHEET, lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True))
    with pytest.warns(UserWarning, match="filters out 1 of its rows"):
        assert rows_of(read(content)) == EXPECTED
