"""The mistakes that people make with ROUGE, and how to read other libraries' output.

The module also estimates what it costs `why` to score again. The mistakes for a test set are last.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...core.budget import FORMULA, Budget, Rescore
from ...core.evidence import Highlights
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import FormulaMistake, InputMistake, Mistakes, WrongAnswer, on_paper
from ...core.printout import Clues, Printout
from ...core.progress import Progress
from ...core.terms import Step, Term, apply, because, given, typed
from ...formulas.f1 import f1_mistakes, wrong_f1_answers
from ...text.matching import each_ngram
from ...text.texts import Text
from ..inputs import AS_TEXTS
from ..mistakes import (
    each_text,
    first_references_only,
    one_reference,
    special_tokens,
    subword_marks,
    when_too_short,
    wrong_texts,
)
from ..pooling import Pooled, segment_mean, short_as_zero
from ..settings import estimate_tokens, every_text, slowness
from .formula import RougeWorking, Scores
from .ngrams import MOST_LISTED
from .score import ScoreSegment, rouge, segment_scores, work_out
from .settings import RougeSettings, rouge_settings

COCO_DESCRIPTION = "ROUGE-L as in coco-caption, whose F has β = 1.2"
COCO_EFFECT = "recall weighs more than precision, where F1 weighs them alike"
# coco-caption only splits at spaces, though most callers have lowercased the text and removed its
# punctuation beforehand.
COCO_SPLIT_AT_SPACES: Arguments = {"variant": "L", "tokenizer": "whitespace", "lowercase": False}


def coco_f_score(each: Sequence[Scores]) -> Term:
    """Return coco-caption's F-score, with β = 1.2.

    It combines the best precision and the best recall, even if they come from different references.
    """
    precision, recall = (
        apply("max", *scores) if len(scores) > 1 else scores[0]
        for scores in ([x.precision for x in each], [x.recall for x in each])
    )
    if not (precision.float_or_none and recall.float_or_none):
        return because(0, "nothing matches")
    beta = typed("β", 1.2)
    return (1 + beta**2) * precision * recall / (recall + beta**2 * precision)


def coco_rouge(e: Explanation[RougeWorking], _: str) -> Term:
    return coco_f_score(e.detail.each)


# One unit of the budget pays for this many cells of a table, or this many backtracking steps.
_CELLS_PER_UNIT, _STEPS_PER_UNIT = 100, 10


def _cost_of_overlap(candidate: Text, reference: Text, settings: RougeSettings) -> int:
    m, n = len(reference), len(candidate)
    cost = FORMULA // 2 + (m + n) // 3
    if settings.family == "W":
        cost += m * n // _CELLS_PER_UNIT + min(m, n) * 3
    if settings.family in ("S", "SU"):
        reach = max(m, n) if settings.distance is None else settings.distance + 1
        cost += min(max(m, n) * reach, MOST_LISTED) + m + n
    if settings.family == "Lsum" or (settings.like_perl and settings.family in ("L", "W")):
        cost += (m * len(candidate.lines) + n * len(reference.lines)) * 2 // _STEPS_PER_UNIT
    return cost


def rescorer(e: Explanation[RougeWorking], keys: Sequence[str], budget: Budget) -> Rescore:
    tokens = estimate_tokens(every_text(e))

    def rescore(changes: Arguments) -> Explanation[object]:
        inputs = {name: changes.get(name, value) for name, value in e.inputs.items()}
        chosen = {name: x for name, x in {**e.settings, **changes}.items() if name not in inputs}
        settings, typed = rouge_settings(**chosen), [inputs["candidate"], *inputs["references"]]
        # The texts are tokenized twice: here, to estimate the cost, and again for the score.
        budget.spend(tokens * slowness(settings.tokenizer, settings.stem))
        ours, *theirs = (Text("Reference", text, settings.tokenizing) for text in typed)
        if max(map(len, [ours, *theirs])) <= settings.token_limit:
            budget.spend(sum(_cost_of_overlap(ours, text, settings) for text in theirs))
        return rouge(**inputs, **chosen, progress=budget.progress)

    return rescore


Rouge = Explanation[RougeWorking]


def _sentence_a_line(e: Rouge) -> Arguments | None:
    if e.settings["variant"][0] != "L":
        return None
    return each_text(e, lambda text: re.sub(r"(?<=[.!?]) +", "\n", text)) | {"variant": "Lsum"}


def _as_sets(e: Rouge, key: str) -> Term | None:
    """Return the score that comes out if each distinct n-gram is counted only once."""
    variant, w = e.settings["variant"], e.detail
    if variant[0] not in "123456789L":
        return None
    order = int(variant) if variant.isdecimal() else 1
    ours, theirs = (set(each_ngram(t.tokens, order)) for t in (w.candidate, w.references[0]))
    shared = ours & theirs
    if variant[0] == "L":
        picture = w.overlaps[0].describe().evidence[0]
        assert isinstance(picture, Highlights)
        marked = picture.passages[1]
        shared = {(marked.tokens[m.positions[0]],) for m in marked.marks if m.state != "unmatched"}
    h, m, n = (
        given("matches", len(shared)),
        given("in reference", len(theirs)),
        given("in candidate", len(ours)),
    )
    return {"recall": h / m, "precision": h / n, "f1": 2 * h / (m + n)}[key]


def _as_pltrdy(e: Rouge, key: str) -> Term | None:
    """Return the score that the PyPI package `rouge` gives.

    That package keeps letter case, ends a sentence at each full stop, and ignores repeats.
    """
    variant = "Lsum" if e.settings["variant"] == "L" else e.settings["variant"]
    if variant[0] not in "123456789L":
        return None
    texts = each_text(e, lambda text: text.replace("\n", " ").replace(".", "\n"))
    as_typed = rouge(**texts, **AS_TEXTS, variant=variant, tokenizer="whitespace", lowercase=False)
    return _as_sets(as_typed, key)


def _coco(says: str, under: Arguments) -> FormulaMistake[RougeWorking]:
    description = COCO_DESCRIPTION + says
    return FormulaMistake(
        description, ["f1"], coco_rouge, under=under, effect=COCO_EFFECT, in_code=True
    )


_PLTRDY = "the PyPI package rouge (pltrdy), which is case-sensitive and counts each n-gram once"
_AS_SETS = FormulaMistake(
    "each distinct n-gram is counted only once",
    Scores._fields,
    _as_sets,
    heavy=True,
    to_student="You counted a repeated n-gram only once.",
)
MISTAKES: Mistakes[RougeWorking] = [
    *wrong_texts(),
    InputMistake(
        "ROUGE-Lsum with each sentence on its own line",
        _sentence_a_line,
        goes_with=["preset", "stem"],
    ),
    subword_marks,
    special_tokens,
    _coco("", {"variant": "L"}),
    _coco(", on words split at spaces", COCO_SPLIT_AT_SPACES),
    _AS_SETS,
    FormulaMistake(_PLTRDY, Scores._fields, _as_pltrdy, heavy=True),
    *f1_mistakes("f1"),
]


def size(e: Rouge) -> int:
    """Estimate the cost of a mistake that scores again, perhaps with a line for each sentence."""
    texts = every_text(e)
    lines = sum(text.count(".") + text.count("\n") + 1 for text in texts)
    return estimate_tokens(texts) * (2 + lines // 20)


def slack(e: Rouge, result: Step) -> float:
    """Return the extra tolerance to allow when a result is compared with the user's number.

    ROUGE-1.5.5 needs some, because it computes F1 from a precision and recall that it has rounded.
    """
    return 2e-5 if e.detail.settings.like_perl and result.title == "F1" else 0


def preset_difference(start: Rouge, end: Rouge) -> str:
    perl = start.detail.settings.like_perl or end.detail.settings.like_perl
    if perl and start.detail.settings.family != "N":
        return "the Perl script’s own rule for this variant"
    return when_too_short(start, end)


_OTHER_SIDE = {
    "precision": ("recall", "You divided by the reference’s total. That gives the recall."),
    "recall": ("precision", "You divided by the candidate’s total. That gives the precision."),
}
_COUNTED = {"1": "unigrams", "2": "bigrams", "L": "the longest common subsequence"}
_WRONG_RULES = {
    "pooled": "You added up the counts of both references.",
    "best-f": "You kept only the better reference.",
    "mean": "You averaged the scores against the two references.",
}


def wrong_answers(e: Explanation[RougeWorking], key: str) -> Iterator[WrongAnswer]:
    if len(e.inputs["references"]) > 1:
        for rule, says in _WRONG_RULES.items():
            other = rouge(**e.inputs, **{**e.settings, "several": rule})
            yield WrongAnswer(f"{says} The question gives another rule.", other[key])
        yield from one_reference(rouge, e, key)
    else:
        yield from on_paper(e, key, _AS_SETS)
    if key in _OTHER_SIDE:
        side, says = _OTHER_SIDE[key]
        yield WrongAnswer(says, e[side])
        yield WrongAnswer(f"That is F1. The question asks for the {key} alone.", e["f1"])
    else:
        yield from wrong_f1_answers(e["precision"], e["recall"])
    for variant, counted in _COUNTED.items():
        other = rouge(**e.inputs, **{**e.settings, "variant": variant})
        yield WrongAnswer(f"You counted {counted}, which gives {other.title}.", other[key])


_VARIANT = re.compile(r"rouge_?([1-9]|lsum|l)(?:_|$)")
_SCORES = "f1", "precision", "recall"


def printed_variants(printout: Printout) -> dict[str, dict[str, str]]:
    """Return the scores of each ROUGE variant in a printout. A lone number is taken as the F1."""
    found = {}
    for name, numbers in printout.numbers.items():
        if named := _VARIANT.match(name):
            # rouge_score's aggregator prints a low, a middle and a high estimate.
            scores = printout.named(_SCORES, f"{named[0]}mid_") or printout.named(_SCORES, named[0])
            if scores or name == named[0]:
                found[named[1].replace("l", "L")] = scores or {"f1": numbers[0]}
    return found


def library_of(printout: Printout) -> dict[str, str]:
    """Return the preset that a printout points to, if any.

    Only rouge_score, and the libraries that follow it, write "fmeasure" or "rougeLsum".
    """
    return {"preset": "rouge-score"} if re.search("fmeasure|rougeLsum", printout.text) else {}


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    if variants := printed_variants(printout):
        own = e.settings["variant"]
        variant = own if own in variants else next(iter(variants))
        settings = {**library_of(printout), "variant": variant}
        return Clues(variants[variant], settings, lambda x: [x.settings["variant"] == variant])
    scores = printout.named(_SCORES, "mid_") or printout.named(_SCORES)
    return Clues(scores, library_of(printout)) if scores else None


def corpus_size(e: Explanation[Any]) -> int:
    """Estimate the cost of scoring a whole test set under one variant."""
    texts = every_text(e)
    return estimate_tokens(texts) + (len(texts) - len(e.inputs["candidates"])) * FORMULA // 3


def scoring_by(pick: Callable[[RougeWorking], Term]) -> ScoreSegment:
    """Return a function that scores a segment by the term that `pick` selects, instead of F1."""
    return lambda ours, theirs, settings: pick(work_out(ours, theirs, settings)).float_or_none


def mean_over_segments(
    inputs: Arguments, settings: RougeSettings, progress: Progress | None, score: ScoreSegment
) -> Step:
    [scores] = segment_scores(inputs, [settings], progress, score)
    counted = short_as_zero(scores, inputs, settings.tokenizing)
    return segment_mean(f"ROUGE-{settings.variant}", counted)


def _mean_of(name: str) -> FormulaMistake[Pooled]:
    def work(e: Explanation[Pooled], _: str) -> Term:
        score = scoring_by(lambda working: getattr(working.scores, name))
        return mean_over_segments(e.inputs, rouge_settings(**e.settings), None, score).formula

    return FormulaMistake(f"the mean of the {name}, not of the F1", ["rouge"], work, heavy=True)


CORPUS_MISTAKES: Mistakes[Pooled] = [
    _mean_of("recall"),
    _mean_of("precision"),
    InputMistake("only the first reference is used", first_references_only),
    subword_marks,
    special_tokens,
]
