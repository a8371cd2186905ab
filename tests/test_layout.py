"""No files import each other at run time, and each package says what is in it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import networkx as nx

import trace_semantics as ts

ROOT = Path(__file__).parent.parent
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for top in ("trace_semantics", "bilattice")
    for path in (ROOT / top).rglob("*.py")
}


def run_time_imports(node):
    """Those inside functions too, but not those for the type checker alone."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from run_time_imports(child)


def cycles(texts, packages):
    graph = nx.DiGraph()
    for module, text in texts.items():
        package = module if module in packages else module.rpartition(".")[0]
        for node in run_time_imports(ast.parse(text)):
            for alias in node.names:
                target = alias.name
                if isinstance(node, ast.ImportFrom):
                    base = resolve_name("." * node.level + (node.module or ""), package)
                    target = f"{base}.{target}" if f"{base}.{target}" in texts else base
                graph.add_edge(module, target)
    return [sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1]


PACKAGES = {module for module, path in FILES.items() if path.stem == "__init__"}


def test_no_files_import_each_other():
    assert (
        cycles({m: path.read_text(encoding="utf-8") for m, path in FILES.items()}, PACKAGES) == []
    )


def test_an_import_inside_a_function_counts():
    texts = {"p.a": "from .b import x", "p.b": "def f():\n    from . import a"}
    assert cycles(texts, {"p"}) == [["p.a", "p.b"]]


def test_each_package_opens_with_a_map():
    texts = {
        m: ast.get_docstring(ast.parse(FILES[m].read_text(encoding="utf-8"))) for m in PACKAGES
    }
    assert [package for package, text in texts.items() if "`" not in (text or "")] == []


def test_no_module_hides_a_public_name():
    assert [name for name in ts.__all__ if f"trace_semantics.{name}" in FILES] == []
