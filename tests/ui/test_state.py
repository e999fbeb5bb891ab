"""The parts of ui/state/ that need no page."""

import time

import numpy as np
import pytest

from metrics import InputError
from metrics.core.routes import LONGEST_LINK
from ui.state import memory
from ui.state.address import address_of, fits, read_address
from ui.state.footprint import footprint
from ui.state.history import PageInput, Upload
from ui.views.class_names import Named, Naming, grid_text, renamed

MB = 2**20


@pytest.fixture
def visit(monkeypatch):
    """Makes visits that share a budget of 3.5 MB with each other, and with no other test's."""
    monkeypatch.setattr(memory, "BUDGET", 3.5 * MB)
    monkeypatch.setattr(memory, "_stores", memory.WeakSet())
    monkeypatch.setattr(memory, "_tally", memory._Tally())
    monkeypatch.setattr(memory, "RECOUNT_SECONDS", 3_600)

    def new(is_open=True, idle_for=0):
        store = memory.Memory(lambda: is_open)
        store.keep_file("file", np.random.default_rng(0).bytes(MB))
        store.run_began = time.monotonic() - idle_for
        return store

    return new


def test_closed_visits_lose_their_files_first_and_then_idle_ones(visit):
    active, idle, closed = visit(), visit(idle_for=memory.IDLE_SECONDS + 1), visit(is_open=False)
    newcomers = []
    for expected in [True, True, False], [True, False, False], [False, False, False]:
        newcomers.append(visit())
        assert ["file" in store.kept for store in (active, idle, closed)] == expected
    assert all(store.has("file") for store in newcomers)


def test_work_is_dropped_before_a_file_and_is_done_again(visit):
    first, done = visit(), []

    def work():
        done.append(True)
        return np.ones(2 * MB, np.uint8)

    first.remember("work", 1, work)
    first.remember("work", 1, work)
    assert len(done) == 1
    second = visit()
    assert first.has("file") and second.has("file")
    first.remember("work", 1, work)
    assert len(done) == 2


def test_a_closed_visit_keeps_only_its_file_from_the_next_count_on(visit, monkeypatch):
    closed = visit(is_open=False)
    download = closed.lend("download", lambda: "text")
    visit()
    assert download() == "text"
    monkeypatch.setattr(memory, "RECOUNT_SECONDS", 0)
    visit()
    assert list(closed.kept) == ["file"]
    with pytest.raises(InputError, match="free memory"):
        download()


def test_one_key_in_two_visits_is_two_things(visit):
    first, second = visit(), visit()
    first.keep_file("mine", b"private")
    first.remember("work", 1, lambda: "first")
    assert second.file("mine") is None
    assert second.remember("work", 1, lambda: "second") == "second"


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (lambda: np.zeros(100_000)[::2], 800_000),
        # A pointer of 8 bytes for each item, and 49 bytes beside its characters for each string.
        (lambda: [f"{n:051}" for n in range(100_000)], 10_800_000),
        (lambda: ["one label"] * 100_000, 800_000),
    ],
)
def test_footprint_is_near_the_true_size(make, size):
    assert footprint(make()) == pytest.approx(size, rel=0.1)


def test_an_address_names_what_it_cannot_hold():
    fields = {"table": "sample", "other": "sample", "at": ""}
    given = PageInput({"table": "x" * LONGEST_LINK, "other": "sample", "at": "3"})
    given.files["other"] = Upload("mine.csv", "key")
    address = address_of(given, fields)
    assert address == {"at": "3", "other_file": "mine.csv", "too_long": "table"}
    again = read_address(address, fields, {})
    assert (again.values["table"], again.lost) == ("", ["table"])
    assert (again.files, again.complaints) == ({"other": Upload("mine.csv", "")}, [])


def keystrokes(text):
    return [text[:end] for end in range(len(text) + 1)]


SAME = "1 2 3; 4 5 6; 7 8 9"


@pytest.mark.parametrize(
    ("edits", "grid"),
    [
        (["a, c"], SAME),
        (["b, c, d"], SAME),
        (["a, renamed, c"], SAME),
        (["a, a, c"], SAME),
        (keystrokes("cow, bee, ant"), SAME),
        # On the way, this is the old names in another order.
        (keystrokes("c, b, ant"), SAME),
        (["c, a, b"], "9 7 8; 3 1 2; 6 4 5"),
        (keystrokes("c, a, b"), "9 7 8; 3 1 2; 6 4 5"),
        (["x, y, z", "z, x, y"], "9 7 8; 3 1 2; 6 4 5"),
        (["c, a, b", "cow, a, b"], "9 7 8; 3 1 2; 6 4 5"),
        (["c, a, b", None, "c, a, bee"], "9 7 8; 3 1 2; 6 4 5"),
        (["a, c", "a, c, b"], "1 3 2; 7 9 8; 4 6 5"),
        (keystrokes("a, new, b, c"), "1 0 2 3; 0 0 0 0; 4 0 5 6; 7 0 8 9"),
        (["w, x, y, z"], "1 2 3 0; 4 5 6 0; 7 8 9 0; 0 0 0 0"),
        (["a, b, c, d", None, "a, b, c"], SAME),
    ],
)
def test_classes_are_renamed_by_position_and_reordered_by_name(edits, grid):
    """None is a pause."""
    counts = [["1", "2", "3"], ["4", "5", "6"], ["7", "8", "9"]]
    naming, clock = Naming([Named(["a", "b", "c"], counts)]), 100
    for edit in edits:
        clock += 60 if edit is None else 0.5
        naming = naming if edit is None else renamed(naming, edit, clock)
    assert grid_text(naming.earlier[-1].counts) == grid


@pytest.mark.parametrize(("character", "encoded"), [("a", 1), ("&", 3), ("😀", 12)])
def test_a_query_fits_a_link_up_to_its_last_encoded_character(character, encoded):
    most = (LONGEST_LINK - len("text=")) // encoded
    assert fits({"text": character * most})
    assert not fits({"text": character * (most + 1)})
