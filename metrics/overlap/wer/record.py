"""The record of word error rate, with its exercises and its code snippets."""

import math
from collections.abc import Iterator

from ...core.evidence import Table
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Explanation
from ...core.exploration import Exploration
from ...core.metric import AMOUNT, Diagnostics, Metric, Practice, Result
from ...core.routes import Link
from ...core.snippet import Files, Snippet
from ...core.source import Source
from ..exercise import pair_table, sentence_pair
from ..inputs import CANDIDATE, OURS, REFERENCES, THEIRS, with_test_set
from ..routes import TWO_TEXTS
from ..settings import every_text
from ..snippet import normalizing_as_code, pair_as_code, segments_as_code
from ..sweeps import length_sweep
from .mistakes import CORPUS_MISTAKES, MISTAKES, clues, wrong_answers, wrong_corpus_answers
from .score import corpus_wer, wer
from .settings import SETTINGS, WHITESPACE, CleanUp

# Short pairs of candidate and reference, with far higher error rates than the longer sentences.
_SHORT_PAIRS = [
    ("call an a now", "call anna"),
    ("a light soft", "lights off"),
    ("thank few very", "thank you"),
    ("um the next top is", "next stop please"),
    ("so turn lift ear", "turn left here"),
]


def exercise(rng: StableRandom) -> Exercise:
    candidate, reference = sentence_pair(rng)
    before, after = rng.choice(["", "um", "so", "well um"]), rng.choice(["", "", "today", "again"])
    candidate = f"{before} {candidate} {after}".strip()
    table = pair_table(candidate, reference)
    return Exercise("Word error rate", table, wer(candidate, reference), "wer")


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise with a long and a short sentence, so the pooled and mean rates differ."""
    pairs = rng.shuffled([sentence_pair(rng), rng.choice(_SHORT_PAIRS)])
    rows = [
        (f"{side} {number}", text)
        for number, pair in enumerate(pairs, 1)
        for side, text in zip(("Candidate", "Reference"), pair, strict=True)
    ]
    e = corpus_wer([heard for heard, _ in pairs], [said for _, said in pairs])
    question = "Word error rate of this test set. Every reference word weighs the same"
    return Exercise(question, Table(("text", "words"), rows, kind="words"), e, "wer")


_IMPORTS = "import jiwer\n"
_TRANSFORMS = {
    "lowercase": "jiwer.ToLowerCase()",
    "strip_punctuation": "jiwer.RemovePunctuation()",
    "any_whitespace": f'jiwer.SubstituteRegexes({{r"{WHITESPACE.pattern}": " "}})',
}


def _jiwer(e: Explanation[object], start: str, theirs: str, ours: str) -> Snippet:
    """Return the snippet that scores the texts with jiwer.

    `start` is code that defines the texts, in the variables named by `theirs` and `ours`.
    """
    lines, both = [start], f"{theirs}, {ours}"
    needed = {**e.settings}
    needed["any_whitespace"] &= any(map(WHITESPACE.search, every_text(e)))
    if transforms := [code for name, code in _TRANSFORMS.items() if needed[name]]:
        lines.append(f"clean = jiwer.Compose([{', '.join(transforms)}])")
        lines.append(f"{both} = clean({theirs}), clean({ours})")
    lines.append(f"print(jiwer.wer({both}), jiwer.cer({both}))")
    return Snippet("jiwer", "\n".join(lines) + "\n", ["wer", "cer"], list(CleanUp._fields))


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = f"{imports}{_IMPORTS}\n{pair_as_code(e)}{normalizing}"
    yield _jiwer(e, start, "reference", "candidate")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = segments_as_code(e, files, imports + _IMPORTS) + normalizing
    one_each = "references = [row[0] for row in references]  # jiwer takes one for each candidate\n"
    yield _jiwer(e, start + one_each, "references", "candidates")


_RESULTS = {
    "wer|cer|mean_wer": Result(high=math.inf, better="lower"),
    "mer": Result(better="lower"),
    "hits|substitutions|deletions|insertions": AMOUNT,
}
_SENTENCE = Metric(
    score=wer,
    title="word error rate",
    summary="how many words a candidate gets wrong, for each word of its reference",
    source=Source(
        # The flag can be repeated so that a second reference is refused, not dropped.
        [CANDIDATE, REFERENCES._replace(name="reference", help="what was actually said")],
        example={"candidate": OURS, "reference": THEIRS},
        perfect={"candidate": THEIRS, "reference": THEIRS},
    ),
    settings=SETTINGS,
    results=_RESULTS,
    usual=["wer", "cer"],
    mistakes=MISTAKES,
    diagnostics=Diagnostics(clues=clues, size=lambda e: sum(map(len, e.inputs.values())) // 5),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    exploration=Exploration(sweeps=lambda e: [length_sweep(e, ["wer", "cer"])]),
    link=Link("wer", lambda e: {**e.inputs, "ids": False}),
    intakes=[TWO_TEXTS],
)
WER = with_test_set(
    _SENTENCE,
    corpus_wer,
    mistakes=CORPUS_MISTAKES,
    diagnostics=Diagnostics(
        clues=clues,
        size=lambda e: (
            sum(map(len, e.inputs["candidates"])) // 20 + 3 * len(e.inputs["candidates"])
        ),
    ),
    practice=Practice(wrong_answers=wrong_corpus_answers),
    snippets=corpus_snippets,
)
