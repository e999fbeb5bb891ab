"""Code that gives the same chrF in sacrebleu."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from ...working.values import as_typed
from ..snippet import normalizing_as_code, pair_as_code, segments_as_code

_IMPORTS = "from sacrebleu import CHRF\n"


def _snippet(e: Explanation[object], start: str, call: str) -> Snippet:
    options = {**e.settings, "beta": as_typed(e.settings["beta"])}
    del options["normalize_unicode"]
    keywords = ", ".join(f"{name}={value}" for name, value in options.items())
    code = f"{start}\nchrf = CHRF({keywords})\nprint(chrf.{call}.score)\n"
    return Snippet("sacrebleu", code, ["chrf"], e.settings.keys(), scale=100)


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = f"{imports}{_IMPORTS}\n{pair_as_code(e)}{normalizing}"
    yield _snippet(e, start, "sentence_score(candidate, references)")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = segments_as_code(e, files, f"{imports}from itertools import zip_longest\n\n{_IMPORTS}")
    streams = "streams = list(zip_longest(*references))  # all first references, all second ones, …"
    yield _snippet(e, f"{start}{normalizing}{streams}\n", "corpus_score(candidates, streams)")
