"""The package's own rules: imports run one way, and private names stay at home."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from IPython.core import oinspect

from rocpr import Confusion, Ranking, explore, plot

ROOT = Path(__file__).parent.parent
ORDER = [
    "language",
    "locale",
    "_support",
    "_checking",
    "sample",
    "confusion",
    "ranking",
    "multiclass",
    "uncertainty",
    "files",
    "datasets",
    "export",
    "sketch",
    "plot",
    "reporting",
]
ORDER += ["explore", "examples", "exercises", "worksheets", "course", "_jupyter", "cli"]
TOOLS = ["lessons", "decks", "pages", "messages", "drift", "catalogue", "checks", "mending"]
TOOLS += ["refresh", "hosting", "lab", "site", "benchmark"]
TOOLS += ["coverage", "build_datasets", "build_font", "score_messages"]
ROOMS = [f"rocpr.{name}" for name in ORDER] + [f"tools.{name}" for name in TOOLS]
FILES = [*ROOT.glob("rocpr/**/*.py"), *ROOT.glob("tools/**/*.py")]
NODES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): [
        *ast.walk(ast.parse(path.read_bytes()))
    ]
    for path in FILES
    if path.relative_to(ROOT).parts[1] != "__init__.py"
}


def private(name):
    return name.startswith("_") and not name.endswith("_")


def room(module):
    return ".".join(module.split(".")[:2])


@pytest.mark.parametrize("module", NODES)
def test_imports_run_one_way_and_take_nothing_private(module):
    assert room(module) in ROOMS, f"Give {room(module)} its place in {__file__}"
    for node in NODES[module]:
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("rocpr", "tools")):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                in_tools = module.startswith("tools")
                if room(name) != room(module) and not (in_tools and node.module == "rocpr"):
                    assert ROOMS.index(room(name)) < ROOMS.index(room(module)), name
                    assert not any(map(private, name.split(".")[1 if in_tools else 2 :])), name


@pytest.mark.parametrize("name", ROOMS)
def test_no_room_uses_anothers_private_attributes(name):
    found = [node for module in NODES if room(module) == name for node in NODES[module]]
    own = {"_replace", "_asdict", "_getframe"}  # documented by Python
    own |= {node.name for node in found if isinstance(node, ast.FunctionDef)}
    own |= {node.target.id for node in found if isinstance(getattr(node, "target", 0), ast.Name)}
    used = [node for node in found if isinstance(node, ast.Attribute) and private(node.attr)]
    own |= {node.attr for node in used if isinstance(node.ctx, ast.Store)}
    strays = [n for n in used if n.attr not in own and ast.unparse(n.value) not in ("self", "cls")]
    assert list(map(ast.unparse, strays)) == []


@pytest.mark.parametrize(
    ("value", "formula"),
    [
        (Ranking.auc, "wins + ties / 2"),
        (Ranking.average_precision, "ratio(tp, tp + fp)"),
        (Confusion.mcc, "tp * tn - fp * fn"),
    ],
)
def test_two_question_marks_show_the_formula(value, formula):
    assert formula in oinspect.getsource(value)
    assert inspect.getdoc(value)


@pytest.mark.parametrize(("heading", "module"), [("Figures", plot), ("Explorers", explore)])
def test_the_manual_names_the_arguments_as_the_code_does(heading, module):
    section = (
        (ROOT / "docs/api.md").read_text("utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    )
    calls = re.findall(r"`(\w+)\(([^`]*)\)`", section)
    assert len(calls) > 15
    for name, arguments in calls:
        shown = set(re.findall(r"(?:^|, )([a-z_]+)(?=[=,]|$)", arguments))
        assert shown <= set(inspect.signature(getattr(module, name)).parameters), name
