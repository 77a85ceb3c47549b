"""Questions as Moodle XML, and as QTI for Canvas."""

import base64
import io
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring


class Choice(NamedTuple):
    text: str
    feedback: str
    right: bool


class Item(NamedTuple):
    """A question with a number for its answer, or else with choices. Its texts are HTML."""

    name: str
    text: str
    working: str = ""
    answer: float = 0
    tolerance: float = 0
    choices: Sequence[Choice] = ()
    picture: bytes = b""  # a PNG, which stands above the text
    alt: str = ""


Kinds = Mapping[str, Sequence[Item]]


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _moodle_question(quiz: Element, item: Item) -> None:
    question = SubElement(quiz, "question", type="multichoice" if item.choices else "numerical")
    _text(question, "name", item.name)
    image = Element("img", src="@@PLUGINFILE@@/figure.png", alt=item.alt, style="max-width:100%")
    above = f"<p>{tostring(image, 'unicode')}</p>" * bool(item.picture)
    asked = _text(question, "questiontext", above + item.text, format="html")
    if item.picture:
        file = SubElement(asked, "file", name="figure.png", path="/", encoding="base64")
        file.text = base64.b64encode(item.picture).decode()
    _text(question, "generalfeedback", item.working, format="html")
    for choice in item.choices:
        answer = _text(
            question, "answer", choice.text, fraction=str(100 * choice.right), format="html"
        )
        _text(answer, "feedback", choice.feedback, format="html")
    if item.choices:  # the feedback names them by their letters
        for tag, value in {
            "single": "true",
            "shuffleanswers": "0",
            "answernumbering": "none",
        }.items():
            SubElement(question, tag).text = value
    else:
        answer = _text(question, "answer", f"{item.answer:g}", fraction="100")
        SubElement(answer, "tolerance").text = f"{item.tolerance:g}"


def moodle(title: str, kinds: Kinds) -> bytes:
    quiz = Element("quiz")
    for kind, items in kinds.items():
        category = f"$course$/top/{title}/{kind.replace('/', '//')}"
        _text(SubElement(quiz, "question", type="category"), "category", category)
        for item in items:
            _moodle_question(quiz, item)
    return bytes(tostring(quiz, "utf-8", xml_declaration=True))


def _text2qti_lines(item: Item, scratch: Path) -> Iterator[str]:
    yield f"Title: {item.name}"
    if item.picture:
        (file := scratch / f"figure-{len([*scratch.iterdir()])}.png").write_bytes(item.picture)
        yield f"1.  ![{item.alt}](<{file.as_posix()}>)\n\n    {item.text}"
    else:
        yield f"1.  {item.text}"
    yield from [f"... {item.working}"] * bool(item.working)
    for choice in item.choices:
        yield f"{'*' * choice.right}a)  {choice.text}\n... {choice.feedback}"
    if not item.choices:  # as a range, since Canvas takes some margins for significant digits
        yield f"=   [{item.answer - item.tolerance:.4f}, {item.answer + item.tolerance:.4f}]"


def canvas(title: str, kinds: Kinds, *, draw_one: bool) -> bytes:
    """One quiz. With `draw_one`, each kind is a group from which a student gets one question."""
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import GroupStart, Quiz

    with tempfile.TemporaryDirectory() as scratch:
        lines = [f"Quiz title: {title}"]
        for items in kinds.values():
            own = [line for item in items for line in _text2qti_lines(item, Path(scratch))]
            lines += ["GROUP", "pick: 1", *own, "END_GROUP"] if draw_one else own
        quiz = Quiz("\n".join(lines), config=Config())
        starts = [part for part in quiz.questions_and_delims if isinstance(part, GroupStart)]
        for start, kind in zip(starts, kinds):  # text2qti names no group, and counts every variant
            start.group.title_xml, quiz.points_possible = escape(kind), len(kinds)
        made = QTI(quiz).zip_bytes()
    undated = io.BytesIO()  # so that the same bank gives the same file
    with zipfile.ZipFile(io.BytesIO(made)) as old, zipfile.ZipFile(undated, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    return undated.getvalue()
