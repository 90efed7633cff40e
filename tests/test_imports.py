"""Imports point one way, in Python and in the scripts."""

import ast
import re
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from .support.games import ROOT

PACKAGE = ROOT / "scorekeeper"
STATIC = PACKAGE / "static"

# A layer may import itself and those after it. `__init__` is the module with `create_app`.
PYTHON_LAYERS = [
    *("__main__", "cli", "sheet_command", "server", "greeting", "__init__"),
    *("web", "storage", "formats", "gamefile", "tournament", "chronicle"),
    *("tls", "network", "settings", "scoring"),
]
SCRIPT_LAYERS = [
    *("app.js", "connect.js", "connect"),
    *("setup.js", "page.js", "worker.js", "offline", "game", "menu", "entry", "sheet", "setup", "common"),
    *("upgrade", "sync", "wording", "scoring", "i18n.js"),
]
SCRIPTS = [path for path in STATIC.rglob("*.js") if path.parent.name != "built"]


def python_file(name):
    """The file of one of our modules or packages, or None."""
    path = ROOT.joinpath(*name.split("."))
    return next((each for each in (path / "__init__.py", path.with_suffix(".py")) if each.is_file()), None)


def imported_names(path):
    """The absolute names that a file imports, also inside functions. `from a import b` gives `a.b` for a module."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from (name if python_file(name := f"{base}.{alias.name}") else base for alias in node.names)


def python_graph():
    return {
        path: {python_file(name) for name in imported_names(path) if name.split(".")[0] == "scorekeeper"}
        for path in PACKAGE.rglob("*.py")
    }


def python_layer(path):
    return PYTHON_LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))


def script_graph():
    """Any relative address of a script counts, so an import for its effects does too."""
    return {
        path: {(path.parent / name).resolve() for name in re.findall(r'"(\.\.?/[^"]+\.js)"', path.read_text("utf-8"))}
        for path in SCRIPTS
    }


def script_layer(path):
    return SCRIPT_LAYERS.index(path.relative_to(STATIC).parts[0])


@pytest.mark.parametrize(("graph", "layer"), [(python_graph, python_layer), (script_graph, script_layer)])
def test_imports_point_one_way_and_make_no_cycle(graph, layer):
    imports = graph()
    pairs = [(path, other) for path, others in imports.items() for other in others]
    assert len(pairs) > 100
    assert [(path, other) for path, other in pairs if layer(other) < layer(path) or other not in imports] == []
    TopologicalSorter(imports).prepare()  # Raises CycleError, which names the files.


@pytest.mark.parametrize("package", ["scoring", "chronicle", "tournament"])
def test_the_pure_packages_need_only_the_standard_library(package):
    names = {name.split(".")[0] for path in (PACKAGE / package).glob("*.py") for name in imported_names(path)}
    assert names - sys.stdlib_module_names == {"scorekeeper"}


def test_what_every_page_uses_imports_no_subject():
    web = PACKAGE / "web"
    shared = {web / "common", web / "guards"}
    used = {other for path, others in python_graph().items() if path.parent in shared for other in others}
    assert [path for path in used if web in path.parents and path.parent not in {web, *shared}] == []


def test_the_scripts_below_the_pages_leave_the_dom_alone():
    scripts = [path for path in SCRIPTS if script_layer(path) > SCRIPT_LAYERS.index("common")]
    assert STATIC / "sync/merge.js" in scripts
    assert [path for path in scripts if re.search(r"\bdocument\b", path.read_text("utf-8"))] == []


def test_no_two_modules_share_a_name_unless_each_is_its_packages_views_forms_or_wording():
    names = Counter(path.stem for path in PACKAGE.rglob("*.py"))
    assert {name for name, count in names.items() if count > 1} == {"__init__", "views", "forms", "wording"}


def test_no_two_public_classes_share_a_name():
    sources = [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]
    names = Counter(name for source in sources for name in re.findall(r"^class ([A-Z]\w*)", source, re.M))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
