"""Choose the code that reproduces a number, and say in a sentence what it prints."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .checks import InputError, quoted
from .core.explanation import Arguments, Explanation
from .core.snippet import Files, Snippet, own_code
from .core.values import decimal, joined
from .diagnosis.search import same
from .diagnosis.why import Cause
from .registry import record_of

OURS = "Metric Explainer"


class Reproduction(NamedTuple):
    """Code that reproduces a number, with a description of it in `says`.

    The code prints the results in `prints`, times `scale`, under the settings in `signature`.
    """

    says: str
    code: str
    library: str
    prints: Sequence[str]
    scale: int
    signature: str


class _Found(NamedTuple):
    """The result that a cause leads to. `scale` is 100 if the visitor's number is on 0–100."""

    explanation: Explanation[object]
    result: str
    says: str
    scale: int = 1


def files_give_the_scores(files: Files, e: Explanation[object]) -> bool:
    """Whether code that reads these files gets this explanation's numbers."""
    metric = record_of(e)
    try:
        again = (metric.diagnostics.partial_score or metric.score)(
            **{**files.arguments, **e.settings}
        )
    except InputError:
        return False
    return all(key in e.results and same(e[key].value, again[key].value) for key in again.results)


def _origin_of(e: Explanation[object], result: str) -> tuple[Explanation[object], str]:
    """Return the explanation that computes a result, and the result's key in it.

    That is `e` itself, unless the result comes from another metric.
    """
    origin = record_of(e).diagnostics.origin
    return origin(e, result) if origin else (e, result)


def _under(e: Explanation[object], settings: Arguments) -> Explanation[object] | None:
    try:
        return record_of(e).score(**{**e.inputs, **e.settings, **settings})
    except InputError:
        return None


def _with_its_settings(e: Explanation[object], cause: Cause, asked: str) -> _Found | None:
    """Return the result that equals the cause's number under the cause's settings, or None.

    It may be a different result from the one that was asked about.
    """
    if not cause.settings or not (there := _under(e, cause.settings)):
        return None
    for key in sorted(there.results, key=lambda key: key != asked):
        for scale in 1, 100:
            if there[key].defined and same(scale * float(there[key]), cause.value):
                return _Found(there, key, "These settings give your number.", scale)
    return None


def _without_the_mistake(e: Explanation[object], cause: Cause, asked: str) -> _Found | None:
    """Return the result under the library that a mistake's description names, or None.

    A mistake has no settings, so only its description can say in which library it was made.
    """
    presets = record_of(e).presets
    for name, switches in presets.bundles.items() if presets else ():
        is_named = re.search(rf"\b{re.escape(name)}\b", cause.ways[0])
        if is_named and (there := _under(e, {**switches, "preset": name})):
            says = f"Your number comes from a mistake. This is what {name} gives without it."
            return _Found(there, asked, says)
    return None


def _follow(e: Explanation[object], cause: Cause, result: str | None) -> _Found:
    e, asked = _origin_of(e, result or cause.result)
    ours = _Found(e, asked, "No setting here gives your number, so the code gives ours.")
    return _with_its_settings(e, cause, asked) or _without_the_mistake(e, cause, asked) or ours


def _of_a_library(e: Explanation[object], result: str, files: Files | None) -> Snippet | None:
    metric = record_of(e)
    changed = {s.name for s in metric.settings if e.settings.get(s.name) not in (None, s.default)}
    for snippet in metric.snippets(e, files):
        # A library prints 0, or raises, where we say that a score is undefined.
        is_defined = all(e[key].defined for key in snippet.prints)
        if result in snippet.prints and is_defined and changed <= set(snippet.settings):
            return snippet
    return None


def _snippet(e: Explanation[object], result: str | None, files: Files | None) -> Snippet:
    results = [result] if result else record_of(e).usual_results(e)
    if snippet := _of_a_library(e, results[0], files):
        return snippet
    scale = 100 if e.out_of_100 and results == [e.headline[0]] and e[results[0]].defined else 1
    return Snippet(OURS, own_code(e, results, files, scale), results, scale=scale)


def _what_it_prints(e: Explanation[object], snippet: Snippet) -> str:
    results = [e[key] for key in snippet.prints]
    start = f"The code uses {snippet.library} and prints"
    if snippet.scale == 1:
        return f"{start} {joined([f'{x.title} ({decimal(x.value)})' for x in results], most=10)}."
    [result] = results
    return (
        f"{start} {result.title} ({decimal(snippet.scale * float(result), 2)}). That is on a scale "
        f"of 0 to {snippet.scale}; on 0 to 1 it is {decimal(result.value)}."
    )


def reproduce(
    e: Explanation[object],
    cause: Cause | None = None,
    result: str | None = None,
    files: Files | None = None,
) -> Reproduction:
    """Return code that prints the cause's number if settings give it, or else the right number."""
    sentences = []
    found = _follow(e, cause, result) if cause else None
    if found:
        e, result = found.explanation, found.result
        sentences.append(found.says)
    elif result:
        e, result = _origin_of(e, result)
    snippet = _snippet(e, result, files)
    sentences.append(_what_it_prints(e, snippet))
    if found and found.scale > snippet.scale:
        sentences.append(f"Multiply {e[found.result].title} by {found.scale} to get yours.")
    if files:
        names = joined([quoted(name, 200) for name in files.names], most=20)
        sentences.append(f"Run it in the folder that holds {names}.")
    says = " ".join(sentences)
    return Reproduction(
        says, snippet.code, snippet.library, snippet.prints, snippet.scale, e.signature
    )
