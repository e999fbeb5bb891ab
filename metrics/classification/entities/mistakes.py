"""The mistakes that people make with entity F1, and how to read other libraries' output."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from ...checks import quoted
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import (
    COMMON,
    RARE,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
    on_paper,
)
from ...core.printout import Clues, Printout
from ...core.terms import Term, given, total
from ...formulas.f1 import f1_mistakes, harmonic_mean, wrong_f1_answers
from ..report import read_report
from .formula import f1_read, scores
from .spans import FOUND, MISSED, OUTSIDE, WRONG_BOUNDARY, WRONG_TYPE, Counts, Tagging

Entities = Explanation[Tagging]
SCORES = "precision", "recall", "f1"
MOST_TYPES_TRIED = 30


def _swapped(e: Entities) -> Arguments:
    return {"actual": e.inputs["predicted"], "predicted": e.inputs["actual"]}


def _sentences_joined(e: Entities) -> Arguments | None:
    if len(e.inputs["actual"]) == 1:
        return None
    return {name: [list(chain.from_iterable(side))] for name, side in e.inputs.items()}


def _by_tag(e: Entities, with_outside: bool, prefixes: bool = True) -> list[Counts]:
    """Return token-level counts with each tag as a class of its own, as in scikit-learn."""
    pairs = Counter(zip(e.detail.gold.side.tags, e.detail.predicted.side.tags, strict=True))
    gold, predicted, right = Counter[str](), Counter[str](), Counter[str]()
    for pair, times in pairs.items():
        true, guess = (tag if prefixes or tag == OUTSIDE else tag[1:] for tag in pair)
        gold[true] += times
        predicted[guess] += times
        right[true] += times if true == guess else 0
    tags = [tag for tag in gold | predicted if with_outside or tag != OUTSIDE]
    return [Counts(right[x], predicted[x] - right[x], gold[x] - right[x]) for x in tags]


def _micro(each: list[Counts], key: str) -> Term | None:
    return scores(Counts(*map(sum, zip(*each, strict=True))))[key].formula if each else None


def _macro(each: list[Counts], key: str, weighted: bool = False) -> Term | None:
    """Return the macro or the weighted average.

    As in the libraries, undefined scores count as 0.
    """
    weights = [counts.tp + counts.fn if weighted else 1 for counts in each]
    if not any(weights):
        return None
    by_counts = {counts: scores(counts)[key] for counts in set(each)}
    results = [by_counts[counts] for counts in each]
    parts = [w * x.number if x.defined else 0 for w, x in zip(weights, results, strict=True)]
    return total(parts, "weight × score" if weighted else "score") / sum(weights)


def _types(e: Entities) -> list[Counts]:
    return list(e.detail.by_type().values())


def _f1_of_macros(e: Entities, _: str) -> Term | None:
    precision, recall = _macro(_types(e), "precision"), _macro(_types(e), "recall")
    return harmonic_mean(precision, recall) if precision and recall else None


def _without_types(e: Entities, key: str) -> Term:
    (tp, fp, fn), more = e.detail.counts, e.detail.gold.marks.count(WRONG_TYPE)
    return scores(Counts(tp + more, fp - more, fn - more))[key].formula


def _by_overlap(e: Entities, key: str) -> Term:
    def share(marks: list[str], name: str) -> Term:
        touching = sum(mark in (FOUND, WRONG_TYPE, WRONG_BOUNDARY) for mark in marks)
        return given("overlapping", touching) / given(name, len(marks))

    precision, recall = (
        share(e.detail.predicted.marks, "predicted"),
        share(e.detail.gold.marks, "actual"),
    )
    return {"precision": precision, "recall": recall, "f1": harmonic_mean(precision, recall)}[key]


def _counted_once(e: Entities, key: str) -> Term:
    return scores(e.detail.counts._replace(fn=e.detail.gold.marks.count(MISSED)))[key].formula


def _accuracy_without_outside(e: Entities, _: str) -> Term | None:
    return _micro(_by_tag(e, with_outside=False), "recall")


def _one_type(e: Entities) -> Iterator[FormulaMistake[Tagging]]:
    def work(counts: Counts, _: Entities, key: str) -> Term:
        return scores(counts)[key].formula

    for kind, counts in islice(e.detail.by_type().items(), MOST_TYPES_TRIED):
        says = f"that is the score of the type {quoted(kind)} alone"
        yield FormulaMistake(says, SCORES, partial(work, counts), rarity=RARE)


def _mistake(
    says: str,
    work: Callable[[Entities, str], Term | None],
    in_code: bool = False,
    to_student: str = "",
) -> FormulaMistake[Tagging]:
    return FormulaMistake(says, SCORES, work, heavy=True, in_code=in_code, to_student=to_student)


_BY_TOKEN = _mistake(
    "each token is scored by its tag, not each entity; O is left out",
    lambda e, key: _micro(_by_tag(e, with_outside=False), key),
    to_student="You scored each tag. Join the tags into entities first.",
)
_TYPES_IGNORED = _mistake(
    "types are ignored, so the right boundaries are enough",
    _without_types,
    to_student="You accepted an entity of the wrong type.",
)
_OVERLAP = _mistake(
    "a span that overlaps an actual entity counts as correct",
    _by_overlap,
    to_student="You gave credit for an overlap. An entity counts only if its whole span matches.",
)
_COUNTED_ONCE = FormulaMistake(
    "a wrong type or boundary counts only as a false positive, not as a false negative too",
    ["recall", "f1"],
    _counted_once,
    to_student="You counted a wrong type or boundary once. It is both a false positive and "
    "a false negative.",
)
MISTAKES: Mistakes[Tagging] = [
    InputMistake("the actual and the predicted tags are swapped", _swapped, rarity=COMMON),
    InputMistake(
        "the sentences are joined into one, so an entity can run on into the next",
        _sentences_joined,
        in_code=True,
    ),
    _BY_TOKEN,
    _mistake(
        "each token is scored by its type, without B- and I-; O is left out",
        lambda e, key: _micro(_by_tag(e, with_outside=False, prefixes=False), key),
    ),
    _mistake(
        "each token is scored, with the macro average over tags; O is left out",
        lambda e, key: _macro(_by_tag(e, with_outside=False), key),
        in_code=True,
    ),
    _mistake(
        "each token is scored, with the macro average over tags, O included",
        lambda e, key: _macro(_by_tag(e, with_outside=True), key),
        in_code=True,
    ),
    _mistake(
        "each token is scored, with the weighted average over tags, O included",
        lambda e, key: _macro(_by_tag(e, with_outside=True), key, weighted=True),
        in_code=True,
    ),
    _mistake(
        "the score is the macro average, the unweighted mean over types",
        lambda e, key: _macro(_types(e), key),
    ),
    _mistake(
        "the score is the weighted average, which weights each type by its actual entities",
        lambda e, key: _macro(_types(e), key, weighted=True),
    ),
    FormulaMistake(
        "F1 is computed from the macro precision and the macro recall",
        ["f1", "macro_f1"],
        _f1_of_macros,
        heavy=True,
    ),
    _TYPES_IGNORED,
    _OVERLAP,
    _COUNTED_ONCE,
    FormulaMistake(
        "tokens whose actual tag is O are left out",
        ["token_accuracy"],
        _accuracy_without_outside,
        heavy=True,
    ),
    _one_type,
    *f1_mistakes("f1"),
]


def wrong_answers(e: Explanation[Tagging], key: str) -> Iterator[WrongAnswer]:
    if e.settings["strict"]:
        yield WrongAnswer(
            "You kept a span that starts with I-. Strict mode drops it.",
            f1_read(e.detail, "lenient"),
        )
    else:
        yield WrongAnswer(
            "You dropped a span that starts with I-. Lenient mode keeps it.",
            f1_read(e.detail, "strict"),
        )
    yield from on_paper(e, key, _COUNTED_ONCE, _OVERLAP, _TYPES_IGNORED, _BY_TOKEN)
    yield WrongAnswer(
        "That is the token accuracy, which scores tags and not entities.", e["token_accuracy"]
    )
    yield WrongAnswer("You averaged over the types. Pool all the entities instead.", e["macro_f1"])
    yield from wrong_f1_answers(e["precision"], e["recall"])


def clues(e: Explanation[object], printout: Printout) -> Clues | None:
    if not (report := read_report(printout)) or not report.averages:
        return None
    # The first average is the micro average, unless the report covers every tag, including O.
    results = next(iter(report.averages.values())).scores()
    if report.accuracy:
        results["token_accuracy"] = report.accuracy["accuracy"]
    return Clues(results, is_a_report=True)
