"""Code that gives the same ROUGE in another library."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ..snippet import texts_as_code
from .formula import RougeWorking
from .settings import PRESETS

_PRINTS = ["recall", "precision", "f1"]
_SETTINGS = ["variant", "weight", "preset", "tokenizer", "lowercase", "stem", "several"]


def _perl(w: RougeWorking) -> str:
    s = w.settings
    flags = {"N": f"-n {s.variant} -x", "W": f"-w {float(s.weight)}"}.get(s.family, "")
    if s.family in {"S", "SU"}:
        flags = f"-x -2 {-1 if s.distance is None else s.distance}"
    if s.family == "SU":
        flags += " -u"
    flags = f"{flags} -f {'A' if s.several == 'pooled' else 'B'}".strip()
    return f"""\
import subprocess
from pathlib import Path

{texts_as_code(w.candidate, w.references)}
# Run this in the folder of ROUGE-1.5.5.
names = [f"text{{i}}.txt" for i in range(len(references) + 1)]
for name, text in zip(names, [candidate, *references]):
    Path(name).write_text(text + "\\n", encoding="utf-8")
Path("texts.lst").write_text(" ".join(names) + "\\n")
subprocess.run("perl ROUGE-1.5.5.pl -e data {flags} -z SPL texts.lst".split())
"""


def _rouge_score(w: RougeWorking) -> str:
    s = w.settings
    name = "rougeLsum" if s.like_perl and s.family == "L" else f"rouge{s.variant}"
    native = s.tokenizer == "ascii" and s.lowercase
    imports, tokenizer = "", f"use_stemmer={s.stem}"
    if not native:
        imports = "from types import SimpleNamespace\n\n"
        tokenizer = "tokenizer=SimpleNamespace(tokenize=str.split)"
    return f"""\
{imports}from rouge_score.rouge_scorer import RougeScorer

{texts_as_code(w.candidate, w.references, tokenized=not native)}
scorer = RougeScorer([{name!r}], {tokenizer})
score = scorer.score_multi(references, candidate)[{name!r}]
print(score.recall, score.precision, score.fmeasure)
"""


def snippets(e: Explanation[RougeWorking], files: Files | None) -> Iterator[Snippet]:
    w, s = e.detail, e.detail.settings
    as_perl = s.like_perl and s.tokenizing == PRESETS["perl"].tokenizing
    if as_perl and s.several in {"pooled", "best-recall"}:
        yield Snippet("ROUGE-1.5.5", _perl(w), _PRINTS, _SETTINGS)
    elif s.family in {"N", "L", "Lsum"} and (len(w.references) == 1 or s.several == "best-f"):
        yield Snippet("rouge_score", _rouge_score(w), _PRINTS, _SETTINGS)
