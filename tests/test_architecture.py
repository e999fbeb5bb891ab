import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tests.support import ROOT

FAMILIES = ["metrics.classification", "metrics.overlap", "metrics.language", "metrics.leaderboards"]
FORBIDDEN = {
    "ui": ["pages"],
    "metrics": ["ui", "pages", "streamlit", "altair"],
    "metrics/working": [*FAMILIES, "metrics.render", "metrics.reading", "metrics.diagnosis"],
    "metrics/render": [*FAMILIES, "metrics.diagnosis"],
    "metrics/classification": ["metrics.render", "metrics.diagnosis", *FAMILIES[1:]],
    "metrics/language": ["metrics.render", "metrics.diagnosis", "metrics.reading"],
    "metrics/leaderboards": ["metrics.render", "metrics.diagnosis", "metrics.reading"],
    "metrics/overlap": ["metrics.render", "metrics.diagnosis", "metrics.classification"],
}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    tree = ast.parse(path.read_text(encoding="utf-8"))
    # An Explanation calls a renderer from inside the methods that display it.
    displays = {"__str__", "_repr_html_"}
    methods = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name in displays]
    for node in set(ast.walk(tree)) - {inner for method in methods for inner in ast.walk(method)}:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    found = [(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imports(path)]
    assert found
    banned = tuple(f"{name}." for name in FORBIDDEN[folder])
    assert [(file, name) for file, name in found if f"{name}.".startswith(banned)] == []


def test_the_counts_command_loads_none_of_the_heavy_libraries():
    code = """
import sys
from metrics.cli import main
main("counts --tp 1 --fp 2 --fn 3 --tn 4".split())
heavy = {"streamlit", "sacrebleu", "nltk", "regex", "tokenizers", "pandas", "openpyxl"}
sys.exit(str(heavy & sys.modules.keys()) if heavy & sys.modules.keys() else 0)
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
