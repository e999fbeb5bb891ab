"""Code that gives the same number in another library."""

from collections.abc import Sequence

from ..working.explanation import Explanation
from ..working.recipe import MOST_LISTED, own_snippet
from .bleu.counts import BleuCounts
from .bleu.settings import BleuSettings
from .corpus import Corpus
from .rouge.formula import RougeWorking
from .rouge.settings import PRESETS
from .texts import Text

_SACREBLEU_TOKENIZERS = {
    "13a": "13a",
    "intl": "intl",
    "zh": "zh",
    "char": "char",
    "whitespace": "none",
}
_CUT_ALREADY = "# The texts as they were scored here, with a space between tokens.\n"
_NLTK_METHODS = {"tiny": 0, "none": 0, "floor": 1, "add-k": 2, "exp": 3}


def _texts(candidate: Text, references: Sequence[Text], cut_already: bool = False) -> str:
    def source(text: Text) -> str:
        if not cut_already:
            return text.typed
        return "\n".join(" ".join(text.tokens[i] for i in line) for line in text.lines)

    return (
        f"{_CUT_ALREADY * cut_already}candidate = {source(candidate)!r}\n"
        f"references = {[source(text) for text in references]!r}\n"
    )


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
    cut_already = counts.settings.tokenizer not in _SACREBLEU_TOKENIZERS
    return f"""\
from sacrebleu.metrics import BLEU

{_texts(counts.candidate, counts.references, cut_already)}
{_sacrebleu_object(counts.settings)}
print(bleu.corpus_score([candidate], [[text] for text in references]).score)  # 0–100
"""


def _nltk(counts: BleuCounts) -> str:
    s = counts.settings
    cut_already = s.tokenizer != "whitespace" or s.lowercase
    weights = [float(w) for w in s.weights] if s.weights else f"[1 / {s.max_order}] * {s.max_order}"
    return f"""\
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

{_texts(counts.candidate, counts.references, cut_already)}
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
    cut_already = s.tokenizer != "13a" or s.lowercase
    return f"""\
import evaluate

{_texts(counts.candidate, counts.references, cut_already)}
result = evaluate.load("bleu").compute(
    predictions=[candidate],
    references=[references],
    max_order={s.max_order},
    smooth={s.smoothing == "add-one"},{" tokenizer=str.split," * cut_already}
)
print(result["bleu"])
"""


def _torchmetrics(counts: BleuCounts) -> str:
    s = counts.settings
    weights = f", weights={[float(w) for w in s.weights]}" if s.weights else ""
    options = f"n_gram={s.max_order}, smooth={s.smoothing == 'add-k'}{weights}"
    return f"""\
from torchmetrics.functional.text import bleu_score

{_texts(counts.candidate, counts.references, s.tokenizer != "whitespace" or s.lowercase)}
print(bleu_score([candidate], [references], {options}).item())
"""


def _able_libraries(s: BleuSettings, several: bool) -> list[str]:
    """The libraries that have every switch in these settings."""
    if s.penalty != "exponential":
        return []
    lengths = {s.reference_length} if several else {"closest", "shortest", "closest-first"}
    plain = not s.effective_order
    able = {
        "sacrebleu": "closest" in lengths
        and not s.weights
        and s.smoothing in {"none", "exp", "floor", "add-k"},
        "nltk": "closest" in lengths and plain and s.smoothing in _NLTK_METHODS,
        "evaluate": "shortest" in lengths
        and plain
        and not s.weights
        and s.smoothing in {"none", "add-one"},
        "torchmetrics": "closest-first" in lengths and plain and s.smoothing in {"none", "add-k"},
    }
    own = s.preset.partition("-")[0]
    return [name for name, can in able.items() if can and own in (name, "textbook")]


def bleu_snippet(e: Explanation[BleuCounts]) -> str:
    libraries = _able_libraries(e.detail.settings, len(e.detail.references) > 1)
    if not libraries:
        return own_snippet(e, "bleu")
    write = {
        "sacrebleu": _sacrebleu,
        "nltk": _nltk,
        "evaluate": _evaluate,
        "torchmetrics": _torchmetrics,
    }
    caveat = "" if e["bleu"].defined else "# Where BLEU is undefined, this prints 0 or almost 0.\n"
    return caveat + write[libraries[0]](e.detail)


def corpus_snippet(e: Explanation[Corpus]) -> str:
    counts, s = e.detail.counts, e.detail.counts.settings
    if "sacrebleu" not in _able_libraries(s, several=True):
        return own_snippet(e, "bleu")
    own = _SACREBLEU_TOKENIZERS.get(s.tokenizer)

    def source(text: str) -> str:
        return text if own else " ".join(s.cut(text))

    data = "candidates = ...  # too many to list\nreferences = ...  # a list for each candidate"
    if len(counts.candidates) <= MOST_LISTED:
        data = (
            f"candidates = {list(map(source, counts.candidates))!r}\n"
            f"references = {[list(map(source, row)) for row in counts.references]!r}"
        )
    return f"""\
from itertools import zip_longest

from sacrebleu.metrics import BLEU

{_CUT_ALREADY * (not own)}{data}

{_sacrebleu_object(s)}
# sacrebleu wants one list for each set of references, not one for each candidate.
print(bleu.corpus_score(candidates, list(zip_longest(*references))).score)  # 0–100
"""


def _perl(w: RougeWorking) -> str:
    s = w.settings
    flags = {"N": f"-n {s.variant} -x", "W": f"-w {float(s.weight)}"}.get(s.family, "")
    if s.family in {"S", "SU"}:
        flags = f"-x -2 {-1 if s.distance is None else s.distance}" + " -u" * (s.family == "SU")
    flags = f"{flags} -f {'A' if s.several == 'pooled' else 'B'}".strip()
    return f"""\
import subprocess
from pathlib import Path

{_texts(w.candidate, w.references)}
# Run this in the folder of ROUGE-1.5.5.
names = [f"text{{i}}.txt" for i in range(len(references) + 1)]
for name, text in zip(names, [candidate, *references]):
    Path(name).write_text(text + "\\n", encoding="utf-8")
Path("texts.lst").write_text(" ".join(names) + "\\n")
subprocess.run("perl ROUGE-1.5.5.pl -e data {flags} -z SPL texts.lst".split())
"""


def rouge_snippet(e: Explanation[RougeWorking]) -> str:
    w, s = e.detail, e.detail.settings
    several = len(w.references) > 1
    if s.like_perl and s.cut == PRESETS["perl"].cut and s.several in {"pooled", "best-recall"}:
        return _perl(w)
    if s.family not in {"N", "L", "Lsum"} or (several and s.several != "best-f"):
        return own_snippet(e, "f1")
    name = "rougeLsum" if s.like_perl and s.family == "L" else f"rouge{s.variant}"
    native = s.tokenizer == "ascii" and s.lowercase
    tokenizer = (
        f"use_stemmer={s.stem}" if native else "tokenizer=SimpleNamespace(tokenize=str.split)"
    )
    imports = "" if native else "from types import SimpleNamespace\n\n"
    return f"""\
{imports}from rouge_score.rouge_scorer import RougeScorer

{_texts(w.candidate, w.references, cut_already=not native)}
scorer = RougeScorer([{name!r}], {tokenizer})
score = scorer.score_multi(references, candidate)[{name!r}]
print(score.recall, score.precision, score.fmeasure)
"""
