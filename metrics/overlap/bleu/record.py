"""The record of BLEU, with its exercises and its code snippets."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Explanation
from ...core.exploration import Exploration, Sweep
from ...core.metric import PART, SCORE, Criterion, Diagnostics, Metric, Practice
from ...core.routes import Link
from ...core.snippet import Files, Snippet
from ..exercise import pair_table, references_table, sentence_pair, two_references
from ..inputs import TEXT_PAIR, with_test_set
from ..mistakes import when_too_short
from ..routes import TWO_TEXTS, pair_keys
from ..settings import estimate_tokens, every_text
from ..snippet import segments_as_code, texts_as_code
from ..sweeps import length_sweep, order_sweep
from .formula import BleuCounts
from .mistakes import MISTAKES, clues, corpus_mistakes, hint, rescorer, wrong_answers
from .score import bleu, corpus_bleu
from .settings import SETTINGS, USUAL_ORDER, BleuSettings, bleu_keywords, bleu_settings


def exercise(rng: StableRandom) -> Exercise:
    pair = sentence_pair(rng)
    question = "BLEU-2, with equal weights and the brevity penalty"
    return Exercise(question, pair_table(*pair), bleu(*pair, max_order=2), "bleu")


def harder(rng: StableRandom) -> Exercise:
    texts = two_references(rng)
    question = (
        "BLEU-2 against both references. Use equal weights, and for the brevity penalty "
        "the reference that is closest in length"
    )
    return Exercise(question, references_table(*texts), bleu(*texts, max_order=2), "bleu")


_SNIPPET_SETTINGS = [
    *["preset", "max_order", "weights", "tokenizer", "lowercase"],
    *["smoothing", "effective_order", "reference_length", "penalty"],
]
_SACREBLEU_TOKENIZERS = {name: name for name in ("13a", "intl", "zh", "char")}
_SACREBLEU_TOKENIZERS["whitespace"] = "none"
_NLTK_METHODS = {"tiny": 0, "floor": 1, "add-k": 2, "exp": 3}
_NLTK_METHODS |= {f"method{number}": number for number in range(4, 8)}


class _Call(NamedTuple):
    """The code that calls one library's BLEU, with its imports.

    `needs_tokens` is true if the library cannot tokenize the texts as the settings ask.
    """

    imports: str
    needs_tokens: bool
    code: str


def _only_splits(s: BleuSettings) -> bool:
    return s.tokenizer == "whitespace" and not s.lowercase


def _lists(pooled: bool) -> tuple[str, str]:
    """Return the code for a test set's two arguments. One sentence becomes a test set of one."""
    return ("candidates", "references") if pooled else ("[candidate]", "[references]")


def _sacrebleu(s: BleuSettings, pooled: bool) -> _Call:
    imports = "from sacrebleu.metrics import BLEU\n"
    scoring = "result = bleu.corpus_score([candidate], [[text] for text in references])"
    if pooled:
        imports = f"from itertools import zip_longest\n\n{imports}"
        scoring = (
            "# sacrebleu wants one list for each set of references, not one for each candidate.\n"
            "result = bleu.corpus_score(candidates, list(zip_longest(*references)))"
        )
    printed = "result.score)  # 0–100"
    if not s.out_of_100:
        printed = "result.score / 100)  # sacrebleu’s scale is 0–100, and ours is 0–1"
    code = f"""\
bleu = BLEU(
    tokenize={_SACREBLEU_TOKENIZERS.get(s.tokenizer, "none")!r},
    lowercase={s.lowercase},
    smooth_method={s.smoothing!r},
    effective_order={s.effective_order},
    max_ngram_order={s.max_order},
)
{scoring}
print({printed}
"""
    return _Call(imports, s.tokenizer not in _SACREBLEU_TOKENIZERS, code)


def _nltk(s: BleuSettings, pooled: bool) -> _Call:
    function = "sentence_bleu"
    theirs, ours = "[text.split() for text in references]", "candidate.split()"
    if pooled:
        function = "corpus_bleu"
        theirs = "[[text.split() for text in row] for row in references]"
        ours = "[text.split() for text in candidates]"
    weights = tuple(map(float, s.weights)) if s.weights else f"(1 / {s.max_order},) * {s.max_order}"
    code = f"""\
score = {function}(
    {theirs},
    {ours},
    weights={weights},
    smoothing_function=SmoothingFunction().method{_NLTK_METHODS.get(s.smoothing, 0)},
    auto_reweigh={s.effective_order},
)
print(score)
"""
    imports = f"from nltk.translate.bleu_score import SmoothingFunction, {function}\n"
    return _Call(imports, not _only_splits(s), code)


def _evaluate(s: BleuSettings, pooled: bool) -> _Call:
    is_its_own = s.tokenizer == "13a" and not s.lowercase
    splitting = "" if is_its_own else "    tokenizer=str.split,\n"
    ours, theirs = _lists(pooled)
    code = f"""\
result = evaluate.load("bleu").compute(
    predictions={ours},
    references={theirs},
    max_order={s.max_order},
    smooth={s.smoothing == "add-one"},
{splitting})
print(result["bleu"])
"""
    return _Call("import evaluate\n", not is_its_own and not _only_splits(s), code)


def _torchmetrics(s: BleuSettings, pooled: bool) -> _Call:
    weights = f", weights={[float(w) for w in s.weights]}" if s.weights else ""
    options = f"n_gram={s.max_order}, smooth={s.smoothing == 'add-k'}{weights}"
    code = f"print(bleu_score({', '.join(_lists(pooled))}, {options}).item())\n"
    return _Call("from torchmetrics.functional.text import bleu_score\n", not _only_splits(s), code)


_WRITERS: dict[str, Callable[[BleuSettings, bool], _Call]] = {
    "sacrebleu": _sacrebleu,
    "nltk": _nltk,
    "evaluate": _evaluate,
    "torchmetrics": _torchmetrics,
}


def _nltk_smoothings(e: Explanation[object], s: BleuSettings) -> set[str]:
    """Return the smoothing methods that nltk can apply to this input."""
    smoothings = set(_NLTK_METHODS)
    # nltk cannot leave a precision at 0, so "none" works only if no weighted precision is 0.
    weights = s.weights or [1] * s.max_order
    if all(e[f"p{n}"].float_or_none for n, weight in enumerate(weights, 1) if weight):
        smoothings.add("none")
    # Its method 6 raises an error unless a 3-gram matches.
    if s.max_order < 3 or not (e["p3"].replaces or e["p3"]).float_or_none:
        smoothings.remove("method6")
    return smoothings


def _library_of(s: BleuSettings, pooled: bool) -> str:
    """Return the library for the snippet, which is the one that the preset is named after.

    No other will do, because libraries differ in how they smooth and how they count the n-grams of
    a short text. The textbook preset follows sacrebleu in both, but sacrebleu has no weights, so
    nltk is used for those. nltk differs only where a text is too short for an order, which
    smoothing or a test set would hide.
    """
    if s.preset != "textbook":
        return s.preset.partition("-")[0]
    return "nltk" if s.weights and s.smoothing == "none" and not pooled else "sacrebleu"


def _library_supports(library: str, e: Explanation[object], s: BleuSettings, several: bool) -> bool:
    """Return whether the library supports every one of these settings."""
    all_orders, equal_weights = not s.effective_order, not s.weights
    # nltk's auto_reweigh drops orders only under its four default weights, and it also drops the
    # orders that add-k smoothing keeps.
    can_reweigh = equal_weights and s.max_order == USUAL_ORDER and s.smoothing != "add-k"
    needs = {
        "sacrebleu": ("closest", {"none", "exp", "floor", "add-k"}, equal_weights),
        "nltk": ("closest", _nltk_smoothings(e, s), all_orders or can_reweigh),
        "evaluate": ("shortest", {"none", "add-one"}, all_orders and equal_weights),
        "torchmetrics": ("closest-first", {"none", "add-k"}, all_orders),
    }
    if library not in needs or s.penalty != "exponential":
        return False
    length, smoothings, fits = needs[library]
    return fits and s.smoothing in smoothings and (s.reference_length == length or not several)


def _snippet(library: str, s: BleuSettings, code: str) -> Snippet:
    return Snippet(library, code, ["bleu"], _SNIPPET_SETTINGS, 100 if s.out_of_100 else 1)


def snippets(e: Explanation[BleuCounts], files: Files | None) -> Iterator[Snippet]:
    counts, s = e.detail, e.detail.settings
    library = _library_of(s, pooled=False)
    if _library_supports(library, e, s, several=len(counts.references) > 1):
        imports, needs_tokens, call = _WRITERS[library](s, False)
        texts = texts_as_code(counts.candidate, counts.references, needs_tokens)
        yield _snippet(library, s, f"{imports}\n{texts}\n{call}")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    s = bleu_settings(**bleu_keywords(e.settings))
    library = _library_of(s, pooled=True)
    if _library_supports(
        library, e, s, several=any(len(row) > 1 for row in e.inputs["references"])
    ):
        imports, needs_tokens, call = _WRITERS[library](s, True)
        texts = segments_as_code(e, files, imports, s.tokenizing if needs_tokens else None)
        yield _snippet(library, s, f"{texts}\n{call}")


def sweeps(e: Explanation[BleuCounts]) -> Iterator[Sweep]:
    yield length_sweep(e, ["bleu", "geometric_mean", "brevity_penalty"])
    order = e.settings["max_order"]
    yield order_sweep(
        order,
        max(order, 6),
        "BLEU-n uses the n-grams of 1 to n words. Longer n-grams match less often, and one order "
        "with no match makes unsmoothed BLEU 0.",
        lambda n: {"max_order": n, "weights": None},
        {"bleu": "BLEU-n"},
    )


_DIAGNOSTICS = Diagnostics[Any](
    rescorer=rescorer, clues=clues, size=lambda e: estimate_tokens(every_text(e)), hint=hint
)
_SENTENCE = Metric(
    score=bleu,
    title="BLEU",
    summary="how many of a candidate’s word sequences (n-grams) its references contain",
    source=TEXT_PAIR,
    settings=SETTINGS,
    results={"bleu": SCORE, r"p\d|geometric_mean|brevity_penalty": PART},
    usual=["bleu"],
    mistakes=MISTAKES,
    diagnostics=replace(
        _DIAGNOSTICS,
        size=lambda e: 2 * estimate_tokens(every_text(e)),
        preset_difference=when_too_short,
    ),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    criteria=[Criterion(f"bleu{n}", f"BLEU-{n}", "bleu", {"max_order": n}) for n in (2, 4)],
    exploration=Exploration(sweeps=sweeps),
    link=Link("bleu", pair_keys),
    intakes=[TWO_TEXTS],
)
BLEU = with_test_set(
    _SENTENCE,
    corpus_bleu,
    mistakes=corpus_mistakes(),
    diagnostics=_DIAGNOSTICS,
    snippets=corpus_snippets,
)
