"""Code that gives the same error rates in jiwer."""

from ...working.explanation import Explanation
from ...working.recipe import MOST_LISTED
from ..pooling import Pooled
from .story import Aligned

_TRANSFORMS = {
    "lowercase": "jiwer.ToLowerCase()",
    "strip_punctuation": "jiwer.RemovePunctuation()",
    "any_whitespace": 'jiwer.SubstituteRegexes({r"\\s": " "})',
}


def _jiwer(e: Explanation[object], reference: str, candidate: str) -> str:
    lines = ["import jiwer", "", f"reference = {reference}", f"candidate = {candidate}", ""]
    if transforms := [code for name, code in _TRANSFORMS.items() if e.settings[name]]:
        lines.append(f"clean = jiwer.Compose([{', '.join(transforms)}])")
        lines.append("reference, candidate = clean(reference), clean(candidate)")
    if not e["wer"].defined:
        lines.append("# With an empty reference, jiwer prints the number of errors, not a rate.")
    lines.append("print(jiwer.wer(reference, candidate), jiwer.cer(reference, candidate))")
    return "\n".join(lines) + "\n"


def snippet(e: Explanation[Aligned]) -> str:
    return _jiwer(e, repr(e.inputs["reference"]), repr(e.inputs["candidate"]))


def corpus_snippet(e: Explanation[Pooled]) -> str:
    if len(e.detail.candidates) > MOST_LISTED:
        too_many = "...  # too many to list: a text for each segment"
        return _jiwer(e, too_many, too_many)
    return _jiwer(e, repr(e.detail.first_references), repr(e.detail.candidates))
