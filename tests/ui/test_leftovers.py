"""Streamlit keeps a run's callbacks after its tab closes, so they must not hold its working."""

import gc
from types import FunctionType, ModuleType

import pytest

from metrics import Explanation
from metrics.core.explanation import Outline
from metrics.core.terms import Step
from tests.support import VIEWS, run_page
from ui.state.memory import Memory

EXPANDERS = "libraries", "export"


def held_outside_the_budget(root):
    found, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) in found or isinstance(thing, type | ModuleType | Memory):
            continue
        found[id(thing)] = thing
        if isinstance(thing, FunctionType):
            # Its globals belong to the whole process.
            waiting += [thing.__closure__, thing.__defaults__]
        else:
            waiting += gc.get_referents(thing)
    return found.values()


@pytest.mark.parametrize("page, query", VIEWS, ids=str)
def test_a_finished_run_holds_no_working_outside_the_budget(page, query):
    app = run_page(page, EXPANDERS, **query, why="0.123456789")
    kinds = {type(thing) for thing in held_outside_the_budget(app.session_state)}
    assert "_Widget" in {kind.__name__ for kind in kinds}, "the search did not reach the callbacks"
    assert kinds & {Explanation, Outline, Step} == set()
