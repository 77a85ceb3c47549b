"""Users' class and column names, drawn as they were written."""

from matplotlib.text import Text


def shorten(name: object, most: int = 28) -> str:
    """A long name with its middle left out, since names often differ only at one end."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def literal(*texts: Text) -> None:
    """Stop matplotlib from reading $ as the start of a formula."""
    for text in texts:
        text.set_parse_math(False)
