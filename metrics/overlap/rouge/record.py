"""The record of ROUGE, with its exercises and its code snippets."""

from collections.abc import Iterator
from dataclasses import replace

from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Explanation
from ...core.exploration import Exploration, Sweep
from ...core.metric import SCORE, Criterion, Diagnostics, Metric, Practice
from ...core.routes import Link
from ...core.snippet import Files, Snippet
from ..exercise import pair_table, references_table, sentence_pair, two_references
from ..inputs import TEXT_PAIR, with_test_set
from ..routes import TWO_TEXTS, pair_keys
from ..snippet import segments_as_code, texts_as_code
from ..sweeps import length_sweep, order_sweep
from .formula import RougeWorking
from .mistakes import (
    CORPUS_MISTAKES,
    MISTAKES,
    clues,
    corpus_size,
    preset_difference,
    rescorer,
    size,
    slack,
    wrong_answers,
)
from .score import corpus_rouge, rouge
from .settings import PRESETS, SETTINGS, rouge_settings

# For each rule that combines references: the variants to pick from, the result to ask for, and the
# rule in words.
_RULES = {
    "pooled": ("12", "recall", "Add up the matches, and the totals, of both before you divide"),
    "best-f": ("12L", "f1", "Score against each, and keep the higher F1"),
}


def exercise(rng: StableRandom) -> Exercise:
    pair = sentence_pair(rng)
    e = rouge(*pair, variant=rng.choice("12L"))
    key = rng.choice(["recall", "precision", "f1"])
    return Exercise(f"{e.title} {key.replace('f1', 'F1')}", pair_table(*pair), e, key)


def harder(rng: StableRandom) -> Exercise:
    texts, several = two_references(rng), rng.choice(list(_RULES))
    variants, key, rule = _RULES[several]
    e = rouge(*texts, variant=rng.choice(variants), several=several)
    question = f"{e.title} {key.replace('f1', 'F1')} against both references. {rule}"
    return Exercise(question, references_table(*texts), e, key)


_PRINTS = ["recall", "precision", "f1"]
_SNIPPET_SETTINGS = ["variant", "weight", "preset", "tokenizer", "lowercase", "stem", "several"]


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
        yield Snippet("ROUGE-1.5.5", _perl(w), _PRINTS, _SNIPPET_SETTINGS)
    elif s.family in {"N", "L", "Lsum"} and (len(w.references) == 1 or s.several == "best-f"):
        yield Snippet("rouge_score", _rouge_score(w), _PRINTS, _SNIPPET_SETTINGS)


_MEAN_IMPORTS = "from statistics import fmean\n\nfrom rouge_score.rouge_scorer import RougeScorer\n"


def means_in_rouge_score(
    e: Explanation[object], files: Files | None, names: list[str], stem: bool
) -> str:
    """Return code that prints the mean F1 of a test set under each of these variants."""
    return f"""\
{segments_as_code(e, files, _MEAN_IMPORTS)}
scorer = RougeScorer({names!r}, use_stemmer={stem})
scores = [scorer.score_multi(row, text) for row, text in zip(references, candidates)]
for name in scorer.rouge_types:
    print(name, fmean(score[name].fmeasure for score in scores))
"""


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    settings, library = rouge_settings(**e.settings), PRESETS["rouge-score"]
    if replace(settings, variant=library.variant, stem=library.stem) == library:
        code = means_in_rouge_score(e, files, [f"rouge{settings.variant}"], settings.stem)
        yield Snippet("rouge_score", code, ["rouge"], _SNIPPET_SETTINGS)


_COMPARED = "1", "2", "L", "Lsum", "W", "S4", "SU4"


def sweeps(e: Explanation[RougeWorking]) -> Iterator[Sweep]:
    yield length_sweep(e, ["precision", "recall", "f1"])
    if (variant := e.settings["variant"]).isdecimal():
        yield order_sweep(
            int(variant),
            max(int(variant), 6),
            "ROUGE-n counts only the n-grams of exactly n words. Longer n-grams match less often, "
            "and a text of fewer than n words has none.",
            lambda n: {"variant": str(n)},
            {"precision": "Precision", "recall": "Recall", "f1": "F1"},
        )


_SENTENCE = Metric(
    score=rouge,
    title="ROUGE",
    summary="how many words or word sequences a candidate shares with its references",
    source=TEXT_PAIR,
    settings=SETTINGS,
    results={"recall|precision|f1": SCORE},
    mistakes=MISTAKES,
    diagnostics=Diagnostics(
        clues=clues, size=size, rescorer=rescorer, slack=slack, preset_difference=preset_difference
    ),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    criteria=[Criterion(f"rouge{v}", f"ROUGE-{v}", "f1", {"variant": v}) for v in _COMPARED],
    exploration=Exploration(
        sweeps=sweeps,
        compared=["f1", "precision", "recall"],
        name_of=lambda e, key: f"{e.title} {key.replace('f1', 'F1')}",
    ),
    link=Link("rouge", pair_keys),
    intakes=[TWO_TEXTS],
)
ROUGE = with_test_set(
    _SENTENCE,
    corpus_rouge,
    results={"rouge": SCORE},
    mistakes=CORPUS_MISTAKES,
    diagnostics=Diagnostics(size=corpus_size),
    snippets=corpus_snippets,
)
