"""Bytes to text."""

import re

from rocpr.language import encodings, later, refusal, tr

_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][^\s,;]*")
_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_WINDOWS = ["gb18030", "big5", "cp949", "cp932", "cp1250", "cp1251", "cp1252"]
_FIX = later('give encoding=, such as "gb18030" for Chinese or "cp1252" for Western European.')


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and, if its letters rest on a guess, what to say when a name is not found."""
    import chardet  # here, so that `import rocpr` loads only numpy

    doubt = ""
    if encoding is None:
        # Each telling word once: thousands of digits, and of repeats, would drown them.
        words = [] if content.isascii() or b"\0" in content else _WORD.findall(content)
        encoding = chardet.detect(
            b" ".join(dict.fromkeys(words)) or content,
            include_encodings=_UNICODE + (encodings() or _WINDOWS),
            max_bytes=len(content) + 1,
            compat_names=False,
        )["encoding"]
        if encoding is None:
            raise refusal(
                "It is not a text file. Save it as CSV. If it is one, {fix}", fix=tr(_FIX)
            )
        if not content.isascii():
            doubt = tr(
                " The file's encoding was guessed to be {encoding}. If it looks wrong, {fix}",
                encoding=encoding,
                fix=tr(_FIX),
            )
    try:
        text = content.decode(encoding)
    except LookupError:
        raise refusal(
            "There is no encoding {encoding!r}: {fix}", encoding=encoding, fix=tr(_FIX)
        ) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise refusal(
            "Line {line} is not valid {encoding} text. If a cell there was cut off in the middle "
            "of a character, retype its end. Otherwise, {fix}",
            line=line,
            encoding=encoding,
            fix=tr(_FIX),
        ) from None
    return text.lstrip("\ufeff").removesuffix("\x1a"), doubt  # old programs end with Ctrl-Z
