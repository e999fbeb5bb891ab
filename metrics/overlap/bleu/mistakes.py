"""The mistakes that people make with BLEU, and how to read other libraries' output.

The module starts with `rescorer`, which lets `why` try other settings without counting again.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import limits
from ...core.budget import FORMULA, Budget
from ...core.explanation import Arguments, Explanation
from ...core.mistakes import (
    COMMON,
    RARE,
    USUAL,
    FormulaMistake,
    InputMistake,
    Mistakes,
    WrongAnswer,
    on_paper,
)
from ...core.printout import Clues, Printout
from ...core.terms import Term, exp, given, ln, mean, sqrt
from ...core.values import joined
from ...formulas.batches import batch_mistakes
from ...text.matching import each_ngram
from ...text.tokenizers import TOKENIZERS, Tokenizer
from ..mistakes import (
    each_text,
    first_references_only,
    one_reference,
    special_tokens,
    subword_marks,
    swapped_sets,
    wrong_texts,
)
from ..pooling import segment_mean
from ..settings import estimate_tokens, every_text, slowness
from .formula import BleuCounts, BleuSteps, Tally, bleu_steps
from .score import bleu, pooled_bleu, pooled_steps, segment_tallies
from .settings import (
    NEIGHBOUR_ORDER,
    PRESETS,
    SMOOTHINGS,
    BleuSettings,
    bleu_keywords,
    bleu_settings,
    defaults_of,
)

Rows = NDArray[np.int32]
# The fixed cost of a segment in budget units, on top of the cost of its tokens.
_SEGMENT_COST = 2


@dataclass(frozen=True, eq=False)
class Recounted:
    """The statistics of a test set, one row per segment, with the settings to score them under."""

    counted: Rows
    settings: BleuSettings

    def _steps(self, rows: Rows, name: str) -> BleuSteps:
        def tally(part: Rows) -> Tally:
            first_total = 2 + (part.shape[1] - 2) // 2
            totals = np.maximum(part[:, first_total:], self.settings.fewest_ngrams)
            return Tally.of([*part[:, :first_total].sum(0).tolist(), *totals.sum(0).tolist()])

        total = tally(rows)
        last = tally(rows[-1:]) if len(rows) > 1 else total
        return pooled_steps(total, last, self.settings, name)

    @property
    def lengths(self) -> list[int]:
        """The total length of the candidates, and the total of the chosen reference lengths."""
        return list(self.counted[:, :2].sum(0).tolist())

    def steps(self, name: str) -> BleuSteps:
        return self._steps(self.counted, name)

    def batches(self, size: int) -> Iterator[float | None]:
        """Yield the BLEU of each batch of `size` segments, or None where it is undefined."""
        for start in range(0, len(self.counted), size):
            yield self._steps(self.counted[start : start + size], "BLEU").bleu.float_or_none


def as_test_set(inputs: Arguments) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    if "candidates" in inputs:
        return inputs["candidates"], inputs["references"]
    return [inputs["candidate"]], [inputs["references"]]


def rescorer(
    e: Explanation[Any], keys: Sequence[str], budget: Budget
) -> Callable[[Arguments], Explanation[Recounted]]:
    """Return a function that scores a candidate or a test set again with changed arguments.

    The function reuses the n-gram counts where it can. The explanations that it returns have new
    results, but no story of their own.
    """
    name = e["bleu"].title.rpartition("-")[0]
    candidates, references = as_test_set(e.inputs)
    size = estimate_tokens(every_text(e))
    has_several = any(len(row) > 1 for row in references)
    kept: dict[object, tuple[Rows, Arguments]] = {}

    def rescore(changes: Arguments) -> Explanation[Recounted]:
        inputs = {key: changes.get(key, value) for key, value in e.inputs.items()}
        settings = bleu_settings(**bleu_keywords({**e.settings, **changes}))
        counting: Arguments = {
            "tokenizer": settings.tokenizer,
            "lowercase": settings.lowercase,
            "reference_length": settings.reference_length if has_several else "closest",
            "max_order": max(settings.max_order, NEIGHBOUR_ORDER),
        }
        # The cache is keyed by the texts' ids, which is safe because `kept` keeps the texts alive.
        key = *map(id, inputs.values()), *counting.values()
        if key not in kept:
            budget.spend(size * slowness(settings.tokenizer) + _SEGMENT_COST * len(candidates))
            counted_under = bleu_settings("textbook", weights=None, **counting)
            pooled = pooled_bleu(counted_under, budget.progress, *as_test_set(inputs)).detail
            kept[key] = np.array(pooled.statistics, dtype=np.int32), inputs
        budget.spend(FORMULA + len(candidates) // 200)
        recounted = Recounted(kept[key][0], settings)
        return Explanation(
            e.metric,
            e.title,
            inputs,
            settings.keywords,
            recounted.steps(name).results,
            headline=["bleu"],
            detail=recounted,
            make_story=lambda _: e.story,
            out_of_100=settings.out_of_100,
        )

    return rescore


_NLTK_OPTIONS = "smoothing", "weights", "max_order"
_STRINGS_TO_NLTK = "strings are given to nltk, which then scores characters"


def _plain_mean(e: Explanation[object], _: str) -> Term:
    return e["brevity_penalty"] * mean([e[key] for key in e.results if re.fullmatch(r"p\d", key)])


def _wrong_base(base: int, **details: Any) -> FormulaMistake[Any]:
    def work(e: Explanation[object], _: str) -> Term:
        return e["brevity_penalty"] * exp(ln(e["geometric_mean"]) / ln(base))

    return FormulaMistake(
        f"base-{base} logarithms are undone with exp", ["bleu"], work, rarity=RARE, **details
    )


_ARITHMETIC_MEAN: FormulaMistake[Any] = FormulaMistake(
    "the arithmetic mean of the precisions is used, not the geometric mean",
    ["bleu"],
    _plain_mean,
    rarity=RARE,
    to_student="You took the arithmetic mean of the precisions. BLEU uses their geometric mean.",
)
_BASE_10 = _wrong_base(
    10, to_student="You took base-10 logarithms and undid them with e. Keep to one base."
)
_WRONG_MEANS = _ARITHMETIC_MEAN, _BASE_10, _wrong_base(2)


def _as_characters(e: Explanation[Any]) -> Arguments:
    """Return the arguments that reproduce nltk's score when it is given strings, not tokens.

    nltk then counts spaces as characters too, so each becomes a symbol that the tokenizer keeps.
    """
    texts = each_text(e, lambda text: re.sub(r"\s", "␣", text))
    return texts | defaults_of("nltk") | {"tokenizer": "char"}


def _unclipped(e: Explanation[Any], _: str) -> Term:
    settings = e.detail.settings
    if isinstance(e.detail, BleuCounts):
        texts = [text.tokens for text in (e.detail.candidate, *e.detail.references)]
    else:
        texts = list(map(settings.tokenizing.tokens, every_text(e)))
    ours, *theirs = texts
    [tally], matches = segment_tallies([texts], settings), []
    for n in range(1, len(tally.matches) + 1):
        known = {gram for reference in theirs for gram in each_ngram(reference, n)}
        matches.append(sum(gram in known for gram in each_ngram(ours, n)))
    return bleu_steps(tally._replace(matches=matches), settings).bleu.formula


def _words_as_references(e: Explanation[BleuCounts], _: str) -> Term:
    nltk = replace(PRESETS["nltk"], max_order=e.settings["max_order"])
    words = e.inputs["references"][0].split() or [""]
    [tally] = segment_tallies([[e.inputs["candidate"].split(), *words]], nltk)
    return bleu_steps(tally, nltk).bleu.formula


_NO_CLIPPING = FormulaMistake(
    "the n-gram counts are not clipped",
    ["bleu"],
    _unclipped,
    rarity=RARE,
    to_student=(
        "You did not clip the counts. An n-gram matches at most as often as one reference has it."
    ),
)
_NESTED = "references are nested wrongly for nltk, so each word is a reference"
MISTAKES: Mistakes[BleuCounts] = [
    *wrong_texts(),
    InputMistake(_STRINGS_TO_NLTK, _as_characters, goes_with=_NLTK_OPTIONS),
    subword_marks,
    special_tokens,
    _NO_CLIPPING,
    FormulaMistake(_NESTED, ["bleu"], _words_as_references, heavy=True),
    *_WRONG_MEANS,
]


def _first_references(e: Explanation[object]) -> list[str]:
    return [row[0] for row in e.inputs["references"]]


def _nested_by_segment(e: Explanation[object]) -> Arguments:
    texts = {"candidates": e.inputs["candidates"][:1], "references": [_first_references(e)]}
    return texts | defaults_of("sacrebleu-corpus")


def _not_nested(e: Explanation[object]) -> Arguments:
    letters = zip(*_first_references(e), strict=False)
    pairs = list(zip(e.inputs["candidates"], letters, strict=False))
    texts = {"candidates": [ours for ours, _ in pairs], "references": [row for _, row in pairs]}
    return texts | defaults_of("sacrebleu-corpus")


def _sentence_mean(e: Explanation[Recounted], _: str) -> Term:
    """Return the mean sentence BLEU. As in the libraries, a candidate that is too short gets 0."""
    return segment_mean("BLEU", [score or 0 for score in e.detail.batches(1)]).formula


def _batches(e: Explanation[Recounted], _: str, size: int) -> Iterator[float | None]:
    return e.detail.batches(size)


def _means(e: Explanation[Any]) -> Iterator[FormulaMistake[Any]]:
    """Yield the mistakes that average segment or batch scores instead of pooling the counts."""
    segments = len(e.inputs["candidates"])
    mean_of = FormulaMistake(
        "the mean of sentence scores", ["bleu"], _sentence_mean, cost=FORMULA * segments, under={}
    )
    yield mean_of
    for preset in "sacrebleu-sentence", "nltk", "evaluate", "torchmetrics":
        yield replace(
            mean_of,
            description=f"{mean_of.description} from {preset}",
            under=defaults_of(preset),
            rarity=USUAL if preset.startswith(("sacrebleu", "nltk")) else RARE,
            goes_with=["smoothing", "tokenizer"] if preset == "nltk" else [],
        )
    yield replace(
        mean_of,
        description=f"the mean of sentence scores, where {_STRINGS_TO_NLTK}",
        under=_as_characters(e),
        goes_with=["smoothing"],
    )
    for mistake in batch_mistakes(segments, ["bleu"], _batches, FORMULA, "segments"):
        yield replace(mistake, under={}, goes_with=["preset"], rarity=mistake.rarity + COMMON)


def corpus_mistakes() -> Mistakes[Any]:
    return [
        InputMistake(
            "references are nested wrongly for sacrebleu, which then scores only the first segment",
            _nested_by_segment,
        ),
        InputMistake(
            "references are not nested for sacrebleu, which then takes letters as references",
            _not_nested,
        ),
        InputMistake(
            "only the first reference is used", first_references_only, goes_with=["preset"]
        ),
        InputMistake("candidates and references are swapped", swapped_sets, rarity=RARE),
        InputMistake(_STRINGS_TO_NLTK, _as_characters, goes_with=_NLTK_OPTIONS),
        subword_marks,
        special_tokens,
        _means,
        *_WRONG_MEANS,
    ]


def hint(e: Explanation[object], number: float) -> str:
    if not 0 < number < 1e-70:
        return ""
    return (
        "A value this tiny is nltk’s stand-in for 0: about e-78, e-155 or e-231 for one, "
        "two or three n-gram orders without a match."
    )


def wrong_answers(e: Explanation[BleuCounts], key: str) -> Iterator[WrongAnswer]:
    """Yield the usual wrong answers to an exercise on BLEU-2, the order that fits on paper."""

    def with_(**changes: object) -> Term:
        return bleu(**{**e.inputs, **e.settings, **changes})[key]

    penalty, p1, p2 = e["brevity_penalty"], e["p1"], e["p2"]
    words = given("c", len(e.detail.candidate))
    yield WrongAnswer("You left out the brevity penalty.", with_(penalty="none"))
    yield WrongAnswer(
        "Your brevity penalty is the plain ratio of the lengths. BLEU’s is exponential.",
        with_(penalty="linear"),
    )
    yield WrongAnswer(
        "Your brevity penalty uses the shortest reference, not the one closest in length.",
        with_(reference_length="shortest"),
    )
    yield from on_paper(e, key, _NO_CLIPPING, _ARITHMETIC_MEAN, _BASE_10)
    yield from one_reference(bleu, e, key)
    yield WrongAnswer(
        "You multiplied the precisions, but did not take the square root.", penalty * p1 * p2
    )
    for alone, counted, missing in (p1, "unigrams", "bigrams"), (p2, "bigrams", "unigrams"):
        says = f"You counted only {counted}. BLEU-2 needs the {missing} too."
        yield from (WrongAnswer(says, penalty * alone), WrongAnswer(says, alone))
    yield WrongAnswer(
        "You divided the matching bigrams by the number of words, not the number of bigrams.",
        penalty * sqrt(p1 * p2 * (words - 1) / words),
    )
    for reference in e.detail.references:
        if len(reference) > words.number:
            yield WrongAnswer(
                "The two lengths are swapped in your brevity penalty.",
                exp(1 - words / len(reference)) * e["geometric_mean"],
            )


_SCORE_LINE = re.compile(r"= *(\d+\.?\d*) +((?:\d+\.?\d*/)+\d+\.?\d*)")
_VERBOSE_SCORE = re.compile(r'"verbose_score": *"((?:\d+\.?\d*/)+\d+\.?\d*)')
_LENGTHS = re.compile(
    r"(?:hyp_len|sys_len|translation_length)\W+(\d{1,12})"
    r"\W+(?:ref_len|reference_length)\W+(\d{1,12})"
)
# A test set with more characters than this is not tokenized again just to give a hint.
_MOST_CHARACTERS = 500_000


def _signature(text: str) -> Arguments:
    """Return the settings in a sacreBLEU signature, in its current or its older form.

    A signature looks like nrefs:1|case:lc|eff:no|tok:intl|smooth:exp.
    """
    fields = dict(re.findall(r"\b(case|eff|tok|smooth)[:.]([\w-]+)", text))
    found: dict[str, object] = {}
    tokenizer = {"none": "whitespace"}.get(fields.get("tok", ""), fields.get("tok"))
    if tokenizer in TOKENIZERS:
        found["tokenizer"] = tokenizer
    if fields.get("smooth") in SMOOTHINGS:
        found["smoothing"] = fields["smooth"]
    for field, name, on in ("case", "lowercase", "lc"), ("eff", "effective_order", "yes"):
        if field in fields:
            found[name] = fields[field] == on
    return found


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    """Read the score, the precisions and the settings from the output of sacreBLEU or evaluate."""
    text, numbers = printout.text, printout.numbers
    precisions, sign = numbers.get("precisions", []), "%"
    preset = "sacrebleu-corpus" if "candidates" in e.inputs else "sacrebleu-sentence"
    if line := _SCORE_LINE.search(text):
        score, precisions = line[1], line[2].split("/")
    elif "score" in numbers and (precisions or "verbose_score" in text):
        verbose = _VERBOSE_SCORE.search(text)
        score, precisions = numbers["score"][0], verbose[1].split("/") if verbose else precisions
    elif "bleu" in numbers and precisions:
        score, sign, preset = numbers["bleu"][0], "", "evaluate"
    else:
        return None
    # Where nothing matches, sacrebleu prints a precision of 0 without smoothing it.
    parts = {f"p{n}": p for n, p in enumerate(precisions, 1) if p.strip("0.")}
    results = {
        key: number.removesuffix("%") + sign for key, number in {"bleu": score, **parts}.items()
    }
    settings = {"preset": preset, **_signature(text)}
    if 0 < len(precisions) <= limits.ORDER:
        settings["max_order"] = len(precisions)
    if not (found := _LENGTHS.search(text)):
        return Clues(results, settings)
    c, r = map(int, found.groups())
    return Clues(results, settings, partial(_has_lengths, c, r), partial(_about_the_length, e, c))


def _has_lengths(c: int, r: int, e: Explanation[object]) -> list[bool]:
    if not isinstance(e.detail, Recounted):
        return []
    return [own == printed for own, printed in zip(e.detail.lengths, (c, r), strict=True)]


def _about_the_length(e: Explanation[Any], length: int) -> str:
    """Return a hint that says which tokenizers give the candidate length that was printed."""
    candidates, _ = as_test_set(e.inputs)
    if sum(map(len, candidates)) > _MOST_CHARACTERS:
        return ""
    lengths = {
        name: sum(len(Tokenizer(name, lowercase=False).tokens(text)) for text in candidates)
        for name in ("13a", "intl", "zh", "char", "whitespace")
    }
    says = f"Your printout counts {length:,} tokens on the candidate’s side"
    if fitting := [name for name, own in lengths.items() if own == length]:
        return (
            f"{says}, as {joined(fitting, 'or')} does here. "
            "So the candidate seems the same, and the difference may lie in the references."
        )
    return (
        f"{says}. Here 13a counts {lengths['13a']:,}, and none of sacrebleu’s other tokenizers "
        "that we know gives yours. So it scored another text, or tokenized it in another way."
    )
