"""Code that gives the same BLEU in another library, for one sentence or a test set."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ..snippet import segments_as_code, texts_as_code
from .counts import BleuCounts
from .settings import BleuSettings, bleu_keywords, bleu_settings

_SETTINGS = [
    *["preset", "max_order", "weights", "tokenizer", "lowercase"],
    *["smoothing", "effective_order", "reference_length", "penalty"],
]
_SACREBLEU_TOKENIZERS = {name: name for name in ("13a", "intl", "zh", "char")}
_SACREBLEU_TOKENIZERS["whitespace"] = "none"
_NLTK_METHODS = {"tiny": 0, "floor": 1, "add-k": 2, "exp": 3}


class _Call(NamedTuple):
    """`needs_tokens` says that the library cannot cut the texts as these settings do."""

    imports: str
    needs_tokens: bool
    code: str


def _only_splits(s: BleuSettings) -> bool:
    return s.tokenizer == "whitespace" and not s.lowercase


def _lists(pooled: bool) -> tuple[str, str]:
    """A library that takes only test sets gets one sentence as a set of one."""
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
    weights = [float(w) for w in s.weights] if s.weights else f"[1 / {s.max_order}] * {s.max_order}"
    code = f"""\
score = {function}(
    {theirs},
    {ours},
    weights={weights},
    smoothing_function=SmoothingFunction().method{_NLTK_METHODS.get(s.smoothing, 0)},
)
print(score)
"""
    imports = f"from nltk.translate.bleu_score import SmoothingFunction, {function}\n"
    return _Call(imports, not _only_splits(s), code)


def _evaluate(s: BleuSettings, pooled: bool) -> _Call:
    needs_tokens = s.tokenizer != "13a" or s.lowercase
    splitting = "" if not needs_tokens else "    tokenizer=str.split,\n"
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
    return _Call("import evaluate\n", needs_tokens and not _only_splits(s), code)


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


def _able_library(e: Explanation[object], s: BleuSettings, several: bool) -> str | None:
    """The preset's library, if it has every switch in these settings."""
    all_orders, equal_weights = not s.effective_order, not s.weights
    # nltk cannot leave a precision at 0, so it does without smoothing only if there is none.
    has_zero = any(not e[f"p{n}"].float_or_none for n in range(1, s.max_order + 1))
    nltk_smoothings = {*_NLTK_METHODS} if has_zero else {*_NLTK_METHODS, "none"}
    needs = {
        "sacrebleu": ("closest", {"none", "exp", "floor", "add-k"}, equal_weights),
        "nltk": ("closest", nltk_smoothings, all_orders),
        "evaluate": ("shortest", {"none", "add-one"}, all_orders and equal_weights),
        "torchmetrics": ("closest-first", {"none", "add-k"}, all_orders),
    }
    # The others count the n-grams of a short text, or smooth a zero, in ways of their own.
    library = "sacrebleu" if s.preset == "textbook" else s.preset.partition("-")[0]
    if library not in needs or s.penalty != "exponential":
        return None
    length, smoothings, fits = needs[library]
    is_able = fits and s.smoothing in smoothings and (s.reference_length == length or not several)
    return library if is_able else None


def _snippet(library: str, s: BleuSettings, code: str) -> Snippet:
    return Snippet(library, code, ["bleu"], _SETTINGS, 100 if s.out_of_100 else 1)


def snippets(e: Explanation[BleuCounts], files: Files | None) -> Iterator[Snippet]:
    counts, s = e.detail, e.detail.settings
    if library := _able_library(e, s, len(counts.references) > 1):
        imports, needs_tokens, call = _WRITERS[library](s, False)
        texts = texts_as_code(counts.candidate, counts.references, needs_tokens)
        yield _snippet(library, s, f"{imports}\n{texts}\n{call}")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    s = bleu_settings(**bleu_keywords(e.settings))
    if library := _able_library(e, s, any(len(row) > 1 for row in e.inputs["references"])):
        imports, needs_tokens, call = _WRITERS[library](s, True)
        texts = segments_as_code(e, files, imports, s.tokenizing if needs_tokens else None)
        yield _snippet(library, s, f"{texts}\n{call}")
