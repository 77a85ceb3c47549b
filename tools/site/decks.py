"""A reveal.js deck for each file in slides/."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rocpr import language
from rocpr.exercises.questions import read_question
from tools.decks import Shown, Slide, deck_files, left_in_english, read_deck
from tools.lessons import HEADING, Lesson, heading_of, tags
from tools.site import quiz
from tools.site.cells import results
from tools.site.picture import Picture, figure
from tools.site.prose import code, phrase, plain_text, prose
from tools.site.templating import write_page

_SCAFFOLDING = re.compile(r"(?m)^(from |import |exercises\.check).*")
_WORD = re.compile(r"[\u2e80-\uffff]{1,2}|[^\s\u2e80-\uffff]+")  # two characters, in Chinese
_FEW_WORDS = 50  # which can be set larger
_SQUARISH = 1.75  # a picture less wide than this, for its height, stands beside its words


def _step(markdown: str) -> str:
    return f'<div class="fragment answer">{prose(markdown)}</div>'


def _notes(source: str) -> str:
    return prose(HEADING.sub("", source).replace("<details>", "<details open>"))


def _last_folded(source: str) -> str:
    return source.rpartition("</summary>")[2].removesuffix("</details>")


@dataclass
class _Page:
    """A slide as HTML."""

    heading: str = ""
    opens: bool = False  # a lesson, or the deck
    above: str = ""
    picture: Picture | None = None
    below: str = ""
    notes: str = ""

    def add(self, html: str) -> None:
        if self.picture:
            self.below += html
        else:
            self.above += html

    def take_heading(self, heading: re.Match[str] | None) -> None:
        if heading and not self.heading:
            self.heading, self.opens = phrase(heading[2]), heading[1] == "#"

    def show_words(self, shown: Shown) -> None:
        self.take_heading(heading_of(shown.cell))
        source = HEADING.sub("", shown.cell.source)
        if "question" in tags(shown.cell):
            q = read_question(source)
            self.add(prose(q.asked) + quiz.options(q, shown.cell))
            self.add(_step(f"**{q.right}.** {q.reasons[q.right]}"))
            self.notes += _notes(_last_folded(source))
        else:
            visible, folds, _ = source.partition("</summary>")
            self.add(prose(re.sub(r"<details>\s*<summary>(.*)", r"**\1**", visible)))
            self.add(_step(_last_folded(source)) if folds else "")

    def show_exercise(self, shown: Shown) -> None:
        """A by-hand exercise reveals its working. One in Python shows its stub."""
        stub, cells = shown.cell, shown.lesson.cells
        solution = quiz.without_python(cells[cells.index(stub) + 1].source, stub)
        if "= ..." not in stub.source:
            self.add(code(_SCAFFOLDING.sub("", stub.source).strip()))
        self.add(_step(_last_folded(solution)) if quiz.by_hand(stub) else "")
        self.notes += _notes(solution)

    def show_output(self, shown: Shown, picture: Picture | None) -> None:
        if picture and "rewind" in shown.options:
            *others, slider = picture.controls
            picture = replace(picture, controls=[*others, {**slider, "start": 0}])
        if picture:
            self.heading, self.picture = self.heading or phrase(picture.title), picture
        self.add(code(shown.cell.source) * ("code" in shown.options) + results(shown.cell))

    @property
    def layout(self) -> str:
        if not self.picture:
            few = len(_WORD.findall(re.sub("<.*?>", " ", self.above))) < _FEW_WORDS
            return "words few" if few else "words"
        beside = self.picture.shape < _SQUARISH and (self.above or self.below)
        return "beside" if beside else "stacked"

    @property
    def figure(self) -> str:
        shown = self.picture
        return figure(shown, titled=phrase(shown.title) != self.heading) if shown else ""


def page_of(slide: Slide, pictures: Mapping[str, Picture]) -> _Page:
    page = _Page()
    page.take_heading(slide.heading)
    for part in slide.body:
        if isinstance(part, str):
            page.add(prose(part))
        elif part.cell.cell_type == "markdown":
            page.show_words(part)
        elif "answer" in tags(part.cell):
            page.show_exercise(part)
        else:
            page.show_output(part, pictures.get(part.lesson.key(part.cell)))
    for part in slide.notes:
        page.notes += _notes(part if isinstance(part, str) else part.cell.source)
    return page


def write_decks(
    lessons: list[Lesson], pictures: Mapping[str, Picture], site: Path
) -> dict[str, str]:
    """Returns each deck's title, by its name."""
    titles = {}
    for path in deck_files():
        slides = [page_of(slide, pictures) for slide in read_deck(path, lessons)]
        write_page(site, f"slides/{path.stem}.html", "deck.html", slides=slides)
        if language.current() != language.ENGLISH and (left := [*left_in_english(path)]):
            print(f"slides/{path.name} has English in its {language.current()} twin, on {left}.")
        titles[path.stem] = plain_text(slides[0].heading)
    return titles
