"""Filling a template, and writing it into the site."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rocpr import language
from tools.site.picture import ROOT, TOP

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals |= {"tr": language.tr, "language": language, "root": ROOT, "top": TOP}
_TEMPLATES.policies["json.dumps_kwargs"] = {"sort_keys": False}  # cells must run in their order


def part(name: str, *values: object) -> str:
    """One of the macros in parts.html."""
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*values))


def folder_of(code: str) -> str:
    return "" if code == language.ENGLISH else f"{code}/"


def write_page(edition: Path, name: str, template: str, twin: str = "", **values: object) -> None:
    """`twin` is the page that the other languages have in its place, if that has another name."""
    others = [code for code in language.available() if code != language.current()]
    twins = {code: TOP + folder_of(code) + (twin or name) for code in others}
    html = _TEMPLATES.get_template(template).render(twins=twins, **values)
    for mark, path in {ROOT: name, TOP: folder_of(language.current()) + name}.items():
        html = html.replace(mark, "../" * path.count("/"))
    (edition / name).parent.mkdir(parents=True, exist_ok=True)
    (edition / name).write_text(html, encoding="utf-8")
