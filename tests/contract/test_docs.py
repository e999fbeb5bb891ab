"""The manual's examples are run, and its links followed."""

import doctest
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from urllib.parse import parse_qsl, urlsplit

import pytest

import metrics
from metrics.cli import main
from tests.support import ROOT, html_of, run_page
from ui.course import read_lesson

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(path.read_text(encoding="utf-8") for path in DOCS)


def blocks(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", MANUAL)


@pytest.mark.parametrize(
    "command", re.findall(r"(?m)^metric-explainer (.*)", "".join(blocks("sh")))
)
def test_a_command(command, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(shlex.split(command, comments=True)) == 0
    assert len(capsys.readouterr().out) > 200


def test_the_python_examples_and_docstrings():
    modules = [import_module(m.name) for m in pkgutil.walk_packages(metrics.__path__, "metrics.")]
    results = [doctest.testmod(module) for module in modules]
    results.append(
        doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    )
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 15


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_add_a_metric(tmp_path):
    """Follows the recipe in a copy of the product, and runs the shared laws on the new metric."""
    for folder in "metrics", "ui", "pages", "assets", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in "app.py", "pyproject.toml":
        shutil.copy(ROOT / file, tmp_path)
    files = tmp_path / "metrics/classification/jaccard.py", tmp_path / "pages/jaccard.py"
    for file, code in zip(files, blocks("python"), strict=True):
        file.write_text(code, encoding="utf-8")
    registry, exports = tmp_path / "metrics/registry.py", tmp_path / "metrics/__init__.py"
    replace_in(registry, "_PLACES = {", '_PLACES = {"jaccard": "classification.jaccard:JACCARD",')
    replace_in(exports, "CHECKING:", "CHECKING:\n    from .classification.jaccard import jaccard")
    replace_in(exports, "__all__ = [", "__all__ = ['jaccard',")
    keys = "group", "task", "menu", "title", "lede", "question"
    entry = "".join(f'{key} = "J"\n' for key in keys)
    replace_in(tmp_path / "assets/pages.toml", "[counts]", f"[jaccard]\n{entry}[counts]")

    tests = "tests/contract/test_laws.py", "tests/ui/test_pages.py"
    command = [sys.executable, "-m", "pytest", "-v", *tests, "-k", "jaccard or public_function"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout
    for law in "perfect_answer", "scores_like_the_function", "why_knows", "opens_working":
        assert re.search(rf"{law}\w*\[jaccard.* PASSED", done.stdout)


def test_add_a_lesson(tmp_path):
    [text] = blocks("toml")
    (tmp_path / "150-spam-filter.toml").write_text(text, encoding="utf-8")
    lesson = read_lesson(tmp_path / "150-spam-filter.toml")
    assert lesson.name == "spam-filter"
    assert metrics.counts(**lesson.inputs)["precision"].value == Fraction(9, 10)


@pytest.mark.parametrize("link", re.findall(r"\((http://127\.0\.0\.1:8501/[^)]+)\)", MANUAL))
def test_a_link_into_the_dashboard(link):
    address = urlsplit(link)
    html = html_of(run_page(address.path[1:], **dict(parse_qsl(address.query))))
    assert re.search(r"Lesson \d+|Lecture, part \d+|Work out", html)
    assert not re.search('This page has no|The link sets|class="problem"', html)


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_between_files(path):
    targets = re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.parametrize("path", [*DOCS, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_links_to_headings(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", path.read_text("utf-8")):
        headings = re.findall(
            r"(?m)^#+ (.*)", (path.parent / (file or path.name)).read_text("utf-8")
        )
        assert anchor in [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]


def test_every_public_function_is_in_the_manual():
    assert [name for name in metrics.__all__ if name.islower() and f"`{name}(" not in MANUAL] == []
