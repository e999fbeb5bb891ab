"""Code that gives the same error rates in jiwer."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ..cost import every_text
from ..snippet import normalizing_as_code, pair_as_code, segments_as_code
from .settings import WHITESPACE

_IMPORTS = "import jiwer\n"
_TRANSFORMS = {
    "lowercase": "jiwer.ToLowerCase()",
    "strip_punctuation": "jiwer.RemovePunctuation()",
    "any_whitespace": f'jiwer.SubstituteRegexes({{r"{WHITESPACE.pattern}": " "}})',
}


def _jiwer(e: Explanation[object], start: str, theirs: str, ours: str) -> Snippet:
    """`start` is code that gives the texts these two names."""
    lines, both = [start], f"{theirs}, {ours}"
    needed = {**e.settings}
    needed["any_whitespace"] &= any(map(WHITESPACE.search, every_text(e)))
    if transforms := [code for name, code in _TRANSFORMS.items() if needed[name]]:
        lines.append(f"clean = jiwer.Compose([{', '.join(transforms)}])")
        lines.append(f"{both} = clean({theirs}), clean({ours})")
    lines.append(f"print(jiwer.wer({both}), jiwer.cer({both}))")
    settings = [*_TRANSFORMS, "normalize_unicode"]
    return Snippet("jiwer", "\n".join(lines) + "\n", ["wer", "cer"], settings)


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = f"{imports}{_IMPORTS}\n{pair_as_code(e)}{normalizing}"
    yield _jiwer(e, start, "reference", "candidate")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = segments_as_code(e, files, imports + _IMPORTS) + normalizing
    one_each = "references = [row[0] for row in references]  # jiwer takes one for each candidate\n"
    yield _jiwer(e, start + one_each, "references", "candidates")
