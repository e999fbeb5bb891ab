"""What another value of one of BLEU's settings does to this input, in a phrase for `why`."""

from ...working.explanation import Explanation
from ...working.terms import Given, Step, walk
from ...working.values import as_typed, joined

_FOR_AN_UNMATCHED_ORDER = {
    "none": "it does not smooth, so the score is 0",
    "exp": "it counts half a match instead, as nltk’s method3 does",
    "floor": "it counts 0.1 of a match instead, as nltk’s method1 does",
    "tiny": "it puts a tiny number in place of that 0",
    "method4": "it counts part of a match instead, more for a longer candidate",
}
_FOR_EVERY_ORDER = {
    "add-k": "it adds 1 to the matches and totals from 2-grams up, as nltk’s method2 does",
    "add-one": "it adds 1 to the matches and totals of every order",
    "method5": "method5 averages each precision with its neighbours, which "
    "raises even those that are not 0",
    "method6": "method6 mixes a guess into each precision from 3-grams up",
    "method7": "method7 fills in any 0, then averages each precision with its neighbours",
}


def _unsmoothed(precision: Step) -> Step:
    return _unsmoothed(precision.replaces) if precision.replaces else precision


def _precisions(e: Explanation[object]) -> dict[int, Step]:
    return {n: _unsmoothed(e[f"p{n}"]) for n in range(1, e.settings["max_order"] + 1)}


def smoothing(ours: Explanation[object], theirs: Explanation[object]) -> str:
    method = theirs.settings["smoothing"]
    if method in _FOR_EVERY_ORDER:
        return _FOR_EVERY_ORDER[method]
    unmatched = [n for n, precision in _precisions(theirs).items() if precision.value == 0]
    if not unmatched:
        return ""
    return f"no run of {unmatched[0]} words matches, and {_FOR_AN_UNMATCHED_ORDER[method]}"


def effective_order(ours: Explanation[object], theirs: Explanation[object]) -> str:
    verb = "leaves out" if theirs.settings["effective_order"] else "keeps"
    return f"it {verb} the orders that the candidate is too short for"


def reference_length(ours: Explanation[object], theirs: Explanation[object]) -> str:
    parts = (part for part in walk(theirs["brevity_penalty"]) if isinstance(part, Given))
    lengths = [part.value for part in parts if part.symbol and part.symbol.base == "r"]
    which = {
        "closest": "the reference closest in length",
        "closest-first": "the first of the references closest in length",
        "shortest": "the shortest reference",
    }[theirs.settings["reference_length"]]
    says = f"its brevity penalty goes by {which}"
    return f"{says}, so r = {lengths[0]}" if lengths else f"{says}, so nothing is taken off"


def orders(ours: Explanation[object], theirs: Explanation[object]) -> str:
    weights = theirs.settings["weights"] or [1] * theirs.settings["max_order"]
    used = {n: weight for n, weight in enumerate(weights, 1) if weight}
    if len(used) == 1:
        return f"all the weight is on one order, so only {min(used)}-grams count"
    says = f"it counts {joined([f'{n}-grams' for n in used])}"
    if theirs.settings["weights"] and sum(weights) != 1:
        says += f", with weights that add up to {as_typed(sum(weights))}, not 1"
    return says
