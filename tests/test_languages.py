"""The catalogue, and the course as it gives it."""

import ast
import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import polib
import pytest
from fontTools.ttLib import TTFont

from rocpr import (
    Ranking,
    Table,
    cli,
    datasets,
    exercises,
    language,
    plot,
    read_table,
    report,
    worksheets,
)
from rocpr.course import copies
from rocpr.exercises import verdicts
from rocpr.exercises.catalogue import LESSONS, lesson_files
from rocpr.locale import notebooks
from tools import catalogue, drift, pages
from tools.messages import Message, messages

LESSON = "01_confusion_matrix.ipynb"


@pytest.fixture(params=language.available()[1:])
def code(request):
    with language.using(request.param):
        yield request.param


@pytest.fixture
def chinese(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with language.using("zh"):
        yield


def english_in(html):
    """Any three English words in a row."""
    text = re.sub("<style.*?</style>|<.*?>", "|", html, flags=re.S)
    return re.findall("[a-z]{2,} [a-z]{2,} [a-z]{2,}", text)


def test_no_translation_has_drifted(code):
    assert list(catalogue.faults(messages())) == []


def test_the_twin_files_follow_their_english(code):
    for path, text in pages.twins().items():
        assert path.read_text("utf-8") == text, "Run: uv run python -m tools.catalogue"


@pytest.mark.parametrize(
    ("kind", "english", "translated", "words"),
    [
        ("markdown", "The AUC is 0.68.", "AUC为0.86。", "numbers"),
        ("markdown", r"$\text{top} / a$", r"$\text{分子} / b$", "formulas"),
        ("markdown", "Use `r.auc`.", "用 `r.ap`。", "code"),
        ("markdown", "```\nx = a  # one\n```", "```\nx = b  # 一\n```", "code"),
        ("markdown", "[it](a.ipynb)", "[它](b.ipynb)", "links"),
        ("markdown", "**It** is.", "**它（it）**是。", "layout"),
        ("markdown", "**A.** It is.", "**B.** 是。", "options"),
        ("markdown", "| a | b |", "| 甲乙 |", "columns"),
        ("text", "{name} is empty.", "{names} 为空。", "gaps"),
        ("text", "Give sheet=.", "请指定工作表。", "code"),
        ("code", "Precision falls", "准确率下降", "精确率"),
    ],
)
def test_each_kind_of_drift_is_found(kind, english, translated, words):
    (found,) = drift.differences(english, translated, kind, {"precision": "精确率"})
    assert words in found


def test_accuracy_precision_and_recall_are_kept_apart():
    for entry in language.catalogue("zh").translated_entries():
        for term, english in {
            "准确率": "accura|balanced",
            "精确率": "precis|ap\\b|pr\\b|ppv",
        }.items():
            assert term not in entry.msgstr or re.search(english, entry.msgid.lower()), entry
        assert not re.search("(?<!平均)精度", entry.msgstr)


def test_a_changed_paragraph_falls_back_to_english_and_is_listed(chinese, tmp_path):
    content = json.loads(lesson_files()[1].read_bytes())
    title, figure = content["cells"][0], next(c for c in content["cells"] if "figure" in c["id"])
    heading, _, before = "".join(title["source"]).partition("\n\n")
    title["source"] = f"{heading}\n\n{before} Mended."
    figure["source"] = "".join(figure["source"]).replace("# Draws", "# Shows")
    Path(LESSON).write_text(json.dumps(content))
    pairs = zip(*(notebooks.read(path)["cells"] for path in (Path(LESSON), lesson_files()[1])))
    assert [a["source"] for a, b in pairs if a != b] == [
        f"{language.tr(heading)}\n\n{before} Mended.",
        figure["source"],
    ]
    wanted = [Message(f"{before} Mended.", "the title", "markdown")]
    assert "the title" in next(catalogue.waiting(wanted))
    updated = polib.pofile(str(catalogue.updated(language.catalogue("zh"), wanted)))
    assert updated.translated_entries() == [] and updated[0].msgstr == language.tr(before)


def test_the_bundled_fonts_have_every_character(code):
    used = {c for entry in language.catalogue(code) for c in entry.msgstr if not c.isascii()}
    for path in language.fonts().values():
        lacking = used - set(map(chr, TTFont(path).getBestCmap()))
        assert {c for c in lacking if language.width(c) > 1} == set(), "Run tools.build_font"
    plot.pr(Ranking.from_sequence("PNPN"))
    plt.gcf().draw_without_rendering()  # a missing glyph would warn


def test_no_error_is_raised_in_words_that_skip_the_catalogue():
    for path in language.FOLDER.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (
                "ValueError",
                "warnings.warn",
            ):
                words = isinstance(node.args[0], ast.Constant | ast.JoinedStr)
                assert not words or path.name == "questions.py", f"{path}: use refusal or tr"


def test_any_cell_that_can_run_first_sets_the_language_and_answers_are_the_same(code):
    for path in lesson_files():
        english = json.loads(path.read_bytes())["cells"]
        for before, cell in zip(english, notebooks.read(path)["cells"]):
            if cell["cell_type"] == "code" and re.search("(from|import) rocpr", cell["source"]):
                assert f"from rocpr.language import {code}" in cell["source"], cell["id"]
            if "answer" in cell["metadata"].get("tags", []):
                assert verdicts.digest(cell["source"]) == verdicts.digest("".join(before["source"]))
    with language.using("en"):
        exec(f"from rocpr.language import {code}")
        assert language.current() == code


def test_feedback_reports_and_papers_are_in_chinese(chinese):
    result = exercises.check("precision_by_hand", 14 / 16)
    assert result.outcome == "wrong" and "召回率" in result.message
    found = report(datasets.spam(), label="label", positive="spam", scores=["is_spam", "length"])
    sheet = worksheets.make(7, topics=worksheets.TOPICS)
    bank = worksheets.question_bank("kestrel-4471-plum", topics=worksheets.TOPICS, variants=2)
    quiz = "".join(item.text + item.working for own in bank.kinds.values() for item in own)
    page = re.sub(r"<li>[^<]*\(\d{4}\)\. .*?</li>", "", found.page)  # references stay English
    assert english_in(result._repr_html_() + page + sheet.sheet + sheet.key + quiz) == []
    assert len(found.save("report")) == 4
    with language.using("en"):
        twin = worksheets.make(7, topics=worksheets.TOPICS)
    assert re.findall("<td>[\\d./]+<", twin.key) == re.findall("<td>[\\d./]+<", sheet.key)


@pytest.mark.slow
def test_a_lessons_questions_get_their_figures_drawn_in_chinese(chinese):
    (items,) = worksheets.lesson_questions([2]).kinds.values()
    (item,) = [item for item in items if item.picture]
    assert english_in(item.text + item.alt) == []


def test_a_plain_table_lines_up():
    lines = repr(Table({"类别": ["猫", "fox"], "n": [1, 20]})).splitlines()
    assert lines == ["类别   n", "  猫   1", " fox  20"]


def test_a_folder_remembers_its_language_and_keeps_the_work_of_both(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    copy = Path("my-course", LESSON)

    def start(*options):
        assert cli.main(["start", "--copy-only", *options]) == 0
        return copies.language_in(copy.parent)

    def answer(old, new, exercise):
        content = json.loads(copy.read_bytes())
        cell = next(c for c in content["cells"] if f'check("{exercise}"' in "".join(c["source"]))
        cell["source"] = "".join(cell["source"]).replace(old, new, 1)
        copy.write_text(json.dumps(content))
        right = verdicts.Verdict(exercise, verdicts.digest(cell["source"]), "right")
        verdicts.log(copy.parent, right)
        return copy.read_bytes()

    assert start() == "en"
    in_english = answer("...", "4, 0, 3, 3", "counts_by_hand")
    assert start("--language", "zh") == start() == "zh"
    assert copy.with_name("01_confusion_matrix-en.ipynb").read_bytes() == in_english
    in_chinese = answer("...", "14 / 21", "precision_by_hand")
    capsys.readouterr()
    assert cli.main(["progress", "--csv", "zh.csv"]) == 0
    assert english_in(capsys.readouterr().out) == []
    assert start("--language", "en") == "en" and copy.read_bytes() == in_english
    assert cli.main(["progress", "--csv", "en.csv"]) == 0
    assert f"2 of {len(LESSONS[1])} right" in capsys.readouterr().out
    assert Path("zh.csv").read_bytes() == Path("en.csv").read_bytes()
    assert start("--language", "zh") == "zh" and copy.read_bytes() == in_chinese
    assert len([*copy.parent.glob("*.ipynb")]) == len(lesson_files()) + 1


@pytest.mark.parametrize(
    ("encoding", "comma", "words"),
    [
        ("gbk", ",", "类别 概率 正 负"),
        ("gbk", ",", "诊断 鑫指标 胰腺癌 良性"),
        ("gbk", "，", "诊断 得分 阳性 阴性"),
        ("big5", ",", "診斷 分數 陽性 陰性"),
        ("cp1252", ",", "condição Größe élevé négatif"),
    ],
)
def test_a_chinese_readers_file_keeps_its_words(tmp_path, encoding, comma, words):
    label, score, *classes = words.split()
    rows = [(label, score), *zip(classes, ["0.9", "0.1" if encoding == "cp1252" else "0。1"])]
    (tmp_path / "a.csv").write_text("\n".join(map(comma.join, rows)), encoding)
    with language.using("zh"):
        table = read_table(tmp_path / "a.csv")
    assert table[label].tolist() == classes and table[score].tolist() == [0.9, 0.1]


@pytest.mark.parametrize("commas", ["，,,,", ",，，，", ",,，,", "，，，,", ["， ", ", "] * 2])
def test_a_typed_file_may_mix_the_two_commas(tmp_path, commas):
    lines = map(str.join, commas, [("诊断", "得分"), ("1", "0.9"), ("0", "0.2"), ("1", "0.8")])
    (tmp_path / "a.csv").write_text("\n".join(lines), "utf-8")
    with pytest.warns(UserWarning, match='Both "," and "，" were taken'):
        table = read_table(tmp_path / "a.csv")
    assert table["诊断"].tolist() == [1, 0, 1] and table["得分"].tolist() == [0.9, 0.2, 0.8]


@pytest.mark.parametrize("others", ["1,0.9,发热，咳嗽", "1,0.9"])
def test_a_row_cut_short_by_the_other_comma_is_named(tmp_path, others):
    lines = ["标签,分数,备注", others, "0，0.2，正常", "1,0.7,头痛", "0,0.4,无"]
    (tmp_path / "a.csv").write_text("\n".join(lines), "utf-8")
    with pytest.warns(UserWarning, match='Line 3 is short of cells. If "," and "，"'):
        read_table(tmp_path / "a.csv")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_full_width_comma_in_a_sentence_stays_there(tmp_path, delimiter):
    rows = [("备注，可不填", "得分"), ("发热，咳嗽", "0.9"), ("复查，正常", "0.2")]
    (tmp_path / "a.csv").write_text("\n".join(map(delimiter.join, rows)), "utf-8")
    assert read_table(tmp_path / "a.csv")["备注，可不填"].tolist() == ["发热，咳嗽", "复查，正常"]


def test_a_full_width_comma_in_a_title_raises_no_doubt(tmp_path, recwarn):
    (tmp_path / "a.csv").write_text("说明：1为阳性，0为阴性\n标签,分数\n1,0.9\n0,0.2\n", "utf-8")
    assert read_table(tmp_path / "a.csv")["分数"].tolist() == [0.9, 0.2] and not recwarn
