"""Code that gives the same BLEU in another library."""

from ...working.explanation import Explanation
from ...working.recipe import MOST_LISTED, own_snippet
from ..snippet import TOKENIZED, texts_as_code
from .counts import BleuCounts
from .settings import BleuSettings, bleu_keywords, bleu_settings

_SACREBLEU_TOKENIZERS = {name: name for name in ("13a", "intl", "zh", "char")}
_SACREBLEU_TOKENIZERS["whitespace"] = "none"
_NLTK_METHODS = {"tiny": 0, "none": 0, "floor": 1, "add-k": 2, "exp": 3}


def _sacrebleu_object(s: BleuSettings) -> str:
    return f"""\
bleu = BLEU(
    tokenize={_SACREBLEU_TOKENIZERS.get(s.tokenizer, "none")!r},
    lowercase={s.lowercase},
    smooth_method={s.smoothing!r},
    effective_order={s.effective_order},
    max_ngram_order={s.max_order},
)"""


def _sacrebleu(counts: BleuCounts) -> str:
    tokenized = counts.settings.tokenizer not in _SACREBLEU_TOKENIZERS
    return f"""\
from sacrebleu.metrics import BLEU

{texts_as_code(counts.candidate, counts.references, tokenized)}
{_sacrebleu_object(counts.settings)}
print(bleu.corpus_score([candidate], [[text] for text in references]).score)  # 0–100
"""


def _nltk(counts: BleuCounts) -> str:
    s = counts.settings
    tokenized = s.tokenizer != "whitespace" or s.lowercase
    weights = [float(w) for w in s.weights] if s.weights else f"[1 / {s.max_order}] * {s.max_order}"
    return f"""\
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

{texts_as_code(counts.candidate, counts.references, tokenized)}
score = sentence_bleu(
    [text.split() for text in references],
    candidate.split(),
    weights={weights},
    smoothing_function=SmoothingFunction().method{_NLTK_METHODS[s.smoothing]},
)
print(score)
"""


def _evaluate(counts: BleuCounts) -> str:
    s = counts.settings
    tokenized = s.tokenizer != "13a" or s.lowercase
    return f"""\
import evaluate

{texts_as_code(counts.candidate, counts.references, tokenized)}
result = evaluate.load("bleu").compute(
    predictions=[candidate],
    references=[references],
    max_order={s.max_order},
    smooth={s.smoothing == "add-one"},{" tokenizer=str.split," if tokenized else ""}
)
print(result["bleu"])
"""


def _torchmetrics(counts: BleuCounts) -> str:
    s = counts.settings
    weights = f", weights={[float(w) for w in s.weights]}" if s.weights else ""
    options = f"n_gram={s.max_order}, smooth={s.smoothing == 'add-k'}{weights}"
    return f"""\
from torchmetrics.functional.text import bleu_score

{texts_as_code(counts.candidate, counts.references, s.tokenizer != "whitespace" or s.lowercase)}
print(bleu_score([candidate], [references], {options}).item())
"""


_WRITERS = {
    "sacrebleu": _sacrebleu,
    "nltk": _nltk,
    "evaluate": _evaluate,
    "torchmetrics": _torchmetrics,
}


def _able_libraries(s: BleuSettings, several: bool) -> list[str]:
    """The libraries that have every switch in these settings."""
    if s.penalty != "exponential":
        return []
    all_orders, equal_weights = not s.effective_order, not s.weights
    needs = {
        "sacrebleu": ("closest", {"none", "exp", "floor", "add-k"}, equal_weights),
        "nltk": ("closest", set(_NLTK_METHODS), all_orders),
        "evaluate": ("shortest", {"none", "add-one"}, all_orders and equal_weights),
        "torchmetrics": ("closest-first", {"none", "add-k"}, all_orders),
    }
    own = s.preset.partition("-")[0]
    return [
        name
        for name, (length, smoothings, fits) in needs.items()
        if fits and s.smoothing in smoothings and own in (name, "textbook")
        if s.reference_length == length or not several
    ]


def snippet(e: Explanation[BleuCounts]) -> str:
    libraries = _able_libraries(e.detail.settings, len(e.detail.references) > 1)
    if not libraries:
        return own_snippet(e, "bleu")
    caveat = "" if e["bleu"].defined else "# Where BLEU is undefined, this prints 0 or almost 0.\n"
    return caveat + _WRITERS[libraries[0]](e.detail)


def corpus_snippet(e: Explanation[object]) -> str:
    candidates, references = e.inputs.values()
    s = bleu_settings(**bleu_keywords(e.settings))
    if "sacrebleu" not in _able_libraries(s, several=True):
        return own_snippet(e, "bleu")
    own = _SACREBLEU_TOKENIZERS.get(s.tokenizer)

    def source(text: str) -> str:
        return text if own else " ".join(s.tokenizing.tokens(text))

    data = "candidates = ...  # too many to list\nreferences = ...  # a list for each candidate"
    if len(candidates) <= MOST_LISTED:
        data = (
            f"candidates = {list(map(source, candidates))!r}\n"
            f"references = {[list(map(source, row)) for row in references]!r}"
        )
    return f"""\
from itertools import zip_longest

from sacrebleu.metrics import BLEU

{"" if own else TOKENIZED}{data}

{_sacrebleu_object(s)}
# sacrebleu wants one list for each set of references, not one for each candidate.
print(bleu.corpus_score(candidates, list(zip_longest(*references))).score)  # 0–100
"""
