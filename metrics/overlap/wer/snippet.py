"""Code that gives the same error rates in jiwer."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ..snippet import segments_as_code

_IMPORTS = "import jiwer\n"
_TRANSFORMS = {
    "lowercase": "jiwer.ToLowerCase()",
    "strip_punctuation": "jiwer.RemovePunctuation()",
    "any_whitespace": 'jiwer.SubstituteRegexes({r"\\s": " "})',
}


def _jiwer(e: Explanation[object], start: str, theirs: str, ours: str) -> Snippet:
    """`start` is code that gives the texts these two names."""
    lines, both = [start], f"{theirs}, {ours}"
    if transforms := [code for name, code in _TRANSFORMS.items() if e.settings[name]]:
        lines.append(f"clean = jiwer.Compose([{', '.join(transforms)}])")
        lines.append(f"{both} = clean({theirs}), clean({ours})")
    lines.append(f"print(jiwer.wer({both}), jiwer.cer({both}))")
    return Snippet("jiwer", "\n".join(lines) + "\n", ["wer", "cer"], _TRANSFORMS.keys())


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    texts = f"reference = {e.inputs['reference']!r}\ncandidate = {e.inputs['candidate']!r}\n"
    yield _jiwer(e, f"{_IMPORTS}\n{texts}", "reference", "candidate")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    one_each = "references = [row[0] for row in references]  # jiwer takes one for each candidate\n"
    yield _jiwer(e, segments_as_code(e, files, _IMPORTS) + one_each, "references", "candidates")
