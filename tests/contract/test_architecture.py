"""The shape of the code, read from its source."""

import ast
import graphlib
import re
import subprocess
import sys
from functools import cache
from importlib.util import resolve_name

import pytest

from metrics.registry import RECORDS
from tests.support import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("metrics", "ui", "pages")
    for path in (ROOT / folder).rglob("*.py")
}
FAMILIES = [
    f"metrics.{x}"
    for x in ("classification", "overlap", "language_models", "benchmarks", "retrieval")
]
OWN_CODE = [*FAMILIES, "metrics.significance", "ui.views", "pages"]
LISTS = ["metrics", "metrics.registry"]
FORBIDDEN = {
    "ui": ["pages"],
    "ui.widgets": ["metrics.registry"],
    "metrics": ["ui", "pages", "streamlit"],
    "metrics.core": ["metrics.render", "metrics.reading", "metrics.text"],
    **{family: ["metrics.render", *(x for x in FAMILIES if x != family)] for family in FAMILIES},
}


def within(module, packages):
    return f"{module}.".startswith(tuple(f"{package}." for package in packages))


SHARED = [module for module in SOURCES if not within(module, OWN_CODE) and module not in LISTS]


@cache
def nodes(module):
    return list(ast.walk(ast.parse(SOURCES[module].read_text(encoding="utf-8"))))


def imports(module):
    """Every import counts, but those through which an explanation or an exercise shows itself."""
    shows_itself = module in ("metrics.core.explanation", "metrics.core.exercise")
    return [x for x in _imports(module) if not (shows_itself and within(x, ["metrics.render"]))]


def _imports(module):
    package = ".".join(SOURCES[module].relative_to(ROOT).parts[:-1])
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield f"{base}.{alias.name}" if f"{base}.{alias.name}" in SOURCES else base


def test_no_module_is_in_a_cycle():
    graph = {module: set(imports(module)) for module in SOURCES}
    assert "metrics.checks" in graph["metrics.core.settings"]
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("depth", [2, 3])
def test_no_folder_is_in_a_cycle(depth):
    def folder(module):
        return ".".join(module.split(".")[:depth])

    graph = {}
    for module in SOURCES:
        others = {folder(other) for other in imports(module)} - {folder(module)}
        graph.setdefault(folder(module), set()).update(others)
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize("package", FORBIDDEN)
def test_imports_run_one_way(package):
    found = [(m, other) for m in SOURCES if within(m, [package]) for other in imports(m)]
    assert found
    assert [pair for pair in found if within(pair[1], FORBIDDEN[package])] == []


def test_no_import_climbs_more_than_two_folders():
    levels = [getattr(node, "level", 0) for module in SOURCES for node in nodes(module)]
    assert max(levels) == 3


def test_shared_code_imports_no_metric():
    found = [(module, other) for module in SHARED for other in imports(module)]
    assert [pair for pair in found if within(pair[1], OWN_CODE)] == []


def test_shared_code_names_no_metric():
    named = {
        (module, node.value)
        for module in SHARED
        for node in nodes(module)
        if isinstance(node, ast.Constant) and node.value in RECORDS
    }
    assert len(SHARED) > 50
    assert named == set()


def is_boolean(node):
    is_call = isinstance(node, ast.Call) and re.search(
        r"^bool|^any|^all|\.startswith|^is_", ast.unparse(node.func)
    )
    return is_call or isinstance(node, ast.Compare | ast.BoolOp)


def test_nothing_is_multiplied_by_a_condition():
    found = [
        (module, node.lineno)
        for module in SOURCES
        for node in nodes(module)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_boolean(node.left) or is_boolean(node.right)
    ]
    assert found == []


def test_only_one_stylesheet_and_one_script_know_streamlits_markup():
    files = [path for path in (ROOT / "assets").rglob("*") if path.suffix in {".css", ".js"}]
    marks = re.compile(r"data-testid|data-stale|st-key|\.st[A-Z]|\[kind=")
    leaning = {path.name for path in files if marks.search(path.read_text(encoding="utf-8"))}
    assert leaning == {"streamlit.css", "streamlit.js"}


def test_a_function_and_its_command_load_no_other_family_of_metrics():
    code = f"""
import sys
import metrics
from metrics.cli import main
metrics.wer("a b", "a c")
main("wer --candidate a --reference b".split())
print([family for family in {FAMILIES} if family in sys.modules])
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout.splitlines()[-1], done.stderr) == ("['metrics.overlap']", "")


def test_each_record_is_listed_under_its_own_name():
    assert [record.name for record in RECORDS.values()] == list(RECORDS)


def test_the_counts_command_loads_none_of_the_heavy_libraries():
    code = """
import sys
from metrics.cli import main
main("counts --tp 1 --fp 2 --fn 3 --tn 4".split())
heavy = {"streamlit", "sacrebleu", "nltk", "regex", "tokenizers", "pandas", "openpyxl",
         "rapidfuzz", "chardet", "altair", "vl_convert"}
sys.exit(str(heavy & sys.modules.keys()) if heavy & sys.modules.keys() else 0)
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
