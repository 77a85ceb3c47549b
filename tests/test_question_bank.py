"""The files for Moodle and Canvas, read back as their importers read them."""

import base64
import io
import re
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pytest import approx
from sklearn import metrics

from rocpr import worksheets
from rocpr.worksheets import _bank

pytestmark = pytest.mark.slow

SEED = "kestrel-4471-plum"


@pytest.fixture(scope="module", params=[False, True], ids=["no ties", "ties"])
def files(request, tmp_path_factory):
    bank = worksheets.question_bank(SEED, topics=worksheets.TOPICS, variants=12, ties=request.param)
    return bank.save(tmp_path_factory.mktemp("bank") / "quiz")


class Shown(HTMLParser):
    """What a student sees: the words, and the rows of any table."""

    def __init__(self, html):
        super().__init__()
        self.words, self.rows, self.in_table = "", [], False
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.rows += [[]] * (tag == "tr")
        self.in_table = tag in ("td", "th")

    def handle_endtag(self, _):
        self.in_table = False

    def handle_data(self, data):
        if self.in_table:
            self.rows[-1].append(data)
        else:
            self.words += f" {data}"

    def number(self, pattern):
        return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), self.words)[1])


def solve(html):
    q = Shown(html)
    if "low end" in q.words:
        return q.number("AUC of #") - 1.96 * q.number("error of #")
    if "confusion matrix" in q.words or "clinic" in q.words:
        m = np.array([row[1:] for row in q.rows[1:]], int)
        if "clinic" in q.words:
            flagged = m[:, 0] / m.sum(axis=1) * [ill := q.number("whom #%"), 100 - ill]
            return flagged[0] / flagged.sum()
        actual, predicted = np.divmod(np.arange(9).repeat(m.ravel()), 3)
        average = re.search(r"the (\w+) average", q.words)[1]
        return metrics.precision_score(actual, predicted, average=average)
    cases = pd.DataFrame({row[0]: row[1:] for row in q.rows})
    y, s = cases["label"] == "P", cases["score"].astype(float)
    if "least total cost" in q.words:
        miss = q.number("miss costs #")
        return min([2, *s], key=lambda t: miss * (y & (s < t)).sum() + (~y & (s >= t)).sum())
    if "average precision" in q.words:
        return metrics.average_precision_score(y, s)
    if "The threshold is" not in q.words:
        return metrics.roc_auc_score(y, s)
    flagged = s >= q.number("threshold is #")
    rates = {
        "TPR": flagged[y],
        "FPR": flagged[~y],
        "precision": y[flagged],
        "accuracy": y == flagged,
    }
    return rates[re.search(r"What is the (\w+)", q.words)[1]].mean()


def moodle_kinds(path):
    kinds = {}
    for question in ElementTree.parse(path).getroot().findall("question"):
        if question.get("type") == "category":
            own = kinds.setdefault(question.findtext("category/text"), [])
        else:
            own.append(question)
    return kinds


def canvas_quiz(path):
    with zipfile.ZipFile(path) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        named = [file.get("href") for file in manifest.iterfind(".//{*}file")]
        assert set(named) <= set(archive.namelist())
        return ElementTree.fromstring(archive.read(named[0]))


def test_each_moodle_answer_follows_from_its_text_alone(files):
    kinds = moodle_kinds(files[0])
    assert [len(questions) for questions in kinds.values()] == [12] * 8
    for questions in kinds.values():
        texts = [question.findtext("questiontext/text") for question in questions]
        assert len(set(texts)) == 12
        for question, text in zip(questions, texts):
            answer = question.find("answer[@fraction='100']")
            assert float(answer.findtext("text")) == approx(solve(text), abs=5.1e-5)
            tolerance = answer.findtext("tolerance")
            assert f"Within {tolerance} is" in text
            working = question.findtext("generalfeedback/text")
            assert solve(text) in [
                approx(float(x), abs=6e-4) for x in re.findall(r"<b>([\d.]+)<", working)
            ]
    assert SEED.encode() not in files[0].read_bytes()


def test_canvas_draws_one_question_from_each_group(files):
    groups = canvas_quiz(files[1]).findall(".//{*}section/{*}section")
    assert [group.findtext(".//{*}selection_number") for group in groups] == ["1"] * 8
    assert groups[0].get("title") == "Fill in the matrix"
    with zipfile.ZipFile(files[1]) as archive:
        about = next(archive.read(name) for name in archive.namelist() if "meta" in name)
    assert ElementTree.fromstring(about).findtext("{*}points_possible") == "8.0"
    for group in groups:
        items = group.findall("{*}item")
        assert len(items) == 12
        for item in items:
            text = item.findtext("{*}presentation//{*}mattext")
            low, high = (float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
            assert (low, high) == approx((solve(text) - 0.005, solve(text) + 0.005), abs=5.1e-5)
            assert "<b>" in item.findtext("{*}itemfeedback//{*}mattext")


def test_a_seed_gives_one_bank_and_saving_it_again_adds_no_file(tmp_path):
    first, again, other = (worksheets.question_bank(s, variants=2) for s in (SEED, SEED, None))
    assert first.save(tmp_path / "a") == again.save(tmp_path / "a") != other.save(tmp_path / "a")
    assert (
        worksheets.kept_seed(tmp_path / "h") == worksheets.kept_seed(tmp_path / "h") != other.seed
    )


def test_without_the_extra_it_writes_moodles_file_and_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(_bank, "find_spec", lambda _: None)
    with pytest.warns(UserWarning, match="--extra canvas"):
        assert worksheets.lesson_questions([1]).save(tmp_path / "a") == [tmp_path / "a.xml"]


def test_the_lessons_questions_have_their_figures_and_feedback(tmp_path):
    xml, qti = worksheets.lesson_questions().save(tmp_path / "a")
    questions = [question for own in moodle_kinds(xml).values() for question in own]
    items = canvas_quiz(qti).findall(".//{*}item")
    assert len(questions) == len(items) > 40
    for question, item in zip(questions, items):
        answers, text = question.findall("answer"), question.findtext("questiontext/text")
        marks = [answer.get("fraction") for answer in answers]
        assert sorted(marks) == ["0", "0", "100"] and not re.search(r"[$*]|<!--|href", text)
        assert "?" in Shown(text).words and not re.search(r"\bW\d\b", text)  # it stands alone
        assert all(len(answer.findtext("feedback/text")) > 20 for answer in answers)
        labels = [label.get("ident") for label in item.iterfind(".//{*}response_label")]
        right = item.findtext(".//{*}respcondition[{*}setvar]//{*}varequal")
        assert labels.index(right) == marks.index("100")
        assert len(item.findall("{*}itemfeedback")) == 3
        has_figure = "@@PLUGINFILE@@/figure.png" in text
        assert has_figure == ("<img" in item.findtext("{*}presentation//{*}mattext"))
        if has_figure:
            Image.open(
                io.BytesIO(base64.b64decode(question.findtext("questiontext/file")))
            ).verify()
    assert sum(name.endswith(".png") for name in zipfile.ZipFile(qti).namelist()) >= 12


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: worksheets.question_bank(7), "at least 12 characters"),
        (lambda: worksheets.question_bank(variants=0), "variants must be"),
        (lambda: worksheets.question_bank(topics=["auc"]), "topics must be some of"),
        (lambda: worksheets.lesson_questions([0]), r"lessons must list some of \[1, 2"),
    ],
)
def test_refusals(make, words):
    with pytest.raises(ValueError, match=words):
        make()
