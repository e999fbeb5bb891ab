"""What sacrebleu and evaluate print beside a BLEU score, and what that gives away."""

import re
from functools import partial
from typing import Any

from ... import limits
from ...text.tokenizers import TOKENIZERS, Tokenizer
from ...working.explanation import Arguments, Explanation
from ...working.printout import Clues, Printout
from ...working.values import joined
from .rescoring import Recounted, as_test_set
from .settings import SMOOTHINGS

_SCORE_LINE = re.compile(r"= *(\d+\.?\d*) +((?:\d+\.?\d*/)+\d+\.?\d*)")
_VERBOSE_SCORE = re.compile(r'"verbose_score": *"((?:\d+\.?\d*/)+\d+\.?\d*)')
_LENGTHS = re.compile(
    r"(?:hyp_len|sys_len|translation_length)\W+(\d{1,12})"
    r"\W+(?:ref_len|reference_length)\W+(\d{1,12})"
)
# The lengths of a longer test set are not counted again for a hint.
_MOST_CHARACTERS = 500_000


def _signature(text: str) -> Arguments:
    """The settings in nrefs:1|case:lc|eff:no|tok:intl|smooth:exp, or in its older form."""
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
        "that we know gives yours. So it scored another text, or cut it in another way."
    )
