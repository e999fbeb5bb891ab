"""Code that gives the same chrF in sacrebleu."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ...working.values import as_typed
from ..snippet import segments_as_code

_IMPORTS = "from sacrebleu import CHRF\n"


def _snippet(e: Explanation[object], start: str, call: str) -> Snippet:
    options = {**e.settings, "beta": as_typed(e.settings["beta"])}
    keywords = ", ".join(f"{name}={value}" for name, value in options.items())
    code = f"{start}\nchrf = CHRF({keywords})\nprint(chrf.{call}.score)\n"
    return Snippet("sacrebleu", code, ["chrf"], e.settings.keys(), scale=100)


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    texts = "".join(f"{name} = {text!r}\n" for name, text in e.inputs.items())
    yield _snippet(e, f"{_IMPORTS}\n{texts}", "sentence_score(candidate, references)")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    start = segments_as_code(e, files, f"from itertools import zip_longest\n\n{_IMPORTS}")
    start += (
        "streams = list(zip_longest(*references))  # all first references, all second ones, …\n"
    )
    yield _snippet(e, start, "corpus_score(candidates, streams)")
