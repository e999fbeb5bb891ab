"""What the user docs of the release show keeps working, and what users stored still opens.

If one of these fails, mend the product and not the record. A wrong default may change: list it in
`changed.py`, with the upgrade step that CHANGELOG.md gives.
"""

import hashlib
import json
import re
from pathlib import Path
from unittest import mock
from urllib.parse import parse_qsl

import pytest

from tests.released import observe
from tests.released.changed import REMEASURED, RENAMED, UPGRADES
from tests.support import real_weights
from ui.course import course, read_lesson

FOLDER = Path(__file__).parent
# A later release adds a record beside these. The digests never change.
SHA256 = {
    "a55bc02": "b2133c81841fc633218beacef39b90d6d3e918d529929576a858b22bbba06704",
    "e527030": "3ca923bf9ad49208c726182f03d4edde8f0106e3b44d79b03ccca36bd52c869d",
}
TEXTS = {release: (FOLDER / f"{release}.json").read_text(encoding="utf-8") for release in SHA256}
RECORDS = {release: json.loads(text) for release, text in TEXTS.items()}
DOCUMENTED = RECORDS["e527030"]


def assert_same_results(now, released, where, tolerance=1e-9):
    """A later release may add results. None is an undefined one."""
    for key, value in released.items():
        if not any(re.match(x, where) and re.fullmatch(keys, key) for x, keys in REMEASURED):
            assert now[key] == (value and pytest.approx(value, rel=tolerance, abs=0)), key
        assert key in now


def upgraded(recorded):
    """The call, command or link after the upgrade step for a default that it relied on."""
    for pattern, replacement in UPGRADES:
        recorded = re.sub(pattern, replacement, recorded)
    return recorded


@pytest.mark.parametrize("release", SHA256)
def test_the_record_is_untouched(release):
    assert hashlib.sha256(TEXTS[release].encode()).hexdigest() == SHA256[release]


@pytest.mark.parametrize("name", DOCUMENTED["functions"])
def test_a_function_takes_every_call_that_it_took(name):
    released, now = DOCUMENTED["functions"][name], observe.parameters(observe.evaluated(name))
    positional = [p[0] for p in released if p[1] == "POSITIONAL_OR_KEYWORD"]
    assert [p[0] for p in now[: len(positional)]] == positional
    by_name = {parameter: (kind, default) for parameter, kind, default in now}
    for parameter, kind, default in released:
        kind_now, default_now = by_name.pop(parameter)
        assert kind_now == kind
        assert default is None or default_now is not None
    required = [n for n, (kind, default) in by_name.items() if not default and "VAR" not in kind]
    assert required == []


@pytest.mark.parametrize("expression", DOCUMENTED["attributes"])
def test_a_returned_object_keeps_its_attributes(expression):
    names = {RENAMED.get(name, name) for name in DOCUMENTED["attributes"][expression]}
    assert names <= set(dir(observe.evaluated(expression)))


@pytest.mark.parametrize("call", DOCUMENTED["calls"])
def test_a_call_gives_its_results(call):
    now = observe.values(observe.evaluated(upgraded(call)))
    assert_same_results(now, DOCUMENTED["calls"][call], call)


@pytest.mark.parametrize("command", DOCUMENTED["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(DOCUMENTED["flags"][command]) <= set(observe.flags(command))


@pytest.mark.parametrize("command", DOCUMENTED["commands"])
def test_a_command_gives_its_json(command):
    now, released = observe.command_output(upgraded(command)), DOCUMENTED["commands"][command]
    assert set(released["keys"]) <= set(now["keys"])
    assert now["why"] == released["why"]
    assert_same_results(now["results"], released["results"], command)


@pytest.mark.parametrize("name", DOCUMENTED["exercises"])
def test_a_number_keeps_its_exercise(name):
    now, released = observe.exercise(*name.split()), DOCUMENTED["exercises"][name]
    assert released["inputs"].items() <= now["inputs"].items()
    assert (now["result"], now["answer"]) == (released["result"], pytest.approx(released["answer"]))


@pytest.mark.parametrize(
    ("link", "released"),
    [
        pytest.param(link, results, id=f"{release} {link[:50]}")
        for release, record in RECORDS.items()
        for link, results in record["links"].items()
    ],
)
def test_a_link_opens_whole(link, released):
    results, kept = observe.visit(upgraded(link))
    assert dict(parse_qsl(link.partition("?")[2])).items() <= kept.items()
    assert_same_results(results, released, link)


def lesson_files():
    for release, record in RECORDS.items():
        for name, stored in record["lesson_files"].items():
            marks = [pytest.mark.model] if 'source = "model"' in stored["text"] else []
            yield pytest.param(name, stored, id=f"{release} {name}", marks=marks)


@pytest.mark.parametrize(("name", "stored"), list(lesson_files()))
def test_a_lesson_file_opens_whole_and_keeps_its_name(name, stored, tmp_path):
    (tmp_path / name).write_text(stored["text"], encoding="utf-8")
    lesson = read_lesson(tmp_path / name)
    if needs_model := lesson.inputs.get("source") == "model":
        real_weights()
    assert (lesson.page, lesson.name) in [(ours.page, ours.name) for ours in course()]
    with mock.patch("ui.state.inputs.lessons_of", return_value={lesson.name: lesson}):
        results, kept = observe.visit(link := f"{lesson.page}?lesson={lesson.name}")
    assert {key: x for key, x in lesson.inputs.items() if x}.items() <= kept.items()
    # A real model works in float32, whose last digits differ between machines.
    assert_same_results(results, stored["results"], link, 1e-3 if needs_model else 1e-9)
