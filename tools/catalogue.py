"""Bring each catalogue up to date with the English, and list what waits for a translator.

    uv run python -m tools.catalogue

An entry whose English has changed keeps its old translation, marked fuzzy, and is not shown.
"""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import polib

from rocpr import language
from tools import drift, pages
from tools.messages import Message, messages


def terms_of(catalogue: Any) -> dict[str, str]:
    return dict(re.findall("(?m)^(.+) = (.+)$", catalogue.header))


def updated(old: Any, wanted: list[Message]) -> Any:
    known = {(entry.msgctxt, entry.msgid): entry for entry in old}
    needed = {(message.context, message.english) for message in wanted}
    gone = {key[1]: entry for key, entry in known.items() if key not in needed and entry.msgstr}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for english, place, _, context in wanted:
        entry = known.get((context, english)) or polib.POEntry(msgctxt=context, msgid=english)
        for before in () if entry.msgstr else get_close_matches(english, gone, n=1):
            entry.msgstr, entry.flags = gone[before].msgstr, ["fuzzy"]
            entry.previous_msgid = gone[before].previous_msgid or before
        entry.previous_msgid = entry.previous_msgid if entry.fuzzy else None
        entry.occurrences = [(place, "")]
        new.append(entry)
    return new


def _where(message: Message) -> str:
    return f'{message.place} ("{" ".join(message.english.split()[:8])}…")'


def waiting(wanted: list[Message]) -> Iterator[str]:
    """Those that show in English, in the current language."""
    return (_where(m) for m in wanted if not language.translation(m.english, m.context))


def faults(wanted: list[Message]) -> Iterator[str]:
    """Where a translation in the current language has drifted from its English."""
    terms = terms_of(language.catalogue(language.current()))
    for message in wanted:
        if text := language.translation(message.english, message.context):
            for difference in drift.differences(message.english, text, message.kind, terms):
                yield f"{language.current()}.po, for {_where(message)}: {difference}"


def update() -> list[str]:
    """Returns the faults."""
    wanted = messages()
    found: list[str] = []
    for code in language.available()[1:]:
        text = str(updated(language.catalogue(code), wanted))
        (language.FOLDER / f"{code}.po").write_text(text, encoding="utf-8", newline="\n")
        with language.using(code):
            for path, twin in pages.twins().items():
                path.write_text(twin, encoding="utf-8", newline="\n")
            for entry in waiting(wanted):
                print(f"In {code}.po, shown in English until it is translated: {entry}")
            found += faults(wanted)
    return found


if __name__ == "__main__":
    sys.exit("\n".join(update()) or None)
