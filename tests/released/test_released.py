"""Whatever was released keeps working. If one of these fails, mend the product, not the record."""

import hashlib
import json
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import metrics
from tests.released import observe
from tests.support import real_weights

FOLDER = Path(__file__).parent
RECORD = json.loads((FOLDER / "a55bc02.json").read_text(encoding="utf-8"))
# A later release adds a record beside this one. These digests never change.
SHA256 = {
    "a55bc02.json": "6a382b8401e2c75d508d8191cc01ed9a78940c210e31433e6d067f752463553c",
    "add_a_metric/module.txt": "6f8112ba013a70c465197d924869a55a44386a164226d15b6a28c505f1ccb308",
    "add_a_metric/page.txt": "6a0d642b24ec4395bd3e490528baa87fd9f919ee8feae8aae7f64a2741e7a528",
    "add_a_metric/lesson.txt": "ff684412682499f13af43ae2efd216d688244a030987c606398efa3ba3244d28",
}


def assert_same_results(now, released, tolerance=1e-9):
    """A later release may add results. None is an undefined one."""
    for key, value in released.items():
        assert now[key] == (value and pytest.approx(value, rel=tolerance, abs=0)), key


@pytest.mark.parametrize("name", SHA256)
def test_the_record_is_untouched(name):
    text = (FOLDER / name).read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest() == SHA256[name]


@pytest.mark.parametrize("name", RECORD["signatures"])
def test_a_signature_takes_every_call_that_it_took(name):
    released = RECORD["signatures"][name]
    now = observe.parameters(pkgutil.resolve_name(name))
    positional = [p[0] for p in released if p[1] == "POSITIONAL_OR_KEYWORD"]
    assert [p[0] for p in now[: len(positional)]] == positional
    by_name = {parameter: (kind, default) for parameter, kind, default in now}
    for parameter, kind, default in released:
        kind_now, default_now = by_name.pop(parameter)
        assert kind_now == kind
        assert default in (None, default_now)
    required = [n for n, (kind, default) in by_name.items() if not default and "VAR" not in kind]
    assert required == []


@pytest.mark.parametrize("expression", RECORD["attributes"])
def test_a_returned_object_keeps_its_attributes(expression):
    names = {"e": metrics.counts(tp=40, fp=5, fn=10, tn=45), "why": metrics.why}
    assert set(RECORD["attributes"][expression]) <= set(dir(eval(expression, names)))


@pytest.mark.parametrize("expression", RECORD["calls"])
def test_a_call_gives_its_results(expression):
    now, released = observe.call(expression), RECORD["calls"][expression]
    assert now["metric"] == released["metric"]
    assert set(released["settings"]) <= set(now["settings"])
    assert_same_results(now["results"], released["results"])


@pytest.mark.parametrize("command", RECORD["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(RECORD["flags"][command]) <= set(observe.flags(command))


@pytest.mark.parametrize("command", RECORD["commands"])
def test_a_command_gives_its_json(command):
    now, released = observe.command_output(command), RECORD["commands"][command]
    assert set(released["keys"]) <= set(now["keys"])
    assert now["why"] == released["why"]
    assert_same_results(now["results"], released["results"])


@pytest.mark.parametrize("link", RECORD["links"], ids=lambda link: link[:60])
def test_a_link_opens_whole(link):
    results, kept = observe.visit(link)
    assert_same_results(results, RECORD["links"][link])
    assert dict(parse_qsl(link.partition("?")[2])).items() <= kept.items()


def lessons():
    for link, lesson in RECORD["lessons"].items():
        yield pytest.param(link, marks=[pytest.mark.model] if lesson["needs_model"] else [])


@pytest.mark.parametrize("link", list(lessons()))
def test_a_lesson_keeps_its_name_and_its_results(link):
    released = RECORD["lessons"][link]
    if released["needs_model"]:
        real_weights()
    results, kept = observe.visit(link)
    assert kept["lesson"] == link.partition("=")[2]
    # A real model works in float32, whose last digits differ between machines.
    tolerance = 1e-3 if released["needs_model"] else 1e-9
    assert_same_results(results, released["results"], tolerance)


@pytest.mark.parametrize("name", RECORD["exercises"])
def test_a_number_keeps_its_exercise(name):
    released = RECORD["exercises"][name]
    expected = {**released, "answer": pytest.approx(released["answer"])}
    assert observe.exercise(*name.split()) == expected


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def test_a_metric_page_and_lesson_added_by_the_released_manual(tmp_path):
    """Follows "Add a metric" and "Adding a lesson" to the letter, in a copy of the product."""
    for folder in "metrics", "ui", "pages", "assets", "tests/released":
        shutil.copytree(observe.ROOT / folder, tmp_path / folder)
    for file in "app.py", "tests/entry.py":
        shutil.copy(observe.ROOT / file, tmp_path / file)
    module, page, lesson = (
        (FOLDER / f"add_a_metric/{name}.txt").read_text(encoding="utf-8")
        for name in ("module", "page", "lesson")
    )
    exec(module, {})
    relative = re.sub(r"from metrics\.?", "from ..", module)
    (tmp_path / "metrics/classification/jaccard.py").write_text(relative, encoding="utf-8")
    append(tmp_path / "metrics/__init__.py", "from .classification.jaccard import jaccard\n")
    (tmp_path / "pages/jaccard.py").write_text(page, encoding="utf-8")
    entry = "\n".join(f'{key} = "J"' for key in ("group", "menu", "title", "lede", "question"))
    append(tmp_path / "assets/pages.toml", f"\n[jaccard]\n{entry}\n")
    (tmp_path / "assets/lessons/150-spam-filter.toml").write_text(lesson, encoding="utf-8")

    script = """
import metrics
from tests.released.observe import visit
e = metrics.jaccard(shared=3, apart=2)
print(visit("jaccard?apart=9&why=25&present=true")[0]["jaccard"])
print(visit("counts?lesson=spam-filter")[0]["precision"])
print(*(metrics.why(number, e).kind for number in ("0.600", "60.0", "0.123", "250")))
print("3/5" in str(e))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    expected = ["0.25", "0.9", "right explained unexplained impossible", "True"]
    assert done.stdout.splitlines() == expected, done.stderr
